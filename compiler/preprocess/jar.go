package preprocess

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pigc/compiler/diag"
	"pigc/compiler/survey"
	"pigc/runtime/files"
	"pigc/runtime/job/param"
)

// Jars says where IMPORT looks for a file that no directory has, beside the jars that the script registers.
type Jars struct {
	Globs     []string        // of the properties that register jars
	Classpath func() []string // returns its jars and directories; it may be nil
	Mappings  []files.Mapping
}

// A registration is the path of a REGISTER of jars. Its parameters stay late unless an IMPORT needs it.
type registration struct {
	in   *rewriter
	path token
}

// importFromJars reads a file from the first jar that has it. missing lists the registered jars that are not here.
func (r *rewriter) importFromJars(name string) (file *diag.File, missing []string, err error) {
	globs := slices.Clone(r.opts.Jars.Globs)
	for _, registered := range r.registered {
		globs = append(globs, registered.in.fileName(registered.path))
	}
	var jars []string
	for _, glob := range globs {
		matches, _ := (&files.Resolver{Mappings: r.opts.Jars.Mappings}).Glob(r.opts.Survey.Find(glob)) // the checker warns of none
		for _, match := range matches {
			jars = append(jars, match.Path)
		}
		if len(matches) == 0 && !strings.Contains(filepath.Base(glob), "piggybank") { // which has no macros
			missing = append(missing, glob)
		}
	}
	if r.opts.Jars.Classpath != nil {
		jars = append(jars, r.opts.Jars.Classpath()...)
	}
	entry := strings.TrimPrefix(path.Clean(name), "/")
	for _, jar := range jars {
		file, err := r.loadEntry(jar, entry)
		if !errors.Is(err, fs.ErrNotExist) {
			return file, nil, err
		}
	}
	return nil, missing, fs.ErrNotExist
}

// loadEntry reads a file of Pig Latin from a jar, or from a directory of the class path.
func (e *expander) loadEntry(jar, entry string) (*diag.File, error) {
	info, err := os.Stat(jar)
	if err == nil && info.IsDir() {
		return e.load(filepath.Join(jar, entry))
	}
	if err != nil || !info.Mode().IsRegular() || !fs.ValidPath(entry) {
		return nil, fs.ErrNotExist
	}
	name := jar + "!/" + entry
	if e.loaded[name] == nil {
		text, err := readEntry(jar, entry)
		if err != nil {
			return nil, err
		}
		e.loaded[name] = &diag.File{Name: name, Text: text}
		e.script.files = append(e.script.files, e.loaded[name])
	}
	return e.loaded[name], nil
}

func readEntry(jar, entry string) (string, error) {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return "", fs.ErrNotExist // as for Java, a damaged jar has nothing
	}
	defer func() { _ = archive.Close() }() // it was only read
	i := slices.IndexFunc(archive.File, func(file *zip.File) bool { return file.Name == entry })
	if i < 0 {
		return "", fs.ErrNotExist
	}
	if archive.File[i].UncompressedSize64 > param.MaxSize { // package zip reads no more than this
		return "", fmt.Errorf("in %s, it is larger than the limit of 16 MB", jar)
	}
	content, err := archive.File[i].Open()
	if err != nil {
		return "", fmt.Errorf("%s: %w", jar, err)
	}
	text, err := io.ReadAll(content)
	if err != nil {
		return "", fmt.Errorf("%s: %w", jar, err)
	}
	return param.Clean(string(text)), nil
}

// needJars tells a survey of the missing jars that may have a file to import.
func (r *rewriter) needJars(at int, name string, jars []string) {
	for _, jar := range jars {
		r.diags.Add(diag.Need, r.text.locate(at), fmt.Sprintf("%s is missing, and may contain %s", jar, name)).About(survey.Jar, filepath.Base(jar))
	}
}
