// Package readiness is the report of pigc check.
//
// It finds the scripts under some paths, and has the compiler survey each. An
// error blocks a script, and a need is met by installing something. The summary
// counts the scripts that each missing thing holds back, and the calls of Java
// classes become skeletons in Go. The JSON names are kept in later releases.
package readiness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"pigc"
	"pigc/compiler/diag"
	"pigc/compiler/preprocess"
	"pigc/compiler/survey"
	"pigc/internal/embedded"
	"pigc/internal/pipeline"
)

// A Verdict says whether a script can run.
type Verdict string

// The verdicts.
const (
	Ready   Verdict = "ready"
	Needs   Verdict = "needs"
	Blocked Verdict = "blocked"
)

// A Report has its scripts in the order of the paths, and under a directory in that of their names.
type Report struct {
	Scripts []*Script `json:"scripts"`
	Summary Summary   `json:"summary"`
	Stubs   []Stub    `json:"stubs,omitempty"`
}

// A Script is what the survey of one file found.
type Script struct {
	Path       string         `json:"path"`
	Verdict    Verdict        `json:"verdict"`
	Kind       string         `json:"kind"` // script, macros or program
	Macros     []string       `json:"macros,omitempty"`
	Parameters []survey.Param `json:"parameters"`
	Causes     []Finding      `json:"causes"`
	Needs      []Finding      `json:"needs"`
	Warnings   []Finding      `json:"warnings"`

	calls    []survey.Call
	includes []string // the paths of the files that it imports or runs
}

