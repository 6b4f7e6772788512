package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"pigc/runtime/engine/stats"
	"pigc/runtime/system/scratch"
)

// A message is a line that a job writes for its supervisor: an Event, or at the end the outcome.
type message struct {
	Event *stats.Event `json:",omitempty"`
	Stats *stats.Run   `json:",omitempty"`
	Error string       `json:",omitempty"`
}

// eventsFlag names the file of messages. It is not a pipe, so that a slow
// listener cannot hold the job up.
const eventsFlag = "events"

// A supervisor is where a job sends its messages. It reports an outcome that is missing, so errors here are dropped.
type supervisor struct{ messages *json.Encoder }

func (s *supervisor) tell(event stats.Event) { _ = s.messages.Encode(message{Event: &event}) }

func (s *supervisor) tellOutcome(run *stats.Run, err error) {
	outcome := message{Stats: run}
	if err != nil {
		outcome.Error = err.Error()
	}
	_ = s.messages.Encode(outcome)
}

// supervised is the job's side of Supervise. The context ends with standard
// input, and so also if the supervisor dies.
func supervised(ctx context.Context, path string) (context.Context, *supervisor, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		cancel(errors.New("the run was cancelled"))
	}()
	return ctx, &supervisor{json.NewEncoder(file)}, nil
}

// patience is how long a cancelled job has to clean up, before it is killed.
const patience = 10 * time.Second

// Supervise runs a built job as a process of its own, and calls listen with its events until it has ended.
func Supervise(ctx context.Context, binary string, args, environment []string, listen func(stats.Event)) (*stats.Run, error) {
	directory, err := scratch.Directory("")
	if err != nil {
		return nil, err
	}
	defer func() { _ = scratch.Remove(directory) }()
	file, err := os.Create(filepath.Join(directory, "events"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	command := exec.CommandContext(ctx, binary, append([]string{"--" + eventsFlag, file.Name()}, args...)...)
	command.Env = append(os.Environ(), environment...)
	lifeline, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	command.Stdout, command.Stderr, command.Cancel, command.WaitDelay = os.Stdout, os.Stderr, lifeline.Close, patience
	if err := command.Start(); err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	var exit error
	ended := make(chan struct{})
	go func() {
		exit = command.Wait()
		close(ended)
	}()
	defer func() { cancel(); <-ended }() // even if listen panics

	var last message
	for messages := json.NewDecoder(follower{file, ended}); last.Stats == nil && err == nil; {
		last = message{}
		if err = messages.Decode(&last); err == nil && last.Event != nil {
			listen(*last.Event)
		}
	}
	<-ended
	switch {
	case last.Stats != nil && last.Error == "":
		return last.Stats, nil
	case ctx.Err() != nil:
		return last.Stats, context.Cause(ctx)
	case last.Stats != nil:
		return last.Stats, errors.New(last.Error)
	}
	return nil, fmt.Errorf("the job ended without its statistics: %w", cmp.Or(exit, err))
}

// A follower reads a file that grows until its writer has ended.
type follower struct {
	file  *os.File
	ended <-chan struct{}
}

func (f follower) Read(buf []byte) (int, error) {
	for {
		if n, err := f.file.Read(buf); err != io.EOF {
			return n, err
		}
		select {
		case <-f.ended:
			return f.file.Read(buf)
		case <-time.After(20 * time.Millisecond):
		}
	}
}
