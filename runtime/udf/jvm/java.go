// Package jvm runs Java functions, written against Pig's API, in workers.
//
// The worker is a small program of pigc's own, whose source is in templates/java.
// It holds none of Pig or Hadoop: those come from the user's installation. The
// compiler starts a worker to learn what each call takes and returns, and the
// job carries what that left behind, in a directory:
//
//	jars/   the registered jars, in their order
//	sites/  for each place that calls a class: its arguments, schema and UDFContext
//	scripts/ a directory for each file of Jython, JRuby or Groovy, with its modules
//	ship/   the files of getShipFiles
//	cache   the lines of getCacheFiles
//
// An entry of the worker is a way to call and a site, as in "exec 3f2a".
package jvm

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pigc/runtime/job"
	"pigc/runtime/job/property"
	"pigc/runtime/lib/datetime"
	"pigc/runtime/system/process"
	"pigc/runtime/task"
	"pigc/runtime/udf/worker"
	"pigc/runtime/value"
)

//go:embed worker.jar
var workerJar []byte

// The parts of the carried directory.
const (
	Jars  = "jars"
	Sites = "sites"
	Ship  = "ship"
	Cache = "cache"

	Scripts = "scripts"
)

// A Program is the Java that a job carries.
type Program struct{ Carried string }

// Start starts a worker.
func (p Program) Start(host *job.Host) (*worker.Process, error) {
	jvm, err := job.Shared(host, [2]any{p, host.Properties.Get(property.CacheFiles)}, func() (*JVM, error) { return p.prepare(host) })
	if err != nil {
		return nil, err
	}
	scratch, err := host.Scratch()
	if err != nil {
		return nil, err
	}
	return jvm.Start(host.Context, host.Stderr, scratch)
}

func (p Program) prepare(host *job.Host) (*JVM, error) {
	directory, err := host.Carried(p.Carried)
	if err != nil {
		return nil, err
	}
	jvm := &JVM{Sites: filepath.Join(directory, Sites)}
	installed, err := installedClasspath(host)
	if err != nil {
		return nil, err
	}
	jvm.Classpath = slices.Concat(installed, jarsIn(filepath.Join(directory, Jars)))
	jvm.Dir, err = workingDirectory(host, directory)
	return jvm, err
}

// installedClasspath returns what a worker takes from Pig, Hadoop and Hive.
func installedClasspath(host *job.Host) ([]string, error) {
	classpath, err := Classpath(host.Options.Classpath)
	if err != nil || host.Remote { // the driver has put Hive's jars in the option
		return classpath, err
	}
	hcatalog, err := HCatalog(host.Properties)
	return append(classpath, hcatalog...), err
}

// Needs makes the program a [job.Worker].
func (Program) Needs(host *job.Host) (job.Needs, error) {
	const besideHeap = 256 << 20 // classes, compiled code and stacks
	heap, err := strconv.ParseInt(heapMegabytes(), 10, 32)
	if err != nil {
		return job.Needs{}, fmt.Errorf("PIG_HEAPSIZE is %q, and must be a number of megabytes", heapMegabytes())
	}
	classpath, err := installedClasspath(host)
	if err != nil {
		return job.Needs{}, fmt.Errorf("the script uses Java: %w", err)
	}
	return job.Needs{Memory: heap<<20 + besideHeap, Classpath: classpath}, nil
}

func heapMegabytes() string { return cmp.Or(os.Getenv("PIG_HEAPSIZE"), "1000") }

// Begin tells a worker of its task: its number, its time zone, and the properties.
func (Program) Begin(t *task.Task) value.Tuple {
	return value.Tuple{value.BoxOf(int32(t.Task)), value.BoxOf(datetime.Time{Zone: t.Zone}), Properties(t.Host().Properties.Expanded())}
}

// Properties returns properties as a map of Pig's.
func Properties(properties map[string]string) value.Any {
	var entries []value.Entry[value.Any]
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		entries = append(entries, value.Pair(value.Of(key), value.BoxOf(properties[key])))
	}
	return value.BoxOf(value.MapOf(entries...))
}

// A JVM says how to start a worker.
type JVM struct {
	Classpath []string
	Sites     string // the directory
	Dir       string // the working directory, or "" for the job's
	Brief     bool   // it will not live long enough to repay the optimising compiler
}

// logging shows functions' warnings, as Pig's console does, and leaves out Hadoop's chatter.
const logging = `log4j.rootLogger=WARN, console
log4j.appender.console=org.apache.log4j.ConsoleAppender
log4j.appender.console.target=System.err
log4j.appender.console.layout=org.apache.log4j.SimpleLayout
log4j.logger.org.apache.hadoop=ERROR
log4j.logger.org.apache.pig.data.SchemaTupleBackend=ERROR
`

// Java returns the path of the java command.
func Java() (string, error) {
	program, err := process.Find("JAVA_HOME", "java")
	if err != nil {
		return "", fmt.Errorf("it needs Java 8 or later, in JAVA_HOME or else on the PATH: %w", err)
	}
	return program, nil
}

// Start starts a worker, which keeps its own files in scratch.
func (j *JVM) Start(ctx context.Context, stderr io.Writer, scratch string) (*worker.Process, error) {
	args, err := j.Command(scratch)
	if err != nil {
		return nil, err
	}
	return worker.Start(ctx, stderr, worker.Command{Args: append(args, "pigc.worker.Main", j.Sites), Dir: j.Dir})
}

// Command returns a command line as far as the main class, and writes the files that it names in scratch.
func (j *JVM) Command(scratch string) ([]string, error) {
	program, err := Java()
	if err != nil {
		return nil, err
	}
	jar, settings := filepath.Join(scratch, "worker.jar"), filepath.Join(scratch, "log4j.properties")
	if err := errors.Join(os.WriteFile(jar, workerJar, 0o600), os.WriteFile(settings, []byte(logging), 0o600)); err != nil {
		return nil, err
	}
	// Standard output is the protocol's. Java 8 has no -Xlog, and so must ignore what it does not know.
	args := []string{program, "-XX:+IgnoreUnrecognizedVMOptions", "-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-XX:-UsePerfData",
		"-Xmx" + heapMegabytes() + "m", "-Djava.io.tmpdir=" + scratch, "-Dlog4j.configuration=file:" + settings}
	args = append(args, "--add-opens=java.base/java.lang=ALL-UNNAMED") // JRuby defines classes by reflection
	// Each worker compiles the same code again, on a core that has rows to read. Less inlining halves that time.
	args = append(args, "-XX:InlineSmallCode=1000", "-XX:FreqInlineSize=100")
	options := os.Getenv("PIG_OPTS")
	if !collector.MatchString(options) { // each core has a worker, so none is left for a collector's threads
		args = append(args, "-XX:+UseSerialGC")
	}
	if j.Brief {
		args = append(args, "-XX:TieredStopAtLevel=1")
	}
	classpath := strings.Join(append([]string{jar}, j.Classpath...), string(os.PathListSeparator))
	return slices.Concat(args, strings.Fields(options), []string{"-cp", classpath}), nil
}

var collector = regexp.MustCompile(`-XX:\+Use\w+GC\b`)
