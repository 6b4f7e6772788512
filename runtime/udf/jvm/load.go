package jvm

import (
	"encoding/gob"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"pigc/runtime/format"
	"pigc/runtime/format/fileio"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
	"pigc/runtime/value"
)

func init() { gob.Register(splits{}) }

// A Source is the splits of a Java loader's InputFormat.
type Source struct {
	Class
	Path      param.Template
	Directory int // the number of cd commands before the statement

	// Schema is the loader's own, as the job was built with it, or "" if that was none.
	Schema string
	// Prunes says that the script reads only the Used fields.
	Prunes bool
	Used   []int
	// Filter has conditions on the partition keys, which every wanted row meets.
	Filter []fileio.Condition
}

func boxCondition(c fileio.Condition, params *param.Values) value.Any {
	if c.Parts != nil {
		joined := boxCondition(c.Parts[0], params)
		for _, part := range c.Parts[1:] {
			joined = value.BoxOf(value.Tuple{value.BoxOf(c.Sign), joined, boxCondition(part, params)})
		}
		return joined
	}
	constant := value.BoxOf(params.Text(c.Value))
	switch c.Type {
	case "int":
		constant = value.BoxOf(params.Int(c.Value))
	case "long":
		constant = value.BoxOf(params.Long(c.Value))
	}
	return value.BoxOf(value.Tuple{value.BoxOf(c.Sign), value.BoxOf(c.Column), constant})
}

// Location returns the path as the script gives it.
func (s Source) Location(host *job.Host) string { return host.Params.Text(s.Path) }

// Reads takes the locations for paths, unless they are the same.
func (s Source) Reads(host *job.Host, sink job.Sink) bool {
	place, hasPath := sink.(fileio.Placed)
	return hasPath && (place.Location(host) == s.Location(host) || host.Directories[s.Directory].Reads(s.Location(host), place.Location(host)))
}

// List runs the loader's front end.
func (s Source) List(host *job.Host, _ job.Upstream) (job.Listing, error) {
	location, directory, err := host.Directories[s.Directory].ForHadoop(s.Location(host))
	if err != nil {
		return nil, err
	}
	var filter value.Any
	if s.Filter != nil {
		filter = boxCondition(fileio.Condition{Sign: "AND", Parts: s.Filter}, host.Params)
	}
	stamp := s.stampOf(host) // before the loader looks, so that a change in between is not missed
	var starting sync.WaitGroup
	defer starting.Wait()
	for range s.workersNeeded(host) - 1 {
		starting.Go(func() { _, _ = s.ask(host, s.step("load.warm")) }) // a task would meet the same fault, and report it
	}
	answer, err := s.ask(host, s.step("load.list", value.BoxOf(location), value.BoxOf(directory), filter, positions(s.Prunes, s.Used)))
	if err != nil {
		return nil, err
	}
	parts := answer.Tuple()
	if found := SchemaText(parts[0]); found != s.Schema && len(parts[2].Tuple()) > 0 {
		return nil, fmt.Errorf("%s finds the schema (%s) at %s, and the job was built for (%s); compile it again on a machine that can read the data", s.Name, found, location, s.Schema)
	}
	listed := &listing{stamp: stamp, all: splits{Setting: parts[1].Text(), Prunes: s.Prunes, Used: s.Used}}
	for i, described := range parts[2].Tuple() {
		fields := described.Tuple()
		listed.all.Splits = append(listed.all.Splits, split{
			Index: i, Length: max(fields[0].Long(), 0), Name: fields[1].Text(), Class: fields[2].Text(), Data: fields[3].Text(),
			Hosts: strings.Fields(fields[4].Text()), LocalFile: fields[5].Text(),
		})
	}
	return listed, nil
}

// workersNeeded guesses how many JVMs will read the input, so that they can start while one of them lists it.
// A location that is no path has no size, and its JVMs start with their tasks.
func (s Source) workersNeeded(host *job.Host) int {
	if host.Drives {
		return 1
	}
	inputs, _ := host.Directories[s.Directory].Inputs(s.Location(host))
	var bytes int64
	for _, input := range inputs {
		bytes += input.Size
	}
	return int(min(bytes/hadoopSplit+1, int64(host.Budget.Workers())))
}

// hadoopSplit is the size of a split of a local file.
const hadoopSplit = 32 << 20

// SchemaText spells a schema that a worker has described, without what two spellings of one schema may differ in. It is "" for none.
func SchemaText(fields value.Any) string { return schemaText(fields, true) }

