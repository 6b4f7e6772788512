package check

import (
	"maps"
	"slices"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/function"
	"pigc/compiler/plan"
	"pigc/compiler/types"
)

func (c *checker) call(s *scope, call *ast.Call) column {
	name, constructor := c.resolve(call.Name)
	args := c.list(s, call.Args)
	switch {
	case name == "" || slices.ContainsFunc(args, func(arg column) bool { return isInvalid(arg.expr) }):
		return column{expr: invalid()}
	case function.Lookup(name).Syntax:
		return c.expand(call, name, constructor, args)
	}
	return c.invoke(call, name, constructor, args)
}

// resolve returns the name of a function in the table, or "", and the arguments of its DEFINE.
func (c *checker) resolve(written ast.Name) (name string, constructor []string) {
	name = written.Text
	if spec := c.defines[name]; spec != nil {
		name = spec.Name.Text
		for _, arg := range spec.Args {
			constructor = append(constructor, arg.Value)
		}
	}
	for _, prefix := range append([]string{""}, strings.Split(c.properties["udf.import.list"], ":")...) {
		if prefix != "" {
			prefix = strings.TrimSuffix(prefix, ".") + "."
		}
		if f := function.Lookup(prefix + name); f != nil {
			return f.Name, constructor
		}
	}
	if slices.Contains([]string{"count", "sum", "avg", "min", "max"}, name) {
		c.diags.Warnf(written.Start, "Pig itself knows %s only as %s", name, strings.ToUpper(name))
		return strings.ToUpper(name), constructor
	}
	namespace, _, qualified := strings.Cut(name, ".")
	switch {
	case qualified && c.lacking[namespace] || c.lacking[""]:
	case qualified && !strings.HasPrefix(name, "org.apache.pig.builtin."):
		c.errorf(written, "%s is not built in, and pigc does not support Java functions yet", name)
	default:
		name = strings.TrimPrefix(name, "org.apache.pig.builtin.")
		c.errorf(written, "there is no function %s", name).Suggest(name, slices.AppendSeq(function.Names(), maps.Keys(c.defines)))
	}
	return "", nil
}

// builtin returns a call that the script implies.
func (c *checker) builtin(at ast.Node, name string, args ...*plan.Expr) *plan.Expr {
	columns := make([]column, len(args))
	for i, arg := range args {
		if columns[i].expr = arg; isInvalid(arg) {
			return arg
		}
	}
	return c.invoke(at, name, nil, columns).expr
}

func (c *checker) invoke(at ast.Node, name string, constructor []string, args []column) column {
	f := function.Lookup(name)
	call := &plan.Call{Name: name, Constructor: constructor, Volatile: f.Volatile}
	fields := make([]types.Field, len(args))
	argTypes, exprs := make([]*types.Type, len(args)), make([]*plan.Expr, len(args))
	for i, arg := range args {
		if exprs[i], argTypes[i] = arg.expr, arg.expr.Type; arg.open {
			call.Spread, argTypes[i] = true, types.Any
		}
		fields[i] = types.Field{Name: arg.name, Type: argTypes[i]}
	}
	if call.Form = f.Match(argTypes); !c.fits(at, call, f, args) {
		return column{expr: invalid()}
	}
	if call.Spread {
		fixed := len(call.Form.Params) - 1
		exprs = append(exprs[:fixed], rowOf(args[fixed:]))
	}
	result := column{expr: apply(call, exprs...), borrowed: true}
	if f.Schema != nil {
		field := f.Schema(function.Call{Args: fields, Constructor: constructor, Result: call.Form.Result})
		if result.name = field.Name; field.Type != nil && !call.Spread {
			result.expr = plan.Cast(result.expr, field.Type)
		}
	}
	return result
}

func (c *checker) fits(at ast.Node, call *plan.Call, f *function.Function, args []column) bool {
	form, firstOpen := call.Form, slices.IndexFunc(args, func(arg column) bool { return arg.open })
	switch {
	case call.Spread && (form == nil || !form.Variadic || form.Param(len(args)) != types.Any || firstOpen < len(form.Params)-1):
		c.errorf(at, "%s needs to know how many arguments it gets, and without a schema that is unknown", f.Name)
	case form == nil:
		given := make([]string, len(args))
		for i, arg := range args {
			given[i] = arg.expr.Type.String()
		}
		message := c.errorf(at, "%s cannot take (%s)", f.Name, strings.Join(given, ", ")).Notef("it takes %s", signatures(f))
		if f.Forms[0].Algebraic && len(args) == 1 && !args[0].expr.Type.Complex() {
			message.Notef("GROUP the rows first, and give it a column of the bag")
		}
	case form.Reads != nil && form.Reads != types.Presence && args[0].expr.Type.Kind == types.KindBag && len(args[0].expr.Type.Elem.Fields) > 1:
		c.errorf(at, "%s needs a bag of one column, and this is %s", f.Name, args[0].expr.Type).Notef("choose one, as in bag.field")
	case len(call.Constructor) > 0 && !form.Configurable:
		c.errorf(at, "%s takes no arguments in its DEFINE", f.Name)
	default:
		return true
	}
	return false
}

func signatures(f *function.Function) string {
	var forms []string
	for _, form := range f.Forms {
		var params []string
		for _, param := range form.Params {
			params = append(params, param.Kind.String())
		}
		if form.Reads != nil && form.Reads != types.Presence {
			params[0] += " of " + form.Reads.String()
		}
		if form.Variadic {
			params = append(params, "...")
		}
		if signature := "(" + strings.Join(params, ", ") + ")"; !slices.Contains(forms, signature) {
			forms = append(forms, signature)
		}
	}
	return strings.Join(forms, " or ")
}

// apply casts the arguments of a call to the types of its form.
func apply(call *plan.Call, args ...*plan.Expr) *plan.Expr {
	if call.Form.Algebraic {
		bag := args[0]
		if bag.Type.Kind != types.KindBag {
			bag = plan.Cast(bag, types.OpenBag)
		}
		return plan.Fold(call, bag)
	}
	e := &plan.Expr{Op: plan.OpCall, Type: call.Form.Result, Call: call, Args: slices.Clone(args)}
	for i, arg := range args {
		if to := call.Form.Param(i); !types.Identical(arg.Type, to) && (!call.Spread || i < len(args)-1) {
			e.Args[i] = plan.Cast(arg, to)
		}
	}
	return e
}
