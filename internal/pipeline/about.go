package pipeline

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"pigc/codegen"
	"pigc/compiler/build"
	"pigc/compiler/diag"
	"pigc/internal/release"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
)

// hashOf returns the SHA-256 of a script before its secrets are masked. It is that of the file as it
// is saved, so that sha256sum gives the same, even if its line ends or its encoding were changed in reading.
func hashOf(script *diag.File) string {
	content := []byte(script.Text)
	if info, err := os.Stat(script.Name); err == nil && info.Mode().IsRegular() && info.Size() <= 2*param.MaxSize {
		if saved, err := os.ReadFile(script.Name); err == nil && param.Clean(string(saved)) == script.Text {
			content = saved
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(content))
}

// describedFiles returns the job's files with the one that says what it was built from.
func (p *Program) describedFiles() (build.Files, error) {
	if p.script == nil {
		return p.files, nil
	}
	about := job.About{Release: release.Name(), SHA256: p.sha256, Build: p.files.Hash(release.Name()), Plan: p.Explain()}
	for _, file := range slices.Concat([]*diag.File{p.script}, p.sources) {
		// A directory's name would make the binary differ with the place where it is built.
		about.Sources = job.AppendNew(about.Sources, job.SourceFile{Name: filepath.Base(file.Name), Text: file.Text})
	}
	source, err := codegen.About(about.Sources[0].Name, about)
	files := maps.Clone(p.files)
	files[build.AboutFile] = source
	return files, err
}
