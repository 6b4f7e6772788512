// Package catalog answers the checker's questions about all that lies outside a script:
// the user's functions, jars, and the schemas that are stored with data. The checker itself does no I/O.
//
// [Live] finds the answers as a job needs them: it builds Go, starts Python and a JVM, and connects to file systems.
// [Offline] is for pigc check. It runs nothing and opens no connection. What it cannot know is [ErrUnknown],
// and it notes what the script would need in order to run.
package catalog

import (
	"errors"

	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"pigc/compiler/diag"
	"pigc/compiler/function"
	"pigc/compiler/storage"
	"pigc/compiler/survey"
	"pigc/compiler/types"
	"pigc/runtime/files"
	"pigc/runtime/value"
)

// ErrUnknown marks an error that may not happen where the script runs.
var ErrUnknown = errors.New("it is unknown here")

// A Catalog serves one check of one script.
type Catalog interface {
	Functions
	Classes
	Data

	// Complete reports whether every answer is certain. Otherwise the script's plan is of no use.
	Complete() bool
	// Need notes something outside pigc that the script cannot run without.
	Need(at Site, kind, name, format string, args ...any)
}

// Functions are those of the files that a script registers.
type Functions interface {
	// Register reads a file, or a directory of Go. It reports what is doubtful in it at its own lines.
	Register(at Site, path, language string) (*function.Module, error)
	// GoFunction returns a function of a Go package, for an invoker.
	GoFunction(name string) (*function.Function, error)
	// Carry puts a file or a directory in the job, and returns its name there.
	Carry(path string) (string, error)
	// IsFile reports whether a local path is a regular file.
	IsFile(path string) bool
}

// Classes are those of Java.
type Classes interface {
	// AddJars registers the jars that a glob matches. They are not opened unless the script names a class that pigc lacks.
	AddJars(glob string)
	// HasJars reports whether a glob matches a local file.
	HasJars(glob string) bool
	// FindClass returns the class of a function, a loader or a storer, or "" if the name stands for none. A class that it cannot look into is ErrUnknown.
	FindClass(at Site, ref Reference) (string, error)
	// FindMethod is told of an invoker of a Java method that pigc has no version of. Its error is ErrUnknown if it cannot be called here.
	FindMethod(at Site, method string) error
	// Bind asks a class what one call takes and returns.
	Bind(function.JavaCall) (*function.Bound, error)
	// BindStorage asks a class how it loads or stores.
	BindStorage(function.JavaStorage) (*function.JavaFormat, error)
	// SchemaText spells a row as a job compares it with the schema that a Java loader finds.
	SchemaText(row *types.Type) string
	// JarClasses returns the classes of the registered jars, and why any cannot be read.
	JarClasses() ([]string, []error)
	// NoteCall notes a use of a class that is unknown.
	NoteCall(at Site, call survey.Call)
}

// Data is the files of LOADs and STOREs. Its paths are as the script has them, after the cd commands so far.
type Data interface {
	// Paths resolves them.
	Paths() *Paths
	// UsePath is told of the path of a LOAD or STORE, or of a command's argument.
	UsePath(at Site, path string)
	// CheckPath reports the path of a LOAD or STORE if it is sure to fail, and the job is not about to say so itself.
	CheckPath(at Site, path string)
	// Configure calls an entry of the table of formats, which may read files that its arguments name.
	Configure(entry func(storage.Use) (storage.Spec, error), use storage.Use) (storage.Spec, error)
	// Inputs lists the files that a LOAD would read now, but for those in directories that the script replaces before.
	Inputs(load *storage.Spec, path string, replaced []string) ([]files.File, error)
	// Schemas returns those that are stored with some files.
	Schemas(load *storage.Spec, inputs []files.File) ([]value.StoredSchema, error)
}

// A Site is the place in a script that a question is about. Its Pos is zero for a flag.
type Site struct {
	Diags   *diag.List
	Pos     diag.Pos
	Written string // the text there
	Hole    bool   // some of that is unknown, and may mend an error
}

// A Reference is a name that may stand for a Java class.
type Reference struct {
	Name       string
	Kind       string          // survey.Function, Loader or Storer
	Imports    []string        // what udf.import.list puts before it, after ""
	Known      []string        // the other names that it may be a misspelling of
	Namespaces map[string]bool // of registered files

	// Vague says that unknown text may have defined the name, and Partial that a registered file may have.
	Vague, Partial bool
}

// JavaImports returns what Pig tries before the name.
func (r Reference) JavaImports() []string {
	return slices.Concat(r.Imports, []string{"java.lang.", "org.apache.pig.builtin.", "org.apache.pig.impl.builtin."})
}

// pigsOwn matches the classes that come with an installation of Pig or Hive, and that pigc has no version of.
var pigsOwn = regexp.MustCompile(`^(org\.apache\.(pig|hive|hcatalog|hadoop)\..*|OrcStorage|TrevniStorage|PigDump|HiveUD(F|AF|TF))$`)

// ComesWithPig reports whether the name is that of a class in Pig's or Hive's own jars, and no misspelling.
func (r Reference) ComesWithPig() bool {
	return pigsOwn.MatchString(r.Name) && !misspells(r.Name, r.Known)
}

// LooksLikeClass tells a class from a misspelt function, or one of a registered file.
func (r Reference) LooksLikeClass(name string) bool {
	if namespace, _, qualified := strings.Cut(name, "."); qualified {
		return !r.Namespaces[namespace]
	}
	return name != "" && unicode.IsUpper(rune(name[0])) && !misspells(name, r.Known)
}

// misspells reports whether a name is so near a known one that nothing else is likely to have it.
func misspells(name string, known []string) bool {
	near, ok := diag.Nearest(name, known)
	return ok && levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(near)) <= min(len(name)/5, 1)
}
