//go:build !unix

package main

import (
	"errors"
	"os"
	"os/exec"
)

// become runs a job, and exits as it does.
func become(binary string, args, secrets []string) error {
	job := exec.Command(binary, args...)
	job.Env = append(os.Environ(), secrets...)
	job.Stdin, job.Stdout, job.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := job.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	}
	return err
}
