// Package workdir makes the working directory of a process that a task starts: a STREAM command, or the worker of a function.
//
// On a cluster, such a directory has the files that the job ships and caches. In Pig's local mode it is the job's
// own working directory. pigc gives a process both, as a directory of symbolic links.
package workdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pigc/runtime/files"
	"pigc/runtime/files/command"
	"pigc/runtime/job"
	"pigc/runtime/job/property"
	"pigc/runtime/value"
)

// Links are the entries of a directory: the target of each name.
type Links map[string]string

// Here returns a link to each entry of the job's working directory.
func Here() (Links, error) {
	entries, err := os.ReadDir(".")
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	links := Links{}
	for _, entry := range entries {
		links[entry.Name()] = entry.Name()
	}
	return links, nil
}

// Create makes the links in a directory, and the directory too.
func (l Links) Create(directory string) error {
	if err := os.MkdirAll(directory, 0o700); err != nil {
		return err
	}
	for name, target := range l {
		link := filepath.Join(directory, name)
		target, err := filepath.Abs(target)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(target, link)); err != nil {
			return err
		}
	}
	return nil
}

// A Cache finds the files of Hadoop's distributed cache. It downloads each remote one once.
type Cache struct {
	Host     *job.Host
	Resolver *files.Resolver

	downloaded value.Store
}

// Links returns a link for each entry, which is PATH or PATH#NAME, and for those of the property that lists cached files.
func (c *Cache) Links(entries []string) (Links, error) {
	links := Links{}
	for _, entry := range slices.Concat(c.Host.Properties.List(property.CacheFiles), entries) {
		path, name, named := strings.Cut(entry, "#")
		if !named {
			name = filepath.Base(path)
		}
		local, err := c.localPath(path)
		if err == nil && !filepath.IsLocal(name) {
			err = errors.New("the name points outside the working directory")
		}
		if err != nil {
			return nil, fmt.Errorf("cannot CACHE %s as %s: %w", path, name, err)
		}
		links[name] = local
	}
	return links, nil
}

func (c *Cache) localPath(written string) (string, error) {
	path, err := c.Resolver.Path(written)
	if err != nil {
		return "", err
	}
	if files.IsLocal(path) {
		_, err := os.Stat(path)
		return path, err
	}
	return value.Shared(&c.downloaded, path, func() (string, error) {
		scratch, err := c.Host.Scratch()
		if err != nil {
			return "", err
		}
		local := filepath.Join(scratch, "cached")
		if err := command.Fetch(c.Host.Context, c.Resolver, written, local); err != nil {
			return "", err
		}
		return local, files.Walk(local, func(path string, _ fs.FileInfo) error { return os.Chmod(path, 0o700) }) // it may be a program
	})
}

// ForWorker returns the working directory of a worker that has some shipped files and some entries of the cache.
// It returns "", which stands for the job's own directory, if there is nothing to add to that.
func ForWorker(host *job.Host, shipped Links, cached []string) (string, error) {
	added, err := (&Cache{Host: host, Resolver: &host.Directories[0]}).Links(cached)
	if err != nil || len(shipped)+len(added) == 0 {
		return "", err
	}
	links, err := Here()
	if err != nil {
		return "", err
	}
	maps.Copy(links, shipped)
	maps.Copy(links, added)
	directory, err := host.Scratch()
	if err != nil {
		return "", err
	}
	return directory, links.Create(directory)
}
