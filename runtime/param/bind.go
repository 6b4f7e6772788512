package param

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Bind gives each parameter its value, and runs the commands among them. It
// refuses values with which the script would have compiled to another program.
// As in Pig, a given name that the script does not use, or that it declares
// itself, has no effect.
func (t *Table) Bind(ctx context.Context, given Given) (*Values, error) {
	definitions := given.Definitions()
	isGiven := map[string]bool{}
	for _, definition := range definitions {
		isGiven[definition.Name] = true
	}
	err := t.require(isGiven)
	if err != nil {
		return nil, err
	}

	flags := map[string]string{}
	for _, definition := range definitions {
		parts := slices.Collect(Split(definition.Text, false))
		p := Param{Name: definition.Name, Value: Join(parts), Command: definition.Command}
		if flags[p.Name], err = t.evaluate(ctx, p, flags); err != nil {
			return nil, err
		}
	}
	values := &Values{byBinding: map[string]string{}}
	for _, p := range t.Params {
		if p.isSet(isGiven) {
			values.byBinding[p.Name] = flags[p.ScriptName()]
		} else if !p.Required {
			if p.Withheld {
				p.Value = Template(os.Getenv(p.Variable()))
			}
			if values.byBinding[p.Name], err = t.evaluate(ctx, p, values.byBinding); err != nil {
				return nil, err
			}
		}
	}
	if err := t.check(values); err != nil {
		return nil, err
	}
	return values, nil
}

func (p Param) isSet(isGiven map[string]bool) bool {
	return !p.Declared && isGiven[p.ScriptName()]
}

// require returns an error that names each parameter that needs a value and has
// none. As in Pig, a definition needs its parameters even if nothing uses it.
func (t *Table) require(isGiven map[string]bool) error {
	needed := map[string]bool{}
	for _, use := range t.Late {
		for name := range use.Text.Holes() {
			needed[name] = true
		}
	}
	for _, early := range t.Early {
		needed[early.Name] = true
	}
	var missing []error
	for _, p := range slices.Backward(t.Params) {
		if p.isSet(isGiven) {
			continue
		}
		if p.Required && needed[p.Name] {
			missing = append(missing, fmt.Errorf("undefined parameter %s: give it with -p %[1]s=VALUE", p.ScriptName()))
		}
		if p.Withheld && os.Getenv(p.Variable()) == "" {
			missing = append(missing, fmt.Errorf("%s is a secret, which is not built into the job: give it in the environment variable %s", p.ScriptName(), p.Variable()))
		}
		for name := range p.Value.Holes() {
			needed[name] = true
		}
	}
	slices.Reverse(missing)
	return errors.Join(missing...)
}

func (t *Table) evaluate(ctx context.Context, p Param, earlier map[string]string) (string, error) {
	name, size := p.ScriptName(), 0
	for part := range p.Value.parts() {
		value, ok := earlier[part.Name]
		if part.Name != "" && !ok {
			return "", fmt.Errorf("parameter %s refers to $%s, which is not given before it", name, part.Name)
		}
		size += len(part.Text) + len(value)
	}
	if size > MaxSize {
		return "", fmt.Errorf("parameter %s is %w", name, errTooLarge)
	}
	text := p.Value.fill(earlier)
	if !p.Command {
		return Settle(text), nil
	}
	for _, output := range t.Outputs {
		if output.Name == name && output.Command == text {
			return Settle(cmp.Or(output.Text, os.Getenv(output.Variable))), nil
		}
	}
	output, err := Run(ctx, text)
	if err != nil {
		return "", fmt.Errorf("parameter %s: %w", name, err)
	}
	return Settle(output), nil
}

func (t *Table) check(values *Values) error {
	var faults []error
	refuse := func(text Template, cause error) {
		shown, holes := values.Raw(text), slices.Collect(text.Holes())
		if slices.ContainsFunc(t.Params, func(p Param) bool { return p.Secret && slices.Contains(holes, p.Name) }) {
			shown = "***"
		}
		faults = append(faults, fmt.Errorf("%s cannot be %.200q: %w; rebuild the job with this value", t.describe(text), shown, cause))
	}
	for _, early := range t.Early {
		if values.byBinding[early.Name] != early.Value {
			refuse(Join([]Part{{Name: early.Name}}), fmt.Errorf("it shapes the program, which was built with %.200q", early.Value))
		}
	}
	for _, use := range t.Late {
		text := values.Raw(use.Text)
		if err := use.As.Check(text); err != nil {
			refuse(use.Text, err)
		} else if use.Unsigned && strings.HasPrefix(strings.TrimLeft(text, blanks), "-") {
			refuse(use.Text, errors.New("a minus sign would change the meaning of the script there"))
		}
	}
	return errors.Join(faults...)
}

// describe names the parameters in text, and the flags that they are made from.
func (t *Table) describe(text Template) string {
	var names, sources []string
	reached := map[string]bool{}
	for name := range text.Holes() {
		names, reached[name] = append(names, scriptName(name)), true
	}
	for _, p := range slices.Backward(t.Params) {
		if !reached[p.Name] {
			continue
		}
		for name := range p.Value.Holes() {
			reached[name] = true
		}
		if name := p.ScriptName(); !p.Declared && !slices.Contains(names, name) {
			sources = append(sources, name)
		}
	}
	description := "parameter " + strings.Join(names, " with ")
	if len(sources) > 0 {
		slices.Reverse(sources)
		description += " (made from " + strings.Join(sources, ", ") + ")"
	}
	return description
}
