// Package survey is the mode in which the compiler only reads, for pigc check and pigc lsp.
//
// The preprocessor and the offline catalog are given a [Survey]. The compiler then runs no command and none of the user's
// code, opens no connection, and writes no file. What it would have learnt that way is
// unknown, and so is a parameter without a value. Unknown text is a hole in the
// script, an unknown value has the type Invalid, and an unknown row the type
// Unknown; no error is reported that such a thing could mend. In return the
// stages note here what the script would need to run.
package survey

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"pigc/compiler/diag"
	"pigc/compiler/function"
	"pigc/compiler/symbol"
	"pigc/compiler/types"
)

// A Survey is one script's. A nil Survey is the usual mode.
type Survey struct {
	// Directories are where the files that the script names may be, if they are not in the working directory.
	Directories []string
	// Buffers hold the text of the files that are open in an editor, by their files.Canonical paths.
	Buffers map[string]string
	// Symbols, if not nil, is filled in for an editor.
	Symbols *symbol.Table

	// The compiler fills in the rest.
	Params []Param
	Macros []string // that the file defines, if it does nothing else
	Calls  []Call
	Diags  []*diag.Diagnostic
	Files  []*diag.File // the script, and those that it imports or runs
	Found  string       // the first of Directories that had a file
}

// NoOutput is the warning for a script that does nothing by itself. It is void if another script imports or runs that one.
const NoOutput = "the script has no output, so nothing will run"

// A Param is a parameter that the script takes from its command line.
type Param struct {
	Name     string  `json:"name"`
	Required bool    `json:"required"`          // it has no default, and was not given
	Default  *string `json:"default,omitempty"` // as written
}

// A Call is one use of a Java class that pigc does not have.
type Call struct {
	Class       string
	Role        function.Role
	Partitions  bool
	Constructor []string
	Args        []types.Field // of a loader or storer, its one row
	Spread      bool          // there may be any number of them
	Pos         diag.Pos
}

// The kinds of a diag.Thing. The first six can be installed or set up.
const (
	JVM     = "jvm"
	Jar     = "jar"
	Python  = "python"
	Hadoop  = "hadoop"
	Program = "program"
	Server  = "server"

	Function = "function"
	Loader   = "loader"
	Storer   = "storer"
	Macro    = "macro"
	File     = "file"
	Feature  = "feature"
)

// Table returns the table of symbols, or nil if none is wanted.
func (s *Survey) Table() *symbol.Table {
	if s == nil {
		return nil
	}
	return s.Symbols
}

// Distinct returns the diagnostics in the script's order. A message that a macro repeats is given once, and so is a need.
func (s *Survey) Distinct() []*diag.Diagnostic {
	sorted := slices.SortedStableFunc(slices.Values(s.Diags), func(a, b *diag.Diagnostic) int { return a.Pos.Root().Offset - b.Pos.Root().Offset })
	seen := map[any]bool{}
	return slices.DeleteFunc(sorted, func(d *diag.Diagnostic) bool {
		var key any = [...]any{d.Pos.File, d.Pos.Offset, d.Message}
		if d.Thing.Kind == JVM { // one for each class
			key = d.Message
		} else if d.Severity == diag.Need {
			key = d.Thing
		}
		isRepeated := seen[key]
		seen[key] = true
		return isRepeated
	})
}

// DirectoriesUpTo returns the Directories of a script: its own, and those above it as far as top.
func DirectoriesUpTo(top, script string) []string {
	directories := []string{filepath.Dir(script)}
	for directory := directories[0]; directory != top && directory != filepath.Dir(directory); {
		directory = filepath.Dir(directory)
		directories = append(directories, directory)
	}
	return directories
}

// Find returns where a file is that the script names, or else the name as it is.
func (s *Survey) Find(name string) string {
	if s == nil || filepath.IsAbs(name) || name == "" || exists(name) {
		return name
	}
	for _, directory := range s.Directories {
		if path := filepath.Join(directory, name); exists(path) {
			if s.Found == "" {
				s.Found = directory
			}
			return path
		}
	}
	return name
}

func exists(pattern string) bool {
	_, err := os.Lstat(pattern)
	matches, _ := filepath.Glob(pattern) // a bad pattern matches nothing
	return err == nil || len(matches) > 0
}

// Readable refuses a pipe or a device, for which a survey might wait for ever.
func (s *Survey) Readable(path string) error {
	if s == nil {
		return nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return errors.New("it is not a regular file")
	}
	return nil
}
