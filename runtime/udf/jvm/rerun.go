package jvm

import (
	"fmt"
	"path"

	"pigc/runtime/files"
	"pigc/runtime/format/fileio"
	"pigc/runtime/job"
)

// existing takes the location for a path, and reports whether something is there. The path is "" if it can be none.
func (s Sink) existing(host *job.Host) (path string, isTaken bool) {
	path, err := host.Directories[s.Directory].Path(s.Location(host))
	if err != nil {
		return "", false
	}
	return path, host.Systems.Exists(path)
}

// beginReplacement is for a storer that has refused its location. If something is at that path and the job
// may overwrite it, the storer writes in a hidden directory instead, which takes the path when it is complete.
func (s Sink) beginReplacement(host *job.Host, output *job.Output, directory string, refusal error) (*draft, error) {
	target, isTaken := s.existing(host)
	if !isTaken {
		return nil, refusal
	}
	if !host.Options.Overwrite {
		return nil, fmt.Errorf("%w\n  the output %s %w", refusal, target, job.ErrExists)
	}
	if err := checkReplaceable(host, s, output, target); err != nil {
		return nil, err
	}
	replacement, err := host.Systems.Begin(target, true)
	if err != nil {
		return nil, err
	}
	// The name stays, since a storer may choose its compression by it.
	d, err := s.check(host, output, files.URL(files.Join(replacement.Staging, path.Base(target))), directory)
	if err != nil {
		_ = host.Systems.Discard(replacement) // a leftover is hidden, and harms no later run
		return nil, refusal
	}
	d.newPath, d.replacement = target, &replacement
	return d, nil
}

func checkReplaceable(host *job.Host, s Sink, output *job.Output, target string) error {
	system, err := host.Systems.Of(target)
	if err != nil {
		return err
	}
	if _, canAdopt := system.(files.Adopter); !canAdopt {
		return fmt.Errorf("%s cannot replace %s, since that file system cannot rename a directory; put rmf above the STORE", s.Name, target)
	}
	if err := host.Params.Marked(s.Path).CheckRemoval(); err != nil {
		return fmt.Errorf("will not overwrite: %w", err)
	}
	if files.Within(".", target) {
		return fmt.Errorf("will not overwrite %s, since it contains the job's working directory", target)
	}
	return fileio.CheckFlagOverwrite(host, output, target)
}

// Keep makes the sink [job.Resumable], where its location is a directory.
func (s Sink) Keep(host *job.Host, output *job.Output, origin files.Origin) (job.Draft, error) {
	path, isTaken := s.existing(host)
	if !isTaken {
		return nil, nil
	}
	if kept, err := fileio.KeepDirectory(host, path, origin); !kept {
		return nil, err
	}
	return s.Resume(host, output, state{Kept: true}, true)
}

func (d *draft) SetOrigin(origin files.Origin) { d.origin = origin }

// publish follows the storer's own commit. It moves a replacement into place, and records the origin.
func (d *draft) publish() error {
	systems := d.host.Systems
	if d.replacement != nil {
		system, err := systems.Of(d.newPath)
		if err == nil {
			err = system.(files.Adopter).Adopt(*d.replacement, path.Base(d.newPath))
		}
		if err != nil {
			return fmt.Errorf("cannot finish the output %s: %w", d.newPath, files.Cause(err))
		}
		d.Location = files.URL(d.newPath)
		d.dropReplacement()
	}
	if d.newPath == "" || !systems.Exists(d.newPath) { // the location is a table, or the like
		return nil
	}
	fileio.NoteFinished(d.host, d.newPath)
	if d.origin != (files.Origin{}) {
		_ = systems.MarkOrigin(d.newPath, d.origin) // the output is whole, and without the mark it only cannot be kept
	}
	return nil
}

func (d *draft) dropReplacement() {
	if d.replacement != nil {
		_ = d.host.Systems.Discard(*d.replacement) // as in beginReplacement
		d.replacement = nil
	}
}

// Stamp makes the listing [job.Stamped].
func (l *listing) Stamp() string { return l.stamp }

// stampOf takes a location for a path. The stamp is "" if no files are there.
func (s Source) stampOf(host *job.Host) string {
	inputs, err := host.Directories[s.Directory].Inputs(s.Location(host))
	if err != nil || len(inputs) == 0 {
		return ""
	}
	return files.Stamp(inputs)
}
