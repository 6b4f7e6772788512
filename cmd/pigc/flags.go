package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/magiconair/properties"

	"pigc"
	"pigc/runtime/job"
	"pigc/runtime/param"
)

const usage = `pigc compiles Apache Pig Latin scripts to native programs.

  pigc [run] [flags] script.pig       compile, with a cache, and run
  pigc build [-o FILE] script.pig     write a static binary; honours GOOS and GOARCH
  pigc gen -o DIR script.pig          write the job as a Go module
  pigc explain script.pig             show the jobs, and what the optimiser did

Flags of a job, which a built one takes too:
` + job.Usage + `
Pig's flags:
  -x local             the only mode; it may be left out
  -f FILE, -e TEXT     the script, as a file or as text
  -P FILE              read properties from a file
  -c                   only check the script (also -check)
  -r                   only write the script with its parameters and macros expanded (also -dryrun)
  -t RULE              turn a rule of the optimiser off, or All
  -M                   run each STORE by itself
  -version
-F, -w and the logging flags are accepted: a job always stops at a failure, and counts its warnings.
`

type commandLine struct {
	verb    string
	script  string
	output  string
	options pigc.Options
	job     job.Options

	check, dryRun, version bool
}

func parseCommandLine(args []string) (*commandLine, error) {
	c := &commandLine{verb: "run"}
	switch {
	case len(args) == 0:
	case slices.Contains([]string{"run", "build", "gen", "explain"}, args[0]):
		c.verb, args = args[0], args[1:]
	case args[0] == "help":
		return nil, flag.ErrHelp
	}
	// As in Pig, the script of -e is the rest of the line, unless that goes on with a flag.
	if i := slices.IndexFunc(args, func(arg string) bool { return arg == "-e" || arg == "-execute" }); i >= 0 && i+2 < len(args) && !strings.HasPrefix(args[i+2], "-") {
		args = append(args[:i+1:i+1], strings.Join(args[i+1:], " "))
	}
	operands, err := job.ParseFlags(c.flags(), args)
	if err != nil {
		return nil, err
	}
	c.options.Cached, c.options.Properties = c.verb == "run", c.job.Properties
	for _, arg := range c.job.Args {
		switch name, value, _ := strings.Cut(arg, "="); name {
		case "--p", "--param":
			c.options.Params = append(c.options.Params, value)
		case "--m", "--param_file":
			c.options.ParamFiles = append(c.options.ParamFiles, value)
		}
	}
	if c.verb == "gen" && c.output == "" {
		return nil, errors.New("gen needs -o DIR")
	}
	return c, c.findScript(operands)
}

func (c *commandLine) flags() *flag.FlagSet {
	set := flag.NewFlagSet("pigc", flag.ContinueOnError)
	c.job.Register(set)
	valued := func(use func(string) error, names ...string) {
		for _, name := range names {
			set.Func(name, "", use)
		}
	}
	switched := func(target *bool, names ...string) {
		for _, name := range names {
			set.BoolVar(target, name, false, "")
		}
	}
	valued(func(arg string) error { c.output = arg; return nil }, "o")
	valued(func(arg string) error { c.script = arg; return nil }, "f", "file")
	valued(func(arg string) error { c.script, c.options.Text = "-e", arg+"\n;"; return nil }, "e", "execute")
	valued(func(arg string) error { c.options.RulesOff = append(c.options.RulesOff, arg); return nil }, "t", "optimizer_off")
	valued(func(arg string) error { return loadProperties(set, arg) }, "P", "propertyFile")
	valued(checkMode, "x", "exectype")
	valued(checkFormat, "format")
	valued(func(string) error { return nil }, "l", "logfile", "4", "log4jconf", "d", "debug")
	switched(&c.check, "c", "check")
	switched(&c.dryRun, "r", "dryrun")
	switched(&c.version, "version", "i")
	switched(new(bool), "F", "stop_on_failure", "w", "warning", "v", "verbose", "b", "brief", "N", "no_fetch", "printCmdDebug", "useHCatalog")
	for _, name := range []string{"M", "no_multiquery"} {
		set.BoolFunc(name, "", func(string) error { return set.Set("D", "opt.multiquery=false") })
	}
	return set
}

// checkMode takes the modes of a cluster too, so that a command line need not change.
func checkMode(mode string) error {
	switch strings.ToLower(mode) {
	case "local", "mapreduce", "mapred", "tez", "tez_local", "spark_local":
		return nil
	case "spark":
		return errors.New("pigc does not support Spark yet")
	}
	return errors.New("expected local")
}

func checkFormat(format string) error {
	if format != "text" {
		return errors.New("the only format so far is text")
	}
	return nil
}

// loadProperties gives way to -D, wherever that stands.
func loadProperties(set *flag.FlagSet, path string) error {
	text, err := param.ReadFile(path)
	if err != nil {
		return err
	}
	loaded, err := (&properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}).LoadBytes([]byte(text))
	if err != nil {
		return err
	}
	for key, value := range loaded.Map() {
		if !slices.ContainsFunc(os.Args, func(arg string) bool { return strings.HasPrefix(strings.TrimPrefix(arg, "-D"), key+"=") }) {
			err = errors.Join(err, set.Set("D", key+"="+value))
		}
	}
	return err
}

func (c *commandLine) findScript(operands []string) error {
	if c.script != "" {
		operands = append([]string{c.script}, operands...)
	}
	switch {
	case c.version:
		return nil
	case len(operands) > 1:
		return fmt.Errorf("expected one script, and got %s (--help lists the commands)", strings.Join(operands, " and "))
	case len(operands) == 1 && operands[0] != "-":
		c.script = operands[0]
		return nil
	}
	if info, err := os.Stdin.Stat(); len(operands) == 0 && (err != nil || info.Mode()&os.ModeCharDevice != 0) {
		return errors.New("expected a script (--help lists the commands)")
	}
	text, err := io.ReadAll(io.LimitReader(os.Stdin, param.MaxSize+1))
	c.script, c.options.Text = "stdin", string(text)+"\n"
	return err
}
