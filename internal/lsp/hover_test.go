package lsp

import (
	"strings"
	"testing"

	"pigc/compiler/reference"
)

const python = "@outputSchema('n:int')\ndef count(x):\n    return 1\n"

func (e *editor) expectHovers(cases map[string][]string) {
	e.Helper()
	for script, parts := range cases {
		got := e.hover(prelude + script)
		for _, part := range parts {
			if !strings.Contains(got, part) {
				e.Errorf("%s\nwant %q in\n%s", script, part, got)
			}
		}
	}
}

func TestHover(t *testing.T) {
	e := newEditor(t, "macros.pig", macros, "udfs.py", python, "in", "1\n")
	t.Chdir(e.directory)
	upper, _ := reference.Lookup("UPPER")
	storage, _ := reference.Lookup("PigStorage")
	e.expectHovers(map[string][]string{
		"DUMP ‸shops;": {"shops: {shop: chararray,owner: chararray}"},
		"DUMP shops‸;": {"shops: {"},
		"‸shops = FOREACH shops GENERATE owner;":                                      {"shops: {owner: chararray}"},
		"shops = FOREACH ‸shops GENERATE owner;":                                      {"shops: {shop: chararray,owner: chararray}"},
		"SPLIT shops INTO ‸a IF owner == 'x', b OTHERWISE;":                           {"a: {shop"},
		"a = LOAD 'absent'; DUMP ‸a;":                                                 {"is unknown"},
		"a = LOAD 'in'; DUMP ‸a;":                                                     {"has no schema"},
		"a = FOREACH sales GENERATE $fields; DUMP ‸a;":                                {"is unknown"},
		"-- é😀\r\na = FILTER sales BY shop == '😀😀😀😀😀😀' AND ‸amount > 1;":              {"amount: int", "`sales`"},
		"a = FOREACH sales GENERATE ‸$1;":                                             {"amount: int"},
		"a = FOREACH byShop GENERATE SUM(sales.‸amount);":                             {"amount: int"},
		"a = FOREACH sales GENERATE place.‸zip;":                                      {"zip: int", "`place`"},
		"j = JOIN sales BY shop, shops BY shop; a = ORDER j BY ‸owner;":               {"shops::owner: chararray"},
		"a = FOREACH byShop { ‸s = sales.amount; GENERATE s; };":                      {"s: {(amount: int)}"},
		"a = FOREACH sales { n = amount * 1.5; GENERATE ‸n; };":                       {"n: double"},
		"a = FOREACH sales GENERATE ‸UPPER(shop);":                                    {upper.Markdown()},
		"DEFINE up UPPER(); a = FOREACH sales GENERATE ‸up(shop);":                    {"DEFINE up UPPER", upper.Markdown()},
		"a = LOAD 'in' USING ‸PigStorage(',');":                                       {storage.Markdown()},
		"REGISTER udfs.py USING jython AS u; a = FILTER sales BY u.‸count(1)>1;":      {"udfs.py"},
		"IMPORT 'macros.pig'; a = ‸large(sales, 1);":                                  {"large(rows, least) RETURNS kept"},
		"IMPORT 'macros.pig'; a = large(‸sales, 1);":                                  {"sales: {shop"},
		"IMPORT 'macros.pig'; ‸a = large(sales, 1);":                                  {"a: {shop"},
		"DEFINE m(r) RETURNS s { t = DISTINCT $r; $s = DISTINCT ‸t; }; a = m(shops);": {"\nt: {shop: chararray,owner"},
	})
	for _, script := range []string{"a = FIL‸TER sales BY amount > 1;", "-- ‸sales", "DUMP ‸nothing;"} {
		if got := e.hover(prelude + script); got != "" {
			t.Errorf("%s has the hover %q", script, got)
		}
	}
}

