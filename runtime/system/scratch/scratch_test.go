//go:build unix

package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func wantEmpty(t *testing.T, directory string) {
	t.Helper()
	if left, err := os.ReadDir(directory); err != nil || len(left) > 0 {
		t.Errorf("%v is left (%v)", left, err)
	}
}

// orphan makes what a killed process leaves.
func orphan(t *testing.T, parent, name string, age time.Duration) string {
	directory, then := filepath.Join(parent, name), time.Now().Add(-age)
	must(t, os.MkdirAll(filepath.Join(directory, "inside"), 0o700))
	must(t, errors.Join(os.WriteFile(directory+lockSuffix, nil, 0o600), os.Chtimes(directory+lockSuffix, then, then)))
	return directory
}

func nameOf(machine, letter string) string {
	return prefix + machine + "-" + strings.Repeat(letter, 16)
}

func TestSweepTakesOnlyWhatIsDead(t *testing.T) {
	parent, elsewhere := t.TempDir(), t.TempDir()
	live, err := Directory(parent)
	must(t, err)
	slow := orphan(t, parent, nameOf("00000000", "A"), 2*foreignAge)
	lock, err := os.Open(slow + lockSuffix)
	must(t, err)
	defer func() { must(t, lock.Close()) }()
	_, err = tryLock(lock)
	must(t, err)
	lockless, link := filepath.Join(parent, nameOf(machine(), "B")), filepath.Join(parent, nameOf(machine(), "C"))
	must(t, errors.Join(os.Mkdir(lockless, 0o700), os.Symlink(elsewhere, link), os.WriteFile(link+lockSuffix, nil, 0o600)))

	kept := []string{
		live, slow, lockless,
		orphan(t, parent, nameOf("00000000", "D"), time.Hour),
		orphan(t, parent, "pigc-notes", 2*foreignAge),
		orphan(t, parent, "my-"+nameOf(machine(), "E"), 2*foreignAge),
		orphan(t, elsewhere, "behind-the-link", 0),
	}
	dead := []string{
		link,
		orphan(t, parent, nameOf(machine(), "F"), 0),
		orphan(t, parent, "."+nameOf(machine(), "G"), 0),
		orphan(t, parent, nameOf("00000000", "H"), 2*foreignAge),
	}
	// Only root can give a file away, and only root could remove it.
	if others := orphan(t, parent, nameOf(machine(), "I"), 0); os.Chown(others+lockSuffix, os.Geteuid()+1, -1) == nil {
		kept = append(kept, others)
	}
	Sweep(parent)
	for _, directory := range slices.Concat(kept, dead) {
		if want := slices.Contains(kept, directory); exists(directory) != want || !want && exists(directory+lockSuffix) {
			t.Errorf("%s: want kept to be %v", filepath.Base(directory), want)
		}
	}
	must(t, Remove(live))
}

func TestSweepUp(t *testing.T) {
	top := t.TempDir()
	dead := orphan(t, top, nameOf(machine(), "A"), 0)
	must(t, os.Mkdir(filepath.Join(top, "made"), 0o700))
	SweepUp(filepath.Join(top, "made", "missing"))
	if exists(dead) {
		t.Error("a folder above was not swept")
	}
}

func TestNothingIsLeft(t *testing.T) {
	parent := t.TempDir()
	orphan(t, parent, nameOf(machine(), "A"), 0)
	directory, err := Directory(parent)
	must(t, err)
	if info, err := os.Stat(directory); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the folder is not private: %v, %v", info, err)
	}
	file, err := File(parent)
	must(t, err)
	must(t, Remove(directory))
	wantEmpty(t, parent)
	must(t, file.Close())
}

func TestErrorNamesTheParent(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	if _, err := Directory(missing); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), missing+":") {
		t.Errorf("got %v", err)
	}
}

func TestSweepsNeverTakeALiveDirectory(t *testing.T) {
	parent := t.TempDir()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 200 {
				directory, err := Directory(parent)
				Sweep(parent)
				if err != nil || !exists(directory) || !exists(directory+lockSuffix) {
					t.Errorf("%s is gone (%v)", directory, err)
				}
				_ = Remove(directory)
			}
		})
	}
	group.Wait()
	wantEmpty(t, parent)
}
