package bridge

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"strings"
)

// TaskFlag is the flag with which an executor starts the job's binary. Its value is
// Again if the task has had its effects, and is run only to make lost blocks anew.
const (
	TaskFlag = "task"
	Again    = "again"
)

// A Task is the process's side of Pipe. It must Receive all its blocks before it sends one.
type Task struct {
	in     *bufio.Reader
	out    *bufio.Writer
	buf    []byte
	cancel context.CancelCauseFunc
}

// Serve runs work as a task, and tells the executor how it went. The context ends if the executor does.
func Serve(ctx context.Context, in io.Reader, out io.Writer, work func(context.Context, *Task) error) error {
	t := &Task{in: bufio.NewReader(in), out: bufio.NewWriter(out)}
	ctx, t.cancel = context.WithCancelCause(ctx)
	defer t.cancel(nil)
	if err := work(ctx, t); err != nil {
		_ = writeItem(t.out, append(binary.BigEndian.AppendUint64(nil, failure<<32), err.Error()...)) // endList reports it
	}
	return endList(t.out)
}

// Receive calls use with each block, which it may keep.
func (t *Task) Receive(use func(Block) error) (err error) {
	for err == nil {
		t.buf, err = readItem(t.in, t.buf)
		if err == nil && t.buf == nil {
			go func() {
				_, _ = t.in.ReadByte()
				t.cancel(errors.New("the executor has ended"))
			}()
			return nil
		}
		var block Block
		if err == nil {
			block, err = unpack(t.buf)
		}
		if err == nil {
			err = use(block)
		}
	}
	return err
}

// Send gives the executor a block.
func (t *Task) Send(block Block) error {
	t.buf = block.pack(t.buf)
	return writeItem(t.out, t.buf)
}

// LocalDirectory returns where the executor keeps its own scratch files, or "" if it does not say.
func LocalDirectory() string {
	directories := strings.FieldsFunc(cmp.Or(os.Getenv("LOCAL_DIRS"), os.Getenv("SPARK_EXECUTOR_DIRS"), os.Getenv("SPARK_LOCAL_DIRS")),
		func(c rune) bool { return c == ',' || c == os.PathListSeparator })
	if len(directories) == 0 {
		return ""
	}
	return directories[os.Getpid()%len(directories)] // each is a disk
}

// Classpath returns that of the Config, with the paths that its jars have on this executor.
func Classpath() string { return os.Getenv("PIGC_TASK_CLASSPATH") }
