package usercode

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"pigc/compiler/build"
	"pigc/compiler/function"
	"pigc/compiler/types"
	"pigc/runtime/files"
	"pigc/runtime/job/property"
	"pigc/runtime/udf/jvm"
	"pigc/runtime/udf/worker"
	"pigc/runtime/value"
)

// frontEnd is what a Library keeps in order to ask Java classes about themselves.
type frontEnd struct {
	classpath []string // with the registered jars
	identity  string   // changes if any class on it does
	asked     map[string]int
	process   *worker.Process
}

var javaDirectory = path.Join(build.CarriedDirectory, "java")

// Bind asks a class what one call takes and returns.
func (l *Library) Bind(call function.JavaCall) (*function.Bound, error) {
	args := fieldsValue(call.Args)
	if call.Open {
		args = value.Any{}
	}
	site, _, answer, err := l.describe("pigc.describe", call.Constructor, call.Properties, []value.Entry[value.Any]{
		{Key: "class", Value: value.BoxOf(call.Class)},
		{Key: "args", Value: args}, {Key: "partitions", Value: value.BoxOf(call.Partitions)},
		{Key: "imports", Value: textsValue(call.Imports)}, {Key: "compares", Value: value.BoxOf(call.Compares)},
	})
	if err != nil {
		return nil, err
	}
	return &function.Bound{Function: javaFunction(call, site, answer), Casts: fieldsOf(answer("args"))}, nil
}

// describe asks about one place in the script that names a class, and carries what the job needs to use the class there.
// It returns the name of that site, the whole question, and the parts of the answer.
func (l *Library) describe(verb string, constructor []string, values property.Values, question []value.Entry[value.Any]) (string, value.Any, func(string) value.Any, error) {
	if err := l.carryJars(); err != nil {
		return "", value.Any{}, nil, err
	}
	question = append(question, value.Entry[value.Any]{Key: "constructor", Value: textsValue(constructor)})
	// A signature tells apart the UDFContexts of equal calls, and outlasts edits elsewhere in the script.
	asked := string(encode(value.BoxOf(value.MapOf(question...))))
	l.frontEnd.asked[asked]++
	site := digest(asked, l.frontEnd.asked[asked])[:12]
	properties := jvm.Properties(values.Expanded())
	question = append(question, value.Entry[value.Any]{Key: "signature", Value: value.BoxOf(site)}, value.Entry[value.Any]{Key: "properties", Value: properties})
	whole := value.BoxOf(value.MapOf(question...))

	// A constructor's argument often names a file that has the schema.
	encoded, err := l.Module.Remember(digest(l.frontEnd.identity, asked, site, encode(properties), stamps(constructor, false)), func() ([]byte, error) {
		answer, err := l.askJVM(verb, whole)
		return encode(answer), err
	})
	if err != nil {
		return "", value.Any{}, nil, err
	}
	entries := value.Of((&value.Decoder{Buf: encoded}).Any().Map())
	answer := func(key string) value.Any { return value.Lookup(entries, value.Of(key)) }
	l.Files[path.Join(javaDirectory, jvm.Sites, site)] = []byte(answer("site").Text())
	return site, whole, answer, l.carryFiles(answer("ship").Tuple(), answer("cache").Tuple())
}

// askJVM is the one place where the compiler runs Java.
func (l *Library) askJVM(verb string, args ...value.Any) (value.Any, error) {
	if l.frontEnd.process == nil {
		scratch, err := l.directory()
		if err != nil {
			return value.Any{}, err
		}
		jvm := &jvm.JVM{Classpath: l.frontEnd.classpath, Brief: true}
		l.frontEnd.process, err = jvm.Start(l.Context, os.Stderr, scratch)
		if err != nil {
			return value.Any{}, err
		}
		l.workers = append(l.workers, l.frontEnd.process)
	}
	answer, err := l.frontEnd.process.Call(verb, args...)
	if errors.Is(err, worker.ErrDied) {
		l.frontEnd.process = nil
	}
	return answer, err
}

