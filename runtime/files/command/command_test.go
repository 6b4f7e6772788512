package command

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pigc/runtime/files"
)

// enter makes a small tree the working directory. Each file holds its name in capitals, with no newline.
func enter(t *testing.T) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "job")
	must(t, os.MkdirAll(filepath.Join(root, "e"), 0o755))
	t.Chdir(root)
	for _, name := range []string{"a", "b", "d/x", "d/_h", "d/.x.crc", "d/s/y", "t/a", "t/d/old"} {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(strings.ToUpper(filepath.Base(name))), 0o644))
	}
	must(t, os.WriteFile("z", nil, 0o644))
	must(t, os.Symlink("d/s", "link"))
	return root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// snapshot lists the working directory as "directory/", "link@" and "file=content".
func snapshot(t *testing.T) (entries []string) {
	t.Helper()
	must(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir():
			entries = append(entries, path+"/")
		case entry.Type() == fs.ModeSymlink:
			entries = append(entries, path+"@")
		default:
			var content []byte
			content, err = os.ReadFile(path)
			entries = append(entries, path+"="+string(content))
		}
		return err
	}))
	return entries
}

// changes lists what went, as -name, and then what came, as +entry.
func changes(before, after []string) string {
	var list []string
	for _, entry := range before {
		name, _, _ := strings.Cut(entry, "=")
		if !slices.Contains(after, entry) {
			list = append(list, "-"+name)
		}
	}
	for _, entry := range after {
		if !slices.Contains(before, entry) {
			list = append(list, "+"+entry)
		}
	}
	return strings.Join(list, " ")
}

// runLines runs a command a line until one fails, with hdfs://nn mapped to d.
func runLines(ctx context.Context, script string) (stdout, stderr string, err error) {
	var out, errOut bytes.Buffer
	r := &files.Resolver{Mappings: []files.Mapping{{From: "hdfs://nn", To: "d"}}}
	for line := range strings.Lines(script) {
		name, args, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if err = Run(ctx, r, name, args, &out, &errOut); err != nil {
			break
		}
	}
	return out.String(), errOut.String(), err
}

type example struct {
	script, stdout, changes string
	err, stderr             string // parts of them
}

func check(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.script, func(t *testing.T) {
			root := enter(t)
			before := snapshot(t)
			stdout, stderr, err := runLines(t.Context(), e.script)
			stdout = strings.ReplaceAll(stdout, root, "ROOT")
			if stdout != e.stdout {
				t.Errorf("printed %q, want %q", stdout, e.stdout)
			}
			if got := changes(before, snapshot(t)); got != e.changes {
				t.Errorf("changed %q, want %q", got, e.changes)
			}
			if (err == nil) != (e.err == "") || err != nil && !strings.Contains(err.Error(), e.err) {
				t.Errorf("error %v, want %q", err, e.err)
			}
			if (stderr == "") != (e.stderr == "") || !strings.Contains(stderr, e.stderr) {
				t.Errorf("stderr %q, want %q", stderr, e.stderr)
			}
		})
	}
}

const (
	dGone      = "-d/ -d/.x.crc -d/_h -d/s/ -d/s/y -d/x"
	dMergedInT = "+t/d/_h=_H +t/d/s/ +t/d/s/y=Y +t/d/x=X"
)

