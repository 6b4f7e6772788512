//go:build integration

package integration

import (
	"strings"
	"testing"
)

const goFunctions = `package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"os"
	"slices"
	"strings"
	"time"

	"pigc/udf"
)

//pig:name com.acme.Shout
func Shout(s string) (loud string) { return strings.ToUpper(s) + "!" }

func OrDash(s *string) string {
	if s == nil {
		return "-"
	}
	return *s
}

type Celsius float32

func Half(n int) *Celsius {
	if n%2 == 1 {
		return nil
	}
	return new(Celsius(n / 2))
}

func Small(n int8) uint8                  { return uint8(n) }
func Tomorrow(t time.Time) time.Time      { return t.AddDate(0, 0, 1) }
func Square(n *big.Int) *big.Int          { return n.Mul(n, n) }
func Reverse(b []byte) []byte             { slices.Reverse(b); return b }
func Words(s string) []string             { return strings.Fields(s) }
func Letters(s string) iter.Seq[string]   { return strings.SplitSeq(s, "") }
func Kinds(values ...any) string          { return strings.TrimSpace(fmt.Sprintf(strings.Repeat("%T ", len(values)), values...)) }
func Lengths(s string) map[string]int     { return map[string]int{s: len(s)} }
func Entry(m map[string]*int32) *int32    { return m["a"] }
func NotForScripts(c chan int) int        { return 0 }

type Pet struct {
	Name string
	Age  *int32 ` + "`pig:\"years\"`" + `
	note string
}

type Home struct {
	ID   int64
	Pets []Pet
}

func Adopt(pets []Pet) Home { return Home{int64(len(pets)), pets} }

func Total(ages iter.Seq[int64]) (sum int64) {
	for age := range ages {
		sum += age
	}
	return sum
}

func Repeat(separator string, times int) (func(string) string, error) {
	if times < 0 {
		return nil, errors.New("times must not be negative")
	}
	return func(s string) string { return strings.Repeat(s+separator, times) }, nil
}

// Remember keeps what it is given, long after the input's buffer has moved on.
func Remember() func(udf.Task, string) string {
	first := ""
	return func(task udf.Task, s string) string {
		if task.Count("remembered", 1); first == "" {
			first = s
			task.Warn("the first is in %s", task.Path())
		}
		return first
	}
}

var earliest []string

func Earliest(s, borrowed string) string {
	if earliest == nil {
		earliest = []string{s[1:]}
	}
	return earliest[0] + borrowed[:0]
}

type Commonest struct {
	counts map[string]int
	latest time.Time
}

func (c *Commonest) Add(name string) { c.Merge(&Commonest{counts: map[string]int{name: 1}}) }

func (c *Commonest) Merge(other *Commonest) {
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	for name, n := range other.counts {
		c.counts[name] += n
	}
}

func (c *Commonest) Result() (best string) {
	for name, n := range c.counts {
		if n > c.counts[best] {
			best = name
		}
	}
	return best
}

type Weighted struct{ Sum, Weights float64 }

func (w *Weighted) Add(x, weight float64) { w.Sum, w.Weights = w.Sum+x*weight, w.Weights+weight }
func (w *Weighted) Merge(other Weighted)  { w.Sum, w.Weights = w.Sum+other.Sum, w.Weights+other.Weights }
func (w Weighted) Result() float64        { return w.Sum / w.Weights }

type Setting struct{ Key, Value string }

func Settings(sign string) func(io.Reader) iter.Seq2[Setting, error] {
	return func(r io.Reader) iter.Seq2[Setting, error] {
		return func(yield func(Setting, error) bool) {
			for lines := bufio.NewScanner(r); lines.Scan(); {
				key, value, ok := strings.Cut(lines.Text(), sign)
				if !ok {
					yield(Setting{}, fmt.Errorf("no %s in %q", sign, key))
				}
				if !ok || !yield(Setting{key, value}, nil) {
					return
				}
			}
		}
	}
}

func Report(w io.Writer, rows iter.Seq[Setting]) error {
	count := 0
	fmt.Fprintln(w, "begin")
	for row := range rows {
		if count++; row.Key == "bad" {
			return errors.New("a bad key")
		}
		fmt.Fprintf(w, "%s: %s\n", row.Key, row.Value)
	}
	_, err := fmt.Fprintln(w, "end", count)
	return err
}

//pig:name com.acme.ByLength
func ByLength(key string, n int) int { return len(key) % n }
func First(key Setting, n int) int   { return len(key.Key) % n }
func Last(_ any, n int) int          { return n - 1 }
func Beyond(_ string, n int) int     { return n }

func Check(n int) (int, error) {
	switch n {
	case 2:
		return 0, errors.New("two is too many")
	case 3:
		return []int{}[n], nil
	}
	return n, nil
}

//pig:monitored 2s -1
func Slow(n int) int {
	fmt.Println("printed in a worker")
	for n == 2 {
	}
	if n == 9 {
		os.Exit(7)
	}
	return 10 * n
}
`

