// Package bridge lends a job the executors of Apache Spark.
//
// The job's own process stays in charge: it plans each stage, and commits. It
// starts spark-submit with a small driver, whose source is in templates/spark,
// and asks that for Datasets. A Dataset is an RDD of Blocks, which are compressed
// and which Java never opens. Pipe runs the job's binary on each partition of
// one, Shuffle moves blocks to the partitions that they name, and Broadcast
// shows them to all tasks. Spark places the tasks, and runs again those that
// fail or whose blocks are lost.
//
// The package knows nothing of rows or stages.
package bridge

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"pigc/runtime/system/process"
)

//go:embed driver.jar
var driver []byte

// A Config says how to start an application.
type Config struct {
	Master     string            // "" for Spark's default
	Name       string            // unless the settings give one
	Conf       []string          // each KEY=VALUE
	Defaults   map[string]string // for settings that neither Conf nor Spark's files give
	Binary     string            // that the executors run
	Classpath  []string          // for the Java that it starts. The jars are shipped with it
	TaskMemory int64             // of each process, with its children
	Scratch    string            // a private directory
	Log        io.Writer         // for what Spark prints
	Login      Login
}

// A Login says how the driver obtains delegation tokens, if Hadoop's configuration asks for Kerberos.
type Login struct {
	Krb5Conf          string   // "" for Java's default
	Principal, Keytab string   // used only without a ticket cache
	FileSystems       []string // the URLs to obtain tokens for, beside the default one
}

// A Session is a running application. After its first failure it does nothing, and the methods that
// return an error return that one. Only a Compute whose tasks have failed leaves it of use.
type Session struct {
	ID  string
	URL string // of its page, or ""

	command  *exec.Cmd
	stop     context.CancelFunc
	requests *bufio.Writer
	replies  *bufio.Reader
	pipe     *os.File // under replies
	tail     *process.Tail
	ended    chan struct{}
	datasets int
	err      error
}

// patience is how long Spark has to stop its tasks and write its history, before it is killed.
const patience = 30 * time.Second

// Start starts an application, which ends when ctx does.
func Start(ctx context.Context, config Config) (*Session, error) {
	submit, err := findSubmit()
	if err != nil {
		return nil, err
	}
	jar, binary := filepath.Join(config.Scratch, "pigc-driver.jar"), filepath.Join(config.Scratch, "pigc-job")
	job, err := os.ReadFile(config.Binary)
	if err = cmp.Or(err, os.WriteFile(jar, driver, 0o600), os.WriteFile(binary, job, 0o700)); err != nil {
		return nil, fmt.Errorf("cannot ship the job to Spark: %w", err)
	}
	s := &Session{tail: &process.Tail{To: config.Log}, ended: make(chan struct{})}
	ctx, s.stop = context.WithCancel(ctx)
	command := process.Command(ctx, submit, append(config.arguments(), jar)...)
	command.Env = config.environment()
	if err := s.launch(command); err != nil {
		return nil, fmt.Errorf("cannot start Spark: %w", err)
	}
	request := counted([]any{"start", (config.TaskMemory + 1<<20 - 1) >> 20, binary}, config.Classpath)
	request = counted(append(request, config.Login.Principal, config.Login.Keytab), config.Login.FileSystems)
	for key, text := range config.Defaults {
		request = append(request, key, text)
	}
	request = append(request, "spark.shuffle.compress", false) // the blocks are compressed already
	if err := s.call(request, func(reply [][]byte) error { s.ID, s.URL = string(reply[1]), string(reply[2]); return nil }); err != nil {
		s.Close()
		if _, isRefusal := errors.AsType[refusal](err); isRefusal { // a cluster manager tells its reasons only to the log
			err = fmt.Errorf("%w\n  to see Spark's log, add --conf spark.log.level=INFO", err)
		}
		return nil, err
	}
	return s, nil
}

func findSubmit() (string, error) {
	path, err := process.Find("SPARK_HOME", "spark-submit")
	if err != nil {
		return "", fmt.Errorf("%w: set SPARK_HOME to where Spark is installed, or put its bin on the PATH; without --master the job runs on this machine", err)
	}
	return path, nil
}

func (c *Config) arguments() []string {
	args := []string{"--deploy-mode", "client", "--class", "pigc.spark.Driver", "--conf", "spark.app.name=" + c.Name}
	if c.Master != "" {
		args = append(args, "--master="+c.Master)
	}
	for _, setting := range c.Conf {
		args = append(args, "--conf="+setting)
	}
	return args
}

// environment adds to the options of the driver's JVM, where a --conf would replace those of the site.
func (c *Config) environment() []string {
	if c.Login.Krb5Conf == "" {
		return os.Environ()
	}
	option := strconv.Quote("-Djava.security.krb5.conf=" + c.Login.Krb5Conf)
	return append(os.Environ(), "SPARK_SUBMIT_OPTS="+option+" "+os.Getenv("SPARK_SUBMIT_OPTS"))
}

func (s *Session) launch(command *exec.Cmd) error {
	requests, err := command.StdinPipe()
	if err != nil {
		return err
	}
	replies, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = theirs.Close() }() // so that the replies end with the driver
	command.Stdout, command.Stderr, command.ExtraFiles = s.tail, s.tail, []*os.File{theirs}
	command.Cancel, command.WaitDelay = requests.Close, patience
	if err := command.Start(); err != nil {
		return errors.Join(err, replies.Close())
	}
	s.command, s.requests, s.replies, s.pipe = command, bufio.NewWriter(requests), bufio.NewReader(replies), replies
	go func() {
		_ = command.Wait() // its state has the status
		close(s.ended)
	}()
	return nil
}

// Close ends the application, and waits until it has.
func (s *Session) Close() {
	s.stop()
	_ = s.pipe.Close() // a driver that is still replying must not block
	<-s.ended
}

// Ended reports whether the application has ended.
func (s *Session) Ended() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

// A refusal is the driver's reply to a request that has failed.
type refusal string

func (r refusal) Error() string { return string(r) }

// call sends a request, and gives each reply but the last to use.
func (s *Session) call(request []any, use func(reply [][]byte) error) error {
	if s.err != nil {
		return s.err
	}
	for _, item := range request {
		data, isBytes := item.([]byte)
		if !isBytes {
			data = fmt.Append(nil, item)
		}
		_ = writeItem(s.requests, data) // a driver that has ended gives no reply
	}
	_ = endList(s.requests)
	for s.err == nil {
		switch reply, err := readList(s.replies); {
		case err != nil:
			s.Close()
			s.err = fmt.Errorf("spark-submit ended early, with %s%s", strings.TrimPrefix(s.command.ProcessState.String(), "exit "), s.tail)
		case string(reply[0]) == "done":
			return nil
		case string(reply[0]) == "failed":
			s.err = refusal(reply[1])
		default:
			s.err = use(reply)
		}
	}
	return s.err
}
