package shell

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"

	"pigc"
	"pigc/compiler/ast"
	"pigc/compiler/plan"
	"pigc/compiler/preprocess"
	"pigc/compiler/probe"
	"pigc/compiler/reference"
	"pigc/internal/commandline"
	"pigc/internal/pipeline"
	"pigc/runtime/files/command"
)

const help = `Type any statement of Pig Latin. It ends at a semicolon, and may take several lines.
A command also ends with its line.

  DUMP alias          run what the alias needs, and print its rows (also \d)
  DESCRIBE alias      print its schema (\de)
  EXPLAIN alias       print its jobs (\e)
  ILLUSTRATE alias    show a few rows at each step on the way to it (\i)
  help NAME           describe a built-in function, such as ToDate
  aliases             list the aliases
  history [-n]        list the statements that defined something; -n leaves out the numbers
  run FILE            run a script, and keep its aliases
  exec FILE           run a script apart
  SET key value       set a property
  ls, cd, cat, rm, fs, sh and the other file commands work as in a script
  quit                leave (also \q and Ctrl-D)

Tab completes a name, and Ctrl-R searches earlier lines. Ctrl-C ends a statement, and keeps the aliases.
`

// A session is what the statements so far have made.
type session struct {
	line   *commandline.Line
	script string
	last   *probe.Probe // of the script
	warned map[string]bool
	begun  bool // the default statements have run, or have failed
	ended  bool
}

func newSession(line *commandline.Line) *session {
	return &session{line: line, last: &probe.Probe{Session: new(preprocess.Session)}, warned: map[string]bool{}}
}

// obey runs one statement, whose first word is given.
func (s *session) obey(ctx context.Context, statement, word string) error {
	words := strings.Fields(strings.TrimSuffix(statement, ";"))
	if len(words) == 2 && strings.EqualFold(words[0], "help") {
		text, err := reference.Help(words[1])
		fmt.Print(text)
		return err
	}
	switch strings.ToLower(strings.Join(words, " ")) {
	case "":
	case "quit", `\q`:
		s.ended = true
	case "help":
		fmt.Print(help)
	case "clear":
		fmt.Print("\x1b[H\x1b[2J")
	case "aliases":
		fmt.Printf("aliases: [%s]\n", strings.Join(slices.Sorted(maps.Keys(s.last.Aliases)), ", "))
	case "history -n":
		fmt.Print(s.script)
	case "history":
		for i, line := range slices.Collect(strings.Lines(s.script)) {
			fmt.Printf("%-3d %s", i+1, line)
		}
	default:
		return s.extend(ctx, statement, word)
	}
	return nil
}

// begin runs the default statements by themselves, so that a statement that fails cannot make them run again.
func (s *session) begin(ctx context.Context) error {
	program, checked, err := s.compile(ctx, "\n")
	if err != nil {
		return err
	}
	s.last, s.begun = checked, true
	return s.perform(ctx, program, checked.Script)
}

// extend runs a statement at the end of the script, and keeps it there if later ones may need it.
func (s *session) extend(ctx context.Context, statement, word string) error {
	if !s.begun {
		if err := s.begin(ctx); err != nil {
			return err
		}
	}
	if strings.HasSuffix(statement, "}") && word[0] != '%' {
		statement += ";"
	}
	text := s.script + statement + "\n"
	program, checked, err := s.compile(ctx, text)
	if err != nil {
		return err
	}
	if err := s.perform(ctx, program, checked.Script); err != nil {
		return err
	}
	if defines(word, statement) {
		s.script, s.last = text, checked
	}
	return nil
}

// compile takes the script so far and what follows it. It mutes the first, and shows each warning once.
func (s *session) compile(ctx context.Context, text string) (*pipeline.Program, *probe.Probe, error) {
	options := s.line.Options
	options.Text = text
	options.Probe = &probe.Probe{Muted: len(s.script), PreludeDone: s.begun, Session: s.last.Session.Clone()}
	program, err := pipeline.Compile(ctx, pigc.Runtime(), "grunt", options)
	if err != nil {
		return nil, nil, cmp.Or(context.Cause(ctx), err)
	}
	for _, warning := range program.Warnings() {
		if !s.warned[warning] {
			fmt.Fprintln(os.Stderr, warning)
		}
		s.warned[warning] = true
	}
	return program, options.Probe, nil
}

// perform builds a job only if the script does more than print what the compiler has found.
func (s *session) perform(ctx context.Context, program *pipeline.Program, script *plan.Script) error {
	text, isAll := printed(script)
	if !isAll {
		return s.runJob(ctx, program)
	}
	fmt.Print(text)
	return nil
}

// passing are the first words of the statements that leave nothing to later ones, beside most file commands.
var passing = slices.Concat(ast.InspectWords, []string{"store", "exec", "kill"})

func defines(word, statement string) bool {
	isWord := func(name string) bool { return strings.EqualFold(name, ast.FullWord(word)) }
	isAlias := strings.HasPrefix(strings.TrimSpace(statement[len(word):]), "=")
	return isAlias || word == "cd" || !slices.ContainsFunc(slices.Concat(passing, command.Names()), isWord)
}

// printed returns what the compiler has found to print, and whether that is all that the script does.
func printed(script *plan.Script) (text string, isAll bool) {
	for _, step := range script.Steps {
		switch step := step.(type) {
		case plan.Print:
			text += string(step)
		case plan.Set, plan.Directory:
		default:
			return "", false
		}
	}
	return text, true
}

func (s *session) runJob(ctx context.Context, program *pipeline.Program) error {
	binary, err := program.Executable(ctx)
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return err
	}
	args, secrets := program.Invocation(s.line.JobFlags)
	// The terminal sends Ctrl-C to the job itself. A second signal would keep it from cleaning up.
	job := exec.Command(binary, args...)
	job.Stdout, job.Stderr, job.Env = os.Stdout, os.Stderr, append(os.Environ(), secrets...)
	return job.Run()
}
