package build

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"pigc/runtime/system/scratch"
)

// A cache is a directory of binaries, and of the runtime's source. Each entry
// appears whole, by rename, and never changes, so runs need no lock.
type cache struct {
	module    Module
	shared    Files // of the module
	directory string
	limit     uint64 // on the bytes of the binaries
	version   string // the hash of shared
}

const defaultCacheSize = "1GB"

// entryName tells entries from whatever else the user keeps in the directory.
var entryName = regexp.MustCompile(`^(job|runtime|answer|profile|draft)-[0-9a-f]{32}$`)

func (m Module) openCache() (*cache, error) {
	limit, err := humanize.ParseBytes(cmp.Or(os.Getenv("PIGC_CACHE_SIZE"), defaultCacheSize))
	if err != nil {
		return nil, fmt.Errorf("PIGC_CACHE_SIZE must be a size such as 500MB: %w", err)
	}
	directory := os.Getenv("PIGC_CACHE")
	if directory == "" {
		home, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("pigc needs a directory for its cache; set the environment variable PIGC_CACHE: %w", err)
		}
		directory = filepath.Join(home, "pigc")
	}
	directory, err = filepath.Abs(directory)
	if err == nil {
		err = os.MkdirAll(directory, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot create pigc's cache (the environment variable PIGC_CACHE sets its directory): %w", err)
	}
	if info, err := os.Stat(directory); err == nil && info.Mode()&0o002 != 0 {
		return nil, fmt.Errorf("%s is writable by any user, so it is not safe as pigc's cache; set the environment variable PIGC_CACHE to another directory", directory)
	}
	shared, err := m.shared()
	return &cache{m, shared, directory, limit, shared.Hash("")}, err
}

// entry returns the path of an entry, which create makes if there is none.
func (c *cache) entry(name string, create func(path string) error) (string, error) {
	path, now := filepath.Join(c.directory, name), time.Now()
	if os.Chtimes(path, now, now) == nil {
		return path, nil
	}
	// A binary holds its script, so no other user may read it, even in a directory that they can.
	private, err := scratch.Directory(c.directory)
	if err != nil {
		return "", err
	}
	defer func() { _ = scratch.Remove(private) }()
	draft := filepath.Join(private, name)
	if err := cmp.Or(create(draft), os.Chmod(draft, 0o700)); err != nil {
		return "", err
	}
	if err := os.Rename(draft, path); err != nil {
		if _, missing := os.Stat(path); missing != nil { // or else another run was quicker
			return "", err
		}
	}
	c.trim(name)
	return path, nil
}

// remove takes an entry away by rename, so that no run finds half of it.
func (c *cache) remove(name string) {
	draft := filepath.Join(c.directory, fmt.Sprintf("draft-%016x%016x", rand.Uint64(), rand.Uint64()))
	if os.Rename(filepath.Join(c.directory, name), draft) == nil {
		_ = os.RemoveAll(draft) // a later trim tries again
	}
}

// runtime returns the module's directory. It is written again if it has lost a
// file, since cleaners of old files go by a file's age and not by its directory's.
func (c *cache) runtime() (string, error) {
	name := "runtime-" + c.version
	directory, err := c.entry(name, c.shared.Write)
	if err != nil {
		return "", err
	}
	for path := range c.shared {
		if _, lost := os.Stat(filepath.Join(directory, path)); lost != nil {
			c.remove(name)
			return c.entry(name, c.shared.Write)
		}
	}
	return directory, nil
}

// Cached returns the path of a job's binary for this machine, and builds it if need be.
func (m Module) Cached(ctx context.Context, job Files) (string, error) {
	c, err := m.openCache()
	if err != nil {
		return "", err
	}
	name := "job-" + job.Hash(c.version+runtime.GOOS+runtime.GOARCH)
	return c.entry(name, func(path string) error {
		return c.build(ctx, job, path, "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	})
}

// Remember returns the answer that is cached for a question, or else that of ask.
func (m Module) Remember(question string, ask func() ([]byte, error)) ([]byte, error) {
	c, err := m.openCache()
	if err != nil {
		return nil, err
	}
	path, err := c.entry("answer-"+Files{}.Hash(c.version+question), func(path string) error {
		answer, err := ask()
		if err != nil {
			return err
		}
		return os.WriteFile(path, answer, 0o600)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// Hash returns 32 hexadecimal digits that follow from the files and a salt.
func (job Files) Hash(salt string) string {
	hash := sha256.New()
	hash.Write([]byte(salt))
	for _, name := range slices.Sorted(maps.Keys(job)) {
		hash.Write(fmt.Appendf(nil, " %s %d ", name, len(job[name])))
		hash.Write(job[name])
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// trim removes the binaries that were used longest ago, until the rest are
// within the limit. It spares what another run may be about to start or is
// still making, and drops all else that no run has used for a week.
func (c *cache) trim(spare string) {
	entries, _ := os.ReadDir(c.directory)
	var jobs []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		switch kind, _, _ := strings.Cut(entry.Name(), "-"); {
		case err != nil || !entryName.MatchString(entry.Name()):
		case kind == "job":
			jobs = append(jobs, info)
		case time.Since(info.ModTime()) > 7*24*time.Hour:
			c.remove(entry.Name())
		}
	}
	slices.SortFunc(jobs, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size uint64
	for _, job := range jobs {
		size += uint64(job.Size())
		if size > c.limit && job.Name() != spare && time.Since(job.ModTime()) > 5*time.Second {
			c.remove(job.Name())
		}
	}
}
