package hostile

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	gotypes "go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"pigc"
	"pigc/compiler/build"
)

var likeCode = []string{
	`"`, `'`, `\`, `\"`, `"); panic("`, "`", "`+`", "*/", "/*", "//", "\n", "\r", "\nfunc init() { panic(1) }\n", "\u2028", "\u0085", "\u202e",
	"\x00", "\ufeff", "\n//go:embed go.mod\n", "go:embed go.mod", "\n//line other.go:1\n", "line other.go:1", "+build ignore ", "\n//go:build ignore\n",
	"%s%!", "{{.}}", "${x}", "</script><img src=x onerror=alert(1)>", `"><b x="`, "<!--", `"]; x -> y; z [label="`, "&lt;", "; touch made #", "$(touch made)",
}

// quoted spells text as a string of a script.
func quoted(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`, "$", `\u0024`).Replace(text) + "'"
}

// everyPlace has TEXT wherever a string can reach generated code, and COMMENT inside its statements.
const everyPlace = `SET job.name TEXT;
a = LOAD TEXT /* COMMENT */ AS (k:chararray, m:map[]);
b = FILTER a BY k != TEXT AND k != '$late' AND m#TEXT IS NULL;
c = FOREACH (GROUP b BY CONCAT(k, TEXT)) GENERATE group, COUNT(b), TOMAP(TEXT, TEXT);
ASSERT c BY $1 > 0, TEXT;
STORE c INTO TEXT;
STORE b INTO 'keys' USING org.apache.pig.piggybank.storage.MultiStorage(TEXT, '0');
EXPLAIN c;
`

func placed(text string) (name string, options pigc.Options) {
	comment := strings.NewReplacer("*/", "* /", "$", "").Replace(text) + strings.Repeat("\n", 2-strings.Count(text, "\n")) // as many lines for each
	script := strings.NewReplacer("TEXT", quoted("x"+text), "COMMENT", comment).Replace(everyPlace)
	return strings.ReplaceAll(text, "/", "") + "s.pig", pigc.Options{Text: script, Params: []string{"late=x"}, Properties: map[string]string{"job.priority": text}}
}

var directive = regexp.MustCompile(`^(//\S|/\*|// *\+build)`)

// skeleton returns all that the go command makes of a file, but for the spelling of its strings and names.
func skeleton(source []byte) string {
	var parts []string
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, scanner.ScanComments)
	for {
		switch _, kind, text := s.Scan(); {
		case kind == token.EOF:
			return strings.Join(parts, "\n")
		case kind == token.STRING || kind == token.IDENT:
			parts = append(parts, kind.String())
		case kind != token.COMMENT || directive.MatchString(text):
			parts = append(parts, kind.String()+" "+text)
		}
	}
}

var (
	tag      = regexp.MustCompile(`<[^>]*>`)
	inQuotes = regexp.MustCompile(`"[^"]*"`)
	dotLabel = regexp.MustCompile(`"(\\.|[^"\\\n])*"`)
)

// views returns the markup of the page, and the graph without its labels.
func views(t *testing.T, name string, options pigc.Options) (markup []string, graph string) {
	page, _, err := pigc.Explain(t.Context(), name, options, pigc.View{Format: "html"})
	must(t, err)
	for _, found := range tag.FindAllString(string(page), -1) {
		markup = append(markup, inQuotes.ReplaceAllString(found, ""))
	}
	slices.Sort(markup)
	dot, _, err := pigc.Explain(t.Context(), name, options, pigc.View{Format: "dot"})
	must(t, err)
	return slices.Compact(markup), dotLabel.ReplaceAllString(string(dot), "")
}

func skeletonOfJob(program *pigc.Program) string {
	return skeleton(program.Source()) + skeleton(program.Files()[build.SupportFile])
}

func TestTextChangesNoProgramPageOrGraph(t *testing.T) {
	name, options := placed("plain")
	want := skeletonOfJob(compile(t, name, options))
	wantMarkup, wantGraph := views(t, name, options)
	for _, text := range append(likeCode, "\xff\xfe") {
		name, options := placed(text)
		program := compile(t, name, options)
		got := skeletonOfJob(program)
		if _, err := typeCheck(program); err != nil || got != want {
			t.Errorf("%q changed the program (%v):\n%s", text, err, udiff.Unified("plain", "this", want, got))
		}
		if markup, graph := views(t, name, options); !slices.Equal(markup, wantMarkup) || graph != wantGraph {
			t.Errorf("%q changed the page or the graph:\n%s\n%s", text, markup, graph)
		}
	}
}

// everyName has NAME wherever the generator makes a name of one.
const everyName = `DEFINE NAME org.apache.pig.builtin.REGEX_EXTRACT;
NAME = LOAD 'in' AS (NAME:chararray, number:long, moment:datetime, large:biginteger, inside:bag{(NAME:chararray)}, mapped:map[int]);
STORE NAME INTO 'json' USING JsonStorage();
single = FOREACH (GROUP NAME ALL) GENERATE COUNT(NAME) AS NAME;
other = FOREACH NAME GENERATE NAME($0, '$NAME', 1) AS NAME, number / single.NAME + 1e999 AS number, FLATTEN(inside.$0) AS item, moment, large, mapped;
NAME = GROUP other BY NAME;
NAME = FOREACH NAME { NAME = ORDER other BY moment; few = DISTINCT other.item; GENERATE group AS NAME, NAME AS held, COUNT(few), MAX(other.large); }
NAME = JOIN NAME BY $0 LEFT, other BY $0;
NAME = RANK NAME;
NAME = LIMIT NAME 5;
DUMP NAME;
`

