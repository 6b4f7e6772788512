package runner

import (
	"errors"
	"fmt"
	"slices"

	"pigc/runtime/engine/stats"
	"pigc/runtime/files"
	"pigc/runtime/files/command"
	"pigc/runtime/format/fileio"
	"pigc/runtime/job"
	"pigc/runtime/job/exit"
	"pigc/runtime/job/param"
)

// checkCommands refuses the commands that some steps start with, if one of them depends on a STORE that was not written.
// It looks ahead, so that `rmf final; mv draft final` does not remove final and then find no draft.
func (r *run) checkCommands(steps []job.Step) error {
	if len(r.engine.Failures) == 0 {
		return nil
	}
	for _, step := range steps {
		switch step := step.(type) {
		case job.Batch, job.Directory:
			return nil
		case job.Command:
			if step.Name == "cd" { // later paths have another meaning
				return nil
			}
			if err := r.checkCommand(step); err != nil {
				return job.At(fmt.Errorf("the script stops, since %w", err), step.Statement)
			}
		}
	}
	return nil
}

func (r *run) checkCommand(c job.Command) error {
	directory := len(r.Directories) - 1
	read, removed := command.Paths(c.Name, r.Params.Raw(c.Args))
	for _, path := range read {
		if lost := r.engine.ReadsLost(fileio.Source{Path: param.Literal(path), Directory: directory}); lost != nil {
			return fmt.Errorf("a command needs %s, which was not stored", lost.Sink.Location(r.Host))
		}
	}
	for _, path := range removed {
		matches, _ := r.Directories[directory].Glob(path) // the command reports a fault of its own
		for _, match := range matches {
			place := fileio.Sink{Path: param.Literal(files.URL(match.Path))}
			for _, in := range r.engine.NeededAgain() {
				if in.Source.Reads(r.Host, place) {
					return fmt.Errorf("a command would remove %s, the input of an output that was not stored", in.Source.Location(r.Host))
				}
			}
		}
	}
	return nil
}

// errReported stops a run for a failure that the engine has already kept.
var errReported = errors.New("an earlier failure")

// withFailures puts the failures that the run went on after before the error that stopped it, which may be nil.
func (r *run) withFailures(err error) error {
	for _, failure := range slices.Backward(r.engine.Failures) {
		if err == nil || errors.Is(err, errReported) {
			err = failure
		} else {
			err = fmt.Errorf("%w\nerror: %w", failure, err)
		}
	}
	return err
}

// noteOutcomes tells the statistics what has become of each STORE.
func (r *run) noteOutcomes() {
	for _, batch := range r.Script.Batches() {
		for _, o := range batch.Outputs() {
			if path := o.Sink.Location(r.Host); path != "" {
				r.stats.Outputs = append(r.stats.Outputs, stats.Output{Path: files.HideLogins(path), Status: r.engine.Outcome(o)})
			}
		}
	}
}

// withStatus marks the failure of a run that has stored something.
func (r *run) withStatus(err error) error {
	for _, o := range r.stats.Outputs {
		if o.Status == stats.Stored {
			return exit.With(exit.PartlyFailed, err)
		}
	}
	return err
}
