//go:build integration

package integration

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// A step is what a page tells its reader to do. docs/extending.md has the convention.
type step struct {
	line    int
	command string
	shown   string
}

var (
	block    = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```$")
	prompt   = regexp.MustCompile(`(?m)^\$ (.*)\n((?:(?:[^$\n].*)?\n)*)`)
	duration = regexp.MustCompile(`\b\d+(\.\d+)? ?m?s\b`)
	failure  = regexp.MustCompile(`error:|FAIL|blocked|different  `)
)

func stepsOf(page string) (steps []step) {
	lineAt := func(offset int) int { return 1 + strings.Count(page[:offset], "\n") }
	for _, at := range block.FindAllStringSubmatchIndex(page, -1) {
		language, name, body := page[at[2]:at[3]], page[at[4]:at[5]], page[at[6]:at[7]]
		if name != "" && language == "diff" {
			steps = append(steps, step{lineAt(at[0]), patchCommand(name, body), ""})
		} else if name != "" {
			steps = append(steps, step{lineAt(at[0]), fmt.Sprintf("mkdir -p %s && printf %%s %s >%s", filepath.Dir(name), quoted(body), name), ""})
		} else if language == "console" {
			for _, in := range prompt.FindAllStringSubmatchIndex(body, -1) {
				steps = append(steps, step{lineAt(at[6] + in[0]), body[in[2]:in[3]], body[in[4]:in[5]]})
			}
		}
	}
	return steps
}

func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// patchCommand applies a diff that has no line numbers, and fails if the file lacks its old lines.
func patchCommand(name, diff string) string {
	side := func(without string) string {
		return quoted(regexp.MustCompile(`(?m)^[`+without+`].*\n|^.`).ReplaceAllString(diff, ""))
	}
	return fmt.Sprintf(`old=%s new=%s text=$(<%s); [[ $text == *"$old"* ]] && echo "${text/"$old"/"$new"}" >%[3]s`, side("+"), side("-"), name)
}

// agrees reports whether an output is as shown, but for times, the widths of blanks, and what "..." stands for.
func agrees(output, shown string) bool {
	plain := func(text string) string {
		var lines []string
		for line := range strings.Lines(duration.ReplaceAllString(strings.TrimSpace(text), "TIME")) {
			lines = append(lines, strings.Join(strings.Fields(line), " ")+"\n")
		}
		return strings.Join(lines, "")
	}
	pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllString(regexp.QuoteMeta(plain(shown)), `(?:.*\n)*`)
	return regexp.MustCompile(`^` + strings.ReplaceAll(pattern, `\.\.\.`, `.*`) + `$`).MatchString(plain(output))
}

// follow takes the steps of some pages in one shell, as a reader would.
func (f *directory) follow(pages ...string) {
	const end = "\x00"
	var script strings.Builder
	var steps []step
	var places []string
	for _, page := range pages {
		text, err := os.ReadFile(filepath.Join("../..", page))
		f.must(err)
		for _, s := range stepsOf(string(text)) {
			steps, places = append(steps, s), append(places, fmt.Sprint(page, ":", s.line))
			fmt.Fprintf(&script, "%s\nprintf '\\0%%d\\0' $?\n", s.command)
		}
	}
	output, err := f.command("bash", "-o", "pipefail", "-c", script.String()).CombinedOutput()
	results := strings.Split(string(output), end)
	if err != nil || len(steps) == 0 || len(results) != 2*len(steps)+1 {
		f.Fatalf("the shell did not take all %d steps of %s: %v\n%s", len(steps), pages, err, output)
	}
	for i, s := range steps {
		if got, status := results[2*i], results[2*i+1]; !agrees(got, s.shown) || (status != "0") != failure.MatchString(s.shown) {
			f.Errorf("%s: %s\nended with status %s, and printed\n%s\nThe page shows\n%s", places[i], s.command, status, got, s.shown)
		}
	}
}

func (f *directory) withPath(first string) *directory {
	return f.with("PATH=" + first + string(os.PathListSeparator) + os.Getenv("PATH"))
}

// TestManual follows each page in an empty directory, which first gets the files of testdata/manual/PAGE.txtar.
func TestManual(t *testing.T) {
	err := fs.WalkDir(os.DirFS("../.."), "docs", func(page string, _ fs.DirEntry, err error) error {
		name, isPage := strings.CutSuffix(filepath.Base(page), ".md")
		if err != nil || !isPage || name == "installing" || name == "extending" { // these have tests of their own
			return err
		}
		text, err := os.ReadFile(filepath.Join("../..", page))
		if !strings.Contains(string(text), "```console\n") {
			return err
		}
		t.Run(name, func(t *testing.T) {
			f := newDirectory(t).withPath(filepath.Dir(pigc))
			if name == "embedded" {
				f = f.with("PIG_CLASSPATH=" + pigJars() + "/*")
			}
			if given, err := txtar.ParseFile("testdata/manual/" + name + ".txtar"); !errors.Is(err, fs.ErrNotExist) {
				f.must(err)
				for _, file := range given.Files {
					f.write(file.Name, string(file.Data))
				}
			}
			f.follow(page)
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// newClone returns a copy of the source, from which go installs into a directory of the test's.
func newClone(t *testing.T) *directory {
	f := newDirectory(t)
	f.must(copySource(f.path))
	modules := strings.TrimSpace(f.run("go", "env", "GOMODCACHE"))
	return f.with("GOPATH="+t.TempDir(), "GOBIN=", "GOMODCACHE="+modules, "GOFLAGS=-trimpath", "MAKEFLAGS=", "MAKELEVEL=")
}

func TestReadme(t *testing.T) {
	f := newClone(t)
	f.has(f.run("make", "example"), f.read("examples/wordcount/expected.txt"))
	f.follow("README.md")
	example := f.read("examples/wordcount/wordcount.pig") + f.read("examples/wordcount/main.go")
	for _, excerpt := range block.FindAllStringSubmatch(f.read("README.md"), -1) {
		if excerpt[1] != "console" {
			f.has(example, strings.Split(excerpt[3], "\n\n")...)
		}
	}
}

func TestRecipesForExtending(t *testing.T) { newClone(t).follow("docs/extending.md") }

func TestShownOutputIsComparedStrictly(t *testing.T) {
	const output = "job_1   292ms  2\n(a,1)\n(b,2)\n"
	for shown, want := range map[string]bool{
		output: true, "job_1 1.5s 2\n...\n": true, "...\n(b,...)\n": true, "...\n" + output: true,
		"": false, "job_1 292ms 3\n...\n": false, "...\n(a,1)\n": false, "job_1 ...\n(b,2)\n": false, "...\n(b,2)\n(a,1)\n": false,
	} {
		if agrees(output, shown) != want {
			t.Errorf("want %v for\n%s", want, shown)
		}
	}
}
