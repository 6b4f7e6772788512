package usercode

import (
	"fmt"
	"go/token"
	gotypes "go/types"
	"path/filepath"
	"regexp"
	"strings"

	"pigc/compiler/build"
	"pigc/compiler/function"
)

var escapeNote = regexp.MustCompile(`(?m)^(.+:\d+:\d+): (\w+ does not escape|leaking param.*)$`)

// borrowed asks Go's escape analysis which parameters of a package are not kept
// past their call, except in its result. It returns their places as FILE:LINE:COLUMN.
// Whatever it cannot tell is left out, and is copied for the function.
func (l *Library) borrowed(module, importPath string) map[string]bool {
	notes, _ := build.Go(l.Context, module, "build", "-trimpath", "-gcflags=-m", importPath).CombinedOutput()
	places := map[string]bool{}
	for _, note := range escapeNote.FindAllStringSubmatch(string(notes), -1) {
		place, harmless := filepath.Base(note[1]), !strings.HasPrefix(note[2], "leaking") || strings.Contains(note[2], " to result ")
		soFar, seen := places[place]
		places[place] = harmless && (soFar || !seen)
	}
	return places
}

// markBorrowed spares a plain function the copies of the strings that it does not keep.
func markBorrowed(f *function.Function, object gotypes.Object, files *token.FileSet, places map[string]bool) {
	signature, isFunction := object.Type().(*gotypes.Signature)
	if !isFunction || f.Unfit != nil || signature.Variadic() {
		return
	}
	native := f.Forms[0].Native
	if native.Constructs || native.Role != function.Computes {
		return
	}
	for i, param := range native.Params {
		at := files.Position(signature.Params().At(signature.Params().Len() - len(native.Params) + i).Pos())
		param.Borrowed = places[fmt.Sprintf("%s:%d:%d", filepath.Base(at.Filename), at.Line, at.Column)]
	}
}
