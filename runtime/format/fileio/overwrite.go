package fileio

import (
	"fmt"
	"slices"

	"pigc/runtime/files"
	"pigc/runtime/job"
)

// checkOverwrite refuses to overwrite a directory from which the script picks its input, since that is likely
// a wrong path, and would destroy the input and all beside it. A script may load a whole directory and replace it.
func checkOverwrite(host *job.Host, output *job.Output, path string) error {
	var picked []files.Inside
	for _, source := range sourcesAtRisk(host, output) {
		for _, input := range host.Directories[source.Directory].InputsInside(source.Location(host), path) {
			if input.Name == "" {
				return fmt.Errorf("will not overwrite %s, since the script's input %s is in it", path, input.Path)
			}
			picked = append(picked, input)
		}
	}
	if len(picked) == 0 {
		return nil
	}
	other, err := host.Systems.OtherThan(picked, path)
	if err != nil || other == "" {
		return err
	}
	return fmt.Errorf("will not overwrite %s, since it holds the script's input %s, and also %s", path, picked[0].Path, other)
}

// sourcesAtRisk returns the LOADs of files that come before an output in the script, and those after it
// that want what is there now: no STORE or command from the output on can have made their files.
func sourcesAtRisk(host *job.Host, output *job.Output) (sources []Source) {
	var stored []*job.Output // from the output's batch on
	for _, step := range host.Script.Steps {
		switch step := step.(type) {
		case job.Command, job.Directory:
			if stored != nil {
				return sources
			}
		case job.Batch:
			isLater := stored != nil
			outputs := step.Outputs()
			if isLater || slices.Contains(outputs, output) {
				stored = append(stored, outputs...)
			}
			for _, in := range step.Inputs() {
				source, isFiles := in.Source.(Source)
				switch {
				case !isFiles || source.Directory >= len(host.Directories): // its cd has not run
				case !isLater && !slices.Contains(in.After, output):
					sources = append(sources, source)
				case !slices.ContainsFunc(stored, func(out *job.Output) bool { return mayMake(host, out.Sink, source) }):
					sources = append(sources, source)
				}
			}
		}
	}
	return sources
}

// mayMake reports whether the files of a source could be among those that a sink will have.
func mayMake(host *job.Host, sink job.Sink, source Source) bool {
	directory, isDirectory := sink.(Sink)
	if !isDirectory || directory.OwnFiles { // its files may be in subdirectories
		return source.Reads(host, sink)
	}
	return host.Directories[source.Directory].ReadsDirectly(source.Location(host), host.Params.Text(directory.Path))
}
