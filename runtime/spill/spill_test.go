package spill

import (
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
	folder := t.TempDir()
	file := New(folder)
	defer file.Close()
	if _, err := file.Append([]byte("x"), 1); err != nil {
		t.Fatal(err)
	}
	if entries, err := os.ReadDir(folder); err != nil || len(entries) != 0 {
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
