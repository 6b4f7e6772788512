package lsp

import (
	"context"
	"maps"
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"go.lsp.dev/uri"

	"pigc"
	"pigc/compiler/survey"
	"pigc/internal/pipeline"
	"pigc/runtime/files"
)

// A workspace is the documents that are open in the editor.
type workspace struct {
	// compile surveys a script. Tests replace it.
	compile func(path, text string, findings *survey.Survey) error

	mutex     sync.Mutex
	roots     []string
	documents map[uri.URI]*document
	stale     []uri.URI     // whose diagnostics are out of date; the last one is the most urgent
	changed   chan struct{} // has a value if stale may have grown
}

// A document is one version of an open file, and of the other open files as it sees them. It never changes.
type document struct {
	uri     uri.URI
	path    string
	version int32
	text    *text

	directories []string
	buffers     map[string]string
	compile     func(path, text string, findings *survey.Survey) error

	analyze  func() *analysis // surveys it once
	analyzed atomic.Pointer[analysis]
}

func newWorkspace(options pipeline.Options) *workspace {
	compile := func(path, text string, findings *survey.Survey) error {
		options := options
		options.Text, options.Survey = text, findings
		_, err := pipeline.Compile(context.Background(), pigc.Runtime(), path, options)
		return err
	}
	return &workspace{compile: compile, documents: map[uri.URI]*document{}, changed: make(chan struct{}, 1)}
}

func (w *workspace) addRoot(directory string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.roots = append(w.roots, directory)
}

// document returns nil for a file that is not open.
func (w *workspace) document(id uri.URI) *document {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.documents[id]
}

func (w *workspace) open(id uri.URI, version int32, content string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	name := path.Base(id.Path()) // of a buffer that has no file yet
	if id.IsFile() {
		name = id.FsPath()
	}
	w.documents[id] = &document{uri: id, path: name, version: version, text: newText(content)}
	w.recheck(func(*document) bool { return true }) // any may have failed to import it
	w.markStale(id)
}

func (w *workspace) change(id uri.URI, version int32, content string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	old := w.documents[id]
	if old == nil {
		return
	}
	w.documents[id] = &document{uri: id, path: old.path, version: version, text: newText(content)}
	changed := files.Canonical(old.path)
	w.recheck(func(d *document) bool {
		known := d.analyzed.Load()
		return known == nil || slices.Contains(known.includes, changed)
	})
	w.markStale(id)
}

func (w *workspace) close(id uri.URI) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	delete(w.documents, id)
	w.recheck(func(*document) bool { return true })
	w.markStale(id)
}

func (w *workspace) recheckAll() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.recheck(func(*document) bool { return true })
}

// recheck replaces some documents by ones that see the buffers as they are now.
func (w *workspace) recheck(isAffected func(*document) bool) {
	buffers := map[string]string{}
	for _, d := range w.documents {
		if d.uri.IsFile() {
			buffers[files.Canonical(d.path)] = d.text.content
		}
	}
	for _, id := range slices.Sorted(maps.Keys(w.documents)) {
		old := w.documents[id]
		if !isAffected(old) {
			continue
		}
		d := &document{uri: id, path: old.path, version: old.version, text: old.text, directories: w.directoriesOf(old.path), buffers: buffers, compile: w.compile}
		d.analyze = sync.OnceValue(func() *analysis {
			d.analyzed.Store(d.survey(d.text.content, nil))
			return d.analyzed.Load()
		})
		w.documents[id] = d
		w.markStale(id)
	}
}

// directoriesOf returns where a script's files may be: in its own directory, and in those above it within the editor's workspace.
func (w *workspace) directoriesOf(script string) []string {
	for _, root := range w.roots {
		if files.Within(script, root) {
			return survey.DirectoriesUpTo(root, script)
		}
	}
	return []string{path.Dir(script)}
}

func (w *workspace) markStale(id uri.URI) {
	w.stale = append(slices.DeleteFunc(w.stale, func(other uri.URI) bool { return other == id }), id)
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

// nextStale waits for a file whose diagnostics are out of date. ok is false once the context has ended.
func (w *workspace) nextStale(ctx context.Context) (id uri.URI, ok bool) {
	for {
		if id, ok := w.takeStale(); ok {
			return id, true
		}
		select {
		case <-w.changed:
		case <-ctx.Done():
			return "", false
		}
	}
}

func (w *workspace) takeStale() (id uri.URI, ok bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(w.stale) == 0 {
		return "", false
	}
	last := len(w.stale) - 1
	id, w.stale = w.stale[last], w.stale[:last]
	return id, true
}
