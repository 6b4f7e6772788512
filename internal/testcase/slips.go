package testcase

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"pigc/runtime/job/param"
)

// checkSlips refuses a case in which a misspelling would leave a part unread. The case could then pass without testing that part.
func (c *Case) checkSlips(text string) error {
	for line := range strings.Lines(string(c.archive.Comment)) {
		if key := c.misspeltKey(line); key != "" {
			return fmt.Errorf("the header line %q is read as a comment; did you mean to start it with %q?", strings.TrimRight(line, "\n"), key+":")
		}
	}
	for _, line := range nearMarker.FindAllString(text, -1) {
		if !strings.HasPrefix(line, "-- ") || !strings.HasSuffix(line, " --") {
			return fmt.Errorf("the line %q starts no file; write -- NAME --, with nothing before or after it", line)
		}
	}
	for _, file := range c.archive.Files {
		if _, isInput := c.Inputs[path.Clean(file.Name)]; isInput && looksSpecial(file.Name) && !c.mentionsInput(file.Name) {
			return fmt.Errorf("nothing reads the file %s; the name of an expectation starts with want/, and that of a replacement with given/", file.Name)
		}
	}
	_, mustFail := c.want["failure"]
	if !mustFail && len(c.mentions) > 0 {
		return fmt.Errorf("nothing reads the header line mentions: %s, since the case has no want/failure", strings.Join(c.mentions, " "))
	}
	for _, name := range slices.Sorted(maps.Keys(c.want)) {
		if mustFail && name != "failure" {
			return fmt.Errorf("nothing reads want/%s, since the case has want/failure", name)
		}
	}
	return nil
}

var (
	nearMarker = regexp.MustCompile(`(?im)^[ \t]*-+[ \t]*(want|given)/\S+[ \t]*-*[ \t]*$`)
	headerLine = regexp.MustCompile(`^\s*([A-Za-z]+)\s*([:=]?)\s*(\S+)`)
	firstWord  = regexp.MustCompile(`^[A-Za-z]*`)
	pigComment = regexp.MustCompile(`(?m)(^|\s)--\s.*`)
)

func resembles(word string, others ...string) bool {
	word = strings.ToLower(word)
	return slices.ContainsFunc(others, func(other string) bool { return word == other || param.OneSlipApart(word, other) })
}

// misspeltKey returns the key that a comment in the header seems to be meant for, or "".
// The value must suit that key too, so that prose such as "Rows: three of them" stays a comment.
func (c *Case) misspeltKey(line string) string {
	match := headerLine.FindStringSubmatch(line)
	if match == nil || directive.MatchString(line) {
		return ""
	}
	word, hasSign, value := match[1], match[2] != "", match[3]
	isChoice := strings.TrimSpace(line[len(match[0]):]) == "" && resembles(value, "ordered", "unordered", "exact", "approximate")
	_, absent := os.Stat(c.beside(value))
	for _, key := range []struct {
		name  string
		suits bool
	}{
		{"rows", isChoice}, {"bags", isChoice}, {"floats", isChoice},
		{"script", hasSign && absent == nil}, {"files", hasSign && absent == nil},
		{"args", value[0] == '-' && value != "-"}, {"mentions", hasSign},
	} {
		if key.suits && resembles(word, key.name) {
			return key.name
		}
	}
	switch { // these values tell what was meant, whatever the word is
	case hasSign && (value == "-p" || value == "-param"):
		return "args"
	case hasSign && isChoice && value == "ordered":
		return "rows"
	}
	return ""
}

// looksSpecial reports whether the name of an input looks like that of an expectation or a replacement.
func looksSpecial(name string) bool {
	word := firstWord.FindString(path.Clean(name))
	return path.Ext(name) == rowsSuffix || resembles(word, "want", "wanted", "given", "expect", "expected", "expectation", "golden")
}

// mentionsInput reports whether the flags, the script or another file has a path that leads to an input.
func (c *Case) mentionsInput(name string) bool {
	name = path.Clean(name)
	top, _, _ := strings.Cut(name, "/")
	// The path starts with the input's top directory, or with a glob.
	mention := regexp.MustCompile(`(?m)(^|[^\w.-])` + regexp.QuoteMeta(top) + `([/'"}` + "`" + `]|\s*$)|['/=]` + firstWord.FindString(top) + `[\w.-]*[*?{[$]`)
	texts := slices.Concat(c.args, slices.Collect(maps.Values(c.trial.Replaced)))
	for other, text := range c.Inputs {
		if other == c.script || !looksSpecial(other) {
			texts = append(texts, pigComment.ReplaceAllString(text, ""))
		}
	}
	return name == c.script || slices.ContainsFunc(texts, mention.MatchString)
}

// checkWanted refuses an empty want/DIR that names no directory which is compared, since it would agree with anything.
func (c *Case) checkWanted(root fs.FS) error {
	for _, name := range slices.Sorted(maps.Keys(c.want)) {
		if c.want[name] != "" || name == "stdout" || path.Ext(name) == rowsSuffix {
			continue
		}
		if info, err := fs.Stat(root, name); err != nil || !info.IsDir() || isIgnored(name) {
			return fmt.Errorf("nothing reads want/%s: expected want/ALIAS.rows, want/stdout, want/failure, or the name of a directory that the script stores", name)
		}
	}
	return nil
}
