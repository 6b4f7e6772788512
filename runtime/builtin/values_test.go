package builtin

import (
	"strings"
	"testing"

	"pigc/runtime/value"
)

// shown returns a value as Pig prints it, or the word null.
func shown[T any](v value.Nullable[T]) string {
	if !v.Valid {
		return "null"
	}
	return value.Box(v).String()
}

func expect[T any](t *testing.T, got value.Nullable[T], want string) {
	t.Helper()
	if shown(got) != want {
		t.Errorf("got %s, want %s", shown(got), want)
	}
}

func expectFailure(t *testing.T, want string, call func()) {
	t.Helper()
	defer func() {
		t.Helper()
		ended := recover()
		if failure, ok := ended.(value.Failure); !ok || !strings.Contains(failure.Err.Error(), want) {
			t.Errorf("got %v, want a failure that says %q", ended, want)
		}
	}()
	call()
}

// asBag turns a column into the bag that it stands for.
func asBag[T any](column value.Nullable[value.Column[T]], box func(T) value.Any) anyBag {
	var rows []value.Tuple
	for _, field := range column.V {
		rows = append(rows, value.Tuple{box(field)})
	}
	return anyBag{V: value.BagOf(rows...), Valid: column.Valid}
}

func untypedOf(text string) value.Any { return value.Box(value.Of(value.Bytes(text))) }
func bagFrom(text string) anyBag      { return untypedOf(text).ToBag(new(value.Env)) }
func mapFrom(text string) anyMap      { return untypedOf(text).ToMap(new(value.Env)) }
