package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pigc/compiler/build"
)

// fetched matches the packages of the runtime whose modules no archive carries.
var fetched = regexp.MustCompile(`/(parquet|javascript|remote|hdfs|s3|hbase|kerberos)(/|$)`)

func corePackages(platform string) ([]string, error) {
	all, err := runGo(target(platform), "list", "./runtime/...", "./udf")
	return slices.DeleteFunc(all, fetched.MatchString), err
}

// addModules has go load the core packages with an empty module cache, whose downloads are then a proxy of just what they need.
func (r release) addModules(files archive, platform string) error {
	core, err := corePackages(platform)
	if err != nil {
		return err
	}
	usual, err := runGo(nil, "env", "GOMODCACHE", "GOPROXY")
	if err != nil {
		return err
	}
	const downloads = "cache/download"
	cache := filepath.Join(r.scratch, "modules", platform)
	atHand := url.URL{Scheme: "file", Path: filepath.Join(usual[0], downloads)}
	env := append(target(platform), "GOMODCACHE="+cache, "GOFLAGS=-modcacherw", "GOPROXY="+atHand.String()+","+usual[1])
	if _, err := runGo(env, append([]string{"list", "-deps"}, core...)...); err != nil {
		return err
	}
	// A function in a user's module makes go read every go.mod.
	if _, err := runGo(env, "mod", "graph"); err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(filepath.Join(cache, downloads)), ".", func(name string, entry fs.DirEntry, err error) error {
		if kind := path.Ext(name); err != nil || entry.IsDir() || kind != ".mod" && kind != ".zip" {
			return err
		}
		return files.add(path.Join(build.ArchiveModules, name), filepath.Join(cache, downloads, name))
	})
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([.\-_].*)?$`)

// addLicences copies those of Go, and of each package of a module that the command links or the archive carries.
func addLicences(files archive, platform string) error {
	core, err := corePackages(platform)
	if err != nil {
		return err
	}
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"
	packages, err := runGo(target(platform), append([]string{"list", "-deps", "-f", format, "./cmd/pigc"}, core...)...)
	if err != nil {
		return err
	}
	goRoot, err := runGo(nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	err = files.addLicencesAbove("go", goRoot[0], goRoot[0])
	for _, line := range packages {
		fields := strings.Split(line, "\t")
		err = errors.Join(err, files.addLicencesAbove(fields[0], fields[1], fields[2]))
	}
	return err
}

// addLicencesAbove looks in a directory and those above it as far as its module's root, since a part may have a licence of its own.
func (a archive) addLicencesAbove(module, root, directory string) error {
	found := false
	for ; strings.HasPrefix(directory, root); directory = filepath.Dir(directory) {
		entries, err := os.ReadDir(directory)
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && licenceName.MatchString(name) && path.Ext(name) != ".go" {
				found = true
				err = errors.Join(err, a.add(path.Join("licences", module, strings.TrimPrefix(directory, root), name), filepath.Join(directory, name)))
			}
		}
		if err != nil {
			return err
		}
	}
	if !found {
		return fmt.Errorf("%s has no licence in %s", module, root)
	}
	return nil
}
