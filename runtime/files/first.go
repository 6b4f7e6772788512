package files

import (
	"os"
	"time"
)

// First returns the first file that a LOAD of location would read, if there is one.
func (r *Resolver) First(location string) (path string, found bool) {
	inputs, err := r.Inputs(location)
	if err != nil || len(inputs) == 0 {
		return "", false
	}
	return inputs[0].Path, true
}

// Newest is First for the file that changed last. It leaves out empty files, which have no header.
func (r *Resolver) Newest(location string) (path string, found bool) {
	inputs, _ := r.Inputs(location) // the job reports what is wrong with them
	var latest time.Time
	for _, input := range inputs {
		if info, err := os.Stat(input.Path); err == nil && input.Size > 0 && (!found || info.ModTime().After(latest)) {
			path, found, latest = input.Path, true, info.ModTime()
		}
	}
	return path, found
}
