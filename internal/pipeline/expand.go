package pipeline

import (
	"context"
	"path/filepath"

	"pigc/compiler/diag"
	"pigc/compiler/preprocess"
	"pigc/runtime/files"
	"pigc/runtime/job/property"
)

// Expand returns the files of -dryrun, by name.
func Expand(ctx context.Context, path string, options Options) (map[string]string, error) {
	site, err := options.properties()
	if err != nil {
		return nil, err
	}
	from, err := options.newReader(ctx, path, site)
	if err != nil {
		return nil, err
	}
	defer from.close()
	file, expansion, err := options.read(from, path, property.Track(site))
	if err != nil {
		return nil, err
	}
	diags, texts := new(diag.List), map[string]string{}
	for _, result := range preprocess.DryRun(ctx, file, expansion, diags) {
		if files.IsRemote(path) { // they are written in the working directory
			result.Name = filepath.Base(result.Name)
		}
		texts[result.Name] = result.Text
	}
	if diags.Failed() {
		return nil, diags
	}
	return texts, nil
}
