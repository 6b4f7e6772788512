package files

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// DriverOf returns the name of the driver for a scheme, which is also that of its package, or "" if pigc has none.
func DriverOf(scheme string) string {
	switch strings.ToLower(scheme) {
	case "hdfs":
		return "hdfs"
	case "s3", "s3a", "s3n":
		return "s3"
	}
	return ""
}

// DriverOfPath is [DriverOf] the scheme of a resolved path.
func DriverOfPath(path string) string { return DriverOf(schemeOf(path)) }

// checkURL refuses one that no driver can take.
func checkURL(url string) error {
	switch root, _ := SplitRoot(url); {
	case strings.Contains(root, "@") || FindLogins(url) != nil:
		return fmt.Errorf("%s://***: %w", schemeOf(url), ErrLogin)
	case DriverOf(schemeOf(url)) == "":
		return fmt.Errorf("%s: pigc cannot read %s://; use --map-path", url, schemeOf(url))
	}
	return nil
}

// SplitRoot cuts a URL into SCHEME://AUTHORITY and an absolute path. A local path has no root.
func SplitRoot(url string) (root, path string) {
	scheme := schemeOf(url)
	if scheme == "" {
		return "", url
	}
	authority, rest := "", url[len(scheme)+len(":/"):]
	if named, ok := strings.CutPrefix(rest, "/"); ok {
		authority, rest, _ = strings.Cut(named, "/")
	}
	return strings.ToLower(scheme) + "://" + authority, "/" + strings.TrimLeft(rest, "/")
}

// IsLocal reports whether a resolved path is on the local disk.
func IsLocal(path string) bool { return schemeOf(path) == "" }

// Join is [filepath.Join] for a resolved path.
func Join(directory string, names ...string) string {
	root, below := SplitRoot(directory)
	names = append([]string{below}, names...)
	if root == "" {
		return filepath.Join(names...)
	}
	return root + path.Join(names...)
}

// Dir returns the directory that holds a resolved path.
func Dir(path string) string { return Join(path, "..") }

// URL returns a resolved path in full, as Hadoop prints it.
func URL(path string) string {
	if IsLocal(path) {
		return "file:" + absolute(path)
	}
	return path
}

// Canonical returns the one spelling of a resolved path: absolute, and with links followed as far as the path exists.
func Canonical(path string) string {
	if scheme := schemeOf(path); scheme != "" {
		return DriverOf(scheme) + path[len(scheme):]
	}
	path = absolute(path)
	for existing := path; existing != filepath.Dir(existing); existing = filepath.Dir(existing) {
		if target, err := filepath.EvalSymlinks(existing); err == nil {
			return filepath.Join(target, path[len(existing):])
		}
	}
	return path
}

// Within reports whether a resolved path is at or under a directory, once links are followed.
func Within(path, directory string) bool {
	below, err := filepath.Rel(Canonical(directory), Canonical(path))
	return err == nil && filepath.IsLocal(below)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil && IsLocal(path) {
		return abs
	}
	return path
}

// schemeOf returns the scheme of a URL, or "" for a plain path.
func schemeOf(path string) string {
	scheme, _, ok := strings.Cut(path, ":/")
	const letters = "abcdefghijklmnopqrstuvwxyz"
	if !ok || scheme == "" || strings.Trim(strings.ToLower(scheme), letters+"0123456789+-.") != "" ||
		!strings.ContainsAny(strings.ToLower(scheme[:1]), letters) {
		return ""
	}
	return scheme
}
