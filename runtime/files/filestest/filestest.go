// Package filestest holds what every file system must do with drafts, for the tests of each.
package filestest

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"pigc/runtime/files"
)

// Drafts tests outputs under a directory that is empty or missing. Each call of connect stands for another process.
func Drafts(t *testing.T, directory string, connect func() *files.Systems) {
	d := drafts{t, directory, connect}
	driver, target := connect(), files.Join(directory, "above", "out")

	draft := d.begin(driver, target, false)
	d.write(draft, "part-0", "lost")
	d.write(draft, "only/lost", "lost")
	running, err := connect().Create(draft, "part-1")
	d.check(err)
	defer running.Abandon()
	receipts := []files.Receipt{d.write(draft, "part-0", "zero"), d.write(draft, "part-1", "one"), d.write(draft, "k/empty", "")}
	d.write(draft, "part-1", "late")
	scatter, err := connect().Scatter(draft, t.TempDir())
	d.check(err)
	defer scatter.Close()
	d.check(errors.Join(scatter.Append("k/l/a", []byte("1")), scatter.Append("b", []byte("2")), scatter.Append("k/l/a", []byte("3"))))
	scattered, err := scatter.Finish()
	d.check(err)
	if _, err := (&files.Resolver{Systems: driver}).Inputs(target); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("before the commit, reading the output gives %v", err)
	}
	d.check(driver.Commit(draft, append(receipts, scattered...), []files.SideFile{{Name: ".side", Content: "s"}}))
	first := map[string]string{"part-0": "zero", "part-1": "one", "k/empty": "", "k/l/a": "13", "b": "2", ".side": "s", "_SUCCESS": ""}
	d.expect(first)

	if _, err := driver.Begin(target, false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second draft of the output gives %v", err)
	}
	draft = d.begin(driver, target, true)
	d.write(draft, "part-0", "discarded")
	d.check(driver.Discard(draft))
	d.expect(first)

	draft = d.begin(driver, target, true)
	d.check(driver.Commit(draft, []files.Receipt{d.write(draft, "part-0", "new")}, nil))
	d.expect(map[string]string{"part-0": "new", "_SUCCESS": ""})
}

type drafts struct {
	*testing.T
	directory string
	connect   func() *files.Systems
}

func (d drafts) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func sent[T any](d drafts, original T) (received T) {
	text, err := json.Marshal(original)
	d.check(errors.Join(err, json.Unmarshal(text, &received)))
	return received
}

func (d drafts) begin(driver *files.Systems, target string, overwrite bool) files.Draft {
	d.Helper()
	draft, err := driver.Begin(target, overwrite)
	d.check(err)
	return draft
}

func (d drafts) write(draft files.Draft, name, content string) files.Receipt {
	d.Helper()
	attempt, err := d.connect().Create(sent(d, draft), name)
	d.check(err)
	_, err = io.WriteString(attempt, content)
	d.check(err)
	receipt, err := attempt.Finish()
	d.check(err)
	if receipt.Size != int64(len(content)) {
		d.Errorf("the receipt of %q has the size %d", content, receipt.Size)
	}
	return sent(d, receipt)
}

// expect compares all files under the directory, hidden ones too, with those that the output should have.
func (d drafts) expect(want map[string]string) {
	d.Helper()
	systems, got := d.connect(), map[string]string{}
	found, err := (&files.Resolver{Systems: systems}).Glob(d.directory)
	d.check(err)
	d.check(found[0].Walk(func(path string, info fs.FileInfo) error {
		if info.IsDir() {
			return nil
		}
		content, err := systems.ReadFile(path)
		got[strings.TrimPrefix(path, d.directory+"/above/out/")] = string(content)
		return err
	}))
	if !maps.Equal(got, want) {
		d.Errorf("got %q, want %q", got, want)
	}
}
