package param

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Marked is script text in which a mark stands in the place of each parameter that is empty.
// A mark has no blank in it, so it stays within its word when a command is split.
type Marked string

func mark(name string) string { return "\x00" + name + "\x00" }

var markPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x00(\w+)\x00`) })

// Marked is like Raw, but shows the empty parameters, also those inside the value of another.
func (v *Values) Marked(t Template) Marked { return Marked(t.fill(v.marked)) }

// markEmpty returns the value that a parameter has been given, with marks. The marks of earlier parameters are known.
func markEmpty(p Param, value string, earlier map[string]string) string {
	marked := value
	if size, err := p.size(earlier); !p.Command && err == nil && size <= MaxSize {
		marked = Settle(p.Value.fill(earlier))
	}
	if strings.Trim(marked, blanks) == "" {
		return mark(p.ScriptName())
	}
	return marked
}

// Text returns m without its marks.
func (m Marked) Text() string { return markPattern().ReplaceAllString(string(m), "") }

// CheckRemoval refuses a path that is about to be removed, if its last part should have come from a parameter that
// is empty. The path would then stand for the whole directory above. Wildcards are no name, so days/$day* and
// days/$day/* are refused too.
func (m Marked) CheckRemoval() error {
	const nameless = `*?{},'"`
	for rest := string(m); ; {
		slash := strings.LastIndexByte(rest, '/')
		last := Marked(rest[slash+1:])
		if name := strings.Trim(last.Text(), nameless); name != "" && name != "." {
			return nil
		}
		if empty := markPattern().FindStringSubmatch(string(last)); empty != nil {
			return fmt.Errorf("parameter %s is empty, so %s would mean the whole parent directory",
				empty[1], markPattern().ReplaceAllString(string(m), "$${$1}"))
		}
		if slash < 0 {
			return nil
		}
		rest = rest[:slash]
	}
}
