package pigc_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers lists the directories from the top. A package may import its own layer and those below.
var layers = []string{"test", "examples", "cmd", "pigunit", "internal/shell", "internal/lsp", "internal/readiness", "internal/testcase", "internal/compare", ".", "internal", "codegen", "compiler", "grammar", "runtime", "udf"}

// boxed gives the only directories that may import a library. In the runtime, that keeps it out of the jobs that do not name it.
var boxed = map[string][]string{
	"pigc/grammar":            {"compiler/parse"},
	"github.com/antlr4-go":    {"compiler/parse", "grammar"},
	"github.com/dave":         {"codegen", "internal/readiness"},
	"github.com/colinmarc":    {"runtime/files/hdfs"},
	"github.com/aws":          {"runtime/files/s3"},
	"github.com/jcmturner":    {"runtime/kerberos"},
	"pigc/runtime/kerberos":   {"runtime/kerberos", "runtime/files/hdfs", "runtime/format/hbase"},
	"github.com/minio":        {"runtime/files/s3"},
	"github.com/tsuna":        {"runtime/format/hbase"},
	"github.com/go-zookeeper": {"runtime/format/hbase"},
	"github.com/parquet-go":   {"runtime/format/parquet"},
	"github.com/twmb":         {"runtime/format/avro"},
	"github.com/dop251/goja":  {"runtime/udf/javascript", "compiler/usercode"},
	"go.lsp.dev":              {"internal/lsp"},
}

// barred gives what a directory must not import. It keeps each part to its job, within a layer too.
var barred = map[string][]string{
	// The checker does no I/O, and asks the catalog.
	"compiler/check": {"os", "net", "archive", "pigc/compiler/usercode", "pigc/compiler/build", "pigc/compiler/probe", "pigc/compiler/rewrite", "pigc/compiler/optimize"},
	"compiler/plan":  {"pigc/compiler/check", "pigc/compiler/optimize", "pigc/compiler/physical"},
	// The generator decides nothing, and follows the physical plan.
	"codegen": {"pigc/compiler/check", "pigc/compiler/catalog", "pigc/compiler/optimize", "pigc/compiler/storage"},
	// The engine and its tasks know sources and sinks only by their contracts.
	"runtime/engine":  {"pigc/runtime/format", "pigc/runtime/udf", "pigc/runtime/runner"},
	"runtime/task":    {"pigc/runtime/format", "pigc/runtime/udf", "pigc/runtime/runner"},
	"runtime/job":     {"pigc/runtime/format", "pigc/runtime/udf", "pigc/runtime/task", "pigc/runtime/engine"},
	"runtime/shuffle": {"pigc/runtime/job", "pigc/runtime/task", "pigc/runtime/engine", "pigc/runtime/files", "pigc/runtime/lib"},
	"runtime/lib":     {"pigc/runtime/task", "pigc/runtime/engine", "pigc/runtime/udf"},
	"runtime/system":  {"pigc/runtime/job", "pigc/runtime/task", "pigc/runtime/engine"},
}

func isIn(name, directory string) bool {
	return name == directory || strings.HasPrefix(name, directory+"/")
}

func layerOf(directory string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return isIn(directory, layer) })
}

func TestImportsPointDown(t *testing.T) {
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata" || name == "dist"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		directory := path.Dir(name)
		if layerOf(directory) < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if below, own := strings.CutPrefix(imported+"/", "pigc/"); own && layerOf(path.Clean(below)) < layerOf(directory) {
				t.Errorf("%s imports %s, which is above it", name, imported)
			}
			for importer, prefixes := range barred {
				if isIn(directory, importer) && slices.ContainsFunc(prefixes, func(prefix string) bool { return isIn(imported, prefix) }) {
					t.Errorf("%s imports %s, which %s must not", name, imported, importer)
				}
			}
			for prefix, boxes := range boxed {
				if strings.HasPrefix(imported, prefix) && !slices.ContainsFunc(boxes, func(box string) bool { return strings.HasPrefix(name, box+"/") }) {
					t.Errorf("%s imports %s, which belongs in %s", name, imported, boxes[0])
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
