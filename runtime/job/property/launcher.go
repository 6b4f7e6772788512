package property

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// ConfigDirectories returns the directories that Pig's and Hadoop's launchers put on the class path, in their order.
// The argument is the flag --classpath, which stands in for PIG_CLASSPATH.
func ConfigDirectories(classpath string) []string {
	var directories []string
	if hadoopHome() != "" { // Pig then starts through Hadoop's launcher, which puts its own directory first
		directories = append(directories, hadoopConfigDirectory())
	}
	directories = append(directories, pigConfigDirectory())
	directories = append(directories, filepath.SplitList(cmp.Or(classpath, os.Getenv("PIG_CLASSPATH")))...)
	directories = append(directories, hadoopConfigDirectory(), below(pigHome(), "etc/hadoop"))
	directories = append(directories, filepath.SplitList(os.Getenv("HADOOP_CLASSPATH"))...)
	return slices.DeleteFunc(directories, func(directory string) bool { return !isDirectory(directory) })
}

func pigHome() string { return cmp.Or(os.Getenv("PIG_HOME"), homeOfCommand("pig")) }

func hadoopHome() string {
	return cmp.Or(os.Getenv("HADOOP_HOME"), os.Getenv("HADOOP_PREFIX"), homeOfCommand("hadoop"))
}

// homeOfCommand returns the directory above the bin directory of a command on the PATH, or "".
func homeOfCommand(name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		return ""
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return ""
	}
	return filepath.Dir(filepath.Dir(path))
}

func pigConfigDirectory() string {
	if directory := os.Getenv("PIG_CONF_DIR"); directory != "" {
		return directory
	}
	return directoryWith("pig.properties", below(pigHome(), "conf"), "/etc/pig/conf", "/etc/pig")
}

func hadoopConfigDirectory() string {
	home := hadoopHome()
	if directory := os.Getenv("HADOOP_CONF_DIR"); directory != "" || home == "" {
		return directory
	}
	// A distribution's /usr/bin/hadoop is a wrapper that names the last of these.
	return directoryWith(coreSite, below(home, "conf"), below(home, "etc/hadoop"), "/etc/hadoop/conf")
}

// below returns a path in a directory, or "" if there is no directory.
func below(directory, path string) string {
	if directory == "" {
		return ""
	}
	return filepath.Join(directory, path)
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// directoryWith returns the first directory that has a file, or "". A file that cannot be examined counts, so that reading it fails.
func directoryWith(name string, directories ...string) string {
	for _, directory := range directories {
		_, err := os.Lstat(below(directory, name))
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			return directory
		}
	}
	return ""
}

// find returns the path of a file in the first directory that has it, or "".
func find(directories []string, name string) string {
	return below(directoryWith(name, directories...), name)
}

// sourcedMark tells a child process that its environment has been through the site's scripts.
const sourcedMark = "PIGC_SITE_ENVIRONMENT"

// SourceEnvironment runs the site's pig-env.sh and hadoop-env.sh, as the launchers do, and gives this process the variables that they set.
func SourceEnvironment() error {
	if os.Getenv(sourcedMark) != "" {
		return nil
	}
	if err := source(find([]string{pigConfigDirectory()}, "pig-env.sh")); err != nil {
		return err
	}
	return source(find([]string{hadoopConfigDirectory()}, "hadoop-env.sh")) // the first script may have moved it
}

func source(script string) error {
	if script == "" {
		return nil
	}
	const printVariables = `set -a; . "$0" >&2; for name in $(compgen -e); do printf '%s=%s\0' "$name" "${!name}"; done`
	var messages bytes.Buffer
	shell := exec.Command("bash", "-c", printVariables, script)
	shell.Stderr = &messages
	variables, err := shell.Output()
	if err != nil {
		return fmt.Errorf("cannot run %s: %w\n%s", script, err, &messages)
	}
	for variable := range strings.SplitSeq(string(variables), "\x00") {
		if name, text, found := strings.Cut(variable, "="); found {
			err = errors.Join(err, os.Setenv(name, text))
		}
	}
	return errors.Join(err, os.Setenv(sourcedMark, "true"))
}

// jvmProperties returns the -D options in a JVM's options, which the launchers split at blanks.
func jvmProperties(options string) Values {
	values := Values{}
	for option := range strings.FieldsSeq(options) {
		if definition, ok := strings.CutPrefix(option, "-D"); ok {
			key, text, _ := strings.Cut(definition, "=")
			values.Set(key, text)
		}
	}
	return values
}

// launcherProperties returns the system properties of the JVM that Pig would run in.
func launcherProperties() Values {
	values := Values{}
	for _, variable := range []string{"JAVA_TOOL_OPTIONS", "HADOOP_OPTS", "PIG_OPTS", "HADOOP_CLIENT_OPTS"} {
		values.Merge(jvmProperties(os.Getenv(variable)))
	}
	if zone, ok := values[jvmZoneOption]; ok {
		values.Set(launcherZone, zone)
	}
	return values
}
