package shuffle

//go:noescape
func hashShortKeys(t *keyTable, b *keyBatch, ends []keyEnd) (long rowSet)

// guessCells stores pointers without telling the garbage collector. That is safe, since the table's chunks keep all cells alive.
//
//go:noescape
func guessCells(t *keyTable, b *keyBatch)

//go:noescape
func wrongGuesses(b *keyBatch) (wrong rowSet)
