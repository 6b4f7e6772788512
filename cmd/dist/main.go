// Command dist writes pigc's release archives and their checksums. `make dist` runs it, at the top of a clone.
//
// An archive holds the command, the manual, the examples, shell completion, the
// Go modules of a core job, and the licences of all that is not pigc's. Its bytes
// follow from the source, the version and the release of Go alone.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"pigc/compiler/build"
)

func main() {
	log.SetFlags(0)
	version, directory := flag.String("version", "devel", "the name of the release"), flag.String("o", "dist", "the directory to write to")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: dist [-version NAME] [-o DIR] OS/ARCH...")
	}
	scratch, err := os.MkdirTemp("", "pigc-dist-")
	if err != nil {
		log.Fatal(err)
	}
	err = release{*version, scratch}.write(*directory, flag.Args())
	if err := errors.Join(err, os.RemoveAll(scratch)); err != nil {
		log.Fatal("error: ", err)
	}
}

type release struct{ version, scratch string }

func (r release) write(directory string, platforms []string) error {
	var sums bytes.Buffer
	for _, platform := range platforms {
		name := "pigc-" + r.version + "-" + strings.ReplaceAll(platform, "/", "-")
		files, err := r.contents(platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		packed, err := files.pack(name)
		if err != nil {
			return err
		}
		name += ".tar.gz"
		if err := (build.Files{name: packed}).Write(directory); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(packed), name)
		fmt.Println(filepath.Join(directory, name))
	}
	return build.Files{"SHA256SUMS": sums.Bytes()}.Write(directory)
}

func (r release) contents(platform string) (archive, error) {
	files := archive{}
	binary, err := r.build(platform)
	if err != nil {
		return nil, err
	}
	return files, errors.Join(
		files.add("bin/pigc", binary), files.addManual(), r.addCompletion(files),
		r.addModules(files, platform), addLicences(files, platform))
}

// build returns the path of the command for a platform.
func (r release) build(platform string) (string, error) {
	binary := filepath.Join(r.scratch, "bin", platform, "pigc")
	_, err := runGo(target(platform), "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X pigc/internal/release.name="+r.version, "-o", binary, "./cmd/pigc")
	return binary, err
}

// addCompletion asks the command itself, and names each script as its shell expects.
func (r release) addCompletion(files archive) error {
	binary, err := r.build(runtime.GOOS + "/" + runtime.GOARCH)
	if err != nil {
		return err
	}
	for shell, name := range map[string]string{"bash": "pigc.bash", "zsh": "_pigc", "fish": "pigc.fish"} {
		script, err := exec.Command(binary, "completion", shell).Output()
		if err != nil {
			return fmt.Errorf("pigc completion %s: %w", shell, err)
		}
		files["completion/"+name] = file{script, 0o644}
	}
	return nil
}

// target returns the environment that builds for every processor of a platform.
func target(platform string) []string {
	system, processor, _ := strings.Cut(platform, "/")
	return []string{"GOOS=" + system, "GOARCH=" + processor, "GOAMD64=v1", "GOARM64=v8.0"}
}

// runGo returns the lines that a go command prints.
func runGo(env []string, args ...string) ([]string, error) {
	command := exec.Command("go", args...)
	command.Env = slices.Concat(build.Environment(), env)
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("go %s: %w\n%s", args[0], err, exit.Stderr)
	}
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == '\n' }), err
}
