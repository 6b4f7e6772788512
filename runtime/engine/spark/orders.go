package spark

import (
	"bytes"
	"encoding/gob"
	"os"
	"slices"
	"strings"
	"time"

	"pigc/runtime/engine"
	"pigc/runtime/engine/spark/bridge"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
	"pigc/runtime/lib/datetime"
	"pigc/runtime/shuffle"
	"pigc/runtime/task"
	"pigc/runtime/value"
)

// The channels of the blocks that a task receives and sends. It receives the orders,
// the broadcasts, its work and its input, in that order, and sends its report first.
const (
	ordersChannel = iota
	workChannel
	reportChannel
	firstDataChannel
)

// channels number the shuffles and the outputs of a batch, alike in every process.
type channels struct {
	shuffles map[*job.Shuffle]int
	outputs  map[*job.Output]int
}

func channelsOf(batch job.Batch) channels {
	c := channels{map[*job.Shuffle]int{}, map[*job.Output]int{}}
	for i, declared := range batch.Shuffles() {
		c.shuffles[declared] = firstDataChannel + i
	}
	for i, declared := range batch.Outputs() {
		c.outputs[declared] = firstDataChannel + len(c.shuffles) + i
	}
	return c
}

// A chore is what a process on an executor is for.
type chore int

const (
	runTask    chore = iota
	cutRuns          // of one map task, into the Ranges
	countRange       // of a Counted shuffle
)

// The orders are all that the tasks of one Spark stage share.
type orders struct {
	Fingerprint string
	Environment []string
	Here        string // the driver's working directory

	// These make the task's Host.
	Options     job.Options
	Params      *param.Values
	Properties  property.Values
	Directories []string
	Began       time.Time

	Chore   chore
	Batch   int
	Set     task.Set
	Staging []string // the directories that the Set writes in
	Marks   int      // that a task takes of each shuffle
	Ranges  []shuffle.Range
}

// A work is the block that tells one task from the others.
type work struct {
	Spec     task.Spec
	Unwanted bool // no row of its input can be within a LIMIT
}

// A report is what a task tells the driver.
type report struct {
	Result   task.Result
	Shuffled []shuffled // for each shuffle that it feeds
	Count    shuffle.Count
}

type shuffled struct {
	engine.Volume
	Marks []shuffle.Mark
}

func (b *backend) orders(what chore, set *engine.TaskSet) *orders {
	host := b.host
	here, err := os.Getwd()
	value.Check(err)
	o := &orders{
		Fingerprint: host.Script.Fingerprint, Environment: sharedEnvironment(), Here: here,
		Options: host.Options, Params: host.Params, Properties: host.Properties.Expanded(), Began: host.Began,
		Chore: what, Batch: b.batch, Set: set.Set,
	}
	host.Systems.Delegate(o.Properties)
	o.Options.Memory, o.Options.Threads = b.taskMemory, 1
	for _, directory := range host.Directories {
		o.Directories = append(o.Directories, directory.Dir)
	}
	return o
}

// sharedEnvironment returns the variables that give a task the driver's time zone, logins and Java heap.
func sharedEnvironment() []string {
	shared := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !strings.HasPrefix(name, "AWS_") && name != "HADOOP_USER_NAME" && name != "PIG_HEAPSIZE"
	})
	if zone := datetime.LocalZone().ID(); zone != "Local" {
		shared = append(shared, "TZ="+zone)
	}
	return shared
}

func asBlock(channel int, data any) bridge.Block {
	var encoded bytes.Buffer
	value.Check(gob.NewEncoder(&encoded).Encode(data))
	return bridge.Block{Channel: channel, Data: encoded.Bytes()}
}

func fromBlock[T any](block bridge.Block) *T {
	data := new(T)
	value.Check(gob.NewDecoder(bytes.NewReader(block.Data)).Decode(data))
	return data
}
