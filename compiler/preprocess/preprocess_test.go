package preprocess

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pigc/compiler/ast"
	"pigc/compiler/diag"
	"pigc/runtime/job/param"
)

type tree map[string]string

// enter makes a directory with the files the working one.
func enter(t *testing.T, contents tree) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range contents {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func give(t *testing.T, params ...string) param.Given {
	t.Helper()
	var given param.Given
	for _, p := range params {
		if err := given.Param(p); err != nil {
			t.Fatal(err)
		}
	}
	return given
}

func file(text string) *diag.File { return &diag.File{Name: "s.pig", Text: text} }

func mustExpand(t *testing.T, text string, opts Options) *Script {
	t.Helper()
	diags := &diag.List{}
	script := expand(t.Context(), file(text), opts, new(commands), diags)
	if len(diags.Items) > 0 {
		t.Fatal(diags)
	}
	return script
}

// squeeze drops what the parser skips between statements, but for comments.
func squeeze(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	for strings.Contains(text, "; ;") {
		text = strings.ReplaceAll(text, "; ;", ";")
	}
	return strings.TrimLeft(text, "; ")
}

func spanOf(t *testing.T, s *Script, part string) ast.Span {
	t.Helper()
	start := strings.Index(s.Text, part)
	if start < 0 {
		t.Fatalf("no %q in %q", part, s.Text)
	}
	return ast.Span{Start: start, End: start + len(part)}
}

func TestExpand(t *testing.T) {
	const copyMacro = "DEFINE m(r) RETURNS o { t = DISTINCT $r; $o = LIMIT t 1; };\n"
	tests := []struct {
		name, script string
		params       []string
		files        tree
		want         string
	}{
		{name: "empty"},
		{name: "precedence", script: "%default a d\n%default b d\n%declare c s\n$a $b $c", params: []string{"b=p", "c=p"}, want: "d p s"},
		{name: "declare again", script: "%declare n 5\n$n\n%DECLARE n '${n}0'\n%default n 1\n$n", want: "5 50"},
		{name: "bare values", script: "%declare a x;\n%declare b 1--c\n%declare g d/*/p\n$a\n$b '$g' /* */", want: "--c x; 1 'd/*/p' /* */"},
		{name: "quoted values", script: `%declare a 'x == \'y\''` + "\n%declare b \"it's\"\n$a $b", want: "x == 'y' it's"},
		{name: "equals sign in a value", script: "'$pair'", params: []string{"pair=a=b"}, want: "'a=b'"},
		{name: "given refers to given", script: "'$b'", params: []string{"a=1", "b=x$a", "a=2"}, want: "'x1'"},
		{name: "dollars", script: "%declare n 2\n%declare c '\\$1'\n$$n $0 '\\$n' 'a$' $c", want: "$2 $0 '$n' 'a$' $1"},
		{name: "comments", script: "-- $a\n/* %declare n 1 $b */ '--$n'", params: []string{"n=3"}, want: "-- $a /* %declare n 1 $b */ '--3'"},
		{name: "glob in a command", script: "rmf a/*\nrmf /*/$n\n/* */", params: []string{"n=3"}, want: "rmf a/* rmf /*/3 /* */"},
		{name: "command as code", script: "%declare a b\n%declare n `echo \" $a \"`\n$n = c;", want: "b = c;"},
		{name: "quit", script: "a = b;\nquit\nIMPORT 'none';", want: "a = b; quit"},
		{name: "quit as an alias", script: "quit = b; run = quit;", want: "quit = b; run = quit;"},

		{name: "macro twice", script: copyMacro + "x = m(a); y = m(x);",
			want: "macro_m_t_0 = DISTINCT a; x = LIMIT macro_m_t_0 1; macro_m_t_1 = DISTINCT x; y = LIMIT macro_m_t_1 1;"},
		{name: "macro defined below", script: "x = m(a);\n" + copyMacro, want: "macro_m_t_0 = DISTINCT a; x = LIMIT macro_m_t_0 1;"},
		{name: "macro in a macro", script: copyMacro + "DEFINE n(r) RETURNS o { u = $r; $o = m(u); } x = n(a);",
			want: "macro_n_u_0 = a; macro_n_macro_m_t_0_0 = DISTINCT macro_n_u_0; x = LIMIT macro_n_macro_m_t_0_0 1;"},
		{name: "arguments", script: `DEFINE m(a, b, c, d) RETURNS void { sh $a $b $c $d; }; m('x == \'y\'', -1.5, $0, '');`, want: "sh x == 'y' -1.5 $0 ;"},
		{name: "macro sees last values", script: "%declare v 1\nDEFINE m(a) RETURNS void { sh $a $v; }; m($v);\n%declare v 2", want: "sh 1 2;"},
		{name: "only aliases are renamed",
			script: "DEFINE m() RETURNS o { t = LOAD 't' AS (t:int, u); $o = FOREACH t GENERATE t(t.t), t::u, b.(u, t), b.t::u, 1 AS t, t; DUMP t; }; x = m();",
			want: "macro_m_t_0 = LOAD 't' AS (t:int, u); x = FOREACH macro_m_t_0 GENERATE t(macro_m_t_0.t), macro_m_t_0::u, " +
				"b.(u, t), b.macro_m_t_0::u, 1 AS t, macro_m_t_0; DUMP macro_m_t_0;"},
		{name: "split and union", script: "DEFINE m(r) RETURNS o, p { SPLIT $r INTO t IF f(a, b), $p OTHERWISE; $o = UNION ONSCHEMA t, $r; }; x, y = m(a);",
			want: "SPLIT a INTO macro_m_t_0 IF f(a, b), y OTHERWISE; x = UNION ONSCHEMA macro_m_t_0, a;"},
		{name: "block with no semicolon", script: copyMacro + "b = FOREACH a { c = m(d); GENERATE {(c)}; } x = m(b);",
			want: "b = FOREACH a { c = m(d); GENERATE {(c)}; } macro_m_t_0 = DISTINCT b; x = LIMIT macro_m_t_0 1;"},
		{name: "no macro", script: "DEFINE f g('a'); b = DISTINCT (a);", want: "DEFINE f g('a'); b = DISTINCT (a);"},

		{name: "import once", script: "IMPORT 'a'; import './a'; m();",
			files: tree{"a": "IMPORT 'a';\nREGISTER j\n%declare v 1\nDEFINE m() RETURNS void { sh $v; } -- end"}, want: "REGISTER j -- end sh 1;"},
		{name: "import beside the file", script: "run etl/job", files: tree{"etl/job": "IMPORT 'a'; IMPORT './sub/b';", "a": "a = here;",
			"etl/a": "a = beside;", "etl/sub/b": "IMPORT 'c';", "etl/sub/c": "c = beside;"}, want: "a = here; c = beside;"},
		{name: "import path", script: "SET pig.import.search.path 'x,lib';\nIMPORT 'a';", files: tree{"lib/a": "b = c;"},
			want: "SET pig.import.search.path 'x,lib'; b = c;"},
		{name: "run", script: "%declare v 1\nrun -param w='a b' -param_file p r\nsh $v", files: tree{"r": "%declare v 2\nsh $v $w $x\nquit\nsh no", "p": "w=0\nx=$v"},
			want: "sh 2 a b 1 sh 1"},
		{name: "exec", script: "exec;\nexec r;", files: tree{"r": "a = b;"}, want: "exec; exec; a = b; exec;"},
		{name: "files as people save them", script: "\uFEFF%declare a x\r\nrun r\r\n'$a'", files: tree{"r": "\xff\xfes\x00h\x00 \x00$\x00a\x00\r\x00\n\x00"}, want: "sh x 'x'"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			enter(t, test.files)
			for _, running := range []bool{false, true} {
				script := mustExpand(t, test.script, Options{Given: []param.Given{give(t, test.params...)}, Running: running})
				if got := squeeze(script.Text); got != test.want {
					t.Errorf("running %v:\n got %s\nwant %s", running, got, test.want)
				}
			}
		})
	}
}

