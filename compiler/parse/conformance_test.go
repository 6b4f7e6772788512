package parse

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var (
	needsPreprocessor = regexp.MustCompile(`(?im)\$[a-z_{$]|\\\$|^\s*%de|\breturns\b|^\s*import\s`)
	isSyntaxError     = regexp.MustCompile(`Syntax error|mismatched input|Unexpected character|Lexical error`)
	mentionsHeader    = regexp.MustCompile(`(?m)^mentions:(.*)$`)
	mentionedWord     = regexp.MustCompile(`'[^']*'|\S+`)
)

// A recorded script has a syntax error here just when it has one in Pig.
func TestConformanceCases(t *testing.T) {
	paths, err := filepath.Glob("../../test/conformance/cases/*/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("found no cases:", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files := map[string]string{}
		for _, file := range archive.Files {
			files[file.Name] = string(file.Data)
		}
		if needsPreprocessor.MatchString(files["script.pig"]) {
			continue
		}
		_, diags := parseText(files["script.pig"])
		if failure := files["want/failure"]; diags.Failed() != isSyntaxError.MatchString(failure) {
			t.Errorf("%s: got %q; Pig says %q", path, messages(diags), failure)
		}
		if header := mentionsHeader.FindSubmatch(archive.Comment); header != nil && diags.Failed() {
			for _, word := range mentionedWord.FindAllString(string(header[1]), -1) {
				if !strings.Contains(strings.ToLower(diags.Error()), strings.ToLower(strings.Trim(word, "'"))) {
					t.Errorf("%s: the error does not mention %s:\n%v", path, word, diags)
				}
			}
		}
	}
}