func TestNoNameClashesWithGo(t *testing.T) {
	script := func(name string) pigc.Options {
		return pigc.Options{Text: strings.ReplaceAll(everyName, "NAME", name), Params: []string{name + "=(a)"}}
	}
	names := append(gotypes.Universe.Names(), strings.Fields("init main Task Env Rows V Valid embed self cause carried math time iter io big go_ A_b")...)
	for keyword := token.BREAK; keyword <= token.VAR; keyword++ {
		names = append(names, keyword.String())
	}
	parsed, err := typeCheck(compile(t, "s.pig", script("plain")))
	must(t, err)
	for _, file := range parsed {
		for node := range ast.Preorder(file) {
			if name, ok := node.(*ast.Ident); ok && name.Name[0] >= 'a' {
				names = append(names, name.Name)
			}
		}
	}
	slices.Sort(names)
	compiled := 0
	for _, name := range slices.Compact(names) {
		program, err := pigc.Compile(t.Context(), "s.pig", script(name))
		if err != nil && strings.HasPrefix(err.Error(), "s.pig:") {
			continue // one of Pig's keywords, or another name of the script
		}
		compiled++
		if err == nil {
			_, err = typeCheck(program)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if compiled < 100 {
		t.Errorf("only %d names compiled", compiled)
	}
}

var printsLiterals = declare(func() string {
	var literals []string
	for _, text := range likeCode {
		literals = append(literals, quoted(text))
	}
	return "a = LOAD 'in'; b = FOREACH a GENERATE " + strings.Join(literals, ", ") + "; DUMP b;"
}())

func TestLiteralsSurviveTheBuild(t *testing.T) {
	output, err := printsLiterals.run(t, t.TempDir(), "row\n")
	if want := "(" + strings.Join(likeCode, ",") + ")\n"; err != nil || !strings.Contains(output, want) {
		t.Errorf("got %q (%v), want %q", output, err, want)
	}
}

var streams = declare("a = LOAD 'in'; b = STREAM a THROUGH `cat`; STORE b INTO 'out';")

// Rows and the names of directories reach a command as files, and never on its line.
func TestPathsAndRowsReachNoShell(t *testing.T) {
	const name = "a b'\"; touch made; $(touch made) `touch made`"
	directory := filepath.Join(t.TempDir(), name)
	must(t, os.Mkdir(directory, 0o777))
	if output, err := streams.run(t, directory, name+"\n", "--tmp", name); err != nil {
		t.Fatal(err, output)
	}
	rows, err := os.ReadFile(filepath.Join(directory, "out", "part-m-00000"))
	if _, absent := os.Stat(filepath.Join(directory, "made")); err != nil || string(rows) != name+"\n" || absent == nil {
		t.Errorf("got %q (%v), and %v for the file that a shell would make", rows, err, absent)
	}
}

var storesByKey = declare("a = LOAD 'in'; STORE a INTO 'deep/out' USING org.apache.pig.piggybank.storage.MultiStorage('deep/out', '0,1');")

func TestKeysStayInTheOutput(t *testing.T) {
	keys, rows := []string{"../../x", "..", ".", "/x", `..\..\x`, "x/../../..", "\x00..", "plain"}, ""
	for _, a := range keys {
		for _, b := range keys {
			rows += a + "\t" + b + "\n"
		}
	}
	root := t.TempDir()
	directory := filepath.Join(root, "a", "b", "c", "d")
	must(t, os.MkdirAll(directory, 0o777))
	if output, err := storesByKey.run(t, directory, rows); err != nil {
		t.Fatal(err, output)
	}
	stored := 0
	must(t, filepath.WalkDir(root, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == filepath.Join(directory, "in") {
			return err
		}
		if !strings.HasPrefix(path, filepath.Join(directory, "deep", "out")+string(filepath.Separator)) {
			return fmt.Errorf("%s is outside the output", path)
		}
		content, err := os.ReadFile(path)
		stored += strings.Count(string(content), "\n")
		return err
	}))
	if stored != len(keys)*len(keys) {
		t.Errorf("the output has %d rows", stored)
	}
}

// The command runs while the job's scratch files exist, and lists what others could read of them.
var listsScratch = declare("a = LOAD 'in'; b = STREAM a THROUGH `cat; find scratch -mindepth 1 -maxdepth 1 | xargs ls -ld`; DUMP b;")

func TestScratchFilesArePrivate(t *testing.T) {
	output, err := listsScratch.run(t, t.TempDir(), "row\n", "--tmp", "scratch")
	modes := regexp.MustCompile(`\([d-][rwx-]{9}`).FindAllString(output, -1)
	if err != nil || len(modes) == 0 || slices.ContainsFunc(modes, func(mode string) bool { return !strings.HasSuffix(mode, "------") }) {
		t.Errorf("got %v:\n%s", err, output)
	}
}

func TestShippedNameThatGoCannotEmbedIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile(`a"b`, nil, 0o666))
	_, err := pigc.Compile(t.Context(), "s.pig", pigc.Options{Text: "DEFINE c `cat` SHIP('a\"b'); a = LOAD 'in'; b = STREAM a THROUGH c; DUMP b;"})
	if err == nil || !strings.Contains(err.Error(), "s.pig:1:21: error") || !strings.Contains(err.Error(), "rename") {
		t.Errorf("got %v", err)
	}
}

var storesTwice = declare("a = LOAD 'in'; DUMP a; STORE a INTO 'out'; STORE a INTO '$other';")

func TestOutputsMayNotOverlap(t *testing.T) {
	for other, overlaps := range map[string]bool{"out2": false, "out": true, "out/below": true, "./x/../out/": true} {
		output, err := storesTwice.run(t, t.TempDir(), "row\n", "-p", "other="+other)
		if (err != nil) != overlaps || strings.Contains(output, "overlaps") != overlaps {
			t.Errorf("%s: got %v and %s", other, err, output)
		}
	}
}
