package conformance

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"pigc/internal/commandline"
	"pigc/internal/pipeline"
	"pigc/internal/readiness"
	"pigc/internal/testcase"
)

var usesPython = regexp.MustCompile("(?i)using (jython|streaming_python|org.apache.pig.scripting.jython)|`[^`]*(python|\\.py)")

// TestVerdicts holds pigc check to the compiler: a case is blocked just if that
// refuses it, or Pig fails on a pattern that the compiler warns of. Without its parameters and data, a case that Pig ran is not blocked either.
func TestVerdicts(t *testing.T) {
	eachCase(t, func(t *testing.T, _ string, c *testcase.Case) {
		compiled, directory := compile(t, c, nil), t.TempDir()
		refusal := compiled.refusal
		if err := c.Unpack(directory); err != nil {
			t.Fatal(err)
		}
		t.Chdir(directory)
		line, err := commandline.Parse(c.CommandLine())
		if err != nil {
			t.Fatal(err)
		}
		want := readiness.Ready
		if refusal != nil && !knownOnlyByRunning.MatchString(refusal.Error()) || failsOnAPattern(compiled) {
			want = readiness.Blocked
		} else if usesPython.MatchString(c.Inputs[line.Script]) {
			want = readiness.Needs
		}
		checkVerdict(t, line.Script, line.Options, want)
		if refusal != nil {
			return
		}
		for file := range c.Inputs {
			if dataFile.MatchString(file) {
				if err := os.Remove(file); err != nil {
					t.Fatal(err)
				}
			}
		}
		checkVerdict(t, line.Script, pipeline.Options{Flags: pipeline.Flags{Properties: line.Options.Properties}}, want)
	})
}

var (
	knownOnlyByRunning = regexp.MustCompile(`error: (undefined )?parameter \w+`)
	dataFile           = regexp.MustCompile(`\.(txt|tsv|csv|json|pig_schema)$`)
)

func failsOnAPattern(r *trial) bool {
	if r.refusal != nil {
		return false
	}
	warnings := strings.Join(r.program.Warnings(), "\n")
	return strings.Contains(warnings, "fails at its first row") && r.Judge(testcase.Outcome{Failed: true, Stderr: warnings}, r.directory) == nil
}

func checkVerdict(t *testing.T, script string, options pipeline.Options, want readiness.Verdict) {
	t.Helper()
	report, err := readiness.Check(t.Context(), []string{script}, options)
	if err != nil {
		t.Fatal(err)
	}
	if report.Scripts[0].Verdict != want {
		t.Errorf("with the parameters %q, want %s, got\n%s", options.Params, want, report.Text())
	}
}
