package spill

import (
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func TestConcurrentBlocksReadBack(t *testing.T) {
	file := New(t.TempDir())
	defer file.Close()
	var writers sync.WaitGroup
	for writer := range 4 {
		writers.Go(func() {
			for size := range 50 {
				blocks := []string{strings.Repeat(strconv.Itoa(writer), size), "", "end"}
				extents, err := file.Append([]byte(strings.Join(blocks, "")), size, size, size+len("end"))
				if err != nil {
					t.Error(err)
					return
				}
				for i, want := range blocks {
					if got, err := file.Read(extents[i]); err != nil || string(got) != want {
						t.Errorf("got %q (%v), want %q", got, err, want)
					}
				}
			}
		})
	}
	writers.Wait()
	if got, want := file.Size(), int64(4*(49*50/2+50*len("end"))); got != want {
		t.Errorf("the size is %d, want %d", got, want)
	}
}

func TestFileHasNoName(t *testing.T) {
	directory := t.TempDir()
	file := New(directory)
	defer file.Close()
	if _, err := file.Append([]byte("x"), 1); err != nil {
		t.Fatal(err)
	}
	if entries, err := os.ReadDir(directory); err != nil || len(entries) != 0 {
		t.Errorf("the folder holds %v (%v)", entries, err)
	}
}

func TestCorruptionIsFound(t *testing.T) {
	file := New(t.TempDir())
	defer file.Close()
	extents, err := file.Append([]byte("block"), 5)
	if err == nil {
		_, err = file.file.WriteAt([]byte("B"), 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, err := file.Read(extents[0]); err == nil || !strings.Contains(err.Error(), "corrupt") {
		t.Errorf("got %v, want an error that says corrupt", err)
	}
}

func TestDamageIsFoundInItsBlockAlone(t *testing.T) {
	const data = "threeblocks of bytes"
	for at := range int64(len(data)) {
		for name, damage := range map[string]func(*os.File) error{
			"changed": func(f *os.File) error { _, err := f.WriteAt([]byte{data[at] ^ 1<<(at%8)}, at); return err },
			"cut":     func(f *os.File) error { return f.Truncate(at) },
		} {
			file := New(t.TempDir())
			extents, err := file.Append([]byte(data), 5, 11, len(data))
			if err != nil || damage(file.file) != nil {
				t.Fatal("cannot make a damaged file", err)
			}
			for _, block := range extents {
				end := block.Offset + int64(block.Size)
				lost := at < end && (at >= block.Offset || name == "cut")
				if got, err := file.Read(block); lost != (err != nil) || !lost && string(got) != data[block.Offset:end] {
					t.Errorf("%s at %d, the block at %d reads as %q (%v)", name, at, block.Offset, got, err)
				}
			}
			file.Close()
		}
	}
}

func TestOnlyWhatShrinksIsCompressed(t *testing.T) {
	noise := make([]byte, 60_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for shrinks, data := range map[bool]string{true: strings.Repeat("a row ", 10_000), false: string(noise)} {
		file := New(t.TempDir())
		ends := []int{0, 20_000, 20_000, len(data)}
		extents, err := file.Append([]byte(data), ends[1:]...)
		if err != nil || (file.Size() < int64(len(data))/2) != shrinks || file.Size() > int64(len(data)) {
			t.Fatalf("%d bytes take %d (%v)", len(data), file.Size(), err)
		}
		file.Discard(extents[:1])
		for i := 1; i < len(extents); i++ {
			if got, err := file.Read(extents[i]); err != nil || string(got) != data[ends[i]:ends[i+1]] {
				t.Errorf("block %d reads back as %d other bytes (%v)", i, len(got), err)
			}
		}
		file.Close()
	}
}
