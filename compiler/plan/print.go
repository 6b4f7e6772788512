package plan

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"pigc/compiler/types"
	"pigc/runtime/value"
)

var opNames = map[Op]string{
	OpConcat: "concat", OpIsText: "text", OpGuard: "guard", OpMapValues: "values", OpFilter: "filter", OpForeach: "foreach",
	OpFlatten: "flatten", OpOrder: "order", OpDistinct: "distinct", OpLimit: "limit", OpPadded: "padded", OpSpread: "spread",
	OpAnd: "and", OpOr: "or",
}

// String prints e much as a script would. Fields of a Row go by their names alone.
func (e *Expr) String() string {
	p := printer{names: map[*Expr]string{}}
	p.print(e)
	if p.text.Len() > longestPrint {
		return strings.ToValidUTF8(p.text.String()[:longestPrint], "") + "..."
	}
	return p.text.String()
}

// longestPrint also bounds the time, since shared parts print at each use.
const longestPrint = 600

type printer struct {
	text  strings.Builder
	names map[*Expr]string
}

// write prints strings and expressions in turn.
func (p *printer) write(parts ...any) {
	for _, part := range parts {
		if e, ok := part.(*Expr); ok {
			p.print(e)
		} else {
			p.text.WriteString(part.(string))
		}
	}
}

func (p *printer) list(open string, args []*Expr, end string) {
	p.write(open)
	separator := ""
	for _, arg := range args {
		if arg.Type.Kind != types.KindUnused {
			p.write(separator, arg)
			separator = ", "
		}
	}
	p.write(end)
}

func (p *printer) print(e *Expr) {
	if p.text.Len() > longestPrint {
		return
	}
	switch e.Op {
	case OpConst:
		p.write(e.constant())
	case OpVar:
		p.write(cmp.Or(p.names[e], "*"))
	case OpScalar:
		p.write(e.Node.Alias)
	case OpField, OpRest:
		if tuple := e.Args[0]; tuple.Op != OpVar || p.names[tuple] != "" {
			p.write(tuple, ".")
		}
		if p.write(e.fieldName()); e.Op == OpRest {
			p.write("..")
		}
	case OpTuple:
		p.list("(", e.Args, ")")
	case OpBag:
		p.list("{", e.Args, "}")
	case OpMap:
		p.list("[", e.Args, "]")
	case OpLookup:
		p.write(e.Args[0], "#", e.Args[1])
	case OpCast:
		if e.Type.Kind != types.KindAny {
			p.write("(", e.Type.String(), ")")
		}
		p.write(e.Args[0])
	case OpArithmetic, OpCompare, OpAnd, OpOr:
		p.write("(", e.Args[0], " ", cmp.Or(e.Sign, opNames[e.Op]), " ", e.Args[1], ")")
	case OpNegate:
		p.write("-", e.Args[0])
	case OpNot:
		p.write("not ", e.Args[0])
	case OpIsNull:
		p.write(e.Args[0], " is null")
	case OpIf:
		p.write("(", e.Args[0], " ? ", e.Args[1], " : ", e.Args[2], ")")
	case OpLet, OpOnce:
		p.write(e.Args[len(e.Args)-1])
	case OpForeach:
		p.foreach(e)
	default:
		p.call(e)
	}
}

// foreach prints a projection of a bag as a script would.
func (p *printer) foreach(e *Expr) {
	row := e.Args[1]
	var names []string
	for _, field := range row.Args {
		switch {
		case field.Type.Kind == types.KindUnused:
		case row.Op == OpTuple && field.Op == OpField && field.Args[0] == e.Var:
			names = append(names, field.fieldName())
		default:
			p.call(e)
			return
		}
	}
	if len(names) == 1 {
		p.write(e.Args[0], ".", names[0])
	} else if row.Op == OpTuple {
		p.write(e.Args[0], ".(", strings.Join(names, ", "), ")")
	} else {
		p.call(e)
	}
}

func (e *Expr) fieldName() string {
	return cmp.Or(e.Args[0].Type.At(e.Index).Name, "$"+strconv.Itoa(e.Index))
}

func (p *printer) call(e *Expr) {
	name := opNames[e.Op]
	if e.Call != nil {
		name = e.Call.Name
	}
	if e.Var == nil || e.Op == OpFold {
		args := e.Args
		if e.Op == OpFold { // its function reads the first field, as in the script
			args = args[:1]
		}
		p.list(name+"(", args, ")")
		return
	}
	p.write(name, "(", e.Args[0])
	if p.names[e.Var] == "" {
		p.names[e.Var] = "r" + strconv.Itoa(len(p.names)+1)
	}
	p.list(", "+p.names[e.Var]+" -> ", e.Args[1:], ")")
}

func (e *Expr) constant() string {
	switch v := e.Value.(type) {
	case nil:
		return cmp.Or(string(e.Late), "null")
	case string:
		return "'" + strings.Trim(strconv.Quote(v), `"`) + "'"
	case float32:
		return string(value.AppendFloat(nil, float64(v), 32))
	case float64:
		return string(value.AppendFloat(nil, v, 64))
	}
	return fmt.Sprint(e.Value)
}

// Label returns a few words that tell what e is, to name a variable by.
func (e *Expr) Label() string {
	switch e.Op {
	case OpField:
		if tuple := e.Args[0]; tuple.Type.At(e.Index).Name == "" {
			return "field" + strconv.Itoa(e.Index)
		}
		return e.Args[0].Type.At(e.Index).Name
	case OpCall:
		return e.Call.label()
	case OpFold:
		return strings.TrimSpace(e.Call.label() + " " + e.Args[0].column())
	case OpDistinct:
		return strings.TrimSpace("distinct " + e.Args[0].column())
	case OpCast, OpNegate, OpPadded, OpOnce:
		return e.Args[0].Label()
	case OpGuard, OpLet:
		return e.Args[len(e.Args)-1].Label()
	case OpLookup:
		key, _ := e.Args[1].Value.(string)
		return cmp.Or(key, "entry")
	case OpArithmetic:
		return map[string]string{"+": "sum", "-": "difference", "*": "product", "/": "quotient", "%": "remainder"}[e.Sign]
	}
	return cmp.Or(map[Op]string{OpFilter: "filtered", OpOrder: "sorted", OpLimit: "first", OpIf: "choice"}[e.Op], e.Type.Kind.String())
}

// column returns the name of the only field of a bag, or "".
func (e *Expr) column() string {
	if fields := e.Type.Elem.Fields; len(fields) == 1 {
		return fields[0].Name
	}
	return ""
}

// label returns the function's name without its namespace, and without shouting.
func (c *Call) label() string {
	name := c.Name[strings.LastIndexByte(c.Name, '.')+1:]
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	return name
}
