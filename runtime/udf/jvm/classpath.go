package jvm

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pigc/runtime/job/property"
)

// Classpath returns the absolute paths of the jars and directories that have Pig's
// and Hadoop's classes and configuration: those of --classpath, or else of the installation.
func Classpath(flag string) (paths []string, err error) {
	paths = expand(flag)
	if flag == "" {
		paths = append(expand(os.Getenv("PIG_CLASSPATH")), installed(os.Getenv("PIG_HOME"), os.Getenv("HADOOP_HOME"))...)
	}
	switch home := os.Getenv("PIG_HOME"); {
	case len(paths) > 0:
	case flag != "":
		return nil, fmt.Errorf("--classpath %s matches no jar or directory", flag)
	case home != "":
		return nil, fmt.Errorf("PIG_HOME is %s, which has no jars", home)
	default:
		return nil, errors.New("it needs Pig's and Hadoop's jars: set PIG_HOME, or give --classpath")
	}
	paths = append(property.ConfigDirectories(flag), paths...) // for a function that makes its own Configuration
	for i := range paths {
		paths[i], err = filepath.Abs(paths[i])
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// expand reads a class path as java does: a last part of * stands for a directory's jars, and what is missing is left out.
func expand(list string) (paths []string) {
	for _, path := range filepath.SplitList(list) {
		if directory, name := filepath.Split(path); name == "*" {
			paths = append(paths, jarsIn(filepath.Clean(directory))...)
		} else if _, err := os.Stat(path); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

func jarsIn(directory string) (jars []string) {
	entries, _ := os.ReadDir(directory) // an installation has only some of the directories
	for _, entry := range entries {
		if strings.EqualFold(filepath.Ext(entry.Name()), ".jar") {
			jars = append(jars, filepath.Join(directory, entry.Name()))
		}
	}
	return jars
}

// installed returns the jars of Pig's directory, and of Hadoop's or else of the copy that comes with Pig.
func installed(pig, hadoop string) (jars []string) {
	if pig == "" {
		return nil
	}
	jars = jarsIn(pig)
	slices.Reverse(jars) // that for Hadoop 3 before that for Hadoop 2
	jars = append(jars, jarsIn(filepath.Join(pig, "lib"))...)
	if hadoop != "" {
		for _, part := range []string{"common", "common/lib", "hdfs", "mapreduce", "yarn"} {
			jars = append(jars, jarsIn(filepath.Join(hadoop, "share", "hadoop", part))...)
		}
	}
	for _, bundled := range []string{"hadoop3-runtime", "hadoop2-runtime"} {
		jars = append(jars, jarsIn(filepath.Join(pig, "lib", bundled))...)
	}
	return jars
}
