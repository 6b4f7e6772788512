package text

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"pigc/runtime/system/bitmap"
)

// vectorIndexers returns those that the processor can run, the fastest first.
func vectorIndexers() (indexers []indexer) {
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 && cpu.X86.HasBMI1 {
		indexers = append(indexers, vectorised(indexAVX512))
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 {
		indexers = append(indexers, vectorised(indexAVX2))
	}
	return indexers
}

func vectorised(rounds func(*byte, int, byte, *uint32, *uint32) (int, int, uint32)) indexer {
	return func(data []byte, delimiter byte, marks, lines []uint32) (_, _ []uint32, plain bool) {
		if len(data) == 0 {
			return marks, lines, true
		}
		markCount, lineCount, high := rounds(&data[0], len(data), delimiter, unsafe.SliceData(marks), unsafe.SliceData(lines))
		return marks[:markCount], lines[:lineCount], high == 0
	}
}

//go:noescape
func indexAVX2(data *byte, size int, delimiter byte, marks, lines *uint32) (markCount, lineCount int, high uint32)

//go:noescape
func indexAVX512(data *byte, size int, delimiter byte, marks, lines *uint32) (markCount, lineCount int, high uint32)

// offsetsOfByte is for indexAVX2. Assembly cannot name another package, since the path of this module varies.
var offsetsOfByte = &bitmap.OfByte //nolint:unused // by the assembly
