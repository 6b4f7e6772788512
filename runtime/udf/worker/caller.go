package worker

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"pigc/runtime/engine/stats"
	"pigc/runtime/job"
	"pigc/runtime/task"
	"pigc/runtime/value"
)

// A Program is what a worker runs: a file of a scripting language, or the job
// itself. Equal Programs share their workers.
type Program interface {
	Start(*job.Host) (*Process, error)
}

// A Function is one function of a Program.
type Function struct {
	Name      string // as the script has it
	Statement string // that calls it
	Language  string
	Program   Program
	Entry     string // as the Program has it
	Exact     bool   // it tells an int from a long, and a float from a double
	Result    value.Schema
	Unchecked bool // a result is passed on as it came, and only Expect holds it to the schema

	// A call that runs past a Limit gives the Default.
	Limit   time.Duration
	Default value.Bytearray
}

// TimedOut is the kind of warning for a call that ran past its limit.
const TimedOut = "UDF_TIMEOUT"

// A Caller calls a Function for one task, either at once, or for a batch of rows.
//
// For a batch, generated code gives each row's arguments to Add, or calls Skip,
// and encodes into Row what it needs of the row afterwards. When the batch is
// Full, and when the task ends, it reads the rows back with Next.
type Caller struct {
	task     *task.Task
	function *Function
	lease    *lease
	cost     *stats.Calls
	encoder  encoder

	calls   []byte
	ends    []int // of each call in calls
	rows    []row
	kept    value.Encoder
	results []value.Any // of the last request
	first   int         // the call that the results start with
	most    int         // calls in a request, which are fewer if their results are large

	calling      bool
	resuming     bool
	next, called int // in rows and in calls
	position     func() value.Place
	// Kept reads what was encoded of the row that Next moved to.
	Kept value.Decoder
	// Result is that row's result.
	Result value.Any
}

type row struct {
	place   value.Place
	skipped bool
}

const batchRows, batchBytes = 1024, 256 << 10

// NewCaller returns a Caller. It starts no worker before there is a call.
func NewCaller(t *task.Task, function *Function) *Caller {
	directory := func() (string, error) { return job.Shared(t.Host(), "large bags", t.Host().Scratch) }
	return &Caller{task: t, function: function, most: batchRows, encoder: encoder{exact: function.Exact, directory: directory}}
}

// Call makes one call, and waits for it.
func (c *Caller) Call(args ...value.Any) value.Any {
	c.Add(args...)
	c.Next()
	result := c.Result
	c.Next()
	return result
}

// Add adds a row with the arguments of its call.
func (c *Caller) Add(args ...value.Any) {
	c.calls = c.encoder.appendList(c.calls, args)
	c.endCall()
}

func (c *Caller) endCall() {
	c.calls = append(c.calls, ',')
	c.ends = append(c.ends, len(c.calls))
	c.addRow(false)
}

// Skip adds a row whose result is null, without a call.
func (c *Caller) Skip() { c.addRow(true) }

func (c *Caller) addRow(skipped bool) {
	c.rows = append(c.rows, row{skipped: skipped})
	if c.task.Position != nil {
		c.rows[len(c.rows)-1].place = c.task.Position()
	}
}

// Row returns where to encode the row that was just added.
func (c *Caller) Row() *value.Encoder { return &c.kept }

// Full reports whether the batch should be read back.
func (c *Caller) Full() bool {
	return len(c.rows) >= batchRows || len(c.calls)+len(c.kept.Buf) >= batchBytes || len(c.encoder.files) > 0
}

// Next moves to the next row of the batch, after making its call, with those that follow, if need be.
// It returns false when the batch is empty again.
func (c *Caller) Next() bool {
	if !c.resuming {
		c.resuming, c.position, c.task.Position = true, c.task.Position, c.place
		c.next, c.called, c.first, c.Kept.Buf = 0, 0, 0, c.kept.Buf
	}
	c.Result = value.Any{}
	if c.next == len(c.rows) {
		c.resuming, c.task.Position = false, c.position
		c.calls, c.ends, c.rows, c.kept.Buf = c.calls[:0], c.ends[:0], c.rows[:0], c.kept.Buf[:0]
		c.dropResults()
		c.encoder.removeFiles()
		return false
	}
	if next := c.next; !c.rows[next].skipped {
		if c.called == c.answered() {
			c.next, c.calling = 0, true
			c.request()
			c.next, c.calling = next, false
		}
		c.Result = c.results[c.called-c.first]
		c.called++
	}
	c.next++
	return true
}

