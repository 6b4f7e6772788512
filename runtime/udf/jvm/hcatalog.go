package jvm

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pigc/runtime/job/property"
)

// A jarName is a glob for a jar of an installation. Some are only in some versions.
type jarName struct {
	glob     string
	required bool
}

var hiveJars = []jarName{
	{"lib/hive-metastore-*.jar", false},
	{"lib/hive-standalone-metastore-*.jar", false},
	{"lib/libthrift-*.jar", false},
	{"lib/hive-exec-*.jar", true},
	{"lib/libfb303-*.jar", false},
	{"lib/jdo*-api-*.jar", false},
	{"lib/slf4j-api-*.jar", false},
	{"lib/hive-hbase-handler-*.jar", false},
}

var hcatalogJars = []jarName{
	{"share/hcatalog/*hcatalog-core-*.jar", true},
	{"share/hcatalog/storage-handlers/hbase/lib/*.jar", false},
	{"lib/*hbase-storage-handler-*.jar", false},
	{"share/hcatalog/*hcatalog-pig-adapter-*.jar", true},
}

// HCatalog returns what -useHCatalog adds to the class path: the jars that Pig's launcher takes
// from Hive and HCatalog, and the directory of hive-site.xml. Without that flag it returns nothing.
func HCatalog(properties property.Values) ([]string, error) {
	if !properties.Bool(property.UseHCatalog) {
		return nil, nil
	}
	hive, err := findHome("HIVE_HOME", "/usr/lib/hive")
	if err != nil {
		return nil, err
	}
	hcatalog, err := findHome("HCAT_HOME", "/usr/lib/hcatalog", "/usr/lib/hive-hcatalog", filepath.Join(hive, "hcatalog"))
	if err != nil {
		return nil, err
	}
	ofHive, err := findJars("HIVE_HOME", hive, hiveJars)
	if err != nil {
		return nil, err
	}
	ofHCatalog, err := findJars("HCAT_HOME", hcatalog, hcatalogJars)
	if err != nil {
		return nil, err
	}
	conf, err := filepath.Abs(cmp.Or(os.Getenv("HIVE_CONF_DIR"), filepath.Join(hive, "conf")))
	return slices.Concat(ofHive, ofHCatalog, []string{conf}), err
}

// findHome returns the directory that a variable names, or else the first of the usual ones that exists.
func findHome(variable string, usual ...string) (string, error) {
	if home := os.Getenv(variable); home != "" {
		return filepath.Abs(home)
	}
	for _, home := range usual {
		if _, err := os.Stat(home); err == nil {
			return home, nil
		}
	}
	return "", fmt.Errorf("-useHCatalog: %s is not set, and there is no %s", variable, strings.Join(usual, " or "))
}

func findJars(variable, home string, names []jarName) (jars []string, err error) {
	for _, name := range names {
		matches, _ := fs.Glob(os.DirFS(home), name.glob) // the globs are well formed
		if matches == nil && name.required {
			return nil, fmt.Errorf("-useHCatalog: %s is %s, which has no %s", variable, home, name.glob)
		}
		for _, match := range matches {
			jars = append(jars, filepath.Join(home, match))
		}
	}
	return jars, nil
}