func javaFunction(call function.JavaCall, site string, answer func(string) value.Any) *function.Function {
	is := func(property string) bool { return answer(property).Long() != 0 }
	form := func(way string) *function.Form {
		script := &function.Script{Language: function.Java, Program: jvm.Program{Carried: javaDirectory}, Entry: way + " " + site, Result: fieldsOf(answer("result"))[0]}
		script.Typed = call.Partitions || is("typed")
		return &function.Form{Params: []*types.Type{types.Any}, Variadic: true, Result: types.Any, Script: script}
	}
	f := &function.Function{Name: call.Class, Volatile: is("volatile")}
	if isScripted(call) && !is("algebraic") { // a script has no way to say that it keeps state
		f.Volatile = true
	}
	if limit := answer("limit"); !limit.IsNull() {
		fallback := answer("default")
		f.Monitor = &function.Monitor{Limit: time.Duration(max(limit.Long(), 1)), Default: fallback.Text(), Null: fallback.IsNull()}
	}
	whole := form("exec")
	if call.Partitions {
		whole = form("partition")
	}
	if call.Compares {
		whole = form("sort")
	}
	if is("closes") {
		whole.Closing, f.Volatile = form("close"), true
	}
	if is("algebraic") && !call.Open {
		whole.Fold, whole.Final = form("fold"), form("final")
		whole.Fold.Algebraic, whole.Fold.Reads = true, types.OpenTuple
	}
	if is("accumulator") && f.Monitor == nil {
		whole.Batches = form("accumulate")
		whole.Batches.Fold, whole.Batches.Final = whole.Fold, whole.Final
	}
	f.Forms = []function.Form{*whole}
	return f
}

// carryJars puts the registered jars in the job, now that it needs them.
func (l *Library) carryJars() error {
	classpath, err := l.classpath()
	if err != nil || len(l.frontEnd.classpath) == len(classpath)+len(l.jars.registered) {
		return err
	}
	carried := build.Files{}
	for i, jar := range l.jars.registered {
		name := path.Join(javaDirectory, jvm.Jars, fmt.Sprintf("%04d.jar", i))
		if info, err := os.Stat(jar); err == nil && info.Size() > largestCarried {
			return fmt.Errorf("a job's binary can embed at most %d MB of %s; put it on the class path instead", largestCarried>>20, jar)
		}
		if err := l.copy(jar, name); err != nil {
			return err
		}
		carried[name] = l.Files[name]
	}
	l.frontEnd = frontEnd{classpath: slices.Concat(classpath, l.jars.registered), identity: carried.Hash(stamps(classpath, true) + os.Getenv("PIG_OPTS")), asked: map[string]int{}}
	return nil
}

// carryFiles takes the files of getShipFiles, but for jars, which a function lists only to have them on its class path.
func (l *Library) carryFiles(ship, cache value.Tuple) error {
	for _, file := range ship {
		if filepath.Ext(file.Text()) == ".jar" {
			continue
		}
		if err := l.copy(file.Text(), path.Join(javaDirectory, jvm.Ship, filepath.Base(file.Text()))); err != nil {
			return fmt.Errorf("its getShipFiles: %w", err)
		}
	}
	for _, file := range cache {
		list := path.Join(javaDirectory, jvm.Cache)
		l.Files[list] = append(l.Files[list], file.Text()+"\n"...)
	}
	return nil
}

// stamps returns text that changes when one of the files does, or if deep one in a directory among them.
func stamps(paths []string, deep bool) (text string) {
	stamp := func(path string, info fs.FileInfo) error {
		text = digest(text, path, info.Size(), info.ModTime().UnixNano())
		return nil
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			_ = stamp(path, info)
		} else if err == nil && deep {
			_ = files.Walk(path, stamp) // the JVM could not read it either
		}
	}
	return text
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return hex.EncodeToString(sum[:])
}

func encode(v value.Any) []byte {
	e := value.Encoder{Mode: value.Plain}
	e.Any(v)
	return e.Buf
}

func textsValue(texts []string) value.Any {
	tuple := value.Tuple{}
	for _, text := range texts {
		tuple = append(tuple, value.BoxOf(text))
	}
	return value.BoxOf(tuple)
}

// fieldsOf undoes fieldsValue.
func fieldsOf(described value.Any) (fields []types.Field) {
	if described.IsNull() {
		return nil
	}
	for row := range described.Bag().All() {
		code, parts := int32(row.At(1).Long()), fieldsOf(row.At(3))
		t := types.Bytearray
		for _, known := range append([]*types.Type{types.OpenTuple, types.BareBag, types.OpenMap}, types.Scalars...) {
			if known.Schema().Kind.Code() == code {
				t = known
			}
		}
		switch {
		case parts == nil:
		case t == types.OpenTuple:
			t = types.Tuple(parts...)
		case t == types.BareBag:
			t = &types.Type{Kind: types.KindBag, Elem: parts[0].Type, RowName: parts[0].Name}
		case t == types.OpenMap && !parts[0].Type.Untyped():
			t = types.Map(parts[0].Type)
		}
		fields = append(fields, types.Field{Name: row.At(0).Text(), Type: t})
	}
	return fields
}
