// Package files is the one place where a job finds files.
//
// A script names files in Hadoop's way: by path or URL, by glob, or by a comma-separated list of those.
// A [Resolver] turns such text into resolved paths in three steps. It rewrites the prefixes given with --map-path,
// puts the directory of the last cd before a relative path, and the default file system before an absolute one.
// A resolved path is a path of the local disk, or a whole URL.
// Every method of a Resolver takes text as the script wrote it.
//
// All else takes resolved paths. [Systems] finds the [System] that holds one: the [Disk], or what a [Driver] connects to.
// Each driver is a package below this one, which a job links only if it imports it.
//
// An output starts as a [Draft]. Tasks, in any process and any number of times, each make an [Attempt] at a file and
// hand back a [Receipt]. The commit publishes the files of the receipts that it is given, and nothing else.
//
// Like Hadoop, the package resolves ".." in the text of a path, and gives no meaning to "%20" or "~".
package files

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Resolver finds the files that a script names. The zero value resolves paths as the process does.
type Resolver struct {
	// Dir is the resolved directory of relative paths, which cd moves. "" is the process's, or the user's home on a remote default file system.
	Dir string
	// Mappings rewrite paths as the script wrote them. The longest From that fits is applied, once.
	Mappings []Mapping
	// Systems hold the files. Without them, a URL is resolved but cannot be read.
	Systems *Systems

	onDisk bool
}

// Mapping is one --map-path FROM=TO. From fits only whole names: /data fits /data/x, but not /database.
// A relative To starts at the process's directory, where the flag was typed, whatever cd has done since.
// A To without a scheme is on the local disk.
type Mapping struct {
	From, To string
}

// ParseMapping reads the value of a --map-path flag.
func ParseMapping(text string) (Mapping, error) {
	from, to, _ := strings.Cut(text, "=")
	if from == "" || to == "" {
		return Mapping{}, fmt.Errorf("--map-path %q: expected FROM=TO", HideLogins(text))
	}
	return Mapping{from, to}, nil
}

var errEmptyPath = errors.New("the path is empty")

// Path returns the resolved path of one file or directory, which need not exist. Glob characters mean nothing here.
// The result is relative unless the path, its mapping or Dir is absolute.
func (r *Resolver) Path(path string) (string, error) {
	base, rest, err := r.locate(path)
	if err != nil {
		return "", err
	}
	return Join(base, rest), nil
}

// ForHadoop returns a location for a class of Hadoop's or Pig's, and the URL of the directory that it may be relative to.
// The location may be no path at all, so it stays as the script has it, but for the mappings.
func (r *Resolver) ForHadoop(location string) (mapped, directory string, err error) {
	parts := splitAtCommas(location)
	for i, part := range parts {
		if _, _, isMapped := r.mappingFor(dropFileScheme(part)); isMapped {
			path, err := r.Path(part)
			if err != nil {
				return "", "", err
			}
			parts[i] = URL(path)
		}
	}
	directory, err = r.Path(".")
	return strings.Join(parts, ","), URL(directory), err
}

// locate splits a path into the directory it starts at, and the rest, in which glob characters may count.
func (r *Resolver) locate(path string) (base, rest string, err error) {
	if path == "" {
		return "", "", errEmptyPath
	}
	base, rest = r.Dir, dropFileScheme(path)
	onDisk := r.onDisk || rest != path
	if mapping, tail, ok := r.mappingFor(rest); ok {
		to := dropFileScheme(mapping.To)
		if to == "" {
			return "", "", fmt.Errorf("%s: --map-path %s has no target", HideLogins(path), HideLogins(mapping.From))
		}
		base, rest, onDisk = "", to+tail, true
	}
	switch scheme := schemeOf(rest); {
	case rest == "":
		return "", "", errEmptyPath
	case strings.EqualFold(scheme, "file"):
		return "", "", fmt.Errorf("%s: a file: URL cannot name a host; write file:///PATH", path)
	case scheme != "":
		return r.locateURL(rest)
	}
	root := ""
	if !onDisk {
		root, err = r.Systems.defaultRoot()
		if err != nil {
			return "", "", err
		}
	}
	volume := filepath.VolumeName(rest)
	switch {
	case strings.HasPrefix(rest[len(volume):], "/"):
		return cmp.Or(volume, root) + "/", strings.TrimLeft(rest[len(volume):], "/"), nil
	case base == "" && root != "":
		base, err = r.Systems.home(root)
		if err != nil {
			return "", "", err
		}
	case base == "" || onDisk && !IsLocal(base):
		base = "."
	}
	return base, rest, nil
}

// locateURL gives a URL such as hdfs:///data the host of the default file system, if that has one for it.
func (r *Resolver) locateURL(url string) (base, rest string, err error) {
	if err := checkURL(url); err != nil {
		return "", "", err
	}
	root, below := SplitRoot(url)
	if strings.HasSuffix(root, "://") {
		usual, err := r.Systems.defaultRoot()
		if err != nil {
			return "", "", err
		}
		if strings.HasPrefix(usual, root) {
			root = usual
		}
	}
	return root + "/", below[1:], nil
}

// Home returns the user's directory on the default file system.
func (r *Resolver) Home() (string, error) {
	root, err := r.Systems.defaultRoot()
	if err != nil {
		return "", err
	}
	if root == "" {
		return os.UserHomeDir()
	}
	return r.Systems.home(root)
}

// OnDisk returns a Resolver for which a path without a scheme is local, whatever the default file system and cd say.
func (r *Resolver) OnDisk() *Resolver {
	local := *r
	local.onDisk = true
	if !IsLocal(r.Dir) {
		local.Dir = ""
	}
	return &local
}

// Drivers returns the names of those that a path, a glob or a list of globs needs.
func (r *Resolver) Drivers(location string) (names []string) {
	for _, root := range r.Roots(location) {
		if name := DriverOfPath(root); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Roots returns the SCHEME://AUTHORITY of each remote part of a path, a glob or a list of globs.
func (r *Resolver) Roots(location string) (roots []string) {
	if root, _ := r.Systems.defaultRoot(); r.Dir == "" && root != "" { // the home's name may need a login, and does not matter here
		r = &Resolver{Dir: root + "/", Mappings: r.Mappings, Systems: r.Systems, onDisk: r.onDisk}
	}
	for _, glob := range globsOf(location) {
		groups, err := r.parseGlob(glob)
		if path, bad := r.Path(glob); err != nil && bad == nil { // it may be no glob
			groups = [][]pattern{{{base: path}}}
		}
		for _, p := range slices.Concat(groups...) {
			if root, _ := SplitRoot(p.base); root != "" {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

func (r *Resolver) mappingFor(path string) (best Mapping, tail string, found bool) {
	for _, mapping := range r.Mappings {
		rest, ok := strings.CutPrefix(path, strings.TrimRight(dropFileScheme(mapping.From), "/"))
		fits := ok && mapping.From != "" && (rest == "" || rest[0] == '/')
		if fits && (!found || len(rest) <= len(tail)) {
			best, tail, found = mapping, rest, true
		}
	}
	return best, tail, found
}

// dropFileScheme turns a file: URL of this machine into a plain path, and leaves all else alone.
func dropFileScheme(path string) string {
	const scheme = "file:"
	if len(path) < len(scheme) || !strings.EqualFold(path[:len(scheme)], scheme) {
		return path
	}
	rest := path[len(scheme):]
	authority, ok := strings.CutPrefix(rest, "//")
	if !ok {
		return rest
	}
	if host, _, _ := strings.Cut(authority, "/"); host == "" || host == "localhost" {
		return authority[len(host):]
	}
	return path
}
