package catalog

import (
	"io/fs"
	"slices"
	"strings"

	"pigc/compiler/storage"
	"pigc/runtime/files"
)

// Paths resolve a script's paths as its job would if it ran now, with the parameters that the compiler has.
type Paths struct {
	resolver            files.Resolver
	asWritten, asMapped files.Overlaps // without the resolver, and with it
}

// ChangeDirectory obeys a cd. The job will report a bad path.
func (p *Paths) ChangeDirectory(path string) { p.resolver.Dir, _ = p.resolver.Path(path) }

// Disconnect closes the connections. The next question opens them again, with the properties of that time.
func (p *Paths) Disconnect() { p.resolver.Systems.Close() }

// Drivers returns those of the remote file systems that a path names.
func (p *Paths) Drivers(path string) []string { return p.resolver.Drivers(path) }

// ForHadoop is that of files.Resolver.
func (p *Paths) ForHadoop(location string) (mapped, directory string, err error) {
	return p.resolver.ForHadoop(location)
}

// Canonical returns the one URL of a path, with links followed.
func (p *Paths) Canonical(path string) string {
	resolved, err := p.resolver.Path(path)
	if err != nil {
		return path
	}
	return files.URL(files.Canonical(resolved))
}

// Reads reports whether a LOAD may read a directory that is in canonical form.
func (p *Paths) Reads(load, directory string) bool {
	return p.asMapped.Reads(&p.resolver, load, directory)
}

// ReadsAsWritten reports whether a LOAD may read the files of a STORE, leaving aside flags that the job may not get.
func (p *Paths) ReadsAsWritten(load, store string) bool {
	return p.asWritten.Reads(new(files.Resolver), load, store)
}

// IsWithin reports whether a canonical path is a directory, or lies in it.
func IsWithin(path, directory string) bool {
	return path == directory || strings.HasPrefix(path, directory+"/")
}

func (p *Paths) inputs(load *storage.Spec, path string, replaced []string) ([]files.File, error) {
	inputs, err := p.resolver.Inputs(path)
	if err != nil {
		return nil, err
	}
	if len(inputs) == 0 {
		return nil, fs.ErrNotExist
	}
	if load.Newest {
		newest, err := p.resolver.Newest(path)
		if err != nil {
			return nil, err
		}
		inputs = append([]files.File{newest}, inputs...)
	}
	return slices.DeleteFunc(inputs, func(file files.File) bool {
		return slices.ContainsFunc(replaced, func(directory string) bool { return IsWithin(files.URL(files.Canonical(file.Path)), directory) })
	}), nil
}

// jars returns the local files that a glob matches.
func (p *Paths) jars(glob string) (jars []string) {
	if glob == "" {
		return nil
	}
	matches, _ := (&files.Resolver{Mappings: p.resolver.Mappings}).Glob(glob) // the checker warns of none
	for _, match := range matches {
		if !match.Info.IsDir() {
			jars = append(jars, match.Path)
		}
	}
	return jars
}