func TestHoverTellsOfTheCombiner(t *testing.T) {
	const (
		group   = "g = ‸GROUP sales BY shop;\n"
		sum     = "a = FOREACH g GENERATE group, SUM(sales.amount) AS total;\n"
		yes, no = "Combiner: yes", "Combiner: no"
		unknown = "Combiner: unknown"
	)
	newEditor(t).expectHovers(map[string][]string{
		group + sum + "STORE a INTO '$out';": {"g: {", yes, "SUM(sales.amount) starts in the combiner"},
		group + sum:                          {yes},
		group + sum + "b = FILTER a BY com.example.Keep(total); STORE b INTO 'out' USING com.example.Storer();": {yes},
		group + sum + "DUMP a; b = FILTER shops BY":                                                             {yes},
		group + sum + "DUMP a; unused = FOREACH g GENERATE FLATTEN(sales);":                                     {yes},
		"sales = FILTER sales BY amount > $least;\n" + group + sum + "DUMP a;":                                  {yes},
		"g = GROUP sales BY shop;\n" + sum + "DESCRIBE ‸g;":                                                     {yes},
		"STORE (FOREACH (‸GROUP sales ALL) GENERATE COUNT(sales)) INTO 'out';":                                  {yes},
		"g = COG‸ROUP sales BY shop, shops BY shop;\n" + sum:                                                    {yes},

		group + "DUMP g;": {no, "writes its rows"},
		group + "a = FOREACH g GENERATE FLATTEN(sales); DUMP a;":          {no, "a, at line 5, flattens its rows", "To get a combiner: take these rows"},
		group + "a = FOREACH g GENERATE BagToString(sales.shop); DUMP a;": {no, "Cause: BagToString(sales.shop)"},
		"SET pig.exec.nocombiner true;\n" + group + sum + "DUMP a;":       {no, "turned off"},
		group: {unknown, "No statement reads"},
		group + "a = FOREACH g GENERATE (int)com.example.Median(sales); DUMP a;": {unknown, "line 5"},
		group + "h = FILTER g BY group != ''; a = FOREACH h GENERATE $what;":     {unknown, "line 5"},
	})
}

func TestDefinition(t *testing.T) {
	e := newEditor(t, "macros.pig", macros, "all.pig", "IMPORT 'macros.pig';", "udfs.py", python, "part.pig", "\n  part = LOAD 'in';")
	for script, want := range map[string]string{
		"DUMP ‸shops;": "main.pig:2:1",
		"/* 😀 */ shops = DISTINCT shops;\nDUMP ‸shops;":                                  "main.pig:4:10",
		"shops = DISTINCT ‸shops;":                                                       "main.pig:2:1",
		"a = FILTER shops BY ‸owner == 'x';":                                             "main.pig:2:1",
		"a = FILTER sales BY shop == ‸shops.shop;":                                       "main.pig:2:1",
		"a = FOREACH byShop {\n  d = DISTINCT sales;\n  GENERATE ‸d; };":                 "main.pig:5:3",
		"DEFINE up UPPER();\na = FOREACH sales GENERATE ‸up(shop);":                      "main.pig:4:8",
		"DEFINE c `cat`;\na = STREAM sales THROUGH ‸c;":                                  "main.pig:4:8",
		"REGISTER udfs.py USING jython AS u;\na = FILTER sales BY ‸u.count(1)>1;":        "main.pig:4:10",
		"IMPORT 'all.pig'; a = ‸large(sales, 1);":                                        "macros.pig:2:8",
		"IMPORT 'macros.pig'; a = ‸large(sales);":                                        "macros.pig:2:8",
		"IMPORT 'mac‸ros.pig';":                                                          "macros.pig:1:1",
		"IMPORT 'macros.pig';\na = large(sales, 1);\nDUMP ‸a;":                           "main.pig:5:1",
		"run part.pig\nDUMP ‸part;":                                                      "part.pig:2:3",
		"DEFINE m(r) RETURNS s {\nt = DISTINCT $r;\n$s = DISTINCT ‸t; };\na = m(shops);": "main.pig:5:1",
		"a = FOREACH sales GENERATE ‸UPPER(shop);":                                       "",
	} {
		if got := e.definition(prelude + script); got != want {
			t.Errorf("%s\nleads to %q, and not %q", script, got, want)
		}
	}
	e.edit("macros.pig", "\r\n\r\n"+macros)
	e.edit("new.pig", "DEFINE fresh() RETURNS void { };")
	for script, want := range map[string]string{"IMPORT 'all.pig'; a = ‸large(sales, 1);": "macros.pig:4:8", "IMPORT 'new.pig'; ‸fresh();": "new.pig:1:8"} {
		if got := e.definition(prelude + script); got != want {
			t.Errorf("with unsaved buffers, %s\nleads to %q, and not %q", script, got, want)
		}
	}
}
