package parse

import (
	"fmt"
	"reflect"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/diag"
)

func parseText(text string) ([]ast.Stmt, *diag.List) {
	file := &diag.File{Name: "script.pig", Text: text}
	diags := &diag.List{Locate: func(offset int) diag.Pos { return diag.Pos{File: file, Offset: offset} }}
	return Parse(text, diags), diags
}

// show prints a tree as Type(parts), without spans and zero fields. A field's
// name is shown where its value alone would not tell which it is.
func show(text string, node any) string {
	switch n := node.(type) {
	case ast.Name:
		return n.Text
	case ast.String:
		return fmt.Sprintf("%q", n.Value)
	case ast.Number:
		return n.Text
	case ast.Position:
		return fmt.Sprint("$", n.Index)
	case ast.Span:
		return "<" + text[n.Start:n.End] + ">"
	case ast.Binary:
		return "(" + show(text, n.X) + " " + n.Op + " " + show(text, n.Y) + ")"
	}
	v := reflect.ValueOf(node)
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		return show(text, v.Elem().Interface())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, show(text, v.Index(i).Interface()))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		parts = showFields(text, v)
		if name := v.Type().Name(); !strings.Contains(" Input Field Item SortKey Type ", " "+name+" ") || len(parts) != 1 {
			return name + "(" + strings.Join(parts, " ") + ")"
		}
		return parts[0]
	}
	return fmt.Sprint(node)
}

func showFields(text string, v reflect.Value) []string {
	var parts []string
	for field, value := range v.Fields() {
		switch {
		case field.Name == "Span" || value.IsZero():
		case field.Name == "Clauses":
			parts = append(parts, showFields(text, value)...)
		case value.Kind() == reflect.Bool:
			parts = append(parts, field.Name)
		case strings.Contains(" From To Parallel Partitioner Ship Cache Stderr Outputs RowName ", " "+field.Name+" "):
			parts = append(parts, field.Name+":"+show(text, value.Interface()))
		default:
			parts = append(parts, show(text, value.Interface()))
		}
	}
	return parts
}

// messages prints diagnostics as line:column: message (notes).
func messages(diags *diag.List) string {
	var lines []string
	for _, d := range diags.Items {
		line := fmt.Sprintf("%d:%d: %s", d.Pos.Line(), d.Pos.Column(), d.Message)
		for _, note := range d.Notes {
			line += " (" + note + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