func TestPigCommands(t *testing.T) {
	check(t, []example{
		{script: "cat a b a;", stdout: "ABA"},
		{script: "CAT d", stdout: "_HX"},
		{script: "cat a none b", stdout: "A", err: "cat: none does not exist"},
		{script: "cat d/*", err: "takes no globs"},
		{script: "cat 'a'", err: "quotes are part of the name"},
		{script: "cat 'a b'", err: "cannot contain a space or a semicolon"},
		{script: "cat gs://b/k", err: "cannot read gs://"},
		{script: "ls t\nls a", stdout: "file:ROOT/t/a<r 1>\t1\nfile:ROOT/t/d\t<dir>\nfile:ROOT/a<r 1>\t1\n"},
		{script: "cd d/s\npwd\nls\ncd ..\ncat x", stdout: "file:ROOT/d/s\nfile:ROOT/d/s/y<r 1>\t1\nX"},
		{script: "cd hdfs://nn/s\ncat y", stdout: "Y"},
		{script: "cd a", err: "a is not a directory"},
		{script: "mkdir q/r\nmkdir d", changes: "+q/ +q/r/"},
		{script: "mkdir a", err: "a is not a directory"},
		{script: "mkdir q r", err: "expected mkdir DIR"},
		{script: "cp a b", changes: "-b +b=A"},
		{script: "cp a d/x", changes: "-d/.x.crc -d/x +d/x=A"},
		{script: "copyToLocal a e", changes: "+e/a=A"},
		{script: "copyFromLocal a q/n", changes: "+q/ +q/n=A"},
		{script: "cp d t", changes: dMergedInT},
		{script: "cp link n", changes: "+n/ +n/y=Y"},
		{script: "cp a a"},
		{script: "cp d a", err: "a is not a directory"},
		{script: "cp d link", err: "cannot go into itself"},
		{script: "mv a b", changes: "-a -b +b=A"},
		{script: "mv a q/n", changes: "-a +q/ +q/n=A"},
		{script: "mv b t", changes: "-b +t/b=B"},
		{script: "mv t/d e", changes: "-t/d/ -t/d/old +e/old=OLD"},
		{script: "mv d t", changes: dGone + " " + dMergedInT},
		{script: "mv a .\nmv d .\nmv e e"},
		{script: "mv d d/s", err: "cannot go into itself"},
		{script: "mv d a", err: "a is not a directory"},
		{script: "rm a none b", changes: "-a", err: "none does not exist"},
		{script: "rm d", changes: dGone},
		{script: "rm link/", changes: "-link@"},
		{script: "rm d/x", changes: "-d/.x.crc -d/x"},
		{script: "rmf none a/below a /* b */ z; -- b", changes: "-a -z"},
		{script: "rmf a -- b", changes: "-a"},
		{script: "rmf d/*", stderr: "takes no globs"},
		{script: "rmf 'a' ''", stderr: "quotes are part of the name"},
		{script: "rmf a; b", err: "ends at its semicolon"},
		{script: "rmf ;", err: "expected rmf PATH..."},
		{script: "rmf file://", err: "the path is empty"},
		{script: "rmf ./", err: "contains the job's working directory"},
		{script: "rmf d/../..", err: "contains the job's working directory"},
		{script: "kill x", err: "kill is not a command"},
	})
}