const pets = "ada\tcat\t3\nada\tdog\t4\nbo\t\t\nada\tcat\t8\n"

const withPets = "REGISTER 'udfs.go' USING go AS u;\np = LOAD 'pets' AS (owner:chararray, kind:chararray, age:int);\n"

func newGoDirectory(t *testing.T) *directory {
	t.Parallel()
	return newDirectory(t, "udfs.go", goFunctions, "pets", pets)
}

// pig returns the command that runs a script.
func (f *directory) pig(script string, args ...string) []string {
	f.write("script.pig", script)
	return append(args, "script.pig")
}

func TestGoTypes(t *testing.T) {
	f := newGoDirectory(t)
	f.write("odd", "2024-02-28T23:00:00.000+05:30\t4294967296\tabc\t[a#1,b#]\n")
	script := f.pig(withPets + `DEFINE Twice u.Repeat('+', '2');
a = FOREACH p GENERATE u.Shout(kind), u.OrDash(kind), u.Half(age), u.Small(age), Twice(owner), u.Lengths(owner);
DESCRIBE a; DUMP a;
o = LOAD 'odd' AS (at:datetime, big:biginteger, raw, m:map[int]);
b = FOREACH o GENERATE u.Tomorrow(at), u.Square(big), big, u.Reverse(raw), u.Words('a b'), u.Letters(raw), u.Entry(m), u.Kinds(*), u.Kinds();
DESCRIBE b; DUMP b;
raw = LOAD 'odd';
c = FOREACH raw GENERATE u.Kinds(*);
DUMP c;
d = FOREACH (GROUP p BY owner) { s = ORDER p BY age; GENERATE FLATTEN(u.Adopt(s.(kind, age))), u.Total(p.age); }
DESCRIBE d; DUMP d;`)
	want := `a: {loud: chararray,chararray,float,int,chararray,map[long]}
(CAT!,cat,,3,ada+ada+,[ada#3])
(DOG!,dog,2.0,4,ada+ada+,[ada#3])
(,-,,,bo+bo+,[bo#2])
(CAT!,cat,4.0,8,ada+ada+,[ada#3])
b: {datetime,biginteger,big: biginteger,bytearray,{(chararray)},{(chararray)},int,chararray,chararray}
(2024-02-29T23:00:00.000+05:30,18446744073709551616,4294967296,cba,{(a),(b)},{(a),(b),(c)},1,time.Time *big.Int string map[string]interface {},)
(string string string string)
d: {null::id: long,null::pets: {(name: chararray,years: int)},sum: long}
(3,{(cat,3),(dog,4),(cat,8)},15)
(1,{(,)},0)
`
	f.equal(f.run(pigc, script...), want)

	f.run(pigc, "gen", "-o", "module", "script.pig")
	f.run("go", "-C", "module", "vet", ".")
	f.run("go", "-C", "module", "build", "-o", "../job")
	f.run("rm", "udfs.go")
	f.equal(f.run("./job"), want)
}

func TestGoFunctionKeepsItsStrings(t *testing.T) {
	f := newGoDirectory(t)
	f.write("long", numbered(50_000, func(i int) string { return strings.Repeat(string(rune('a'+i%26)), 9) }))
	f.equal(f.run(pigc, f.pig(withPets+`l = LOAD 'long' AS (s:chararray);
r = DISTINCT (FOREACH l GENERATE u.Remember(s), u.Earliest(s, s));
DUMP r;`, "--stats", "stats.json")...), "(aaaaaaaaa,aaaaaaaa)\n")
	f.run(pigc, "gen", "-o", "module", "script.pig")
	f.has(f.read("module/support.go"), "udfs.Earliest(t.Copy(arg.V), arg2.V)")
	f.has(f.read("stats.json"), `"remembered": 50000`, "long:1: the first is in long")
}