// answered returns the number of calls of the batch that have had their results.
func (c *Caller) answered() int { return c.first + len(c.results) }

func (c *Caller) dropResults() {
	clear(c.results)
	c.first, c.results = c.answered(), c.results[:0]
}

// place is that of the row that Next moved to. While the calls are made, it names their statement.
func (c *Caller) place() (place value.Place) {
	if c.next > 0 {
		place = c.rows[c.next-1].place
	}
	if c.calling {
		place.Statement = c.function.Statement
	}
	return place
}

// request gets the results of one or more of the next calls.
func (c *Caller) request() {
	c.dropResults()
	c.takeLease()
	if c.first == 0 {
		c.cost.Calls += int64(len(c.ends))
	}
	limit := c.function.Limit
	err := c.callNext(limit)
	for i := range c.results {
		c.accept(i)
	}
	c.task.Poll()
	switch {
	case err == nil:
		c.most = min(c.most+c.most/4+1, batchRows)
	case errors.Is(err, errEnough) && len(c.results) > 0:
		c.most = len(c.results)
	case errors.Is(err, errLate):
		if !c.task.Counted(TimedOut) {
			c.task.Warn(TimedOut, "%s ran past %s, its time limit, and returned its default value", c.blame(c.answered()), limit)
		}
		c.results = append(c.results, value.BoxBytes(c.function.Default))
	case errors.Is(err, ErrDied) && limit == 0 && len(c.ends) > 1:
		c.failAtDeadlyCall(err)
	default:
		c.fail(c.answered(), err)
	}
}

// failAtDeadlyCall makes the calls again, since only a worker that replies to each shows which one kills it.
func (c *Caller) failAtDeadlyCall(death error) {
	first, again := c.first, errEnough
	for errors.Is(again, errEnough) {
		c.dropResults()
		again = c.callNext(math.MaxInt64)
	}
	if again == nil {
		c.fail(first, fmt.Errorf("at this row or one of the next %d, %w", len(c.ends)-first-1, death))
	}
	c.fail(c.answered(), death)
}

func (c *Caller) takeLease() {
	if c.lease == nil {
		c.cost = c.task.CostOf(c.function.Name, c.function.Language, c.function.Statement)
		c.lease = leaseOf(c.task, c.function, c.cost)
	}
}

func (c *Caller) accept(result int) {
	switch function := c.function; {
	case !function.Unchecked:
		if err := Conform(&c.task.Env, c.results[result], &function.Result); err != nil {
			c.fail(c.first+result, err)
		}
	case !function.Exact:
		restoreLongs(&c.task.Env, &c.results[result], &function.Result)
	}
}

func (c *Caller) start(call int) int {
	if call == 0 {
		return 0
	}
	return c.ends[call-1]
}

// callNext makes the next calls, as far as an error or the end of their split.
func (c *Caller) callNext(limit time.Duration) error {
	call, asked := c.answered(), time.Now()
	p, err := c.lease.worker()
	if err != nil {
		c.blame(call)
		value.Fail("%s cannot start: %w", c.function.Name, err)
	}
	began := time.Now()
	defer context.AfterFunc(c.task.Context(), p.kill)()
	place, end := c.requestFrom(call)
	err = c.lease.enter(place)
	if err == nil {
		c.results, err = p.callAll(&c.task.Env, c.results, c.function.Entry, c.calls[c.start(call):c.start(end)], end-call, limit)
	}
	c.cost.StartSeconds += began.Sub(asked).Seconds()
	c.cost.Seconds += time.Since(began).Seconds()
	return err
}

// requestFrom returns the place of a call's row, and the first later call that is one too many, or whose row is of another split.
func (c *Caller) requestFrom(call int) (place value.Place, end int) {
	for i := range c.rows {
		switch row := &c.rows[i]; {
		case row.skipped:
			continue
		case end == call:
			place = row.place
		case end == call+c.most, end > call && (row.place.File != place.File || row.place.Start != place.Start):
			return place, end
		}
		end++
	}
	return place, end
}

// blame puts the task at the row of a call, and shows that call.
func (c *Caller) blame(call int) string {
	c.next = 0
	for seen := 0; seen <= call; c.next++ {
		if !c.rows[c.next].skipped {
			seen++
		}
	}
	args, _ := decodeLine(&c.task.Env, nil, string(c.calls[c.start(call):c.ends[call]]))
	return value.ShowCall(c.function.Name, args...)
}

func (c *Caller) fail(call int, err error) { value.Fail("%s failed: %w", c.blame(call), err) }