func TestFsCommands(t *testing.T) {
	check(t, []example{
		{script: "fs -cat {b,a} none t/a", stdout: "ABA", err: "none does not exist"},
		{script: "fs -cat d/*", stdout: "_HX", err: "d/s is a directory"},
		{script: "fs -text a z\nfs -head b\nfs -tail a", stdout: "ABA"},
		{script: "fs -ls -C ./d/ t/*", stdout: "d/_h\nd/s\nd/x\nt/a\nt/d/old\n"},
		{script: "fs -lsr -C hdfs://nn/s*\nfs -ls -C -R t", stdout: "hdfs://nn/s/y\nt/a\nt/d\nt/d/old\n"},
		{script: "cd d\nfs -ls -C -r\nfs -ls -C -d ../[ae]", stdout: "x\ns\n_h\n../a\n../e\n"},
		{script: "fs -ls e"},
		{script: "fs -du t\nfs -dus d", stdout: "1  1  t/a\n3  3  t/d\n4  4  d\n"},
		{script: "fs -count d", stdout: "           2            3                  4 d\n"},
		{script: "fs -rm a d b", stdout: "Deleted a\nDeleted b\n", changes: "-a -b", err: "d is a directory"},
		{script: "fs -rm -f none none* ./a", stdout: "Deleted a\n", changes: "-a"},
		{script: "fs -rm -R -skipTrash t/*", stdout: "Deleted t/a\nDeleted t/d\n", changes: "-t/a -t/d/ -t/d/old"},
		{script: "fs -rmr hdfs://nn/", stdout: "Deleted hdfs://nn\n", changes: dGone},
		{script: "fs -rm -r link", stdout: "Deleted link\n", changes: "-link@"},
		{script: "fs -rmr none", err: "none does not exist"},
		{script: "fs -rm a,b", err: "a,b does not exist"},
		{script: "fs -rm -r -f {,a}", err: "the path is empty"},
		{script: "fs -rm -rf d", err: "the flag -rf is not supported"},
		{script: "fs -rm -r", err: "expected -rm [-f]"},
		{script: "fs -rmdir d a link e", changes: "-e/", err: "not empty"},
		{script: "fs -mkdir q d", changes: "+q/", err: "d already exists"},
		{script: "fs -mkdir q/r", err: "in a directory that does not exist"},
		{script: "fs -mkdir -p d q/r", changes: "+q/ +q/r/"},
		{script: "fs -touchz n z a", changes: "+n=", err: "a is not empty"},
		{script: "fs -cp a b", err: "b already exists"},
		{script: "fs -put -f -p a b", changes: "-b +b=A"},
		{script: "fs -cp [ab] e*", changes: "+e/a=A +e/b=B"},
		{script: "fs -cp a b n", err: "n must be an existing directory"},
		{script: "fs -cp a n/", err: "n must be an existing directory"},
		{script: "fs -cp a q/n", err: "in a directory that does not exist"},
		{script: "fs -cp a [de]", err: "matches 2 paths"},
		{script: "fs -copyToLocal d t", changes: dMergedInT},
		{script: "fs -get d/x", changes: "+x=X"},
		{script: "fs -mv a b e", changes: "-a -b +e/a=A +e/b=B"},
		{script: "fs -mv t/d e", changes: "-t/d/ -t/d/old +e/d/ +e/d/old=OLD"},
		{script: "fs -mv d t", err: "t/d already exists"},
		{script: "fs -moveFromLocal a n", changes: "-a +n=A"},
		{script: "fs -moveFromLocal a* e", err: "takes no globs"},
		{script: "fs -getmerge d q/n", changes: "+q/ +q/n=_HX"},
		{script: "fs -getmerge -nl a z n", changes: "+n=A\n\n"},
		{script: "fs -getmerge -nl -skip-empty-file a z b", changes: "-b +b=A\n"},
		{script: "fs -getmerge a none n", err: "none does not exist"},
		{script: "fs -getmerge d d/x", err: "one of the files to merge"},
		{script: "fs -test -e d/*\nfs -test -d d\nfs -test -f a\nfs -test -s a\nfs -test -z z"},
		{script: "fs -test -e none", err: "none does not exist"},
		{script: "fs -test -d a", err: "a is not a directory"},
		{script: "fs -test a", err: "takes one of"},
		{script: "fs -chmod q a", err: "q is not a mode"},
		{script: "fs -frobnicate a", err: "-frobnicate is not supported"},
		{script: "fs -setrep -w 3 a d/s", stdout: "Replication 3 set: a\nReplication 3 set: d/s/y\nWaiting for a ... done\nWaiting for d/s/y ... done\n"},
		{script: "fs -setrep 0 a", err: "0 is not a number of replicas"},
		{script: "fs -chmod 640 a\nfs -stat %n,%b,%F,%r,%o,%a,%A,%%,%q,% a", stdout: "a,1,regular file,1,33554432,640,rw-r-----,%,q,\n"},
		{script: "fs -stat '%n %F' d/s none", stdout: "'s directory'\n", err: "none does not exist"},
		{script: "fs -stat %n", err: "expected a path"},
		{script: "fs -appendToFile a b d/x", changes: "-d/.x.crc -d/x +d/x=XAB"},
		{script: "fs -appendToFile [ab] e/new", changes: "+e/new=AB"},
		{script: "fs -appendToFile a none b", err: "none does not exist"},
		{script: "fs -appendToFile a a", err: "cannot be appended to itself"},
		{script: "fs -touch a new\nfs -touch -c other", changes: "+new="},
		{script: fmt.Sprintf("fs -chown -R %d:%d d\nfs -chgrp %[2]d a", os.Getuid(), os.Getgid())},
		{script: "fs -chown no-such-user a", err: "there is no user no-such-user"},
		{script: "fs -chgrp no-such-group a", err: "there is no group no-such-group"},
	})
}