func TestGoAggregatesCombine(t *testing.T) {
	f := newGoDirectory(t)
	script := f.pig(withPets + "r = FOREACH (GROUP p BY owner) GENERATE group, u.Commonest(p.kind), u.Weighted(p.(age, age)), COUNT(p); DUMP r;")
	f.has(f.run(pigc, "explain", "script.pig"), "rule foreach-algebraic: u.Commonest(p.kind) starts in the combiner")
	for _, off := range []string{"limit", "All"} {
		f.equal(f.run(pigc, append(script, "-t", off)...), "(ada,cat,5.933333333333334,3)\n(bo,,NaN,1)\n")
	}
}

func TestGoLoaderAndStorer(t *testing.T) {
	f := newGoDirectory(t)
	f.write("in/a", numbered(600, func(int) string { return "k=1" }))
	f.write("in/b", "j=2\n")
	f.write("wrong", "a=1\nb\n")
	f.write("bad", "bad=1\n")
	script := f.pig(withPets + `s = LOAD '$in' USING u.Settings('=');
n = LOAD '$in' USING u.Settings('=') AS (name, n:int);
DESCRIBE s;
sums = FOREACH (GROUP n BY name) GENERATE group, (chararray) SUM(n.n);
STORE sums INTO '$in.sums' USING u.Report();
STORE s INTO '$in.copy' USING u.Report();`)
	f.equal(f.run(pigc, append(script, "-p", "in=in")...), "s: {key: chararray,value: chararray}\n")
	f.equal(f.read("in.sums/part-*"), "begin\nj: 2\nk: 600\nend 2\n")
	f.equal(f.read("in.copy/part-*"), "begin\n"+strings.Repeat("k: 1\n", 600)+"j: 2\nend 601\n")
	f.fails(f.command(pigc, append(script, "-p", "in=wrong")...), `u.Settings failed: no = in "b"`, "wrong:2", "= LOAD '$in' USING u.Settings")
	f.fails(f.command(pigc, append(script, "-p", "in=bad")...), "u.Report failed: a bad key", "script.pig:8")
	f.equal(f.list("bad.*"), []string{})
}

func TestGoFailures(t *testing.T) {
	f := newGoDirectory(t)
	f.write("2", "1\n2\n")
	f.write("3", "1\n1\n3\n")
	f.write("300", "300\n")
	f.run(pigc, f.pig(withPets+"n = LOAD '$n' AS (n:int);\nr = FOREACH n GENERATE u.Check(n), u.Small(n);\nDUMP r;", "build", "-o", "job")...)
	f.fails(f.command("./job", "-p", "n=2"), "u.Check(2) failed: two is too many", "reading 2:2", "at script.pig:4")
	f.fails(f.command("./job", "-p", "n=3"), "u.Check(3) failed: udfs.go:", "index out of range", "reading 3:3", "at script.pig:4")
	f.fails(f.command("./job", "-p", "n=300"), "u.Small(300) failed: 300 does not fit the type int8")

	f.fails(f.command(pigc, f.pig(withPets+`a = FOREACH p GENERATE u.Shout(age);
b = FOREACH p GENERATE u.Shuot(kind), u.NotForScripts(age), u.Repeat(kind);
c = FOREACH (GROUP p ALL) GENERATE u.Adopt(p), u.Report(p);
STORE p INTO 'out' USING u.Report();`)...),
		"script.pig:3:24: error: u.Shout cannot take (int)", "did you mean u.Shout?", "Pig has no type for chan int", "the constructor of u.Repeat takes 2 arguments",
		"argument 1 of u.Adopt must be {(name: chararray,years: int)}", "u.Report is a storer", "u.Report stores rows of (key: chararray,value: chararray)")

	f.write("lib/broken.go", "package lib\n\nfunc F(s string) int {\n\treturn s\n}\n")
	f.fails(f.command(pigc, f.pig("REGISTER lib/broken.go USING go AS b; a = LOAD 'pets'; c = FOREACH a GENERATE b.F($0);")...), "lib/broken.go:4:9: error: cannot use s")
}