func TestErrors(t *testing.T) {
	const m = "DEFINE keep(r) RETURNS o { $o = $r; };\n"
	tests := []struct{ script, want string }{
		{"a = LIMIT b $n;", "s.pig:1:13: error: undefined parameter n"},
		{"%declare limit 1\na = LIMIT b $limt;", "did you mean limit?"},
		{"%declare c 'x$n'\n$c = b;", "-p n=VALUE"},
		{"IMPORT '$lib';\nx = m(a);", "s.pig:1:9: error: undefined parameter lib"},
		{"%declare", "expected the name of a parameter"},
		{"%declare a", "expected the value of a"},
		{"%default a = 1", "s.pig:1:12: error: expected the value of a"},
		{"%declare a 'b", "has no closing '"},
		{"%declare a `false`\n$a", "s.pig:1:12: error: parameter a: command `false` failed"},
		{m + "x = kep(a);", "did you mean keep?"},
		{m + "x = keep(a, b);", "takes 1 argument, not 2"},
		{m + "x, y = keep(a);", "returns 1 relation, not 2"},
		{m + "x = keep(a b);", "s.pig:2:12: error: expected `,` or `)`"},
		{m + m, "s.pig:2:8: error: macro keep is defined twice"},
		{"DEFINE m(a b) RETURNS c {}", "s.pig:1:12: error: expected names"},
		{"DEFINE m(a) { }", "expected RETURNS"},
		{"DEFINE m(a) RETURNS b;", "expected `{`"},
		{"DEFINE m(a) RETURNS b { c = d;", "no closing `}`"},
		{"DEFINE m() RETURNS o { }; x = m();", "never assigns $o"},
		{"DEFINE m() RETURNS o { $o = DISTINCT a; }; x = m();", "unknown alias a in macro m"},
		{"DEFINE m() RETURNS void { n(); }; DEFINE n() RETURNS void { m(); }; m();", "macro m calls itself"},
		{"IMPORT 'none';", "s.pig:1:8: error: cannot import none"},
		{"run none", "s.pig:1:5: error: cannot read the script"},
		{"run -param x self", "expected name=value"},
		{"exec -bad self", "expected -param"},
		{"run self", "self:1:1: error: macros, imports and scripts are nested deeper than the limit of 500"},
		{"%declare a x\n" + strings.Repeat("%declare a $a$a\n", 60), "s.pig:26:12: error: the script expands past the limit of 16 MB"},
		{doubling(""), "past the limit of 16 MB"},
		{doubling("sh " + strings.Repeat("x", 1000) + ";"), "past the limit of 16 MB"},
	}
	enter(t, tree{"self": "run self"})
	for _, test := range tests {
		diags := &diag.List{}
		script := expand(t.Context(), file(test.script), Options{}, new(commands), diags)
		if !diags.Failed() || !strings.Contains(diags.Error(), test.want) || script.Text != "" {
			t.Errorf("%.80q:\n got %.400s\nwant %s", test.script, diags, test.want)
		}
	}
}

