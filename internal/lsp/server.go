// Package lsp is pigc lsp: a language server for Pig Latin.
//
// It surveys each open script as pigc check does, so it runs nothing and opens no connection. The compiler records what
// each name refers to in a [symbol.Table], and this package only looks places up in that: it resolves no name itself.
// To complete a name, it surveys the script again with a stand-in for that name, and the table says what was in scope there.
//
// Messages are handled one at a time, in their order. An edit only replaces the document. One goroutine surveys the documents
// that have changed and publishes their diagnostics, so it skips the versions that it has no time for.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"pigc/internal/pipeline"
	"pigc/internal/release"
)

// ErrNoShutdown says that the client ended the session without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor disconnected without a shutdown request")

// Serve talks to one client until that exits or closes the stream. The options apply to every script.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options pipeline.Options) error {
	return serve(ctx, stream, newWorkspace(options))
}

func serve(ctx context.Context, stream io.ReadWriteCloser, open *workspace) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// protocol.NewServer would handle messages side by side, and so might apply edits out of order.
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(stream), jsonrpc2.WithCodec(codec{}))
	s := &server{workspace: open, client: protocol.ClientDispatcher(conn), shutDown: make(chan struct{}), exit: stop}
	conn.Go(ctx, s.survive(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	go s.publishDiagnostics(ctx)
	select {
	case <-ctx.Done():
	case <-conn.Done():
	}
	select {
	case <-s.shutDown:
		return nil
	default:
		return errors.Join(ErrNoShutdown, conn.Err())
	}
}

// codec encodes the protocol's union types.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

type server struct {
	protocol.UnimplementedServer
	workspace *workspace
	client    protocol.Client
	shutDown  chan struct{}
	exit      func()
}

// survive keeps the connection open after a panic, or an error in a notification. Either would close it.
func (s *server) survive(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("a bug in pigc: %v\n%s", cause, debug.Stack())
			}
			if err != nil && !request.IsCall() {
				if !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
					s.logError(ctx, request.Method()+": "+err.Error())
				}
				err = nil
			}
		}()
		return handle(ctx, request)
	}
}

func (s *server) logError(ctx context.Context, message string) {
	_ = s.client.LogMessage(ctx, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: message}) // if that fails, Serve ends
}

func (s *server) logCrash(ctx context.Context, a *analysis) {
	if a.crash != "" {
		s.logError(ctx, a.crash)
	}
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	directories, _ := params.WorkspaceFolders.Get()
	for _, directory := range directories {
		s.workspace.addRoot(directory.URI.FsPath())
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "pigc", Version: protocol.NewOptional(release.Name())},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			HoverProvider:      protocol.Boolean(true),
			DefinitionProvider: protocol.Boolean(true),
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{".", ":"}, ResolveProvider: new(true)},
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	select {
	case <-s.shutDown:
		return jsonrpc2.ErrInvalidRequest
	default:
		close(s.shutDown)
		return nil
	}
}

func (s *server) Exit(context.Context) error {
	s.exit()
	return nil
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.workspace.open(params.TextDocument.URI, params.TextDocument.Version, params.TextDocument.Text)
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	for _, change := range params.ContentChanges {
		whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument)
		if !ok {
			return errors.New("expected the whole text of the document")
		}
		s.workspace.change(params.TextDocument.URI, params.TextDocument.Version, whole.Text)
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.workspace.close(params.TextDocument.URI)
	return nil
}

// DidSave is also the time to notice the files that other programs have changed.
func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.workspace.recheckAll()
	return nil
}
