package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/version"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// ArchiveModules is the directory of a release archive, beside bin, that holds the
// modules of a core job. It is laid out as a module proxy, so go.sum still vouches for them.
const ArchiveModules = "go-modules"

// archiveProxy returns a GOPROXY that asks the archive's modules first, or nothing if pigc is not in an archive.
var archiveProxy = sync.OnceValue(func() []string {
	self, _ := os.Executable()
	self, err := filepath.EvalSymlinks(self)
	directory := filepath.Join(self, "..", "..", ArchiveModules)
	if _, missing := os.Stat(directory); err != nil || missing != nil {
		return nil
	}
	usual, _ := exec.Command("go", "env", "GOPROXY").Output() // the command that follows reports a go that does not work
	first := strings.ReplaceAll((&url.URL{Scheme: "file", Path: directory}).String(), ",", "%2C")
	return []string{"GOPROXY=" + first + "," + string(bytes.TrimSpace(usual))}
})

var (
	goLine    = regexp.MustCompile(`(?m)^go (\d+\.\d+)`)
	goRelease = regexp.MustCompile(`go1\.[\w.]+`)
)

// BlameGo takes the failure of a go command. If Go is missing or too old, it says what to install instead.
func (m Module) BlameGo(ctx context.Context, failure error) error {
	c, err := m.openCache()
	if err != nil {
		return failure
	}
	module, err := c.runtime()
	least := goLine.FindSubmatch(m.Read(nil, "go.mod"))
	if err != nil || least == nil {
		return failure
	}
	output, err := Go(ctx, module, "version").CombinedOutput() // there, go may switch to a newer release by itself
	var fault string
	switch found := string(goRelease.Find(output)); {
	case ctx.Err() != nil:
		return failure
	case errors.Is(err, exec.ErrNotFound):
		fault = "go is not on the PATH"
	case err != nil:
		return fmt.Errorf("pigc needs Go %s or later, and the go on the PATH is older or does not work; %s\n%s", least[1], installGo, bytes.TrimSpace(output))
	case found != "" && version.Compare(found, "go"+string(least[1])) < 0:
		fault = "the go on the PATH is " + found
	default:
		return failure
	}
	return fmt.Errorf("pigc needs Go %s or later, and %s; %s", least[1], fault, installGo)
}

const installGo = "install it from https://go.dev/dl"

// buildFailure explains what a failed go build printed.
func buildFailure(err error, output []byte) error {
	compiled := bytes.HasPrefix(output, []byte("# ")) || bytes.Contains(output, []byte("\n# "))
	switch {
	case bytes.Contains(output, []byte("# pigc\n")) && (bytes.Contains(output, []byte(MainFile+":")) || bytes.Contains(output, []byte(SupportFile+":"))):
		return fmt.Errorf("a bug in pigc: the generated code does not compile\n%s", output)
	case !compiled && bytes.Contains(output, []byte("go: downloading ")):
		return fmt.Errorf("this job needs Go modules that are not on this machine, and go could not fetch them; "+
			"build it once with a network, or with a GOPROXY that has them\n%s", bytes.TrimSpace(output))
	}
	return fmt.Errorf("go build failed: %w\n%s", err, output)
}
