package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// enter makes a directory of files, directories ("name/") and links ("name -> target") the working one. A file holds its own name.
func enter(t testing.TB, entries ...string) string {
	t.Helper()
	root := t.TempDir()
	t.Chdir(root)
	for _, entry := range entries {
		name, target, isLink := strings.Cut(entry, " -> ")
		err := os.MkdirAll(filepath.Dir(name), 0o755)
		if isLink {
			err = errors.Join(err, os.Symlink(target, name))
		} else if !strings.HasSuffix(name, "/") {
			err = errors.Join(err, os.WriteFile(name, []byte(name), 0o644))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestPath(t *testing.T) {
	mappings := []Mapping{
		{"hdfs://nn/data/raw/", "/raw"}, {"hdfs://nn/data", "sample"}, {"/user", "file:///home"},
		{"s3://", "buckets"}, {"/remote", "gs://b"}, {"/void", ""}, {"/home", "/twice"},
	}
	for _, c := range []struct{ dir, path, want string }{
		{"", "a/./b/", "a/b"},
		{"", "co:l", "co:l"},
		{"", "a b/c:/d", "a b/c:/d"},
		{"", "a*", "a*"},
		{"", "/", "/"},
		{"shop", "../a", "a"},
		{"shop", "a", "shop/a"},
		{"shop", "/a", "/a"},
		{"", "file:///a%20b", "/a%20b"},
		{"", "FILE:/a", "/a"},
		{"", "file://localhost/a", "/a"},
		{"shop", "hdfs://nn/data", "sample"},
		{"", "hdfs://nn/data/x", "sample/x"},
		{"", "hdfs://nn/data/raw", "/raw"},
		{"", "hdfs://nn/data/rawer", "sample/rawer"},
		{"", "file:///user/me", "/home/me"},
		{"", "/users", "/users"},
		{"", "s3://b/k", "buckets/b/k"},
		{"", "hdfs://nn/database", "hdfs://nn/database"},
		{"hdfs://other/a", "../../b/", "hdfs://other/b"},
		{"", "S3A://b", "s3a://b/"},
		{"", "/remote/x", "gs://b/x: pigc cannot read gs://; use --map-path"},
		{"", "/void/x", "/void/x: --map-path /void has no target"},
		{"", "file://tmp/a", "file://tmp/a: a file: URL cannot name a host; write file:///PATH"},
		{"shop", "", "the path is empty"},
		{"shop", "file://", "the path is empty"},
	} {
		got, err := (&Resolver{Dir: c.dir, Mappings: mappings}).Path(c.path)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("in %q, Path(%q) = %q, want %q", c.dir, c.path, got, c.want)
		}
	}
}

func TestParseMapping(t *testing.T) {
	if got, err := ParseMapping("/a=b/day=1"); err != nil || got != (Mapping{"/a", "b/day=1"}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "a", "a=", "=b"} {
		if _, err := ParseMapping(text); err == nil {
			t.Errorf("ParseMapping(%q) succeeded", text)
		}
	}
}

func TestInputs(t *testing.T) {
	enter(t, "d/a1", "d/a2", "d/b1", "d/é1", "d/-1", "d/_x", "d/.y", "d/_h/f", "d/s/f", "d/s/_g", "empty/", "done/_SUCCESS",
		"y/20/11/p", "y/20/12/p", "y/21/01/p", "odd[1]/f", "c,d", "st*r", "x}",
		"l/f", "l/loop -> .", "l/.lock -> nowhere", "l/other -> ../d/s",
		"b/f", "b/broken -> nowhere", "b/self -> self", "b/day/p")
	for _, c := range []struct{ dir, location, want string }{
		{"", "d", "d/-1 d/a1 d/a2 d/b1 d/s/f d/é1"},
		{"", "./d/s/", "d/s/f"},
		{"", "d/**", "d/-1 d/a1 d/a2 d/b1 d/s/f d/é1"},
		{"", "d/?1", "d/-1 d/a1 d/b1 d/é1"},
		{"", "d/[a-b]1", "d/a1 d/b1"},
		{"", "d/[!a-]1", "d/b1 d/é1"},
		{"", "d/[^-aé]1", "d/b1"},
		{"", "d/*/f", "d/_h/f d/s/f"},
		{"", "d/_h/f", "d/_h/f"},
		{"", "d/*/../a1", "d/a1"},
		{"", "d/b1, d/a1,d/b1", "d/b1 d/a1 d/b1"},
		{"", "d/{b1,a1,a*,none}", "d/a1 d/a2 d/b1"},
		{"", "{d/a1,d/a1}", "d/a1 d/a1"},
		{"", "d/a1{,x}", "d/a1"},
		{"", "y/{21/01,20/{11,13}},x}", "y/20/11/p y/21/01/p x}"},
		{"", "y/*/{*1}/p", "y/20/11/p y/21/01/p"},
		{"", `odd\[1\],c\,d,st\*r,st\**`, "odd[1]/f c,d st*r st*r"},
		{"odd[1]", "*", "odd[1]/f"},
		{"d/s", ".", "d/s/f"},
		{"", "hdfs://nn/{20/11,21/*}", "y/20/11/p y/21/01/p"},
		{"", "empty,done", ""},
		{"", "l", "l/f l/other/f"},
		{"", "l/*/f", "l/loop/f l/other/f"},
		{"", "b/[df]*", "b/day/p b/f"},
		{"", "b", "input b/broken is a broken link to nowhere"},
		{"", "b/broken", "input b/broken is a broken link to nowhere"},
		{"", "b/[fs]*", "input b/self is a broken link to self"},
		{"", "b/*/p", "input b/broken is a broken link to nowhere"},
		{"", "b/{day,broken}/*", "input b/broken is a broken link to nowhere"},
		{"", "d/a1,none", "input none does not exist"},
		{"", "d/a1/f", "input d/a1/f does not exist"},
		{"d", "none", "input none (d/none) does not exist"},
		{"", "empty/*", "input empty/* matches no file"},
		{"", "done/*", "input done/* matches only names that start with _ or a dot, which LOAD skips"},
		{"", "d/_h", "input d/_h matches only names that start with _ or a dot, which LOAD skips"},
		{"", "d/a1,", "input 'd/a1,': the path is empty"},
		{"", "d/{a", "d/{a: a { is not closed"},
		{"", "d/*[a", "d/*[a: a [ starts no valid set of characters"},
		{"", `d\`, `d\: a backslash escapes nothing`},
		{"", "gs://b/*", "gs://b/*: pigc cannot read gs://; use --map-path"},
	} {
		inputs, err := (&Resolver{Dir: c.dir, Mappings: []Mapping{{"hdfs://nn", "y"}}}).Inputs(c.location)
		var got []string
		for _, input := range inputs {
			got = append(got, input.Path)
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("in %q, Inputs(%q) = %q, want %q", c.dir, c.location, got, c.want)
		}
	}
}

func TestInputsHaveSizesAndMissingOnesAKind(t *testing.T) {
	enter(t, "abc", "link -> abc")
	if got, err := new(Resolver).Inputs("link"); err != nil || len(got) != 1 || got[0].Path != "link" || got[0].Size != 3 {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := new(Resolver).Inputs("none*"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want an fs.ErrNotExist", err)
	}
}

func TestExplodingBracesAreRefused(t *testing.T) {
	for _, glob := range []string{strings.Repeat("{a,b}", 400), strings.Repeat("{", 1e5) + strings.Repeat("}", 1e5)} {
		if _, err := new(Resolver).Inputs(glob); err == nil || !strings.HasSuffix(err.Error(), "more than 64 MB of paths") {
			t.Errorf("%.20s...: got %.50v", glob, err)
		}
	}
}

func TestReads(t *testing.T) {
	root := enter(t, "real/", "link -> real")
	for _, c := range []struct {
		location, output string
		want             bool
	}{
		{"out", "./out/", true},
		{"out/part-*", "out", true},
		{"out", "out/day/1", true},
		{".", "out", true},
		{"a, o?t", "out", true},
		{"{a/b,out/{x,y}}/p", "out/y", true},
		{"*/x/part", "_tmp/x", true},
		{"file://" + root + "/out", "out", true},
		{"hdfs://nn/x", "out/x", true},
		{"link/out", "real/out", true},
		{"l*/out", "link/out", true},
		{"out2", "out", false},
		{"out", "out2", false},
		{"out/a*", "out/b", false},
		{"out", "out/_tmp/x", false},
		{"out/*", "out/_tmp", false},
		{"s3://b", "out", false},
		{"out", "", false},
	} {
		r := Resolver{Mappings: []Mapping{{"hdfs://nn", "out"}}}
		if got := r.Reads(c.location, c.output); got != c.want {
			t.Errorf("Reads(%q, %q) = %v", c.location, c.output, got)
		}
	}
}

func BenchmarkInputsOfTenThousandFiles(b *testing.B) {
	names := make([]string, 10_000)
	for i := range names {
		names[i] = fmt.Sprintf("in/%d/part-%05d", i%10, i)
	}
	enter(b, names...)
	for _, location := range []string{"in", "in/*/part-*"} {
		b.Run(location, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if inputs, err := new(Resolver).Inputs(location); err != nil || len(inputs) != len(names) {
					b.Fatal(len(inputs), err)
				}
			}
		})
	}
}
