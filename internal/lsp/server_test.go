package lsp

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"pigc/compiler/survey"
	"pigc/compiler/symbol"
	"pigc/internal/pipeline"
)

func TestExit(t *testing.T) {
	e := newEditor(t)
	e.must(e.server.Shutdown(t.Context()))
	e.must(e.server.Exit(t.Context()))
	e.must(<-e.ended)

	e = newEditor(t)
	e.must(e.conn.Close())
	if err := <-e.ended; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("without a shutdown, the error is %v", err)
	}
}

func TestWrongMessagesDoNotEndTheSession(t *testing.T) {
	e := newEditor(t)
	e.must(e.conn.Notify(t.Context(), "$/cancelRequest", map[string]int{"id": 1}))
	e.must(e.conn.Notify(t.Context(), "textDocument/didOpen", []int{1}))
	if _, err := e.conn.Call(t.Context(), "no/such", map[string]int{}, nil); !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
		t.Errorf("an unknown method has the error %v", err)
	}
	past := e.edit("main.pig", prelude)
	past.Position = protocol.Position{Line: 99, Character: 99}
	for _, at := range []protocol.TextDocumentPositionParams{past, {TextDocument: e.id("closed.pig")}} {
		_, err := e.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})
		e.must(err)
		_, err = e.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
		e.must(err)
	}
	if got := e.hover(prelude + "DUMP ‸shops;"); !strings.Contains(got, "owner") {
		t.Errorf("the hover is %q", got)
	}
}

func TestPanicDoesNotEndTheSession(t *testing.T) {
	open := newWorkspace(pipeline.Options{})
	compile := open.compile
	open.compile = func(path, text string, findings *survey.Survey) error {
		err := compile(path, text, findings)
		switch {
		case strings.Contains(text, "-- in the compiler"):
			panic("out of range")
		case strings.Contains(text, "-- in a request"):
			for _, use := range findings.Symbols.Uses {
				*use.Symbol = symbol.Symbol{Kind: symbol.Relation} // which has no schema to describe
			}
		}
		return err
	}
	e := connect(t, open)
	if got := e.outline("main.pig", e.check("main.pig", "-- in the compiler")); got != "1 error [] a bug in pigc: out of range" {
		t.Errorf("the diagnostics are %q", got)
	}
	at := e.edit("main.pig", prelude+"DUMP ‸shops; -- in a request")
	if _, err := e.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at}); err == nil || !strings.Contains(err.Error(), "a bug in pigc") {
		t.Errorf("the hover has the error %v", err)
	}
	if got := e.hover(prelude + "DUMP ‸shops;"); !strings.Contains(got, "owner") {
		t.Errorf("the next hover is %q", got)
	}
}

func TestParametersFromFlagsApply(t *testing.T) {
	e := connect(t, newWorkspace(pipeline.Options{Flags: pipeline.Flags{Params: []string{"fields=shop, amount"}}}))
	if got := e.hover(prelude + "‸a = FOREACH sales GENERATE $fields;"); !strings.Contains(got, "a: {shop: chararray,amount: int}") {
		t.Errorf("the hover is %q", got)
	}
}

func TestNothingRunsAndNothingConnects(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	var connections atomic.Int32
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			connections.Add(1)
			_ = conn.Close()
		}
	}()

	// Each program that the compiler might start, and each file of the user's, leaves a trace if it runs.
	trace := filepath.Join(t.TempDir(), "trace")
	files := []string{
		"udfs.py", fmt.Sprintf("open(%q, 'w')\n%s", trace, python),
		"udfs.js", "while (true) {}\nf.outputSchema = 'n:int';\nfunction f(x) { return 1; }",
		"udfs.go", fmt.Sprintf("package udfs\nimport \"os\"\nfunc init() { os.Create(%q) }\nfunc Twice(n int32) int32 { return 2 * n }", trace),
	}
	for program := range strings.FieldsSeq("sh bash go java python python2 python3 hadoop mark") {
		files = append(files, "bin/"+program, fmt.Sprintf("#!/bin/sh\n: >%s\n", trace))
	}
	e := newEditor(t, files...)
	t.Setenv("PATH", filepath.Join(e.directory, "bin"))
	t.Setenv("JAVA_HOME", e.directory)
	t.Setenv("AWS_ENDPOINT_URL", "http://"+listener.Addr().String())
	t.Setenv("AWS_ACCESS_KEY_ID", "key")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "secret")

	script := strings.ReplaceAll(`%declare field `+"`mark`"+`
SET fs.s3a.endpoint 'http://SERVER';
SET hbase.zookeeper.quorum 'SERVER';
IMPORT 'hdfs://SERVER/macros.pig';
IMPORT 's3://bucket/macros.pig';
run hdfs://SERVER/part.pig
REGISTER 'hdfs://SERVER/udfs.jar';
REGISTER udfs.py USING jython AS jy;
REGISTER udfs.py USING streaming_python AS py;
REGISTER udfs.js USING javascript AS js;
REGISTER udfs.go USING go AS native;
sh mark
fs -ls hdfs://SERVER/
rmf s3://bucket/out
stored = LOAD 'hdfs://SERVER/in' USING PigStorage(',', '-schema');
columns = LOAD 's3://bucket/in' USING ParquetLoader();
cells = LOAD 'hbase://table' USING org.apache.pig.backend.hadoop.hbase.HBaseStorage('f:c');
a = LOAD 'in' AS (n:int);
b = FOREACH a GENERATE $field, jy.count(n), py.count(n), js.f(n), native.Twice(n), com.example.F(n);
c = STREAM b THROUGH `+"`mark`"+`;
g = GROUP a BY n;
d = FOREACH g GENERATE COUNT(a);
DUMP c; DUMP d; EXPLAIN d; ILLUSTRATE d;
STORE stored INTO 's3://bucket/out';
`, "SERVER", listener.Addr().String())
	got := e.outline("main.pig", e.check("main.pig", script))
	for _, want := range []string{"is on a server, so it is not checked", "the output of a command, which was not run", "is Python", "runs in a JVM"} {
		if !strings.Contains(got, want) || strings.Contains(got, " error ") {
			t.Errorf("want %q, and no error, in\n%s", want, got)
		}
	}
	if got := e.hover(script + "DESCRIBE ‸g;"); !strings.Contains(got, "Combiner: yes") {
		t.Errorf("the hover is %q", got)
	}
	if got := labels(e.complete(script + "e = FOREACH a GENERATE native.‸")); len(got) != 1 || got[0] != "Twice" {
		t.Errorf("it offers %q", got)
	}
	if _, err := os.Stat(trace); !errors.Is(err, fs.ErrNotExist) || connections.Load() > 0 {
		t.Errorf("there were %d connections, and the trace has the error %v", connections.Load(), err)
	}
}
