package testcase

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// write returns the path of a case, beside which lies a script that imports a macro.
func write(t *testing.T, text string) string {
	t.Helper()
	directory := t.TempDir()
	for name, text := range map[string]string{
		"tests/case.txtar": text,
		"lib/macros.pig":   "DEFINE twice(r) RETURNS s { $s = FOREACH $r GENERATE n * 2 AS n; };",
		"double.pig":       "IMPORT 'lib/macros.pig'; a = LOAD 'in' AS (n:int); b = twice(a); STORE b INTO 'out';",
	} {
		if err := writeFile(filepath.Join(directory, name), text); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(directory, "tests/case.txtar")
}

const header = "script: ../double.pig\nfiles: ../lib\n"

func read(t *testing.T, more string) *Case {
	t.Helper()
	c, err := Read(write(t, header+more))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestVerdicts(t *testing.T) {
	for text, fault := range map[string]string{
		header + "-- given/a.rows --\n1\n2\n-- want/b.rows --\n(4)\n(2)\n":                              "",
		header + "-- in --\n1\n-- given/b.pig --\nb = twice(a);\n-- want/out --\n2\n":                   "",
		header + "-- given/a.rows --\n1\n-- want/b.rows --\n(3)\n":                                      "want/b.rows differs:\n--- want\n+++ got\n@@ -1 +1 @@\n-(3)\n+(2)",
		header + "-- given/a.rows --\n1\n-- want/b.rows --\n(2)\n-- want/stdout --\n":                   "want/out differs",
		header + "-- given/a.rows --\none\n-- want/b.rows --\n(2)\n":                                    "warning: FIELD_DISCARDED_TYPE_CONVERSION_FAILED, 1 time",
		header + "-- given/a.rows --\n1\n":                                                              "no want/ files",
		header + "mentions: 'LOAD'\n-- want/failure --\n":                                               "",
		header + "-- in --\n1\n-- want/failure --\n":                                                    "succeeded, but must fail",
		header + "-- in --\n-- want/out --\n":                                                           "",
		header + "-- in --\n-- want/uot --\n":                                                           "nothing reads want/uot",
		header + "-- in --\n-- want --\n":                                                               "nothing reads want/",
		header + "-- given/a.rows --\n-- want/c.rows --\n":                                              "alias c",
		header + "-- given/c.rows --\n-- in --\n-- want/b.rows --\n":                                    "alias c",
		header + "rows: sorted\n":                                                                       "rows: sorted: expected ordered or unordered",
		header + "-- ../up --\n":                                                                        "outside the test's directory",
		header + "-- given/a --\n":                                                                      "expected given/ALIAS.rows",
		header + "-- in --\n-- in --\n":                                                                 "two files named in",
		"script: absent.pig\n":                                                                          "absent.pig",
		"-- want/stdout --\n":                                                                           "has no script",
		"-- script.pig --\na = LOAD 'x';\n-- given/a.rows --\n1\t2\n3\n-- want/a.rows --\n(1,2)\n(3)\n": "",
		"-- script.pig --\na = LOAD 'x' USING TextLoader() AS (line:chararray);\n-- given/a.rows --\n1\t2\n-- want/a.rows --\n(1\t2)\n": "",
		"-- script.pig --\na = LOAD 'x' AS (m:map[]); b = FOREACH a GENERATE null, m#'k', (m#'k', m);\n" +
			"-- given/b.rows --\n\tv\t(v,[k#v])\n-- want/b.rows --\n(,v,(v,[k#v]))\n": "",
	} {
		got := Test(t.Context(), write(t, text), false).Fault
		if (got == nil) != (fault == "") || got != nil && !strings.Contains(got.Error(), fault) {
			t.Errorf("%s\ngot %v\nwant %q", text, got, fault)
		}
	}
}

func TestPartsThatNothingReads(t *testing.T) {
	const rest = "-- given/a.rows --\n1\n-- want/a.rows --\n(1)\n"
	for text, fault := range map[string]string{
		rest + "-- wants/b.rows --\n":                                   "nothing reads the file wants/b.rows",
		rest + "-- Want/out --\n":                                       "Want/out",
		rest + "-- wnat/stdout --\n":                                    "wnat/stdout",
		rest + "-- ./want/out --\n":                                     "./want/out",
		rest + "-- want\\out --\n":                                      `want\out`,
		rest + "-- expected/out --\n-- notes --\n-- see expected/out\n": "expected/out",
		rest + "-- givne/b.pig --\n":                                    "givne/b.pig",
		rest + "-- b.rows --\n":                                         "b.rows",
		rest + "-- x.pig --\n--want/b.rows--\n":                         "starts no file",
		rest + "-- x.pig --\n-- want/b.rows -- \n":                      "starts no file",
		rest + "-- want/failure --\n":                                   "nothing reads want/a.rows",
		"mentions: word\n" + rest:                                       "no want/failure",
		"row: ordered\n" + rest:                                         `"rows:"`,
		" rows: ordered\n" + rest:                                       `"rows:"`,
		"Bags = ordered\n" + rest:                                       `"bags:"`,
		"floats approximate\n" + rest:                                   `"floats:"`,
		"order: ordered\n" + rest:                                       `"rows:"`,
		"arg: -p n=1\n" + rest:                                          `"args:"`,
		"params: -p n=1\n" + rest:                                       `"args:"`,
		"file: ../lib\n" + rest:                                         `"files:"`,
		"mention: word\n-- want/failure --\n":                           `"mentions:"`,

		"Rows: three of them.\nbugs: 12\nFile: none\nRows ordered by day come first.\n" + rest: "",
		rest + "-- wants/x --\n-- other.pig --\nw = LOAD 'wants';\n":                           "",
		rest + "-- wants1 --\n-- other.pig --\nw = LOAD 'wants*';\n":                           "",
		"args: -p in=expected\n" + rest + "-- expected/x --\n":                                 "",
		rest + "-- old.rows --\n-- given/b.pig --\nb = LOAD 'old.rows';\n":                     "",
		rest + "-- wallets/x --\n":                                                             "",
	} {
		_, got := Read(write(t, header+text))
		if (got == nil) != (fault == "") || got != nil && !strings.Contains(got.Error(), fault) {
			t.Errorf("%s\ngot %v\nwant %q", text, got, fault)
		}
	}
}

func TestCaseSavedWithCRLF(t *testing.T) {
	const rows = "-- want/b.rows --\n(2)\n"
	for text, want := range map[string]string{
		strings.ReplaceAll(header+rows, "\n", "\r\n"):     "(2)\n",
		"\uFEFF" + header + rows:                          "(2)\n",
		header + strings.ReplaceAll(rows, ")\n", ")\r\n"): "(2)\r\n",
	} {
		if c, err := Read(write(t, text)); err != nil || c.want["b.rows"] != want {
			t.Errorf("%q: got %+v, %v", text, c, err)
		}
	}
}

func TestUpdate(t *testing.T) {
	const given = header + "-- given/a.rows --\n1\n2\n"
	for before, after := range map[string]string{
		given: given + "-- want/out --\n2\n4\n",
		given + "-- want/b.rows --\n-- want/a.rows --\n(2)\n(1)\n": given + "-- want/b.rows --\n(2)\n(4)\n-- want/a.rows --\n(2)\n(1)\n",
		header + "-- want/out --\n2\n":                             header + "-- want/out --\n2\n", // which fails for lack of input
	} {
		file := write(t, before)
		result := Test(t.Context(), file, true)
		text, err := os.ReadFile(file)
		if changes := before != after; err != nil || string(text) != after || result.Updated != changes || (result.Fault == nil) != changes {
			t.Errorf("%s\nbecame\n%s\nwith %+v, %v", before, text, result, err)
		}
	}
}