// A Finding is a message about a place.
type Finding struct {
	Kind    string   `json:"kind,omitempty"` // of the thing that is missing or needed, if there is one
	Name    string   `json:"name,omitempty"`
	Message string   `json:"message"`
	File    string   `json:"file"`
	Line    int      `json:"line,omitempty"`
	Column  int      `json:"column,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// A Summary counts scripts.
type Summary struct {
	Ready   int       `json:"ready"`
	Needs   int       `json:"needs"`
	Blocked int       `json:"blocked"`
	Missing []Missing `json:"missing"` // what blocks most comes first
}

// A Missing is a thing, with the numbers of scripts that it holds back.
type Missing struct {
	Kind     string `json:"kind"`
	Name     string `json:"name"`
	Blocks   int    `json:"blocks"`
	NeededBy int    `json:"needed_by"`
}

// Check surveys the scripts at some paths. An error is in the paths or the options, and never in a script.
func Check(ctx context.Context, paths []string, options pipeline.Options) (*Report, error) {
	files, err := find(paths)
	if err != nil {
		return nil, err
	}
	if err := CheckOptions(ctx, options); err != nil {
		return nil, err
	}
	report := new(Report)
	for _, file := range files {
		report.Scripts = append(report.Scripts, checkFile(ctx, file, options))
	}
	report.excuseIncluded()
	report.summarize()
	return report, nil
}

// CheckOptions returns the error that the options would cause in any script.
func CheckOptions(ctx context.Context, options pipeline.Options) error {
	options.Text, options.Survey = ";", new(survey.Survey)
	if _, err := pipeline.Compile(ctx, pigc.Runtime(), "", options); err != nil {
		return err
	}
	if diags := (&diag.List{Items: options.Survey.Diags}); diags.Failed() {
		return errors.New(strings.TrimPrefix(diags.Error(), "error: "))
	}
	return nil
}

func checkFile(ctx context.Context, file found, options pipeline.Options) *Script {
	s := &Script{Path: file.path, Verdict: Ready, Kind: "script", Causes: []Finding{}, Needs: []Finding{}, Warnings: []Finding{}}
	options.Survey = &survey.Survey{Directories: file.directories}
	if err := s.compile(ctx, file, options); err != nil {
		if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
			err = fmt.Errorf("it cannot be read: %w", unreadable.Err)
		}
		s.Causes = append(s.Causes, Finding{Message: err.Error(), File: s.Path})
	}
	s.take(options.Survey)
	if len(s.Causes) > 0 {
		s.Verdict = Blocked
	} else if len(s.Needs) > 0 {
		s.Verdict = Needs
	}
	return s
}

func (s *Script) compile(ctx context.Context, file found, options pipeline.Options) (err error) {
	defer func() { // one script must not cost the report on all
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in pigc: %v", cause)
		}
	}()
	if err := cmp.Or(file.err, options.Survey.Readable(s.Path)); err != nil {
		return err
	}
	source, err := preprocess.ReadFile(s.Path)
	switch {
	case err != nil:
		return err
	case embedded.IsProgram(s.Path):
		s.Kind = "program"
		message := "it is a Python program, which runs in a JVM with Pig's jars; the scripts in it are not checked"
		s.Needs = append(s.Needs, Finding{Kind: survey.JVM, Name: "Java", Message: message, File: s.Path})
		return nil
	case strings.Contains(source.Text, "\x00"):
		return errors.New("it is not text, or is UTF-16 without a byte order mark; save it as UTF-8")
	case strings.TrimSpace(source.Text) == "":
		s.Warnings = append(s.Warnings, Finding{Message: "the file is empty", File: s.Path})
	case !utf8.ValidString(source.Text):
		at := diag.Pos{File: source, Offset: max(strings.IndexRune(source.Text, utf8.RuneError), 0)}
		s.Warnings = append(s.Warnings, s.finding(&diag.Diagnostic{Pos: at, Message: "the file is not UTF-8, so a string with such bytes will match no UTF-8 data"}))
	}
	options.Text = source.Text
	_, err = pipeline.Compile(ctx, pigc.Runtime(), s.Path, options)
	return err
}

// take sorts out what the compiler found.
func (s *Script) take(result *survey.Survey) {
	s.Parameters, s.calls = append([]survey.Param{}, result.Params...), result.Calls
	s.Macros = result.Macros
	for _, file := range result.Files {
		if file.Name != s.Path {
			s.includes = append(s.includes, file.Name)
		}
	}
	if s.Macros != nil {
		s.Kind = "macros"
	}
	if result.Found != "" {
		s.Warnings = append(s.Warnings, Finding{Message: "it names files in the directory " + result.Found + ", so run it from there", File: s.Path})
	}
	lists := map[diag.Severity]*[]Finding{diag.Error: &s.Causes, diag.Need: &s.Needs, diag.Warning: &s.Warnings}
	for _, d := range result.Distinct() {
		switch list := lists[d.Severity]; {
		case len(*list) > mostFindings:
		case len(*list) == mostFindings:
			*list = append(*list, Finding{Message: "there are more, which are left out", File: s.Path})
		default:
			*list = append(*list, s.finding(d))
		}
	}
}

// mostFindings bounds each list of a script, for a file that is not Pig Latin.
const mostFindings = 200

func (s *Script) finding(d *diag.Diagnostic) Finding {
	f := Finding{Kind: d.Thing.Kind, Name: d.Thing.Name, Message: d.Message, File: s.Path, Notes: d.Notes}
	if d.Pos.File != nil {
		f.File, f.Line, f.Column = d.Pos.File.Name, d.Pos.Line(), d.Pos.Column()
	}
	for caller := d.Pos.Caller; caller != nil; caller = caller.Caller {
		f.Notes = append(f.Notes, "reached from "+caller.String())
	}
	return f
}

func (r *Report) summarize() {
	counts := map[Verdict]*int{Ready: &r.Summary.Ready, Needs: &r.Summary.Needs, Blocked: &r.Summary.Blocked}
	missing := map[diag.Thing]Missing{}
	for _, s := range r.Scripts {
		*counts[s.Verdict]++
		seen := map[diag.Thing]bool{{}: true}
		for i, f := range slices.Concat(s.Causes, s.Needs) {
			thing := diag.Thing{Kind: f.Kind, Name: f.Name}
			if seen[thing] {
				continue
			}
			m := missing[thing]
			m.Kind, m.Name = f.Kind, f.Name
			if i < len(s.Causes) {
				m.Blocks++
			} else {
				m.NeededBy++
			}
			seen[thing], missing[thing] = true, m
		}
	}
	r.Summary.Missing = slices.AppendSeq([]Missing{}, maps.Values(missing))
	slices.SortFunc(r.Summary.Missing, func(a, b Missing) int {
		return cmp.Or(b.Blocks-a.Blocks, b.NeededBy-a.NeededBy, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
}