func TestShell(t *testing.T) {
	check(t, []example{
		{script: `sh echo a   'b   c' "d   e"; -- f`, stdout: "a b c d e\n"},
		{script: "sh cat [ab] | tr A x", stdout: "xB\n"},
		{script: "sh 'echo 1; echo 2'", stdout: "1\n2\n"},
		{script: `sh sh -c 'echo \'a  b\'; echo c'`, stdout: "a  b\nc\n"},
		{script: `sh printf "a\r\nb\rc"`, stdout: "a\nb\nc\n"},
		{script: "cd d\nsh cp a n", changes: "+n=A"},
		{script: "sh cat"},
		{script: "sh echo why >&2 && exit 3", stderr: "why", err: "exit status 3"},
		{script: "sh", err: "expected sh COMMAND"},
	})
}

func TestLongListing(t *testing.T) {
	enter(t)
	stdout, _, err := runLines(t.Context(), "fs -chmod -R 640 t/a t/d/old\nfs -chmod -R u+x t/a\nfs -chmod 1777 t/d\nfs -ls t\nfs -ls t/d/old")
	const owner, date = ` \S+ +\S+ +`, ` \d{4}-\d\d-\d\d \d\d:\d\d `
	want := `^Found 2 items\n-rwxr-----   1` + owner + `1` + date + `t/a\ndrwxrwxrwt   -` + owner + `\d+` + date + `t/d\n` +
		`-rw-r-----   1` + owner + `3` + date + `t/d/old\n$`
	if err != nil || !regexp.MustCompile(want).MatchString(stdout) {
		t.Errorf("got %q, %v", stdout, err)
	}
}

func TestTextAndExcerpts(t *testing.T) {
	enter(t)
	text := strings.Repeat("a", 1500) + strings.Repeat("b", 1000)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	must(t, errors.Join(err, w.Close(), os.WriteFile("packed", packed.Bytes(), 0o644), os.WriteFile("plain", []byte(text), 0o644)))
	for script, want := range map[string]string{"fs -text packed": text, "fs -head plain": text[:1024], "fs -tail plain": text[2500-1024:]} {
		if got, _, err := runLines(t.Context(), script); err != nil || got != want {
			t.Errorf("%s printed %d bytes, %v", script, len(got), err)
		}
	}
}

func TestChangeMode(t *testing.T) {
	for _, c := range []struct {
		text      string
		old, want fs.FileMode
	}{
		{"0755", 0o600, 0o755},
		{"go-r,u+x", 0o644, 0o700},
		{"=r", 0o755, 0o444},
		{"g=", 0o775, 0o705},
		{"+X", 0o644, 0o644},
		{"a+X", fs.ModeDir | 0o644, 0o755},
		{"+t", 0o777, fs.ModeSticky | 0o777},
	} {
		if got, ok := changeMode(c.text, c.old); !ok || got != c.want {
			t.Errorf("%s on %v gave %v, %v; want %v", c.text, c.old, got, ok, c.want)
		}
	}
	for _, text := range []string{"7", "888", "4755", "u", "z+r", "u+q", "u+r,"} {
		if _, ok := changeMode(text, 0); ok {
			t.Errorf("%s was taken for a mode", text)
		}
	}
}

func TestHumanSizes(t *testing.T) {
	c := call{flags: []string{"h"}}
	for n, want := range map[int64]string{1023: "1023", 4096: "4 K", 1280: "1.3 K", 1025: "1.0 K", 1<<20 - 1: "1.0 M", 3 << 30: "3 G"} {
		if got := c.size(n); got != want {
			t.Errorf("size(%d) = %q, want %q", n, got, want)
		}
	}
}

// cancelling cancels a context when it is first written to.
type cancelling context.CancelFunc

func (c cancelling) Write(text []byte) (int, error) {
	c()
	return len(text), nil
}

func TestCancellingEndsAShellCommand(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Run(ctx, new(files.Resolver), "sh", "echo started && exec sleep 600", cancelling(cancel), io.Discard)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNames(t *testing.T) {
	want := "cat cd copyFromLocal copyToLocal cp fs ls mkdir mv pwd rm rmf sh"
	if got := strings.Join(Names(), " "); got != want {
		t.Errorf("got %s", got)
	}
}
