package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"

	"pigc/compiler/ast"
	"pigc/compiler/function"
	"pigc/compiler/plan"
	"pigc/compiler/storage"
	"pigc/compiler/survey"
	"pigc/runtime/udf/stream"
)

// through adds a LOAD of what a program makes of a STORE's files. That STORE
// joins each batch that needs the LOAD.
func (c *checker) through(from *relation, store *plan.File, maker any, load *plan.File, schema []ast.Field) *relation {
	load.Maker, load.After = maker, []*plan.File{store}
	needs := c.storeNode(from, store)
	loaded := c.loaded(load, schema)
	if loaded != nil {
		source := loaded.node
		for source.Kind != plan.Load {
			source = source.Inputs[0].From
		}
		source.Needs = needs
	}
	return loaded
}

func (c *checker) mapReduce(op *ast.Native) *relation {
	from := c.input(op.Store.Input)
	store, load := c.storeFile(op.Store, from), c.loadFile(op.Load)
	c.catalog.Need(c.site(op.Program), survey.Hadoop, "hadoop", "MAPREDUCE runs %s with the hadoop command", c.source.Source(op.Program.Span))
	if store == nil || load == nil {
		return nil
	}
	program := stream.MapReduce{Program: c.source.LateString(op.Program.Span)}
	if op.Args != nil {
		program.Args = c.source.LateRaw(op.Args.Span)
	}
	return c.through(from, store, program, load, op.Load.Schema)
}

func (c *checker) stream(op *ast.Stream, from *relation) *relation {
	command := c.commands[op.Alias.Text]
	c.recordFunction(op.Alias)
	if op.Command != nil {
		command = &ast.StreamCommand{Text: *op.Command}
	} else if command == nil {
		if !c.lacking[op.Alias.Text] {
			doubt(c.errorf(op.Alias, "no DEFINE gives %s a command", op.Alias.Text), c.vague.functions).Suggest(op.Alias.Text, sortedKeys(c.commands))
		}
		return nil
	}
	c.needInterpreter(command.Text)
	stream := stream.Stream{Command: c.source.LateRaw(command.Text.Span), Ship: c.ship(command)}
	store := &plan.File{Purpose: plan.Streamed, Row: from.rowType()}
	load := &plan.File{Purpose: plan.Streamed, Directory: c.directory, Row: c.declaredRow(op.Schema)}
	stream.Input, stream.Output = c.portFile(command.Inputs), c.portFile(command.Outputs)
	for _, cached := range command.Cache {
		stream.Cache = append(stream.Cache, c.source.LateString(cached.Span))
	}
	if command.Stderr != nil {
		stream.Stderr = strings.Trim(command.Stderr.Value, "/")
		if !filepath.IsLocal(stream.Stderr) {
			c.errorf(command.Stderr, "STDERR must name a directory under _logs")
		}
	}
	writes, reads := c.portFormat(store, command.Inputs, function.Stores), c.portFormat(load, command.Outputs, function.Loads)
	if !writes || !reads {
		return nil
	}
	return c.through(from, store, stream, load, op.Schema)
}

// portFile returns the file of an INPUT or OUTPUT clause, or "" for the standard stream.
func (c *checker) portFile(ports []ast.StreamPort) string {
	if len(ports) > 1 {
		c.lacks(ports[1], "a second INPUT or OUTPUT")
	}
	if len(ports) == 0 || ports[0].File == nil {
		return ""
	}
	file := filepath.Clean(ports[0].File.Value)
	if file != filepath.Base(file) || !filepath.IsLocal(file) {
		c.errorf(ports[0].File, "the file must be in the command's working directory; give its name without a path")
	}
	return file
}

// portFormat gives a file the format of an INPUT or OUTPUT clause. It reports whether that is known.
func (c *checker) portFormat(file *plan.File, ports []ast.StreamPort, role function.Role) bool {
	file.Delimiter = '\t'
	if len(ports) == 0 || ports[0].Using == nil {
		return true
	}
	using := ports[0].Using
	if !slices.Contains([]string{"PigStreaming", "PigStorage"}, strings.TrimPrefix(using.Name.Text, "org.apache.pig.builtin.")) {
		return c.javaPort(file, using, role)
	}
	if len(using.Args) > 0 {
		delimiter, err := storage.Delimiter(using.Args[0].Value)
		if err != nil {
			c.errorf(using.Args[0], "%s", err)
		}
		file.Delimiter = delimiter
	}
	return true
}

// ship carries the files of SHIP. Without that clause it carries the script that the command runs, as Pig does.
func (c *checker) ship(command *ast.StreamCommand) (shipped []stream.Shipped) {
	paths := command.Ship
	if words, _ := shlex.Split(command.Text.Value); paths == nil && command.Cache == nil && len(words) > 0 {
		script := words[0]
		if i := slices.IndexFunc(words[1:], func(word string) bool { return word[:min(1, len(word))] != "-" }); i >= 0 &&
			slices.Contains([]string{"perl", "python", "python2", "python3", "ruby", "sh", "bash"}, filepath.Base(script)) {
			script = words[1+i]
		}
		if filepath.IsLocal(script) && c.catalog.IsFile(script) {
			paths = []ast.String{{Span: command.Text.Span, Value: script}}
		}
	}
	for _, path := range paths {
		carried, err := c.catalog.Carry(path.Value)
		if err != nil {
			c.missing(path, "SHIP", err)
		}
		shipped = append(shipped, stream.Shipped{Path: filepath.Clean(path.Value), Carried: carried})
	}
	return shipped
}
