// Command pigc compiles Apache Pig Latin scripts to native programs, and runs them.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"pigc"
	"pigc/compiler/diag"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	debug.SetGCPercent(400) // the compiler is brief, and keeps most of what it makes
	line, err := parseCommandLine(os.Args[1:])
	status := 2
	if errors.Is(err, flag.ErrHelp) {
		_, err = fmt.Print(usage)
	} else if err == nil {
		status, err = 1, line.run(ctx)
	}
	if err == nil {
		return
	}
	if diags := new(diag.List); errors.As(err, &diags) {
		fmt.Fprintln(os.Stderr, diags)
	} else {
		fmt.Fprintln(os.Stderr, "error:", err)
	}
	os.Exit(status)
}

func (c *commandLine) run(ctx context.Context) error {
	switch {
	case c.version:
		_, err := fmt.Printf("pigc %s, for the language of Apache Pig version 0.17\n", version())
		return err
	case c.dryRun:
		return c.writeExpanded(ctx)
	}
	program, err := pigc.Compile(ctx, c.script, c.options)
	if err != nil {
		return err
	}
	for _, warning := range program.Warnings() {
		fmt.Fprintln(os.Stderr, warning)
	}
	switch {
	case c.check:
		fmt.Fprintln(os.Stderr, c.script, "syntax OK")
		return nil
	case c.verb == "explain":
		_, err := fmt.Print(program.Explain())
		return err
	case c.verb == "gen":
		return program.Generate(c.output)
	case c.verb == "build":
		if c.output == "" {
			c.output = defaultBinary(c.script)
		}
		return program.Build(ctx, c.output)
	}
	binary, err := program.Executable(ctx)
	if err != nil {
		return err
	}
	return become(binary, c.job.Args)
}

func defaultBinary(script string) string {
	name := filepath.Base(script)
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != name && stem != "" {
		return stem
	}
	return name + ".job"
}

func (c *commandLine) writeExpanded(ctx context.Context) error {
	texts, err := pigc.Expand(ctx, c.script, c.options)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if err := os.WriteFile(name, []byte(texts[name]), 0o666); err != nil {
			return err
		}
		fmt.Fprintln(os.Stderr, "wrote", name)
	}
	return err
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(unknown)"
}
