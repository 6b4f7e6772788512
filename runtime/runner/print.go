package runner

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pigc/runtime/files"
	"pigc/runtime/job"
)

// show prints one property, or all that are set, in Pig's words.
func (r *run) show(key string) error {
	keys := []string{key}
	if key == "" {
		keys = r.Properties.Keys()
	}
	var text strings.Builder
	for _, key := range keys {
		switch value, isSet := r.Properties[key]; {
		case !isSet:
			text.WriteString(key + " is not defined\n")
		case files.IsSecret(key):
			text.WriteString(key + "=***\n")
		default:
			text.WriteString(key + "=" + files.HideLogins(value) + "\n")
		}
	}
	_, err := io.WriteString(r.stdout, text.String())
	return err
}

// savePlan writes a local file. In a directory, that has the name that Pig gives to the plan of its jobs.
func (r *run) savePlan(step job.SavePlan) error {
	path := r.Params.Raw(step.Path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, fmt.Sprintf("exec_plan-%d.text", time.Now().UnixMilli()))
	}
	if err := os.WriteFile(path, []byte(step.Text), 0o666); err != nil {
		return fmt.Errorf("EXPLAIN -out: %w", err)
	}
	return nil
}
