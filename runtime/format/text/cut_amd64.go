package text

import "golang.org/x/sys/cpu"

// vectorCutters returns those that the processor can run, the fastest first.
func vectorCutters() (cutters []cutter) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 || !cpu.X86.HasPCLMULQDQ {
		return nil
	}
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 {
		cutters = append(cutters, scanAVX512)
	}
	return append(cutters, scanAVX2)
}

//go:noescape
func scanAVX2(line *byte, size int, delimiter byte, delimiters *uint64) (quotes int, found traits)

//go:noescape
func scanAVX512(line *byte, size int, delimiter byte, delimiters *uint64) (quotes int, found traits)
