package files

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pigc/runtime/job/property"
)

// An Origin says what an output was made from. Each part is a [Digest].
type Origin struct{ Build, Settings, Inputs string }

// The mark of an output's origin is an empty file, which has all that it says in its name. So `cat out/*` and
// Hadoop's getmerge, which read hidden files too, still give only rows. Globs and walks of this package skip it.
const (
	markPrefix  = ".pigc_origin_"
	markVersion = "v1"
)

func isMark(name string) bool { return strings.HasPrefix(name, markPrefix) }

// Digest returns a short hash of some texts.
func Digest(texts ...string) string {
	hash := sha256.New()
	for _, text := range texts {
		_, _ = fmt.Fprintf(hash, "%d %s", len(text), text)
	}
	return fmt.Sprintf("%.10x", hash.Sum(nil))
}

// Stamp returns a Digest of the places and versions of some files, or "" if a change to one of them might not show.
func Stamp(listed []File) string {
	var texts []string
	for _, file := range listed {
		if file.Version == (Version{}) {
			return ""
		}
		// Some mounts number their inodes anew, and a new inode has a new time anyway.
		texts = append(texts, fmt.Sprint(URL(file.Path), " ", file.Size, file.Version.Modified, file.Version.Changed, " ", file.Version.ETag))
	}
	return Digest(texts...)
}

// Mark returns the file that records the origin of an output with some files.
func (o Origin) Mark(contents []Receipt) SideFile {
	var texts []string
	for _, file := range contents {
		if !slices.ContainsFunc(strings.Split(file.Name, "/"), isHidden) {
			texts = append(texts, fmt.Sprint(file.Name, " ", file.Size))
		}
	}
	slices.Sort(texts)
	return SideFile{Name: markPrefix + strings.Join([]string{markVersion, o.Build, o.Settings, o.Inputs, Digest(texts...)}, "_")}
}

// MarkOrigin records the origin of a directory that another program has committed.
func (s *Systems) MarkOrigin(directory string, origin Origin) error {
	system, err := s.Of(directory)
	if err != nil {
		return err
	}
	contents, err := contentsOf(system, directory)
	if err != nil {
		return err
	}
	return system.Write(Join(directory, origin.Mark(contents).Name), func(io.Writer) error { return nil })
}

// contentsOf lists the files under a directory.
func contentsOf(system System, directory string) (contents []Receipt, err error) {
	info, err := system.Stat(directory)
	if err != nil {
		return nil, err
	}
	err = Entry{System: system, Path: directory, Info: info}.Walk(func(path string, info fs.FileInfo) error {
		name, err := filepath.Rel(directory, path)
		if !info.IsDir() {
			contents = append(contents, Receipt{Name: name, Size: info.Size()})
		}
		return err
	})
	return contents, err
}

// CheckOrigin returns nil if a directory is a whole output with the origin. Otherwise its error says what differs, or is an [fs.ErrNotExist].
func (s *Systems) CheckOrigin(directory string, origin Origin) error {
	system, err := s.Of(directory)
	if err != nil {
		return err
	}
	info, err := system.Stat(directory)
	if err != nil {
		return err
	}
	var entries []fs.DirEntry
	if info.IsDir() {
		if entries, err = system.List(directory); err != nil {
			return err
		}
	}
	marks := marksAmong(entries)
	hasSuccess := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == Success })
	switch {
	case origin == Origin{}:
		return errors.New("pigc cannot verify that all its inputs are unchanged")
	case len(marks) != 1:
		return errors.New("it has no record of the run that made it")
	case !hasSuccess && s.Properties().Bool(property.MarkSuccess):
		return errors.New("it is not complete")
	}
	contents, err := contentsOf(system, directory)
	if err != nil {
		return err
	}
	return compareMarks(marks[0], origin.Mark(contents).Name)
}

func marksAmong(entries []fs.DirEntry) (names []string) {
	for _, entry := range entries {
		if isMark(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func compareMarks(found, wanted string) error {
	causes := []string{
		"another release of pigc made it",
		"another script, or another build of this one, made it",
		"it was made with other parameters or properties",
		"its inputs have changed since it was made",
		"its files have changed since it was made",
	}
	foundParts := strings.SplitN(strings.TrimPrefix(found, markPrefix), "_", len(causes))
	for i, part := range strings.Split(strings.TrimPrefix(wanted, markPrefix), "_") {
		if i >= len(foundParts) || foundParts[i] != part {
			return errors.New(causes[i])
		}
	}
	return nil
}

// RemoveEmpty removes a directory that holds nothing, or only the mark of an origin, which no command shows.
func RemoveEmpty(system System, directory string) error {
	entries, _ := system.List(directory) // the removal reports the fault
	if marks := marksAmong(entries); len(marks) == len(entries) {
		for _, name := range marks {
			if err := system.Remove(Join(directory, name)); err != nil {
				return err
			}
		}
	}
	return system.RemoveEmpty(directory)
}
