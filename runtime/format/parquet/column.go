package parquet

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/parquet-go/parquet-go"
	footer "github.com/parquet-go/parquet-go/format"

	"pigc/runtime/lib/datetime"
	"pigc/runtime/value"
)

// A column reads the entries of one leaf, in one row group at a time. An entry is a value or a null.
type column struct {
	env     *value.Env
	source  *parquet.Column
	kind    value.Kind
	present int32 // the definition level of a value
	size    int   // of a plain value, or 0 if each has its length before it
	scale   int32 // of decimals

	unit, wantedUnit datetime.Unit // of dates and times: the file's, and the job's

	pages      pageReader
	held       [][]byte // the pages that the text of a batch may point into; the last is being read
	unread     int64    // the entries in the chunk's later pages
	dictionary dictionaryPage
	offsets    []uint32 // for toPlain

	dictionaryPages int64 // that it has read

	// These are what is left of the page. Its values are indexes if it is indexed, and otherwise plain.
	left                     int
	definitions, repetitions runs
	indexed                  bool
	indexes                  runs
	plain                    []byte

	levels, numbers [batchSize]int32 // the definition levels and the indexes that were read last
	values          int              // among those entries
	cursor          *cursor          // of a leaf inside a tuple, a bag or a map
}

// A dictionaryPage has plain values.
type dictionaryPage struct {
	data      []byte
	count     int
	converted bool
}

var plainSizes = map[parquet.Kind]int{parquet.Boolean: 1, parquet.Int32: 4, parquet.Int64: 8, parquet.Int96: 12, parquet.Float: 4, parquet.Double: 8}

func newColumn(env *value.Env, leaf *node) *column {
	t := leaf.source.Type()
	c := &column{env: env, source: leaf.source, kind: leaf.kind, present: int32(leaf.present), size: plainSizes[t.Kind()], unit: leaf.unit, wantedUnit: leaf.unit}
	if t.Kind() == parquet.FixedLenByteArray {
		c.size = t.Length()
	}
	if logical, ok := annotation(t).(*footer.DecimalType); ok {
		c.scale = logical.Scale
	}
	return c
}

func (c *column) isRepeated() bool { return c.source.MaxRepetitionLevel() > 0 }

// start goes to a row of a group. That must be the first if the column is repeated.
func (c *column) start(group *footer.RowGroup, fileSize, row int64) {
	chunk := &group.Columns[c.source.Index()].MetaData
	if !c.isRepeated() && chunk.NumValues != group.NumRows {
		fail(fmt.Errorf("it has %d values for %d rows, so %w", chunk.NumValues, group.NumRows, errDamaged))
	}
	c.stop()
	c.pages.start(chunk, fileSize)
	c.unread = chunk.NumValues
	if c.source.Type().Kind() == parquet.Boolean { // which are read as indexes
		c.dictionary = dictionaryPage{data: append(c.pages.buffers.get(0), 0, 1), count: 2}
	}
	for row > 0 {
		entries := c.nextDataPage()
		if int64(entries) > row {
			c.openPage(entries)
			c.discard(int(row))
		}
		row -= int64(entries)
	}
}

// stop frees all pages.
func (c *column) stop() {
	c.left = 0
	if c.cursor != nil {
		c.cursor.at, c.cursor.count = 0, 0
	}
	c.release()
	if c.dictionary.data != nil {
		c.pages.buffers.put(c.dictionary.data)
	}
	c.dictionary = dictionaryPage{}
}

// release frees the pages that have been read to their end.
func (c *column) release() {
	spent := len(c.held)
	if c.left > 0 || c.cursor != nil && c.cursor.at < c.cursor.count {
		spent--
	}
	if spent > 0 {
		c.pages.buffers.put(c.held[:spent]...)
		c.held = append(c.held[:0], c.held[spent:]...)
	}
}

// more reports whether the chunk has another entry, and opens its page.
func (c *column) more() bool {
	for c.left == 0 && c.unread > 0 {
		if entries := c.nextDataPage(); entries > 0 { // pyarrow writes the odd page of none
			c.openPage(entries)
		}
	}
	return c.left > 0
}

// need is more where the end is a fault.
func (c *column) need() {
	if !c.more() {
		fail(errTooFew)
	}
}

