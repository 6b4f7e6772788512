package property

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/magiconair/properties"

	"pigc/runtime/job/param"
)

const coreSite = "core-site.xml"

// hadoopFiles are the files that Pig reads, in its order.
var hadoopFiles = []string{coreSite, "hadoop-site.xml", "hdfs-site.xml", "mapred-site.xml", "yarn-site.xml", "pig-cluster-hadoop-site.xml"}

// Modes are the values of -x and of the property exectype.
var Modes = []string{"local", "mapreduce", "mapred", "tez", "tez_local", "spark", "spark_local"}

// A Site is the configuration of the machine, with the command line on top.
type Site struct {
	Values Values

	hasHadoop bool // a file of Hadoop's configuration was found
}

// Load reads the properties from all of Pig's sources but the script. The last of these wins: Hadoop's
// configuration, ~/.pigrc, pig.properties, the -D options of PIG_OPTS, and the properties of the command line.
func Load(commandLine map[string]string, classpath string) (*Site, error) {
	directories := ConfigDirectories(classpath)
	pig := Values{}
	for _, path := range []string{find([]string{os.Getenv("HOME")}, ".pigrc"), find(directories, "pig.properties")} {
		if path == "" {
			continue
		}
		if err := pig.ReadFile(path); err != nil {
			return nil, err
		}
	}
	pig.Merge(launcherProperties())
	pig.Merge(commandLine)
	if mode := pig.Mode(); mode != "" && !slices.Contains(Modes, mode) {
		return nil, fmt.Errorf("the property %s is %s; expected one of %s", ExecType, mode, strings.Join(Modes, ", "))
	}

	values, err := ReadHadoop(directories, hadoopFiles...)
	if err != nil {
		return nil, err
	}
	if pig.IsLocal() {
		// Pig's local mode ignores the cluster's settings for jobs, but whole URLs still reach its file systems.
		maps.DeleteFunc(values, func(key, _ string) bool { return isJobSetting(key) })
		pig.Set(DefaultFS, LocalFS)
	}
	values.Merge(pig)
	hasHadoop := slices.ContainsFunc(hadoopFiles, func(name string) bool { return find(directories, name) != "" })
	return &Site{Values: values, hasHadoop: hasHadoop}, nil
}

func isJobSetting(key string) bool {
	family, _, _ := strings.Cut(key, ".")
	return Lookup(key) != nil && !slices.Contains([]string{"fs", "dfs", "hadoop", "hbase", "zookeeper"}, family)
}

// CheckCluster refuses a run that asks for a cluster whose configuration is missing.
// Such a run would take the cluster's paths for local ones, and `rmf /data` would remove the wrong directory.
func (s *Site) CheckCluster() error {
	if s.hasHadoop || s.Values.Get(DefaultFS) != "" {
		return nil
	}
	const advice = "set HADOOP_CONF_DIR to the directory of the cluster's core-site.xml, or use -x local to work on this machine's files"
	switch mode, directory := s.Values.Mode(), os.Getenv("HADOOP_CONF_DIR"); {
	case directory != "":
		return fmt.Errorf("HADOOP_CONF_DIR is %s, which has no %s; %s", directory, coreSite, advice)
	case mode != "" && mode != "spark":
		return fmt.Errorf("the mode %s needs Hadoop's configuration, and none was found; %s", mode, advice)
	}
	return nil
}

// Mode returns the one of Modes that was asked for, or "".
func (v Values) Mode() string { return strings.ToLower(v.Get(ExecType)) }

// IsLocal reports whether the mode is one of Pig's local ones.
func (v Values) IsLocal() bool { return strings.HasSuffix(v.Mode(), "local") }

// Zone returns the ID of the default time zone, or "" for the machine's.
// Pig falls back on the zone of the JVM that a task runs in, which on a cluster has options of its own.
func (v Values) Zone() string {
	taskZone := ""
	if !v.IsLocal() {
		taskZone = jvmProperties(v.Get(mapOptions, childOptions))[jvmZoneOption]
	}
	return cmp.Or(v.Get(TimeZone), taskZone, v.Get(launcherZone))
}

// ReadFile sets the properties of a file in Java's format.
func (v Values) ReadFile(path string) error {
	content, err := param.ReadFile(path)
	if err != nil {
		return err
	}
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	loaded, err := loader.LoadBytes([]byte(content))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, key := range loaded.Keys() {
		text, _ := loaded.Get(key)
		v.Set(key, text)
	}
	return nil
}

// ReadBootup returns the path and the text of the statements that run before a script. Both are "" if there is no such file.
func (v Values) ReadBootup() (path, text string, err error) {
	path = cmp.Or(v.Get(Bootup), below(os.Getenv("HOME"), ".pigbootup"))
	text, err = param.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", nil
	}
	return path, text, err
}
