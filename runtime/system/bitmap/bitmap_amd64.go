package bitmap

import "golang.org/x/sys/cpu"

// vectorListers returns those that the processor can run, the fastest first.
func vectorListers() (listers []lister) {
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 {
		listers = append(listers, listAVX512)
	}
	if cpu.X86.HasAVX2 {
		listers = append(listers, listAVX2)
	}
	return listers
}

//go:noescape
func listAVX2(words *uint64, size int, into *uint32) (count int)

//go:noescape
func listAVX512(words *uint64, size int, into *uint32) (count int)