// doubling returns a script whose macros repeat body 2^60 times.
func doubling(body string) string {
	name := "m"
	script := "DEFINE m() RETURNS void {" + body + "}\n"
	for range 60 {
		script += "DEFINE " + name + "m() RETURNS void { " + name + "(); " + name + "(); }\n"
		name += "m"
	}
	return script + name + "();"
}

func TestPlaces(t *testing.T) {
	enter(t, tree{"lib": "DEFINE m(r, f) RETURNS o {\n  t = FILTER $r BY ${f} > $n AND z == '\\$';\n  $o = t;\n};"})
	s := mustExpand(t, "%declare n 100\nIMPORT 'lib';\nb = LIMIT a $n + one;\nx = m(b, qty);", Options{})
	tests := []struct{ part, place, caller, source string }{
		{"b = LIMIT a 100 + one", "s.pig:3:1", "", "b = LIMIT a $n + one"},
		{"one", "s.pig:3:18", "", "one"},
		{"00", "s.pig:3:13", "", "$n"},
		{"qty", "lib:2:20", "s.pig:4:5", "qty"},
		{"macro_m_t_0 = FILTER b BY qty > 100 AND z == '$'", "lib:2:3", "s.pig:4:5", `t = FILTER b BY qty > $n AND z == '\$'`},
		{"x = macro_m_t_0", "lib:3:3", "s.pig:4:5", "x = t"},
	}
	for _, test := range tests {
		span := spanOf(t, s, test.part)
		pos, caller := s.Locate(span.Start), ""
		if pos.Caller != nil {
			caller = pos.Caller.String()
		}
		if pos.String() != test.place || caller != test.caller || s.Source(span) != test.source {
			t.Errorf("%s: at %s from %q, written %q", test.part, pos, caller, s.Source(span))
		}
	}
	if end := s.Locate(len(s.Text)).String(); end != "s.pig:4:15" {
		t.Errorf("the end is at %s", end)
	}
	if got := s.Files(); len(got) != 2 || got[1].Name != "lib" || len(s.shell.outputs) > 0 {
		t.Errorf("files %v, outputs of commands %v", got, s.shell.outputs)
	}
}

func TestScopes(t *testing.T) {
	enter(t, tree{"outer": "DEFINE m() RETURNS void {};\nb = c;\nexec inner", "inner": "d = e;"})
	s := mustExpand(t, "DEFINE m() RETURNS void {};\nexec outer\nrun inner", Options{})
	var got []string
	for _, scope := range s.Scopes {
		got = append(got, squeeze(s.Text[scope.Start:scope.End]))
	}
	if want := []string{"b = c; exec; d = e; exec;", "d = e;"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDryRun(t *testing.T) {
	const macro = "DEFINE m(p) RETURNS o { $o = LOAD '$p'; };"
	diags := &diag.List{}
	got := DryRun(t.Context(), file("%declare d `echo in`\n"+macro+" a = m('$d');"), Options{}, diags)
	if len(got) != 2 || got[0].Name != "s.pig.substituted" || got[1].Name != "s.pig.expanded" {
		t.Fatal(got, diags)
	}
	if squeeze(got[0].Text) != macro+" a = m('in');" || squeeze(got[1].Text) != "a = LOAD 'in';" {
		t.Errorf("got %q and %q", got[0].Text, got[1].Text)
	}
	if got := DryRun(t.Context(), file("a = LOAD '$in';"), Options{}, diags); got != nil || !diags.Failed() {
		t.Errorf("with no value, got %v", got)
	}
}

func TestSessionKeepsAParameterFile(t *testing.T) {
	enter(t, tree{"day.params": "day = 3", "other.pig": "rmf $day"})
	opts := Options{Session: new(Session)}
	for _, later := range []string{"day = 4", "broken", ""} {
		if s := mustExpand(t, "run -param_file day.params other.pig", opts); squeeze(s.Text) != "rmf 3" || len(s.Files()) != 2 {
			t.Fatalf("got %q, from %d files", s.Text, len(s.Files()))
		}
		if err := os.WriteFile("day.params", []byte(later), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
