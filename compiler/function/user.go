package function

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"pigc/compiler/types"
	"pigc/runtime/job/property"
	"pigc/runtime/udf/jvm"
	"pigc/runtime/udf/worker"
)

// ErrUnknown is the Unfit of a function that the offline catalog cannot look into. Any call of it may be right.
var ErrUnknown = errors.New("it is unknown")

// A Monitor bounds the time of each call.
type Monitor struct {
	Limit   time.Duration
	Default string // the text of a late call's result, unless that is Null
	Null    bool
}

// A Script is a function of a scripting language, or of Java. It takes and gives values of any type.
type Script struct {
	Language Language
	Program  worker.Program // that runs it in another process, as plain data; nil if the job runs it itself
	Carried  string         // in that case its file, in the job
	Entry    string
	// Declare returns the schema of a call's result as a script would write it, or "".
	Declare func(args []types.Field) (string, error)
	// Result stands for a nil Declare, in a Script that was made for one call.
	Result types.Field
	// Typed says that the function's own signature keeps it to its Result, as that of an EvalFunc<String> does.
	Typed bool
}

// Unchecked reports whether a result may differ from what is declared, which Pig allows to all that runs in its JVM.
func (s *Script) Unchecked() bool { return !s.Typed && (s.Language == Java || s.Language == Jython) }

// A Language is the word after the USING of a REGISTER.
type Language string

// The languages.
const (
	Go         Language = "go"
	Jython     Language = "jython"
	Python     Language = "streaming_python"
	JavaScript Language = "javascript"
	JRuby      Language = "jruby"
	Groovy     Language = "groovy"
	Java       Language = "java" // of a REGISTER with no USING
)

// A Role is what a user's Go function is for.
type Role string

// The roles, by their signatures. Each function may also take a udf.Task first.
const (
	Computes Role = "a function" // func(args...) (result[, error]), or a type that is algebraic
	Loads    Role = "a loader"   // func(io.Reader) iter.Seq2[Result, error]
	Stores   Role = "a storer"   // func(io.Writer, iter.Seq[Params[0]]) error
)

// A Native is the Go signature of a user's function, from which codegen writes its adapter.
type Native struct {
	Role   Role
	Params []*GoType
	Result *GoType
	Task   *GoType // of its first parameter, if that is a udf.Task
	Fails  bool    // it returns an error too

	// A constructor returns the function, given the arguments of a DEFINE.
	Constructs       bool
	Constructor      []*GoType
	ConstructorRest  bool // the last of them may be given any number of times
	ConstructorFails bool

	// Of an algebraic type, Task and Params are those of Add, and Fails is of Result.
	AddFails     bool
	MergesValues bool // Merge takes no pointer
}

// A GoType is a type of a user's, with the Pig type that stands for it.
type GoType struct {
	Shape         Shape
	Pig           *types.Type
	Package, Name string    // "" for a type that is spelled out; Package is "" for one of Go's own
	Basic         string    // under a Scalar
	Borrowed      bool      // it is a parameter that the function does not keep
	Elem          *GoType   // of a Pointer, Slice, Seq or Map
	Fields        []GoField // of a Struct
}

// A GoField is an exported field of a struct.
type GoField struct {
	Name string
	Type *GoType
}

// A Shape is the kind of a GoType.
type Shape uint8

// The shapes.
const (
	Scalar  Shape = iota // a bool, a number or a string
	Bytes                // []byte
	Time                 // time.Time
	Big                  // *big.Int
	Dynamic              // any
	Pointer
	Struct
	Slice
	Seq // iter.Seq
	Map
)

// HasNull reports whether the type has a value that stands for null.
func (t *GoType) HasNull() bool { return t.Shape == Pointer || t.Shape == Dynamic }

// IsRow reports whether the type stands for a whole row of a bag, and not for its one field.
func (t *GoType) IsRow() bool { return t.Pig.Kind == types.KindTuple }

// A Module is what a registered file offers.
type Module struct {
	Functions []*Function
	Classes   map[string]*Function // by the Java names that they stand in for
	Partial   bool                 // there may be more functions, which the offline catalog cannot see
}

// A Spec is the Java class, and its constructor's arguments, that one of Pig's engines makes of a function of a script.
type Spec struct {
	Class       string
	Constructor []string
}

// engines are Pig's other names for the languages.
var engines = map[string]Language{
	"org.apache.pig.scripting.jython.JythonScriptEngine":           Jython,
	"org.apache.pig.scripting.streaming.python.PythonScriptEngine": Python,
	"org.apache.pig.scripting.js.JsScriptEngine":                   JavaScript,
	"org.apache.pig.scripting.jruby.JrubyScriptEngine":             JRuby,
	"org.apache.pig.scripting.groovy.GroovyScriptEngine":           Groovy,
}

// ErrLanguage is the error for a language that pigc lacks.
var ErrLanguage = errors.New("the languages are go, jython, streaming_python, javascript, jruby and groovy")

// ErrReported stands for errors that are in diags, at their places in the user's files.
var ErrReported = errors.New("the file has errors")

// LanguageOf reads the word after the USING of a REGISTER.
func LanguageOf(word string) Language { return cmp.Or(engines[word], Language(strings.ToLower(word))) }

// Family names the language in the statistics.
func (l Language) Family() string {
	if l.IsPython() {
		return "python"
	}
	return string(l)
}

// IsPython reports whether the language is one of Python's.
func (l Language) IsPython() bool { return l == Jython || l == Python }

// A JavaCall is one use of a Java class in a script.
type JavaCall struct {
	Class       string
	Constructor []string
	Args        []types.Field
	Open        bool // the number of arguments is unknown
	Partitions  bool // it follows PARTITION BY
	Compares    bool // it follows the USING of an ORDER
	Imports     []string
	Properties  property.Values
}

// A Bound is the function that serves one JavaCall.
type Bound struct {
	*Function
	Casts []types.Field // the types that its arguments are to be cast to, or nil if they stay as they are
}

// ParseMonitor reads a limit and a default.
func ParseMonitor(limit, fallback string) (*Monitor, error) {
	duration, err := time.ParseDuration(limit)
	if err != nil || duration <= 0 {
		return nil, fmt.Errorf("the limit must be a time such as 200ms or 10s, not '%s'", limit)
	}
	return &Monitor{Limit: duration, Default: fallback, Null: fallback == ""}, nil
}

// A JavaStorage is one use of a Java class after USING.
type JavaStorage struct {
	Streams     bool // the class is in the INPUT or the OUTPUT of a STREAM
	Class       string
	Constructor []string
	Role        Role
	Row         *types.Type // of the LOAD's AS, or of the STORE's relation; Open if there is none
	Imports     []string
	Properties  property.Values
}

// A JavaFormat is what the code of a JavaStorage's class says.
type JavaFormat struct {
	Class       jvm.Class
	Caster      *Form // if a loader has its own
	HasMetadata bool  // a loader may find a schema at its location
	IsText      bool  // it extends PigStorage, whose files have a schema only on request

	// Inspect asks a loader with metadata about a location, which is relative to a directory.
	Inspect func(location, directory string) (JavaMetadata, error)
}

// JavaMetadata is what a loader finds at a location.
type JavaMetadata struct {
	Schema        *types.Type // nil if there is none
	Text          string      // the same, as the job compares it
	PartitionKeys []string
}
