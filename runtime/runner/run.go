// Package runner is the main program of a job. It reads the flags and the site's properties, runs the steps of the script, and reports the outcome.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"

	"pigc/runtime/engine"
	"pigc/runtime/engine/local"
	"pigc/runtime/engine/spark"
	"pigc/runtime/engine/stats"
	"pigc/runtime/files/command"
	"pigc/runtime/job"
	"pigc/runtime/job/exit"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
	"pigc/runtime/task"
)

// A run is one run of a script.
type run struct {
	*job.Host
	program *task.Program
	flags   *Flags
	stdout  io.Writer
	stats   *stats.Recorder
	engine  *engine.Engine
	spools  map[*job.Output]*engine.Output // for the Dumps to come

	logger       *stats.Logger // nil unless standard error is JSON
	profiles     profiles
	keepsHistory bool
}

// Run runs a script, and returns an error that has its exit status. It sets the process's memory limit.
func Run(ctx context.Context, program *task.Program, flags *Flags, stdout, stderr io.Writer) error {
	host := job.NewHost(ctx, &program.Script, flags.Options, stderr)
	r := &run{Host: host, program: program, flags: flags, stdout: stdout, spools: map[*job.Output]*engine.Output{}}
	r.stats = stats.NewRecorder(program.Name, host.Began)
	r.stats.Build = buildOf(&program.Script)
	host.Stdout = stdout
	if flags.supervisor == nil { // whose end of standard input says when to stop
		host.Stdin = os.Stdin
	}
	r.listen()
	r.engine = engine.New(host, r.stats, local.Starter(host, program))
	err := r.prepare()
	if err == nil {
		err = r.engine.Published.Explain(r.withFailures(r.runSteps()), "the run")
		r.noteOutcomes()
	}
	discard(r.spools)
	host.Close()
	return r.report(err)
}

// listen passes the events of the run on to those who want them.
func (r *run) listen() {
	if r.flags.log != nil {
		r.logger = &stats.Logger{Log: r.flags.log.Logger, Quiet: r.Options.Quiet}
		r.logger.Begin(&r.stats.Run)
		r.stats.Listeners = append(r.stats.Listeners, r.logger.Listen)
	}
	if r.flags.supervisor != nil {
		r.stats.Listeners = append(r.stats.Listeners, r.flags.supervisor.tell)
	}
}

func (r *run) prepare() error {
	if err := r.profiles.start(r.flags); err != nil {
		return err
	}
	if directory := r.flags.History; directory != "" { // better to fail now than after the work
		if err := os.MkdirAll(directory, 0o777); err != nil {
			return fmt.Errorf("--history: %w", err)
		}
		r.keepsHistory = true
	}
	if err := r.loadProperties(); err != nil {
		return err
	}
	for _, path := range r.flags.paramFiles {
		if err := r.flags.Params.File(path, r.Directories[0].ReadText); err != nil {
			return exit.With(exit.BadFlags, err)
		}
	}
	params, err := r.Script.Params.Bind(r.Context, r.flags.Params)
	if err != nil {
		return exit.With(exit.Refused, err) // as when the compiler needs the parameter
	}
	r.Params = params
	if err := r.checkSupport(); err != nil {
		return err
	}
	if r.Properties.Mode() == "spark" {
		r.engine.Start = spark.Starter(r.Host, r.flags.Spark, func(id string) { r.stats.Application = id })
	}
	if tmp := r.Options.Tmp; tmp != "" {
		if err := os.MkdirAll(tmp, 0o777); err != nil {
			return fmt.Errorf("--tmp: %w", err)
		}
	}
	return nil
}

// loadProperties reads the site's configuration, and puts on top the properties of the build and then those of the command line.
func (r *run) loadProperties() error {
	given, secrets := property.Values{}, r.Script.Params.BindWithheld()
	for _, set := range r.Script.Defaults {
		given.Set(set.Key, secrets.Setting(set.Value))
	}
	given.Merge(r.flags.GivenProperties())
	site, err := property.Load(given, r.Options.Classpath)
	if err != nil {
		return err
	}
	r.Properties.Merge(site.Values)
	return cmp.Or(site.CheckCluster(), r.Properties.CheckAll(), r.Script.Shape.Check(r.Properties))
}

