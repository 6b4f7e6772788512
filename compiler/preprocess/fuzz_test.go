package preprocess

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pigc/compiler/ast"
	"pigc/compiler/diag"
	"pigc/compiler/survey"
	"pigc/runtime/job/param"
)

var included = tree{
	"lib": "DEFINE top(r, n) RETURNS o { s = ORDER $r BY $0; $o = LIMIT s $n; };",
	"job": "%default p 1\nb = LIMIT a $p;",
}

// confine leaves scripts the included files to name, and no program to run, whatever their options say.
func confine(t *testing.T, directory string) {
	t.Chdir(directory)
	t.Setenv("PATH", "")
	usual := localPath
	t.Cleanup(func() { localPath = usual })
	localPath = func(name string) string {
		if included[name] == "" {
			return "missing"
		}
		return name
	}
}

// A script expands to text of which every byte has its place, or to errors that have theirs.
// Text that asks nothing of the preprocessor stays as it is.
func FuzzExpand(f *testing.F) {
	for _, text := range []string{
		"%declare a ''\n%default b 'x$a'\nDEFINE m(r, s) RETURNS o { t = FILTER $r BY x == '$s$c'; $o = t; };\ny = m(z, '$b\\'');\nrmf $a/*\n",
		"IMPORT 'lib';\nb = top(a, 3); /* $no */ -- $no\nrun -param p=2 job\nexec -param_file job job;\nquit",
		"%declare d `date`\nSET pig.import.search.path 'x'; a = LOAD '${d}\\$$given'; b = STREAM a THROUGH `cut $d`;",
		"DEFINE m(n=1, s='x') RETURNS p, q { SPLIT a INTO $p IF $0 > $n, $q OTHERWISE; c = FOREACH $p { d = DISTINCT e; GENERATE c.f, c::g; } }\nx, y = m(2);",
		"a = LOAD 'in' AS (m:map[]);\r\nb = FOREACH a { GENERATE m#'k;', 1.5e3; }\nDUMP b",
	} {
		f.Add(text)
	}
	directory := f.TempDir()
	for name, text := range included {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o666); err != nil {
			f.Fatal(err)
		}
	}
	var given param.Given
	if err := given.Param("given=value"); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		confine(t, directory)
		options := Options{Given: []param.Given{given}}
		if strings.ContainsAny(param.Clean(text), "`\\") || len(text)%2 == 0 { // a survey runs no command
			options.Survey = new(survey.Survey)
		}
		s, diags := Compile(t.Context(), file(text), options, func(*Script, *diag.List) {})
		for _, d := range diags.Items {
			message := d.String()
			if d.Severity == diag.Error && d.Pos.File == nil {
				t.Errorf("an error has no place: %s", message)
			}
		}
		for offset := range min(len(s.Text), 1000) + 1 {
			if pos := s.Locate(offset); pos.Offset > len(pos.File.Text) {
				t.Errorf("offset %d is past the end of its file", offset)
			}
			s.Source(ast.Span{Start: offset / 2, End: offset})
		}
		clean := param.Clean(text)
		for _, sign := range []string{"$", "%", "define", "import", "run", "exec", "quit", `\q`} {
			if strings.Contains(strings.ToLower(clean), sign) {
				return
			}
		}
		if !diags.Failed() && options.Survey == nil && s.Text != clean {
			t.Errorf("%q became %q", clean, s.Text)
		}
	})
}

func TestFuzzedScriptsAreConfined(t *testing.T) {
	enter(t, tree{"other": "a = LOAD 'in';"})
	other := t.TempDir() + "/../001/other"
	if _, err := ReadFile(other); err != nil {
		t.Fatal(err)
	}
	confine(t, t.TempDir())
	for _, script := range []string{"IMPORT '$p';", "%declare r ru\n${r}n $p", "exec -param_file $p job"} {
		diags := &diag.List{}
		expand(t.Context(), file("%declare p '"+other+"'\n"+script), Options{}, new(commands), diags)
		if !diags.Failed() {
			t.Errorf("%s read a file that is not the fuzzer's", script)
		}
	}
}
