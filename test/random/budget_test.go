package random

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"hash/maphash"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pigc"
	"pigc/test/bundle"
	"pigc/test/peak"
)

var budgetSeeds = flag.Uint64("budget-seeds", 4, "how many seeds to try under a small budget")

func TestSeedsKeepToTheBudget(t *testing.T) {
	scripts := map[string]string{}
	for seed := *first; seed < *first+*budgetSeeds; seed++ {
		scripts[fmt.Sprintf("seed_%04d", seed)] = GenerateForBudget(seed)
	}
	keepToTheBudget(t, scripts)
}

func TestBagsKeepToTheBudget(t *testing.T) {
	scripts := map[string]string{}
	for i, script := range FormsForBudget() {
		scripts[fmt.Sprintf("form_%02d", i)] = script
	}
	keepToTheBudget(t, scripts)
}

// keepToTheBudget runs each script with 64MB, and with a large budget, and compares their rows.
func keepToTheBudget(t *testing.T, scripts map[string]string) {
	in := t.TempDir()
	must(t, WriteSizedTables(in))
	for names := range slices.Chunk(slices.Sorted(maps.Keys(scripts)), perBinary) {
		var programs []*pigc.Program
		for _, name := range names {
			program, err := pigc.Compile(t.Context(), scriptName, pigc.Options{Text: scripts[name]})
			if err != nil {
				t.Fatalf("%s: %v\n%s", name, err, scripts[name])
			}
			programs = append(programs, program)
		}
		jobs, err := builderFor(len(scripts))(t.Context(), t.TempDir(), programs)
		must(t, err)
		for i, name := range names {
			t.Run(name, func(t *testing.T) {
				defer func() {
					if t.Failed() {
						t.Logf("%.1500s", scripts[name])
					}
				}()
				got, bytes := runSized(t, jobs, i, in, "64MB")
				if bytes > peak.Allowed {
					t.Errorf("with --memory 64MB the job had %d MB", bytes>>20)
				}
				if want, _ := runSized(t, jobs, i, in, "1GB"); !maps.Equal(got, want) {
					t.Errorf("with 64MB the outputs are\n%v, and with 1GB\n%v", got, want)
				}
			})
		}
	}
}

// A digest stands for the rows of an output, in any order. That of a binary output only counts them.
type digest struct {
	rows int64
	sum  uint64
}

var digestSeed = maphash.MakeSeed()

func runSized(t *testing.T, jobs *bundle.Bundle, index int, in, memory string) (digests map[string]digest, bytes int64) {
	directory := t.TempDir()
	var messages strings.Builder
	job := jobs.Command(t.Context(), index, "-p", "in="+in, "--memory", memory, "--threads", "2", "--stats", "stats.json", "-Dpigc.output.sync=false")
	job.Dir, job.Stderr = directory, &messages
	bytes, err := peak.Run(job)
	if err != nil {
		t.Fatalf("with --memory %s: %v\n%.2000s", memory, err, &messages)
	}
	t.Logf("with --memory %s: %d MB, %.2f s of processor time", memory, bytes>>20, (job.ProcessState.UserTime() + job.ProcessState.SystemTime()).Seconds())
	text, err := os.ReadFile(filepath.Join(directory, "stats.json"))
	must(t, err)
	var stats pigc.Stats
	must(t, json.Unmarshal(text, &stats))
	digests, rows := map[string]digest{}, int64(0)
	for _, stage := range stats.Jobs {
		for _, output := range stage.Outputs {
			name := filepath.Base(output.Path)
			digests[name] = digest{output.Records, sumOfLines(t, filepath.Join(directory, "out", name))}
			rows += output.Records
		}
	}
	if rows == 0 {
		t.Errorf("with --memory %s no row was stored", memory)
	}
	return digests, bytes
}

func sumOfLines(t *testing.T, output string) (sum uint64) {
	parts, err := filepath.Glob(filepath.Join(output, "part-*"))
	must(t, err)
	for _, part := range parts {
		file, err := os.Open(part)
		must(t, err)
		lines := bufio.NewScanner(file)
		lines.Buffer(make([]byte, 64<<10), 16<<20)
		for lines.Scan() {
			sum += maphash.Bytes(digestSeed, lines.Bytes())
		}
		must(t, lines.Err())
		must(t, file.Close())
	}
	return sum
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