func schemaText(fields value.Any, named bool) string {
	if fields.IsNull() {
		return ""
	}
	var texts []string
	for field := range fields.Bag().All() {
		kind := value.KindBytearray
		for candidate := value.KindBoolean; candidate <= value.KindBag; candidate++ {
			if int64(candidate.Code()) == field.At(1).Long() {
				kind = candidate
			}
		}
		text := kind.String()
		if name := field.At(0).Text(); named {
			text = strings.ToLower(name[strings.LastIndexByte(name, ':')+1:]) + ":" + text
		}
		// Many formats keep a bag of one column as a list, which loses the column's name. There is no other to mistake it for.
		hasNames := kind == value.KindTuple && !field.At(3).IsNull() && field.At(3).Bag().Len() > 1
		if parts := schemaText(field.At(3), hasNames); parts != "" && parts != "bytearray" {
			text += "(" + parts + ")"
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", ")
}

func positions(prunes bool, used []int) value.Any {
	if !prunes {
		return value.Any{}
	}
	boxed := value.Tuple{}
	for _, position := range used {
		boxed = append(boxed, value.BoxOf(int32(position)))
	}
	return value.BoxOf(boxed)
}

// A split is one of Hadoop's, as its class has serialised it.
type split struct {
	Index       int
	Length      int64
	Name        string
	Class, Data string
	Hosts       []string
	LocalFile   string // its path, if it is a part of a file on the local disk
}

// splits are those of one task, with what the front end has left for them.
type splits struct {
	Setting string
	Prunes  bool
	Used    []int
	Splits  []split
}

func (s splits) Bytes() (bytes int64) {
	for _, one := range s.Splits {
		bytes += one.Length
	}
	return bytes
}

func (s splits) Extents() (extents []job.Extent) {
	for _, one := range s.Splits {
		extents = append(extents, job.Extent{Path: one.LocalFile, Length: one.Length, Hosts: one.Hosts})
	}
	return extents
}

type listing struct {
	all   splits
	stamp string
}

func (l *listing) Bytes() int64 { return l.all.Bytes() }

// Split gives each task a run of splits. The length of a split need not be in bytes, so there is a task for each worker at least.
func (l *listing) Split(sizing job.Sizing) (tasks [][]job.Split) {
	all := l.all.Splits
	sizing.Largest = max(sizing.Largest/slowdown, 1)
	count := max(sizing.Tasks(l.Bytes()), sizing.Workers)
	if l.Bytes() > 0 && l.Bytes() < int64(len(all))*smallSplit && areFiles(all) {
		count = sizing.Tasks(l.Bytes())
	}
	total, passed, start := l.Bytes()+int64(len(all)), int64(0), 0
	for i, one := range all {
		passed += one.Length + 1
		if passed*int64(count) >= total*int64(len(tasks)+1) {
			share := l.all
			share.Splits, start = all[start:i+1], i+1
			tasks = append(tasks, []job.Split{share})
		}
	}
	return tasks
}

// slowdown is about how many times as long a Java loader takes for a byte as a native one.
// Its tasks are that much smaller, so that the workers finish together although their JVMs start at different times.
const slowdown = 8

// smallSplit is the size of a file that is quicker to read than another JVM is to start.
const smallSplit = 1 << 20

func areFiles(all []split) bool {
	return all[0].Class == "org.apache.hadoop.mapreduce.lib.input.FileSplit"
}

// A Loader yields the rows of a Source.
type Loader struct{ Class }

// Load reads the splits of a task, a batch of rows at a time.
func (l Loader) Load(in *format.Input) iter.Seq2[value.Tuple, error] {
	return func(yield func(value.Tuple, error) bool) {
		given := in.Opaque.(splits)
		caller := l.caller(in.Task, "load.next", in.Input().Statement)
		var row value.Tuple
		if len(given.Used) > 0 {
			row = make(value.Tuple, slices.Max(given.Used)+1)
		}
		for _, one := range given.Splits {
			in.Place.File, in.Place.Row = one.Name, 1
			err := caller.Control(l.entry("load.open"), value.BoxOf(given.Setting), value.BoxOf(int32(one.Index)),
				value.BoxOf(one.Class), value.BoxOf(value.Bytes(one.Data)), positions(given.Prunes, given.Used))
			if err != nil {
				yield(nil, l.failure(err))
				return
			}
			for batch := caller.Call(); !batch.IsNull(); batch = caller.Call() {
				packed := value.Decoder{Buf: value.BytesOf(batch.Text())}
				for len(packed.Buf) > 0 {
					row = given.unpack(&packed, row)
					if !yield(row, nil) {
						return
					}
				}
			}
		}
	}
}

// unpack reads a row into the memory of the last one. A worker sends only the fields that are used.
func (s *splits) unpack(packed *value.Decoder, row value.Tuple) value.Tuple {
	count := packed.Count()
	if s.Prunes {
		for _, position := range s.Used {
			row[position] = packed.Any()
		}
	} else {
		row = row[:0]
		for range count {
			row = append(row, packed.Any())
		}
	}
	sortMapsOf(row)
	return row
}

// withSortedMaps puts the entries of each map in a value in the order that a value.Map must have.
func withSortedMaps(v value.Any) value.Any {
	switch v.Kind() {
	case value.KindMap:
		entries := v.Map()
		for i := range entries {
			entries[i].Value = withSortedMaps(entries[i].Value)
		}
		return value.BoxOf(value.MapOf(entries...))
	case value.KindTuple:
		sortMapsOf(v.Tuple())
	case value.KindBag:
		for row := range v.Bag().All() {
			sortMapsOf(*row)
		}
	}
	return v
}

func sortMapsOf(row value.Tuple) {
	for i := range row {
		if row[i].Kind() >= value.KindMap {
			row[i] = withSortedMaps(row[i])
		}
	}
}
