package random

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

const scriptName = "script.pig"

// Archive returns the script and its data as files.
func (s *Script) Archive() *txtar.Archive {
	text := join(s.statements, "", func(st statement) string { return st.text + "\n" }) +
		join(s.stored, "", func(r *relation) string { return "DESCRIBE " + r.alias + ";\n" }) +
		join(s.stored, "", func(r *relation) string { return "STORE " + r.alias + " INTO '" + r.output() + "';\n" })
	archive := &txtar.Archive{Files: []txtar.File{{Name: scriptName, Data: []byte(text)}}}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(join(s.files[name], "", func(line string) string { return line + "\n" }))})
	}
	return archive
}

var aliasOrPath = regexp.MustCompile(`\b(r|in)\d+\b`)

// trimmed returns the script without the statements and files that no STORE needs.
func (s Script) trimmed() *Script {
	needed := map[string]bool{}
	for _, r := range s.stored {
		needed[r.alias] = true
	}
	var kept []statement
	for _, st := range slices.Backward(s.statements) {
		if slices.ContainsFunc(st.makes, func(r *relation) bool { return needed[r.alias] }) {
			kept = append(kept, st)
			for _, name := range aliasOrPath.FindAllString(st.text, -1) {
				needed[name] = true
			}
		}
	}
	slices.Reverse(kept)
	s.statements, s.files = kept, maps.Clone(s.files)
	maps.DeleteFunc(s.files, func(name string, _ []string) bool {
		directory, _, _ := strings.Cut(name, "/")
		return !needed[directory]
	})
	return &s
}

// Shrink returns a small script that still fails. firstFailing returns the index
// of the first that does among some, or -1; it gets many so as to build them together.
func (s *Script) Shrink(firstFailing func([]*Script) int) *Script {
	for _, smaller := range []func(*Script) []*Script{(*Script).fewerStores, (*Script).simplerStatements, (*Script).fewerRows} {
		for candidates := smaller(s); len(candidates) > 0; candidates = smaller(s) {
			i := firstFailing(candidates)
			if i < 0 {
				break
			}
			s = candidates[i]
		}
	}
	return s
}

// fewerStores tries to store one earlier relation alone, and then all but one.
func (s *Script) fewerStores() (candidates []*Script) {
	storing := func(stored ...*relation) {
		if !slices.Equal(stored, s.stored) && len(stored) > 0 {
			candidates = append(candidates, Script{s.statements, stored, s.files}.trimmed())
		}
	}
	for _, st := range s.statements {
		for _, r := range st.makes {
			if len(s.stored) > 1 || !slices.Contains(st.makes, s.stored[0]) {
				storing(r)
			}
		}
	}
	for i := range s.stored {
		storing(slices.Delete(slices.Clone(s.stored), i, i+1)...)
	}
	return candidates
}

func (s *Script) simplerStatements() (candidates []*Script) {
	for i, st := range s.statements {
		for _, e := range st.simpler {
			if text := strings.Replace(st.text, e.old, e.new, 1); text != st.text {
				statements := slices.Clone(s.statements)
				statements[i].text, statements[i].simpler = text, where(st.simpler, func(other edit) bool { return other != e })
				candidates = append(candidates, Script{statements, s.stored, s.files}.trimmed())
			}
		}
	}
	return candidates
}

// fewerRows tries each file without all of its lines, then without a half, and so on to an eighth.
func (s *Script) fewerRows() (candidates []*Script) {
	for parts := 1; parts <= 8; parts *= 2 {
		for _, name := range slices.Sorted(maps.Keys(s.files)) {
			lines := s.files[name]
			for i := range parts {
				if from, to := i*len(lines)/parts, (i+1)*len(lines)/parts; from < to {
					files := maps.Clone(s.files)
					files[name] = slices.Concat(lines[:from], lines[to:])
					candidates = append(candidates, &Script{s.statements, s.stored, files})
				}
			}
		}
	}
	return candidates
}
