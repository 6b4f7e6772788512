package files_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"pigc/runtime/files"
	"pigc/runtime/files/filestest"
	"pigc/runtime/job/property"
)

func TestDraftsOnDisk(t *testing.T) {
	filestest.Drafts(t, t.TempDir(), func() *files.Systems { return nil })
}

func TestAttemptAfterTheEndLeavesNothing(t *testing.T) {
	var systems *files.Systems
	directory := t.TempDir()
	draft, err := systems.Begin(filepath.Join(directory, "out"), false)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := systems.Create(draft, "../beside"); err == nil {
		t.Error("a name leads out of the output")
	}
	if err := systems.Commit(draft, []files.Receipt{{Name: "lost"}}, nil); err == nil {
		t.Error("a draft is committed without one of its files")
	}
	if err := systems.Discard(draft); err != nil {
		t.Fatal(err)
	}
	_, err = systems.Create(draft, "key/part")
	if left, _ := os.ReadDir(directory); err == nil || len(left) > 0 {
		t.Errorf("got %v, and %v is left", err, left)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestMarkOfSuccessCanBeLeftOut(t *testing.T) {
	for text, want := range map[string]bool{"": true, "true": true, " FALSE": false} {
		systems := files.NewSystems(t.Context(), map[string]string{property.MarkSuccess: text})
		draft, err := systems.Begin(filepath.Join(t.TempDir(), "out"), false)
		must(t, err)
		must(t, systems.Commit(draft, nil, []files.SideFile{{Name: ".side"}}))
		_, err = os.Stat(filepath.Join(draft.Target, ".side"))
		must(t, err)
		if _, err := os.Stat(filepath.Join(draft.Target, files.Success)); (err == nil) != want {
			t.Errorf("with %q, looking for the mark gives %v", text, err)
		}
	}
}

// A file that is gone cannot be synced, which shows whether Finish tries.
func TestScatteredFilesAreSyncedUnlessThatIsOff(t *testing.T) {
	for text, want := range map[string]error{"": fs.ErrNotExist, "false": nil} {
		systems := files.NewSystems(t.Context(), map[string]string{property.SyncOutput: text})
		draft, err := systems.Begin(filepath.Join(t.TempDir(), "out"), false)
		must(t, err)
		scatter, err := systems.Scatter(draft, "")
		must(t, err)
		must(t, scatter.Append("key/file", []byte("row")))
		must(t, os.Remove(filepath.Join(draft.Staging, "key/file")))
		if _, err := scatter.Finish(); !errors.Is(err, want) {
			t.Errorf("with %q, got %v, want %v", text, err, want)
		}
		must(t, systems.Discard(draft))
	}
}
