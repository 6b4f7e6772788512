package jdk

import "pigc/runtime/value"

type array = value.Nullable[value.Bag[value.Tuple]]

// ShowInts is Arrays.toString of ints.
func ShowInts(env *value.Env, a array) value.Chararray { return show(env, a, value.Any.ToInt) }

// HashInts is Arrays.hashCode of ints.
func HashInts(env *value.Env, a array) value.Int { return hash(env, a, value.Any.ToInt, SameInt) }

// ShowLongs is Arrays.toString of longs.
func ShowLongs(env *value.Env, a array) value.Chararray { return show(env, a, value.Any.ToLong) }

// HashLongs is Arrays.hashCode of longs.
func HashLongs(env *value.Env, a array) value.Int { return hash(env, a, value.Any.ToLong, HashLong) }

// ShowFloats is Arrays.toString of floats.
func ShowFloats(env *value.Env, a array) value.Chararray { return show(env, a, value.Any.ToFloat) }

// HashFloats is Arrays.hashCode of floats.
func HashFloats(env *value.Env, a array) value.Int {
	return hash(env, a, value.Any.ToFloat, FloatToBits)
}

// ShowDoubles is Arrays.toString of doubles.
func ShowDoubles(env *value.Env, a array) value.Chararray { return show(env, a, value.Any.ToDouble) }

// HashDoubles is Arrays.hashCode of doubles.
func HashDoubles(env *value.Env, a array) value.Int {
	return hash(env, a, value.Any.ToDouble, HashDouble)
}

// ShowStrings is Arrays.toString of strings.
func ShowStrings(env *value.Env, a array) value.Chararray { return show(env, a, value.Any.ToChararray) }

// HashStrings is Arrays.hashCode of strings.
func HashStrings(env *value.Env, a array) value.Int {
	return hash(env, a, value.Any.ToChararray, HashString)
}

// Join is String.join.
func Join(env *value.Env, delimiter value.Chararray, a array) value.Chararray {
	if !delimiter.Valid || !a.Valid {
		return value.Chararray{}
	}
	return join(env, a, value.Any.ToChararray, "", delimiter.V, "")
}

// A cast gives an element its array's type.
type cast[T any] = func(value.Any, *value.Env) value.Nullable[T]

// element returns a row's first field. An array of numbers cannot hold a null,
// which makes the whole result null.
func element[T any](env *value.Env, row *value.Tuple, to cast[T]) (v value.Nullable[T], ok bool) {
	v = to(row.At(0), env)
	if _, isText := any(v.V).(string); v.Valid || isText {
		return v, true
	}
	env.Warn(value.FunctionWarning, "an array of numbers for a method of Arrays holds a null, and the result became null")
	return v, false
}

func show[T any](env *value.Env, a array, to cast[T]) value.Chararray {
	return join(env, a, to, "[", ", ", "]")
}

func join[T any](env *value.Env, a array, to cast[T], opening, delimiter, closing string) value.Chararray {
	if !a.Valid {
		return value.Chararray{}
	}
	// A cast to text may take the buffer of env, so the result is built apart.
	text, between := append(make([]byte, 0, 512), opening...), ""
	for row := range a.V.All() {
		v, ok := element(env, row, to)
		if !ok {
			return value.Chararray{}
		}
		if text, between = append(text, between...), delimiter; v.Valid {
			text = value.Box(v).Append(text)
		} else {
			text = append(text, "null"...)
		}
	}
	return value.Of(env.Copy(value.View(append(text, closing...))))
}

func hash[T any](env *value.Env, a array, to cast[T], hashOf func(value.Nullable[T]) value.Int) value.Int {
	if !a.Valid {
		return value.Int{}
	}
	sum := int32(1)
	for row := range a.V.All() {
		v, ok := element(env, row, to)
		if !ok {
			return value.Int{}
		}
		sum = 31*sum + value.OrElse(hashOf(v), 0)
	}
	return value.Of(sum)
}
