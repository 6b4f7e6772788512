package build

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// A cache is a folder of binaries, and of the runtime's source. Each entry
// appears whole, by rename, and never changes, so runs need no lock.
type cache struct {
	module  Module
	folder  string
	version string // the hash of the module
}

const defaultCacheSize = "1GB"

func (m Module) openCache() (*cache, error) {
	folder := os.Getenv("PIGC_CACHE")
	if folder == "" {
		home, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("pigc needs a folder for its cache; set PIGC_CACHE: %w", err)
		}
		folder = filepath.Join(home, "pigc")
	}
	folder, err := filepath.Abs(folder)
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make pigc's cache (PIGC_CACHE chooses the folder): %w", err)
	}
	hash := sha256.New()
	err = m.walk(func(path string, content []byte) error {
		_, err := fmt.Fprintf(hash, "%s %d %s", path, len(content), content)
		return err
	})
	return &cache{m, folder, hex.EncodeToString(hash.Sum(nil)[:16])}, err
}

// entry returns the path of an entry, which create makes if there is none.
func (c *cache) entry(name string, create func(path string) error) (string, error) {
	path, now := filepath.Join(c.folder, name), time.Now()
	if os.Chtimes(path, now, now) == nil {
		return path, nil
	}
	draft := filepath.Join(c.folder, "draft-"+rand.Text())
	defer func() { _ = os.RemoveAll(draft) }()
	if err := create(draft); err != nil {
		return "", err
	}
	if err := os.Rename(draft, path); err != nil {
		if _, missing := os.Stat(path); missing != nil { // or else another run was quicker
			return "", err
		}
	}
	return path, c.trim(name)
}

func (c *cache) runtime() (string, error) {
	return c.entry("runtime-"+c.version, c.module.writeRuntime)
}

// Cached returns the path of a job's binary for this machine, and builds it if need be.
func (m Module) Cached(ctx context.Context, source []byte) (string, error) {
	c, err := m.openCache()
	if err != nil {
		return "", err
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s %s/%s %s", c.version, runtime.GOOS, runtime.GOARCH, source))
	name := "job-" + hex.EncodeToString(key[:16])
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return c.entry(name, func(path string) error {
		return c.build(ctx, source, path, "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	})
}

// trim removes the binaries that were used longest ago, until the rest are
// within the limit. It spares what another run may be about to start or is
// still making, and drops runtimes that no run has used for a week.
func (c *cache) trim(spare string) error {
	limit, err := humanize.ParseBytes(cmp.Or(os.Getenv("PIGC_CACHE_SIZE"), defaultCacheSize))
	if err != nil {
		return fmt.Errorf("PIGC_CACHE_SIZE must be a size such as 500MB: %w", err)
	}
	entries, _ := os.ReadDir(c.folder)
	var jobs []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		switch kind, _, _ := strings.Cut(entry.Name(), "-"); {
		case err != nil:
		case kind == "job":
			jobs = append(jobs, info)
		case (kind == "runtime" || kind == "draft") && time.Since(info.ModTime()) > 7*24*time.Hour:
			_ = os.RemoveAll(filepath.Join(c.folder, entry.Name())) // the next run tries again
		}
	}
	slices.SortFunc(jobs, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size uint64
	for _, job := range jobs {
		if size += uint64(job.Size()); size > limit && job.Name() != spare && time.Since(job.ModTime()) > 5*time.Second {
			_ = os.Remove(filepath.Join(c.folder, job.Name()))
		}
	}
	return nil
}
