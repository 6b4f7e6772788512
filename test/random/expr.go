package random

import (
	"fmt"
	"slices"
	"strings"
)

var constants = map[kind][]string{
	boolean:   {"true", "false"},
	integer:   {"0", "1", "2", "3", "7", "-1", "2147483647"},
	long:      {"0L", "1L", "2L", "5L", "-3L", "9223372036854775807L"},
	float:     {"0.0f", "0.5f", "-1.25f", "3.0e38f"},
	double:    {"0.0", "0.1", "1.0", "-2.5", "1.0e308"},
	chararray: {"''", "'a'", "'1'", "'é'", "'word'", "'😀'"},
}

// forms holds the ways to compute each kind. A capital after $ stands for an
// expression, as holes says; $T is of the kind itself, and $B is a condition.
var forms = map[kind][]string{
	integer: append(arithmetic("+-*/%"), "(int)$L", "(int)$D", "(int)$S", "INDEXOF($S, 'a', 0)", "ABS($I)"),
	long:    append(arithmetic("+-*/%"), "(long)$I", "($L + $I)", "SIZE($S)", "ROUND($D)", "(long)$D"),
	float:   append(arithmetic("+-*/"), "(float)$D", "($T * $L)"),
	double:  append(arithmetic("+-*/"), "(double)$L", "($D + $I)", "(double)$S", "FLOOR($D)", "SQRT($D)"),
	chararray: {
		"UPPER($S)", "LOWER($S)", "TRIM($S)", "CONCAT($S, $S)", "SUBSTRING($S, 0, 3)", "(chararray)$I", "(chararray)$D",
		"REPLACE($S, '[a-d]', 'x')", "REGEX_EXTRACT($S, '([0-9]+)', 1)",
	},
	boolean: {"STARTSWITH($S, $S)"},
}

var (
	choices = []string{"($B ? $T : $T)", "(CASE WHEN $B THEN $T WHEN $B THEN $T END)", "(CASE $I WHEN 0 THEN $T ELSE $T END)"}
	holes   = map[byte]kind{'I': integer, 'L': long, 'D': double, 'S': chararray}
)

func arithmetic(signs string) []string {
	forms := []string{"(-($T + $T))"}
	for _, sign := range signs {
		forms = append(forms, "($T "+string(sign)+" $T)")
	}
	return forms
}

// expr returns an expression of a kind, on rows of a shape.
func (g *generator) expr(s shape, k kind, depth int) string {
	if depth == 0 || g.oneIn(4) {
		return g.leaf(s, k)
	}
	form := pick(g, forms[k]...)
	if g.oneIn(6) {
		form = pick(g, choices...)
	}
	parts := strings.Split(form, "$")
	for i, part := range parts[1:] {
		switch part[0] {
		case 'B':
			parts[i+1] = g.condition(s, depth-1) + part[1:]
		case 'T':
			parts[i+1] = g.expr(s, k, depth-1) + part[1:]
		default:
			parts[i+1] = g.expr(s, holes[part[0]], depth-1) + part[1:]
		}
	}
	return strings.Join(parts, "")
}

func (g *generator) leaf(s shape, k kind) string {
	if scalars := where(g.scalars, is(k)); len(scalars) > 0 && g.oneIn(4) {
		return pick(g, scalars...).text
	}
	atoms := g.atoms(s)
	if same := where(atoms, is(k)); len(same) > 0 && !g.oneIn(5) {
		return pick(g, same...).text
	}
	if others := where(atoms, is(integer, long, double, chararray, bytearray)); len(others) > 0 && k != boolean && g.oneIn(2) {
		return fmt.Sprintf("(%s)%s", k, pick(g, others...))
	}
	if g.oneIn(15) {
		return fmt.Sprintf("(%s)null", k)
	}
	return pick(g, constants[k]...)
}

// atoms returns simple values that a row offers, in its tuples, maps and bags too.
func (g *generator) atoms(s shape) (atoms []column) {
	for _, c := range s.values() {
		switch c.kind {
		case bag:
			atoms = append(atoms, g.aggregate(c), g.aggregate(c))
		case mapping:
			atoms = append(atoms, column{text: c.text + pick(g, "#'a'", "#'b'"), kind: bytearray}, column{text: "SIZE(" + c.text + ")", kind: long})
		case tuple:
		default:
			atoms = append(atoms, c)
		}
	}
	return atoms
}

// aggregate returns a function of a bag that does not depend on its order.
func (g *generator) aggregate(of column) column {
	field := pick(g, of.refs()...)
	call := func(result kind, names ...string) column {
		return column{text: fmt.Sprintf("%s(%s.%s)", pick(g, names...), of, field), kind: result}
	}
	whole := field.kind == integer || field.kind == long
	switch choice := g.IntN(8); {
	case choice < 2 && whole:
		return call(long, "SUM")
	case choice < 3 && whole:
		return call(double, "AVG")
	case choice < 3 && field.exact:
		return call(double, "SUM", "AVG")
	case choice < 5 && field.kind == bytearray:
		return call(double, "MIN", "MAX")
	case choice < 5 && field.isAtom() && field.kind != boolean:
		return call(field.kind, "MIN", "MAX")
	case choice == 5 && field.isAtom():
		return call(long, "COUNT")
	case choice == 6:
		return column{text: "IsEmpty(" + of.text + ")", kind: boolean}
	}
	return column{text: pick(g, "COUNT", "COUNT_STAR", "SIZE") + "(" + of.text + ")", kind: long}
}

// condition leans toward tests that most rows pass, so that later operators have some.
func (g *generator) condition(s shape, depth int) string {
	if depth > 0 && g.oneIn(2) {
		a, b := g.condition(s, depth-1), g.condition(s, depth-1)
		return pick(g, a+" AND "+b, "("+a+" OR "+b+")", "("+a+" OR "+b+")", "NOT ("+a+" AND "+b+")")
	}
	atoms := g.atoms(s)
	if len(atoms) == 0 || g.oneIn(5) {
		return pick(g, s.values()...).text + pick(g, " IS NULL", " IS NOT NULL", " IS NOT NULL", " IS NOT NULL")
	}
	left := pick(g, atoms...)
	k := left.kind
	switch k {
	case boolean:
		return pick(g, left.text+" == true", left.text+" != true")
	case datetime, biginteger:
		return left.text + pick(g, " >= ", " == ") + pick(g, where(atoms, is(k))...).text
	case bytearray:
		k = pick(g, integer, double, chararray)
	}
	switch {
	case k == chararray && g.oneIn(4):
		return left.text + " MATCHES " + pick(g, "'.*[0-9].*'", "'w.*'", "'[^a]*'")
	case g.oneIn(8):
		return fmt.Sprintf("%s IN (%s)", left, strings.Join(append(some(g, 3, constants[k]), constants[k][1]), ", "))
	case slices.Contains(numbers, k) && g.oneIn(4):
		k = pick(g, numbers...)
	}
	right := pick(g, constants[k]...)
	if g.oneIn(3) {
		right = g.expr(s, k, depth)
	}
	return left.text + pick(g, " == ", " != ", " != ", " < ", " <= ", " > ", " >= ", " >= ") + right
}
