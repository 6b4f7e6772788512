package pipeline

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pigc/compiler/diag"
	"pigc/compiler/optimize"
	"pigc/compiler/preprocess"
	"pigc/compiler/probe"
	"pigc/compiler/secret"
	"pigc/compiler/survey"
	"pigc/runtime/files"
	"pigc/runtime/job/exit"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
	"pigc/runtime/udf/jvm"
)

// Flags are the options that users of package pigc have.
type Flags struct {
	Text       string            // the script, if it is not to be read; its path then only names it
	Params     []string          // each NAME=VALUE, as for -p
	ParamFiles []string          // as for -m
	Properties map[string]string // as for -D
	RulesOff   []string          // as for -t
	UDFs       []string          // as for --udf
	Python     string            // as for --python
	Classpath  string            // as for --classpath
	MapPaths   []string          // as for --map-path; they show the compiler where to find stored schemas
	With       []string          // as for --with

	// Cached says that the job will be given the same parameters and properties
	// when it runs. They are then left out of it where they can be, so that one
	// binary serves all their values. Otherwise they become its defaults.
	Cached bool
}

// Options add those that only pigc itself needs.
type Options struct {
	Flags

	VerifyEachPass bool           // for pigc's own tests; otherwise only the finished plan is verified
	Probe          *probe.Probe   // of a test or the shell
	Survey         *survey.Survey // of pigc check or pigc lsp. With one, Compile only reads, and makes an empty Program
	Preamble       *diag.File     // of an embedding program, in the place of the site's default statements
}

// read returns a script, and what the preprocessor needs beside it.
func (o *Options) read(from *reader, path string, properties *property.Tracker) (file *diag.File, expansion preprocess.Options, err error) {
	file = &diag.File{Name: path, Text: o.Text}
	if o.Text == "" {
		file.Text, err = from.ReadText(path)
		if err != nil {
			return nil, expansion, exit.With(exit.BadFlags, err)
		}
	}
	expansion, err = o.expansion(from, properties)
	expansion.Prelude = o.Preamble
	if err != nil || path == CommandLineScript || o.Preamble != nil {
		return file, expansion, err
	}
	expansion.Prelude, err = readBootup(properties)
	return file, expansion, err
}

// CommandLineScript is the name of the script of -e. As in Pig, the default statements do not run before it.
const CommandLineScript = "-e"

// readBootup returns the site's default statements, or nil if it has none.
func readBootup(properties *property.Tracker) (*diag.File, error) {
	path, text, err := properties.Values.ReadBootup()
	properties.Shape.NoteBootup(text)
	if text == "" {
		return nil, err
	}
	return &diag.File{Name: path, Text: text}, err
}

func (o *Options) expansion(from *reader, properties *property.Tracker) (preprocess.Options, error) {
	var given param.Given
	for _, path := range o.ParamFiles {
		if err := given.File(path, from.ReadText); err != nil {
			return preprocess.Options{}, exit.With(exit.BadFlags, err)
		}
	}
	for _, definition := range o.Params {
		if err := given.Param(definition); err != nil {
			return preprocess.Options{}, err
		}
	}
	expansion := preprocess.Options{
		Given: []param.Given{given}, Running: o.Cached, ImportPath: properties.List(property.ImportPath), Policy: properties.Policy(), Survey: o.Survey,
		Read: from.readIncluded,
	}
	jars, err := o.jars(properties.Values)
	if err != nil {
		return preprocess.Options{}, err
	}
	expansion.Jars = jars
	if o.Probe != nil {
		expansion.Appendices, expansion.Session = slices.Collect(maps.Values(o.Probe.Replaced)), o.Probe.Session
		slices.SortFunc(expansion.Appendices, func(a, b *diag.File) int { return strings.Compare(a.Name, b.Name) })
	}
	return expansion, nil
}

// jars returns where IMPORT looks for a file that no directory has.
func (o *Options) jars(properties property.Values) (preprocess.Jars, error) {
	globs := slices.Concat(filepath.SplitList(properties.Get(property.Jars)), properties.List(property.JarURIs))
	classpath := func() []string {
		paths, _ := jvm.Classpath(o.Classpath) // Pig need not be installed
		return paths
	}
	mappings, err := o.Mappings()
	return preprocess.Jars{Globs: globs, Classpath: classpath, Mappings: mappings}, err
}

// Mappings reads the MapPaths.
func (o *Options) Mappings() (mappings []files.Mapping, err error) {
	for _, text := range o.MapPaths {
		mapping, err := files.ParseMapping(text)
		if err != nil {
			return nil, err
		}
		mappings = append(mappings, mapping)
	}
	return mappings, nil
}

func list(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

func (o *Options) rulesOff(properties *property.Tracker) (optimize.Off, error) {
	off := optimize.Off{}
	if properties.Bool(property.NoCombiner) {
		off.AddCombiners()
	}
	for _, rule := range slices.Concat(o.RulesOff, properties.List(property.RulesOff)) {
		if err := off.Add(strings.TrimSpace(rule)); err != nil {
			return nil, exit.With(exit.BadFlags, err)
		}
	}
	return off, nil
}

// mask hides the secrets in files that are still to be shown. The shell compiles its files again, so they stay.
func (o *Options) mask(script *preprocess.Script) {
	if o.Probe == nil || o.Probe.Session == nil {
		secret.Mask(script.Files())
		script.HideSecrets()
	}
}
