package usercode

import (
	"archive/zip"
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pigc/runtime/udf/jvm"
)

// jars is what a Library knows of Java classes without a JVM.
type jars struct {
	registered []string
	own, pigs  map[string]bool // the classes of those, and of the class path; each is read when first needed
	faults     []error
}

// AddJars registers some jars. They are not opened unless the script names a class that pigc lacks.
func (l *Library) AddJars(paths []string) {
	for _, path := range paths {
		if !slices.Contains(l.jars.registered, path) {
			l.jars.registered, l.jars.own = append(l.jars.registered, path), nil
		}
	}
}

// classpath returns what can be found of the installation's class path, and why any of it cannot.
func (l *Library) classpath() ([]string, error) {
	paths, pigErr := jvm.Classpath(l.Classpath)
	hcatalog, hcatalogErr := jvm.HCatalog(l.Site)
	return slices.Concat(paths, hcatalog), cmp.Or(pigErr, hcatalogErr)
}

// FindClass returns the first of some names that a registered jar has, or else the class path, or "". It starts no JVM.
func (l *Library) FindClass(names ...string) string {
	j := &l.jars
	if j.own == nil {
		j.own, j.faults = ClassesOf(j.registered...)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return j.own[name] }); i >= 0 {
		return names[i]
	}
	if j.pigs == nil {
		classpath, _ := l.classpath() // without one, there are no such classes
		j.pigs, _ = ClassesOf(classpath...)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return j.pigs[name] }); i >= 0 {
		return names[i]
	}
	return ""
}

// JarClasses returns the classes of the registered jars, and why any jars cannot be found or read, once FindClass has looked.
func (l *Library) JarClasses() ([]string, []error) {
	faults := slices.Clone(l.jars.faults)
	if _, err := jvm.HCatalog(l.Site); err != nil {
		faults = append(faults, err)
	}
	return slices.Sorted(maps.Keys(l.jars.own)), faults
}

// ClassesOf returns the names of the classes in some jars and directories, and why any cannot be read.
func ClassesOf(paths ...string) (classes map[string]bool, faults []error) {
	classes = map[string]bool{}
	add := func(file string) {
		if name, isClass := strings.CutSuffix(file, ".class"); isClass {
			classes[strings.ReplaceAll(name, "/", ".")] = true
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			_ = fs.WalkDir(os.DirFS(path), ".", func(file string, _ fs.DirEntry, _ error) error { add(file); return nil })
			continue
		}
		jar, err := zip.OpenReader(path)
		if err != nil {
			faults = append(faults, &fs.PathError{Op: "cannot read", Path: filepath.Base(path), Err: err})
			continue
		}
		for _, file := range jar.File {
			add(file.Name)
		}
		_ = jar.Close() // it was only read
	}
	return classes, faults
}