func TestGoStandsInForJava(t *testing.T) {
	f := newGoDirectory(t)
	script := f.pig(`REGISTER acme.jar;
p = LOAD 'pets' AS (owner:chararray);
g = GROUP p BY owner PARTITION BY com.acme.ByLength PARALLEL 2;
r = FOREACH g GENERATE com.acme.Shout(group);
STORE r INTO 'out';`)
	f.fails(f.command(pigc, script...), "//pig:name com.acme.Shout", "--udf")
	f.run(pigc, append(script, "--udf", "udfs.go")...)
	f.equal([]string{f.read("out/part-r-00000"), f.read("out/part-r-00001")}, []string{"BO!\n", "ADA!\n"})
}

func TestGoPackageInAModule(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "pets", pets,
		"acme/go.mod", "module example.com/acme\n\ngo 1.26\n\nrequire example.com/marks/v2 v2.0.0\n\nreplace example.com/marks/v2 => ../marks\n",
		"acme/pig/a.go", "package pig\n\nimport (\n\t\"example.com/acme/internal/size\"\n\t\"example.com/marks/v2\"\n)\n\nfunc Label(s string) string { return size.Of(s) + marks.Mark + suffix }\n",
		"acme/pig/b.go", "package pig\n\nimport _ \"embed\"\n\n//go:embed suffix.txt\nvar suffix string\n",
		"acme/pig/suffix.txt", "?",
		"acme/internal/size/size.go", "package size\n\nimport \"github.com/dustin/go-humanize\"\n\nfunc Of(s string) string { return humanize.Ordinal(len(s)) }\n",
		"marks/go.mod", "module example.com/marks/v2\n\ngo 1.26\n",
		"marks/marks.go", "package marks\n\nconst Mark = \"!\"\n")
	version := strings.TrimSpace((&directory{t, "../..", f.env}).run("go", "list", "-m", "-f", "{{.Version}}", "github.com/dustin/go-humanize"))
	f.run("go", "-C", "acme", "mod", "edit", "-require", "github.com/dustin/go-humanize@"+version)
	f.write("acme/go.sum", (&directory{t, "../..", nil}).read("go.sum"))
	script := f.pig("REGISTER 'acme/pig' USING go; p = LIMIT (LOAD 'pets') 1; r = FOREACH p GENERATE Label($0); DUMP r;")
	f.equal(f.run(pigc, script...), "(3rd!?)\n")
	f.write("marks/marks.go", "package marks\n\nconst Mark = \"#\"\n")
	f.equal(f.run(pigc, script...), "(3rd#?)\n")

	f.run(pigc, "gen", "-o", "module", "script.pig")
	f.run("rm", "-r", "acme", "marks")
	f.run("go", "-C", "module", "build", "-o", "../job")
	f.equal(f.run("./job"), "(3rd#?)\n")
}

func TestGoPackagesNamedInternal(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "pets", pets,
		"acme/go.mod", "module example.com/acme\n\ngo 1.26\n",
		"acme/internal/pig/a.go", "package pig\n\nimport \"example.com/acme/internal/mark\"\n\nfunc Loud(s string) string { return s + mark.Mark }\n",
		"acme/internal/mark/mark.go", "package mark\n\nconst Mark = \"!\"\n",
		"alone.go", "package internal\n\nfunc Twice(s string) string { return s + s }\n")
	f.equal(f.run(pigc, f.pig(`REGISTER 'acme/internal/pig' USING go; REGISTER 'alone.go' USING go;
p = LIMIT (LOAD 'pets') 1; r = FOREACH p GENERATE Loud($0), Twice($0); DUMP r;`)...), "(ada!,adaada)\n")
}

