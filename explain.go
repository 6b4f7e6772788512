package pigc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"pigc/compiler/explain"
)

// A View says what Explain shows.
type View struct {
	Format string // text, which is the default, dot, json or html
	Alias  string // if given, the plan is that of a DUMP of this alias alone
	Stats  string // if given, the file that --stats wrote in a run of the script
}

// Explain compiles a script and describes it as `pigc explain` does: its logical
// plan, what each pass of the optimiser changed, and its stages and jobs.
func Explain(ctx context.Context, path string, options Options, view View) (text []byte, warnings []string, err error) {
	if view.Alias != "" && view.Stats != "" {
		return nil, nil, errors.New("statistics are of the whole script's jobs, so they cannot be shown for one alias")
	}
	report := explain.New(filepath.Base(path), view.Alias)
	program, err := compile(ctx, path, options, report)
	if err != nil {
		return nil, nil, err
	}
	report.Finish(program.plans, program.sources, program.Source())
	if view.Stats != "" {
		stats, err := os.ReadFile(view.Stats)
		if err != nil {
			return nil, program.warnings, err
		}
		if err := report.Measure(stats); err != nil {
			return nil, program.warnings, fmt.Errorf("%s: %w", view.Stats, err)
		}
	}
	text, err = report.Render(cmp.Or(view.Format, "text"))
	return text, program.warnings, err
}
