package job

import (
	"bytes"
	"encoding/binary"
	"slices"

	"pigc/runtime/shuffle"
	"pigc/runtime/value"
)

// A custom partitioner's result leads each key, so the keys of a file are still one range.
const partitionSize = 4

// ReduceFiles returns the number of files of a Partitioned shuffle.
func (t *Task) ReduceFiles(declared *Shuffle) int32 { return int32(t.pass.exchanges[declared].files) }

// Partition starts a key with the number of its file. Null stands for the first.
func (t *Task) Partition(key *value.Encoder, partitioner string, file value.Long, files int32) {
	number := value.OrElse(file, 0)
	if number < 0 || number >= int64(files) {
		value.Fail("the partitioner %s returned %d, but the %d reduce files are numbered from 0", partitioner, number, files)
	}
	key.Buf = binary.BigEndian.AppendUint32(key.Buf, uint32(number))
}

// cutAtPartitions cuts ranges further, until each is within one file.
func cutAtPartitions(ranges []shuffle.Range, files int) (cut []shuffle.Range, fileOf []int) {
	var starts [][]byte
	for file := range files {
		starts = append(starts, binary.BigEndian.AppendUint32(nil, uint32(file)))
	}
	for _, keys := range ranges[1:] {
		starts = append(starts, keys.From)
	}
	slices.SortFunc(starts, bytes.Compare)
	for i, start := range slices.CompactFunc(starts, bytes.Equal) {
		if i > 0 {
			cut[i-1].To = start
		}
		cut, fileOf = append(cut, shuffle.Range{From: start}), append(fileOf, int(binary.BigEndian.Uint32(start)))
	}
	return cut, fileOf
}