// nextDataPage reads the header of that, and any dictionary before it.
func (c *column) nextDataPage() (entries int) {
	for {
		c.pages.next()
		switch header := &c.pages.header; {
		case header.Type == footer.DataPage && header.DataPageHeader.Valid:
			entries = int(header.DataPageHeader.V.NumValues)
		case header.Type == footer.DataPageV2 && header.DataPageHeaderV2.Valid:
			entries = int(header.DataPageHeaderV2.V.NumValues)
		case header.Type == footer.DictionaryPage && header.DictionaryPageHeader.Valid:
			c.dictionary = dictionaryPage{data: c.pages.content(), count: int(header.DictionaryPageHeader.V.NumValues)}
			take(c.dictionary.data, c.dictionary.count) // a value has a byte at least
			c.dictionaryPages++
			continue
		default:
			fail(fmt.Errorf("%w: a page is of no known kind", errDamaged))
		}
		if entries < 0 || int64(entries) > c.unread {
			fail(fmt.Errorf("%w: a page has more values than its column", errDamaged))
		}
		c.unread -= int64(entries)
		return entries
	}
}

func (c *column) openPage(entries int) {
	page := c.pages.content()
	c.held, c.left = append(c.held, page), entries
	c.repetitions = runs{width: bits.Len(uint(c.source.MaxRepetitionLevel()))}
	c.definitions = runs{width: bits.Len(uint(c.present))}
	if c.pages.header.Type == footer.DataPage {
		header := &c.pages.header.DataPageHeader.V
		page = c.repetitions.cutFrom(page, header.RepetitionLevelEncoding)
		page = c.definitions.cutFrom(page, header.DefinitionLevelEncoding)
		c.openValues(header.Encoding, page)
		return
	}
	header := &c.pages.header.DataPageHeaderV2.V
	c.repetitions.data = take(page, int(header.RepetitionLevelsByteLength))
	page = page[len(c.repetitions.data):]
	c.definitions.data = take(page, int(header.DefinitionLevelsByteLength))
	c.openValues(header.Encoding, page[len(c.definitions.data):])
}

// cutFrom takes the levels at the start of a page of the first version, and returns the rest.
func (r *runs) cutFrom(page []byte, encoding footer.Encoding) (rest []byte) {
	if r.width == 0 {
		return page
	}
	if encoding != footer.RLE {
		fail(fmt.Errorf("pigc cannot read levels that are encoded as %s", encoding))
	}
	r.data, rest = cutSized(page)
	return rest
}

func (c *column) openValues(encoding footer.Encoding, data []byte) {
	c.indexed, c.plain = false, data
	isBoolean := c.source.Type().Kind() == parquet.Boolean
	switch {
	case len(data) == 0: // there are only nulls
	case encoding == footer.RLEDictionary || encoding == footer.PlainDictionary: //nolint:staticcheck // files still have the older name
		c.indexed, c.indexes = true, runs{data: data[1:], width: int(data[0])}
	case isBoolean && encoding == footer.RLE:
		c.indexed, c.indexes = true, runs{width: 1}
		c.indexes.cutFrom(data, encoding)
	case isBoolean && encoding == footer.Plain:
		c.indexed, c.indexes = true, runs{data: data, width: 1, packed: 8 * len(data)}
	case isBoolean:
		fail(errors.New("pigc cannot read booleans that are encoded as " + encoding.String()))
	case encoding != footer.Plain:
		c.plain = c.toPlain(encoding, data)
		c.held[len(c.held)-1] = c.withLevels(c.plain)
	}
}

// withLevels moves the page's levels to the end of a buffer that takes the page's place, and frees the page.
func (c *column) withLevels(buffer []byte) []byte {
	values, repetitions := len(buffer), len(c.repetitions.data)
	buffer = append(append(buffer, c.repetitions.data...), c.definitions.data...)
	end := len(buffer)
	buffer = append(buffer, make([]byte, padding)...)
	c.plain, c.repetitions.data, c.definitions.data = buffer[:values], buffer[values:values+repetitions], buffer[values+repetitions:end]
	c.pages.buffers.put(c.held[len(c.held)-1])
	return buffer
}

// readLevels passes the definition levels of some entries of the page, and returns how many are values.
// It leaves them in c.levels, unless all are.
func (c *column) readLevels(entries int) (values int) {
	c.left -= entries
	if c.present == 0 || c.definitions.skipRepeats(c.present, entries) {
		return entries
	}
	c.definitions.read(c.levels[:entries])
	present := c.present
	for _, level := range c.levels[:entries] {
		values += oneIf(level == present)
	}
	return values
}

// oneIf compiles to no branch, which random nulls would mispredict.
func oneIf(test bool) int {
	if test {
		return 1
	}
	return 0
}

// discard passes some entries of the page.
func (c *column) discard(entries int) {
	for ; entries > 0; entries -= batchSize {
		switch values := c.readLevels(min(entries, batchSize)); {
		case c.indexed:
			c.indexes.read(c.numbers[:values])
		case c.size > 0:
			c.plain = c.plain[values*c.size:]
		default:
			for range values {
				_, c.plain = cutSized(c.plain)
			}
		}
	}
}