func TestPartitioners(t *testing.T) {
	f := newGoDirectory(t)
	f.write("many", numbered(200_000, func(i int) string {
		return strings.Repeat("k", i%2) + strings.Repeat(string(rune('a'+i%25)), 3) + "\t" + strings.Repeat("v", 20)
	}))
	f.run(pigc, f.pig(withPets+`m = LOAD 'many' AS (k:chararray, v:chararray);
counted = FOREACH (GROUP p BY owner PARTITION BY u.ByLength PARALLEL 3) GENERATE group, COUNT(p);
STORE counted INTO 'group';
flat = FOREACH (GROUP m BY k PARTITION BY u.ByLength PARALLEL 2) GENERATE FLATTEN(m.k);
STORE flat INTO 'large';
o = DISTINCT (FOREACH p GENERATE owner, 'x') PARTITION BY u.First PARALLEL 2;
STORE o INTO 'distinct';
j = JOIN p BY owner, o BY owner PARTITION BY u.ByLength PARALLEL 2;
ages = FOREACH j GENERATE age;
STORE ages INTO 'join';
c = FOREACH (COGROUP p BY (owner, kind), o BY ($0, $1) PARTITION BY u.Last PARALLEL 2) GENERATE group.$0;
STORE c INTO 'cogroup';
x = FOREACH (CROSS p, o PARTITION BY u.Last PARALLEL 2) GENERATE 1;
STORE x INTO 'cross';`)...)
	parts := func(name string) (texts []string) {
		for _, part := range f.list(name + "/part-r-*") {
			texts = append(texts, f.read(part))
		}
		return texts
	}
	f.equal(parts("group"), []string{"ada\t3\n", "", "bo\t1\n"})
	f.equal(parts("distinct"), []string{"bo\tx\n", "ada\tx\n"})
	f.equal(parts("join"), []string{"\n", "3\n4\n8\n"})
	f.equal(parts("cogroup"), []string{"", "ada\nada\nada\nbo\nbo\n"})
	f.equal(parts("cross"), []string{"", strings.Repeat("1\n", 8)})
	f.equal([]int{len(parts("large")[0]), len(parts("large")[1])}, []int{500_000, 400_000})

	f.fails(f.command(pigc, f.pig(withPets+"g = GROUP p BY owner PARTITION BY u.Beyond PARALLEL 2;\nDUMP g;")...),
		"the partitioner u.Beyond returned 2", "pets:1", "script.pig:3")
}

func TestInvokersCallGo(t *testing.T) {
	f := newGoDirectory(t)
	const load = "p = LIMIT (LOAD 'pets' AS (owner:chararray, kind:chararray, age:int)) 1;\n"
	f.equal(f.run(pigc, f.pig(load+`DEFINE Escape InvokeForString('net/url.QueryEscape', 'String');
DEFINE Count InvokeForInt('strings.Count', 'String String');
DEFINE Joined InvokeForString('strings.Join', 'String[] String');
DEFINE Gamma InvokeForDouble('math.Gamma', 'double');
DEFINE Decode InvokeForString('java.net.URLDecoder.decode', 'String String');
r = FOREACH p GENERATE Escape('a b&c'), Count(owner, 'a'), Joined(TOBAG(owner, kind), '/'), Gamma(age), Decode('%C3%A9+x', 'UTF-8');
DESCRIBE r; DUMP r;`)...), "r: {chararray,int,chararray,double,chararray}\n(a+b%26c,2,ada/cat,2.0,é x)\n")

	f.fails(f.command(pigc, f.pig(load+`DEFINE A InvokeForString('net/url.QueryEscap', 'String');
DEFINE B InvokeForInt('strings.ToUpper', 'String');
DEFINE C InvokeForString('strings.ToUpper', 'int');
DEFINE D InvokeForString('no/such.F', 'int');
DEFINE E InvokeForDouble('java.lang.Math.pw', 'double double');
r = FOREACH p GENERATE A(owner), B(owner), C(age), D(age), E(1, 2);`)...),
		"did you mean QueryEscape?", "it returns a chararray, and not an int", "it takes (chararray)", "no Go package no/such", "did you mean java.lang.Math.pow")
	f.fails(f.command(pigc, f.pig(load+"DEFINE N InvokeForLong('strconv.Atoi', 'String');\nr = FOREACH p GENERATE N(owner);\nDUMP r;")...),
		"N('ada') failed", "invalid syntax", "script.pig:3")
}
