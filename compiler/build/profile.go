package build

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/google/pprof/profile"
)

// inlineFlags returns the flags of go build that inline the hot calls of a job.
// Unlike -pgo, they name each package, so a new script compiles only its own.
func (c *cache) inlineFlags(job Files) (flags []string, err error) {
	in := newInlining(c.shared)
	ofRuntime, err := c.profileFlag(in.runtimeCalls())
	if err != nil {
		return nil, err
	}
	for _, directory := range in.packages {
		flags = append(flags, "-gcflags=./"+directory+"="+ofRuntime)
	}
	ofJob, err := c.profileFlag(in.jobCalls(job))
	return append(flags, "-gcflags=.="+ofJob), err
}

// profileFlag saves a profile for the compiler. Go's build cache goes by the flag and not by the file,
// so the name follows from the content, and is relative to the module so that it is the same in every cache.
func (c *cache) profileFlag(calls []hotCall) (string, error) {
	var content bytes.Buffer
	if err := profileOf(calls).WriteUncompressed(&content); err != nil {
		return "", err
	}
	name := "profile-" + Files{"": content.Bytes()}.Hash("")
	_, err := c.entry(name, func(path string) error { return os.WriteFile(path, content.Bytes(), 0o600) })
	return "-pgoprofile=" + filepath.Join("..", name), err
}

// profileOf returns a CPU profile in which the calls are hot.
func profileOf(calls []hotCall) *profile.Profile {
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}}}
	functions := map[*function]*profile.Function{}
	locate := func(f *function, line int) *profile.Location {
		if functions[f] == nil {
			functions[f] = &profile.Function{ID: uint64(len(p.Function) + 1), Name: f.symbol, StartLine: int64(f.line)}
			p.Function = append(p.Function, functions[f])
		}
		location := &profile.Location{ID: uint64(len(p.Location) + 1), Line: []profile.Line{{Function: functions[f], Line: int64(line)}}}
		p.Location = append(p.Location, location)
		return location
	}
	addSamples := func(c hotCall, count int64) {
		stack := []*profile.Location{locate(c.callee, c.callee.line), locate(c.caller, c.line)}
		p.Sample = append(p.Sample, &profile.Sample{Location: stack, Value: []int64{count}})
	}
	for _, c := range calls {
		addSamples(c, 2)
	}
	// Go takes the rarest calls for cold, up to 1% of all samples. These are there to be those.
	cold := &function{symbol: "cold.cold", line: 1}
	for line := range len(calls) / 25 {
		addSamples(hotCall{cold, cold, 1 + line}, 1)
	}
	return p
}
