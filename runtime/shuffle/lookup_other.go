//go:build !amd64

package shuffle

func hashShortKeys(t *keyTable, b *keyBatch, ends []keyEnd) rowSet {
	return hashShortKeysPortable(t, b, ends)
}

func guessCells(t *keyTable, b *keyBatch) { guessCellsPortable(t, b) }

func wrongGuesses(b *keyBatch) rowSet { return wrongGuessesPortable(b) }
