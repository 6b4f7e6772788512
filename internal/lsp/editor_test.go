package lsp

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pigc/internal/pipeline"
)

// caret marks the cursor in a script.
const caret = "‸"

// An editor is a client of a server in the test's process. Its workspace is a directory of its own.
type editor struct {
	testing.TB
	protocol.UnimplementedClient
	server    protocol.Server
	conn      jsonrpc2.Conn
	directory string
	buffers   map[string]string
	version   int32
	published chan *protocol.PublishDiagnosticsParams
	ended     chan error
}

// newEditor takes the names and contents of files in turn.
func newEditor(t testing.TB, files ...string) *editor {
	return connect(t, newWorkspace(pipeline.Options{}), files...)
}

func connect(t testing.TB, open *workspace, files ...string) *editor {
	e := &editor{TB: t, directory: t.TempDir(), buffers: map[string]string{}, published: make(chan *protocol.PublishDiagnosticsParams, 1000), ended: make(chan error, 1)}
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(e.directory, files[i])
		e.must(os.MkdirAll(filepath.Dir(path), 0o777))
		e.must(os.WriteFile(path, []byte(files[i+1]), 0o777))
	}
	near, far := net.Pipe()
	go func() { e.ended <- serve(context.Background(), far, open) }()
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(codec{}))
	e.conn.Go(context.Background(), protocol.ClientHandler(e, jsonrpc2.MethodNotFoundHandler))
	e.server = protocol.ServerDispatcher(e.conn)
	t.Cleanup(func() { _ = near.Close() })
	params := new(protocol.InitializeParams)
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(e.directory)}})
	_, err := e.server.Initialize(t.Context(), params)
	e.must(err)
	return e
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	e.published <- params
	return nil
}

func (e *editor) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(e.directory, name))}
}

// edit opens or changes a file, and returns the place of its caret.
func (e *editor) edit(name, marked string) protocol.TextDocumentPositionParams {
	e.Helper()
	before, after, _ := strings.Cut(marked, caret)
	_, isOpen := e.buffers[name]
	e.buffers[name] = before + after
	e.version++
	if isOpen {
		e.must(e.server.DidChange(e.Context(), &protocol.DidChangeTextDocumentParams{
			TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id(name), Version: e.version},
			ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: e.buffers[name]}},
		}))
	} else {
		item := protocol.TextDocumentItem{URI: e.id(name).URI, LanguageID: "pig", Version: e.version, Text: e.buffers[name]}
		e.must(e.server.DidOpen(e.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: item}))
	}
	line := before[strings.LastIndexByte(before, '\n')+1:]
	position := protocol.Position{Line: uint32(strings.Count(before, "\n")), Character: uint32(len(utf16.Encode([]rune(line))))}
	return protocol.TextDocumentPositionParams{TextDocument: e.id(name), Position: position}
}

func (e *editor) close(name string) {
	delete(e.buffers, name)
	e.must(e.server.DidClose(e.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.id(name)}))
}

// await returns the next diagnostics of a file that satisfy a test.
func (e *editor) await(name string, isWanted func(*protocol.PublishDiagnosticsParams) bool) []protocol.Diagnostic {
	e.Helper()
	for {
		select {
		case params := <-e.published:
			if params.URI == e.id(name).URI && isWanted(params) {
				return params.Diagnostics
			}
		case <-time.After(time.Minute):
			e.Fatal("the diagnostics of", name, "did not come")
		}
	}
}

// check edits a file, and returns the diagnostics of that version.
func (e *editor) check(name, script string) []protocol.Diagnostic {
	e.Helper()
	e.edit(name, script)
	return e.await(name, func(params *protocol.PublishDiagnosticsParams) bool {
		return params.Version == protocol.NewOptional(e.version)
	})
}

// outline spells each diagnostic as its line from 1, its severity, the text under it, and the first line of its message.
func (e *editor) outline(name string, diagnostics []protocol.Diagnostic) string {
	var lines []string
	for _, d := range diagnostics {
		message, _, _ := strings.Cut(string(d.Message.(protocol.String)), "\n")
		_, marked, _ := split(e.buffers[name], d.Range)
		lines = append(lines, fmt.Sprintf("%d %s [%s] %s", d.Range.Start.Line+1, []string{1: "error", "warning", "note"}[d.Severity], marked, message))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), e.directory+"/", "")
}

// split cuts a buffer at a range within a line, as a client does.
func split(buffer string, r protocol.Range) (before, inside, after string) {
	lines := strings.SplitAfter(buffer, "\n")
	units := utf16.Encode([]rune(lines[r.Start.Line]))
	before = strings.Join(lines[:r.Start.Line], "") + string(utf16.Decode(units[:r.Start.Character]))
	inside = string(utf16.Decode(units[r.Start.Character:r.End.Character]))
	return before, inside, buffer[len(before)+len(inside):]
}

func (e *editor) hover(marked string) string {
	e.Helper()
	hover, err := e.server.Hover(e.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.edit("main.pig", marked)})
	e.must(err)
	if hover == nil || hover.Contents == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

func (e *editor) complete(marked string) []protocol.CompletionItem {
	e.Helper()
	result, err := e.server.Completion(e.Context(), &protocol.CompletionParams{TextDocumentPositionParams: e.edit("main.pig", marked)})
	e.must(err)
	return result.(*protocol.CompletionList).Items
}

// definition returns FILE:LINE:COLUMN, counted from 1, or "".
func (e *editor) definition(marked string) string {
	e.Helper()
	result, err := e.server.Definition(e.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: e.edit("main.pig", marked)})
	e.must(err)
	locations, _ := result.(protocol.LocationSlice)
	if len(locations) == 0 {
		return ""
	}
	start := locations[0].Range.Start
	return fmt.Sprintf("%s:%d:%d", strings.TrimPrefix(locations[0].URI.FsPath(), e.directory+"/"), start.Line+1, start.Character+1)
}

// fixed returns the script as each of its quick fixes leaves it.
func (e *editor) fixed(script string) (results []string) {
	e.Helper()
	at := e.edit("main.pig", script+caret)
	actions, err := e.server.CodeAction(e.Context(), &protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{End: at.Position}})
	e.must(err)
	for _, action := range actions {
		for _, edit := range action.(*protocol.CodeAction).Edit.Changes[at.TextDocument.URI] {
			before, _, after := split(script, edit.Range)
			results = append(results, before+edit.NewText+after)
		}
	}
	return results
}

// prelude is three lines that the scripts of most tests start with.
const prelude = `sales = LOAD '$input' AS (shop:chararray, amount:int, place:(city:chararray, zip:int));
shops = LOAD 'shops' AS (shop:chararray, owner:chararray);
byShop = GROUP sales BY shop;
`

const macros = `-- Keeps the large sales.
DEFINE large(rows, least) RETURNS kept {
  known = FILTER $rows BY amount IS NOT NULL;
  $kept = FILTER known BY amount > $least;
};
`
