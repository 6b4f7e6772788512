package job

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime/pprof"
	"syscall"
)

// Main runs a script as a command, and exits.
func Main(script *Script) {
	var options Options
	set := flag.NewFlagSet(script.Name, flag.ContinueOnError)
	options.Register(set)
	profile := set.String("cpuprofile", "", "")
	operands, err := ParseFlags(set, os.Args[1:])
	if err == nil && len(operands) > 0 {
		err = fmt.Errorf("unexpected argument %q (--help lists the flags)", operands[0])
	}
	status := 2
	if errors.Is(err, flag.ErrHelp) {
		_, err = fmt.Print(script.usage())
	} else if err == nil {
		status, err = 1, script.runUntilSignal(&options, *profile)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "error: %v\n", err)
		os.Exit(status)
	}
}

func (s *Script) usage() string {
	text := "This is the Pig script " + s.Name + ", compiled by pigc.\n\n"
	if params := s.Params.Usage(); params != "" {
		text += "Parameters:\n" + params + "\n"
	}
	return text + "Flags:\n" + Usage + "  --cpuprofile FILE    write a profile for go tool pprof\n"
}

func (s *Script) runUntilSignal(options *Options, profile string) error {
	// With SIGPIPE caught, a closed standard output is an error like any other, and the run cleans up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	return s.Run(ctx, options, os.Stdout, os.Stderr)
}
