package scratch

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
)

var lockName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\.?` + prefix + `([0-9a-f]{8})-[A-Z2-7]{16}\` + lockSuffix + `$`)
})

// foreignAge is how old another machine's directory must be, since some shared disks show a lock only where it is held.
const foreignAge = 7 * 24 * time.Hour

// Sweep removes the directories in parent that a process of this user made, and that has died.
// What it cannot remove harms no run, so it has no error.
func Sweep(parent string) {
	directory, err := openDirectory(parent)
	if err != nil {
		return
	}
	names, _ := directory.Readdirnames(0) // which, unlike os.ReadDir, does not sort
	_ = directory.Close()
	for _, name := range names {
		if !strings.HasSuffix(name, lockSuffix) {
			continue
		}
		if match := lockName().FindStringSubmatch(name); match != nil {
			removeIfFree(filepath.Join(parent, name), match[1] != machine())
		}
	}
}

// SweepUp sweeps a directory, which need not exist, and each above it that may have been the nearest
// to exist when an earlier run started. This user cannot have made a directory that is another's.
func SweepUp(directory string) {
	for ; directory != filepath.Dir(directory); directory = filepath.Dir(directory) {
		sweepOnce(directory)
		if info, err := os.Stat(directory); err == nil && !isOwn(info) {
			return
		}
	}
	sweepOnce(directory)
}

var swept sync.Map

func sweepOnce(parent string) {
	if _, done := swept.LoadOrStore(parent, true); !done {
		Sweep(parent)
	}
}

func removeIfFree(path string, foreign bool) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || !isOwn(info) || foreign && time.Since(info.ModTime()) < foreignAge {
		return
	}
	lock, err := os.OpenFile(path, os.O_RDWR, 0) // NFS locks only what is open for writing
	if err != nil {
		return
	}
	defer func() { _ = lock.Close() }()
	if free, _ := tryLock(lock); !free {
		return
	}
	directory := strings.TrimSuffix(path, lockSuffix)
	if info, err := os.Lstat(directory); err == nil && !isOwn(info) {
		return
	}
	if os.RemoveAll(directory) == nil {
		_ = os.Remove(path)
	}
}
