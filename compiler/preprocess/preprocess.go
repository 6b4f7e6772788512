// Package preprocess turns a script as written into the one text that is parsed.
//
// As in Pig, a file is read twice. First its %declare and %default lines take
// effect and its parameters are replaced. Then its macro calls, IMPORT, run and
// exec are replaced by the text they stand for, which is read in the same way.
// Each piece of the result remembers its place, and which parameter it is the
// value of.
//
// Parameters bind late. The checker claims each string, command and number
// that a job can fill in when it starts, with LateString, LateRaw and
// LateNumber. A use that nobody claims is early: it shaped the program, so the
// job accepts no other value. Params then returns the job's table.
//
// A parameter that has no value, or whose command has not been run, stands in
// the text as a placeholder. Only checking shows whether a command must run at
// build time, so a driver calls Compile, which runs such commands and starts over:
//
//	script, diags := preprocess.Compile(ctx, file, opts, func(s *preprocess.Script, diags *diag.List) {
//		plan = check(parse.Parse(s.Text, diags), s, diags) // may be called again
//	})
//	if diags.Failed() {
//		return diags
//	}
//	table, err := script.Params()
package preprocess

import (
	"context"
	"slices"

	"pigc/compiler/diag"
	"pigc/compiler/secret"
	"pigc/compiler/survey"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
)

// Options say how a script is expanded.
type Options struct {
	// Given holds the -p values and parameter files; a later one wins.
	Given []param.Given
	// Running says that the job will be passed Given too, so its late values
	// stay out of the job. Otherwise they become the job's defaults.
	Running bool
	// ImportPath lists the directories that IMPORT tries after the working one.
	ImportPath []string
	// Read returns the text of a file that the script names. If it is nil, all are on the local disk.
	Read func(path string) (string, error)
	// Jars are where it looks after those.
	Jars Jars
	// Survey forbids running a command in backticks. Its output is then a Hole, and
	// so is a parameter without a value, and a statement that cannot be expanded.
	Survey *survey.Survey
	// Prelude, if not nil, is expanded before the script, which gets its parameters and macros.
	Prelude *diag.File
	// Policy says which directives and commands the script may use.
	Policy property.Policy
	// Appendices are expanded after the script, with its parameters and macros.
	Appendices []*diag.File
	// Session is set for a script that grows, and is compiled again each time.
	Session *Session
}

// Compile expands a script and, if that succeeds, calls check, which should
// parse it and claim its late uses. If the output of a command proves to be
// used early, Compile runs the command, once, and starts over. It returns the
// last script and its diagnostics, with those of Params among them.
func Compile(ctx context.Context, file *diag.File, opts Options, check func(*Script, *diag.List)) (*Script, *diag.List) {
	shell := &commands{forbidden: opts.Survey != nil}
	if opts.Session != nil {
		shell = opts.Session.commands()
	}
	for {
		diags := &diag.List{}
		script := expand(ctx, file, opts, shell, diags)
		if opts.Session != nil {
			script.reportUnknown(script.earlyUses(), diags)
		}
		if diags.Failed() && opts.Survey == nil {
			script.hideInMessages(diags)
			return script, diags
		}
		check(script, diags)
		early := script.earlyUses()
		if shell.want(early) {
			continue
		}
		if diags.Failed() && opts.Survey == nil {
			script.explain(diags)
		} else {
			script.reportUnknown(early, diags)
			script.refuseEarlySecrets(early, diags)
		}
		script.hideInMessages(diags)
		return script, diags
	}
}

// expand preprocesses a script, adds its errors to diags, and sets diags.Locate. It starts over for as
// long as the text itself shows that a command must run. The Text is empty if the script could not be expanded.
func expand(ctx context.Context, file *diag.File, opts Options, shell *commands, diags *diag.List) *Script {
	if clean := param.Clean(file.Text); clean != file.Text {
		file = &diag.File{Name: file.Name, Text: clean}
	}
	for {
		e := newExpander(ctx, opts, shell)
		script := e.expand(file)
		early := script.earlyInText()
		if !e.stopped && shell.want(early) {
			continue
		}
		if opts.Survey != nil {
			opts.Survey.Params = script.wanted()
		} else if !e.stopped {
			// Other errors may be the doing of a placeholder, so these come alone.
			unknown := &diag.List{}
			script.reportUnknown(early, unknown)
			if len(unknown.Items) > 0 {
				e.diags = unknown
			}
		}
		if e.stopped || opts.Survey == nil && e.diags.Failed() {
			*script = Script{files: script.files, shell: shell, secrets: script.secrets, whole: text{pieces: []piece{{origin: origin{file: file}}}}}
		}
		diags.Items, diags.Locate = append(diags.Items, e.diags.Items...), script.Locate
		return script
	}
}

// DryRun returns the files that Pig's -dryrun writes beside a script:
// NAME.substituted, with the parameters replaced, and, if the script has macros
// or imports, NAME.expanded. Every command in backticks is run, and every
// parameter needs a value. Stars stand for secrets. It returns nothing after an error.
func DryRun(ctx context.Context, file *diag.File, opts Options, diags *diag.List) []*diag.File {
	script := expand(ctx, file, opts, &commands{forbidden: opts.Survey != nil, all: true}, diags)
	script.reportUnknown(script.earlyUses(), diags)
	if diags.Failed() {
		script.hideInMessages(diags)
		script.HideSecrets()
		secret.Mask(script.files)
		return nil
	}
	files := []*diag.File{{Name: file.Name + ".substituted", Text: script.secrets.hide(script.substituted)}}
	if script.hasMacros {
		files = append(files, &diag.File{Name: file.Name + ".expanded", Text: script.secrets.hide(script.whole)})
	}
	secret.Mask(slices.Concat(files, script.files)) // for what was never run, such as a comment
	return files
}

// ReadFile reads a script, and refuses one that is past the limit of size.
func ReadFile(path string) (*diag.File, error) {
	text, err := param.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return &diag.File{Name: path, Text: text}, nil
}