// checkSupport finds the commands that pigc lacks, and that a parameter hid from the compiler.
func (r *run) checkSupport() error {
	for _, step := range r.Script.Steps {
		if c, isCommand := step.(job.Command); isCommand {
			if lack := command.CheckSupport(c.Name, r.Params.Raw(c.Args)); lack != nil {
				return exit.With(exit.Refused, job.At(fmt.Errorf("%s: %w", c.Name, lack), c.Statement))
			}
		}
	}
	return nil
}

func (r *run) runSteps() error {
	for i, step := range r.Script.Steps {
		if r.Context.Err() != nil {
			return context.Cause(r.Context)
		}
		if _, isCommand := step.(job.Command); isCommand {
			if err := r.checkCommands(r.Script.Steps[i:]); err != nil {
				return err
			}
		}
		if err := r.runStep(step); err != nil {
			return cmp.Or(context.Cause(r.Context), err)
		}
	}
	return nil
}

func (r *run) runStep(step job.Step) (err error) {
	switch step := step.(type) {
	case job.Batch:
		r.engine.KeepGoing = !r.Properties.Bool(property.StopOnFailure)
		spools, err := r.engine.Run(step)
		maps.Copy(r.spools, spools)
		return err
	case job.Command:
		return r.command(step)
	case job.Directory:
		directory := r.Directories[len(r.Directories)-1]
		err = command.Follow(&directory, r.Params.Raw(param.Template(step)))
		r.Directories = append(r.Directories, directory)
	case job.Set:
		r.Properties.Set(step.Key, r.Params.Setting(step.Value))
		r.Systems.Close() // they may depend on it
		return r.Properties.Check(step.Key)
	case job.Print:
		_, err = io.WriteString(r.stdout, string(step))
	case job.Show:
		return r.show(string(step))
	case job.SavePlan:
		return r.savePlan(step)
	case job.Dump:
		if r.spools[step.Rows] == nil { // as in Pig, a DUMP that fails ends the script
			return errReported
		}
		return r.dump(r.spools[step.Rows].Spool())
	case job.Illustrate:
		return r.illustrate(step)
	}
	return err
}

func (r *run) command(c job.Command) error {
	if err := command.CheckRemovals(c.Name, r.Params.Marked(c.Args)); err != nil {
		return exit.With(exit.Refused, job.At(err, c.Statement))
	}
	directory := r.Directories[len(r.Directories)-1]
	if err := command.Run(r.Context, &directory, c.Name, r.Params.Raw(c.Args), r.stdout, r.Stderr); err != nil {
		return job.At(err, c.Statement)
	}
	if c.Name == "cd" {
		r.Directories = append(r.Directories, directory)
	}
	return nil
}

func (r *run) dump(rows job.Spool) error {
	defer rows.Abort()
	copied := make(chan error, 1)
	go func() {
		_, err := rows.WriteTo(r.stdout)
		copied <- err
	}()
	select {
	case err := <-copied:
		return err
	case <-r.Context.Done(): // a write waits for as long as nothing reads
		return context.Cause(r.Context)
	}
}

func discard(spools map[*job.Output]*engine.Output) {
	for _, spool := range spools {
		spool.Draft.Abort()
	}
}

// report gives the outcome to all who asked for it, and returns it with any failure to do so.
func (r *run) report(err error) error {
	r.stats.Finish(err)
	if !r.Drives {
		r.stats.Worked(r.Budget.Workers(), r.Workers.Full())
	}
	err = errors.Join(err, r.profiles.stop(), r.describeStatements())
	r.flags.log.Release() // so that the summary comes last
	if r.logger == nil {
		r.stats.Report(r.Stderr, r.Options.Quiet)
	} else {
		r.logger.Report(&r.stats.Run)
	}
	if r.Options.Analyze {
		r.reportAnalysis()
	}
	if r.flags.Stats != "" {
		err = errors.Join(err, r.stats.WriteJSON(r.flags.Stats))
	}
	if r.keepsHistory {
		err = errors.Join(err, r.writeHistory())
	}
	err = r.withStatus(err)
	if r.logger != nil {
		r.logger.End(&r.stats.Run, err, exit.Status(err))
	}
	if r.flags.supervisor != nil {
		r.flags.supervisor.tellOutcome(&r.stats.Run, err)
	}
	r.flags.reported = r.logger != nil || r.flags.supervisor != nil
	return err
}
