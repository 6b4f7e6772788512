package function

import (
	"slices"
	"testing"

	"pigc/compiler/types"
)

func TestEveryFormHasPigTypes(t *testing.T) {
	for _, name := range Names() {
		function := Lookup(name)
		if function.Syntax != (len(function.Forms) == 0) {
			t.Errorf("%s must be syntax or have forms, and not both", name)
		}
		for _, form := range function.Forms {
			if form.Result == nil || slices.Contains(form.Params, nil) {
				t.Errorf("%s: %s has a Go type that stands for no Pig type", name, form.Name)
			}
		}
	}
}

func TestLookup(t *testing.T) {
	if size := Lookup("SIZE"); size == nil || Lookup("org.apache.pig.builtin.SIZE") != size {
		t.Error("the short and the Java name must find one function")
	}
	for _, name := range []string{"size", "StringSum", "DateTimeAvg"} {
		if Lookup(name) != nil {
			t.Errorf("%s is found", name)
		}
	}
}

func TestMatch(t *testing.T) {
	type args = []*types.Type
	bagOf := func(field *types.Type) args { return args{types.Column("", field)} }
	for _, c := range []struct {
		name string
		args args
		want string // the Go name, or "" for a refusal
	}{
		{"CONCAT", args{types.Chararray, types.Bytearray}, "Concat"},
		{"CONCAT", args{types.Bytearray, types.Chararray, types.Any}, "ConcatMany"},
		{"CONCAT", args{types.Bytearray, types.Any}, "ConcatBytes"},
		{"CONCAT", args{types.Chararray, types.Int}, ""},
		{"CONCAT", args{types.Chararray}, ""},
		{"SIZE", args{types.Chararray}, "StringSize"},
		{"SIZE", args{types.Bytearray}, "BytesSize"},
		{"SIZE", args{types.Int}, "NumberSize"},
		{"SIZE", args{types.Any}, "AnySize"},
		{"SIZE", args{types.Map(types.Int)}, "MapSize"},
		{"SIZE", bagOf(types.Int), "CountStar"},
		{"IsEmpty", bagOf(types.Int), "IsEmpty"},
		{"IsEmpty", args{types.OpenMap}, "MapIsEmpty"},
		{"TOKENIZE", args{types.Bytearray}, "NewTokenize"},
		{"ARITY", nil, "Arity"},
		{"SUM", bagOf(types.Int), "SumLong"},
		{"SUM", bagOf(types.Bytearray), "SumDouble"},
		{"SUM", bagOf(types.Chararray), ""},
		{"COUNT", args{types.Int}, ""},
		{"FloatSum", bagOf(types.Float), "SumDouble"},
		{"IntAvg", bagOf(types.Int), "AvgLong"},
		{"StringMax", bagOf(types.Bytearray), "Greatest"},
		{"ROUND", args{types.Long}, "RoundFloat"},
		{"ROUND", args{types.Bytearray}, "RoundDouble"},
		{"ToDate", args{types.Bytearray}, "ToDateISO"},
		{"ToDate", args{types.Int}, "ToDateMillis"},
		{"GetYear", args{types.Chararray}, ""},
	} {
		got := ""
		if form := Lookup(c.name).Match(c.args); form != nil {
			got = form.Name
		}
		if got != c.want {
			t.Errorf("%s%v takes the form %q, want %q", c.name, c.args, got, c.want)
		}
	}
}

func TestResultSchemas(t *testing.T) {
	town := types.Field{Name: "town", Type: types.Chararray}
	count := types.Field{Name: "n", Type: types.Int}
	for _, c := range []struct {
		name string
		arg  *types.Type
		want string
	}{
		{"TOKENIZE", types.Chararray, "bag_of_tokenTuples_from_x: {tuple_of_tokens: (token: chararray)}"},
		{"CubeDimensions", types.Int, "dimensions: {(x: int)}"},
		{"BagToMap", types.Bag(types.Tuple(town, count)), "map[int]"},
		{"BagToMap", types.OpenBag, "map[]"},
		{"KEYSET", types.OpenMap, "{(chararray)}"},
		{"VALUESET", types.Map(types.Int), "{(int)}"},
		{"VALUELIST", types.Bytearray, "{(bytearray)}"},
		{"Distinct", types.Bag(types.Tuple(town)), "{}"},
		{"BagToTuple", types.Bag(types.Tuple(town)), "()"},
	} {
		function := Lookup(c.name)
		result := function.Match([]*types.Type{c.arg}).Result
		var got types.Field
		if function.Schema != nil {
			got = function.Schema(Call{Args: []types.Field{{Name: "x", Type: c.arg}}, Result: result})
		}
		if got.Type == nil {
			got.Type = result
		}
		if got.String() != c.want {
			t.Errorf("%s(%s) is %s, want %s", c.name, c.arg, got, c.want)
		}
	}
}
