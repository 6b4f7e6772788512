package job

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"pigc/runtime/value"
)

// Stats is what --stats writes.
type Stats struct {
	Success  bool            `json:"success"`
	Error    string          `json:"error,omitempty"`
	Seconds  float64         `json:"seconds"`
	Jobs     []*JobStats     `json:"jobs"`
	Warnings []*WarningStats `json:"warnings"`

	// Counters are those of the user's functions.
	Counters map[string]int64 `json:"counters,omitempty"`

	byJob map[*Job]*JobStats
}

// JobStats describes one MapReduce job that has started.
type JobStats struct {
	ID             string        `json:"id"`
	Parents        []string      `json:"parents"`
	Aliases        []string      `json:"aliases"`
	Features       []string      `json:"features"`
	Join           string        `json:"join,omitempty"` // "hash" or "shuffle"
	Maps           int           `json:"maps"`
	Reduces        int           `json:"reduces"`
	InputRecords   int64         `json:"input_records"`
	ShuffleRecords int64         `json:"shuffle_records"`
	ShuffleBytes   int64         `json:"shuffle_bytes"`
	SpilledBytes   int64         `json:"spilled_bytes"`
	Outputs        []OutputStats `json:"outputs"`
}

// OutputStats describes one STORE, or with an empty Path a DUMP.
type OutputStats struct {
	Path    string `json:"path"`
	Records int64  `json:"records"`
}

// WarningStats counts one kind of warning.
type WarningStats struct {
	Kind      string `json:"kind"`
	Count     int64  `json:"count"`
	Example   string `json:"example"`
	Statement string `json:"statement,omitempty"`
}

// job returns the statistics of a job. Those of nil are thrown away.
func (s *Stats) job(job *Job) *JobStats {
	if job == nil {
		return new(JobStats)
	}
	if s.byJob[job] == nil {
		stats := &JobStats{ID: job.ID, Parents: append([]string{}, job.Parents...), Aliases: append([]string{}, job.Aliases...),
			Features: append([]string{}, job.Features...), Outputs: []OutputStats{}}
		if slices.Contains(job.Features, "HASH_JOIN") || slices.Contains(job.Features, "REPLICATED_JOIN") || slices.Contains(job.Features, "CROSS") {
			stats.Join = "shuffle"
		}
		if s.byJob == nil {
			s.byJob = map[*Job]*JobStats{}
		}
		s.byJob[job], s.Jobs = stats, append(s.Jobs, stats)
	}
	return s.byJob[job]
}

func (j *JobStats) joinedByHash() {
	if j.Join = "hash"; !slices.Contains(j.Features, "REPLICATED_JOIN") {
		j.Features = append(j.Features, "REPLICATED_JOIN")
	}
}

func (s *Stats) addOutput(job *Job, o *output) {
	stats := s.job(job)
	stats.Outputs = append(stats.Outputs, OutputStats{o.path, o.rows.Load()})
}

func (s *Stats) addWarning(warning value.Warning) {
	for _, known := range s.Warnings {
		if known.Kind == warning.Kind {
			known.Count += warning.Count
			return
		}
	}
	place, example := warning.Place, warning.Example
	if place.Field != "" {
		example = "field " + place.Field + ": " + example
	}
	if place.File != "" {
		example = fmt.Sprintf("%s:%d: %s", place.File, place.Line(), example)
	}
	if place.Cause != "" {
		example += "; " + place.Cause
	}
	s.Warnings = append(s.Warnings, &WarningStats{warning.Kind, warning.Count, example, place.Statement})
}

func (s *Stats) count(name string, n int64) {
	if s.Counters == nil {
		s.Counters = map[string]int64{}
	}
	s.Counters[name] += n
}

func (s *Stats) finish(elapsed time.Duration, err error) {
	if s.Success, s.Seconds = err == nil, elapsed.Seconds(); err != nil {
		s.Error = err.Error()
	}
	s.Jobs, s.Warnings = append([]*JobStats{}, s.Jobs...), append([]*WarningStats{}, s.Warnings...) // [] and not null
	slices.SortFunc(s.Jobs, func(a, b *JobStats) int { return cmp.Or(len(a.ID)-len(b.ID), cmp.Compare(a.ID, b.ID)) })
}

func (s *Stats) report(to io.Writer) {
	var text []byte
	for _, warning := range s.Warnings {
		text = fmt.Appendf(text, "warning: %s, %s, first:\n  %s%s\n",
			warning.Kind, plural(warning.Count, "time"), warning.Example, describe(value.Place{Statement: warning.Statement}))
	}
	for _, job := range s.Jobs {
		for _, output := range job.Outputs {
			if output.Path != "" {
				text = fmt.Appendf(text, "stored %s in %s\n", plural(output.Records, "row"), output.Path)
			}
		}
	}
	_, _ = to.Write(text) // there is nowhere to report a failure
}

func plural(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (s *Stats) write(path string) error {
	text, err := json.MarshalIndent(s, "", "  ")
	if err == nil {
		err = os.WriteFile(path, append(text, '\n'), 0o666)
	}
	if err != nil {
		return fmt.Errorf("--stats: %w", err)
	}
	return nil
}
