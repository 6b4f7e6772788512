package value

import (
	"slices"
	"strings"
)

// A Map is a Pig map: its entries in the order of their keys, each key once.
// V is a Nullable or Any, so its zero value is null.
type Map[V any] []Entry[V]

// An Entry is one key of a Map with its value.
type Entry[V any] struct {
	Key   string
	Value V
}

// MapOf sorts entries into a Map. Of two with one key, the later wins.
func MapOf[V any](entries ...Entry[V]) Map[V] {
	slices.Reverse(entries)
	slices.SortStableFunc(entries, func(a, b Entry[V]) int { return strings.Compare(a.Key, b.Key) })
	return slices.CompactFunc(entries, func(a, b Entry[V]) bool { return a.Key == b.Key })
}

// Pair makes an Entry for MapOf. A null key fails the job.
func Pair[V any](key Chararray, value V) Entry[V] {
	if !key.Valid {
		Fail("a key of a map is null")
	}
	return Entry[V]{key.V, value}
}

// Lookup is m#key.
func Lookup[V any](m Nullable[Map[V]], key Chararray) (value V) {
	if m.Valid && key.Valid {
		at, found := slices.BinarySearchFunc(m.V, key.V, func(e Entry[V], key string) int { return strings.Compare(e.Key, key) })
		if found {
			return m.V[at].Value
		}
	}
	return value
}

// ConvertMap casts each value of a map.
func ConvertMap[From, To any](env *Env, m Nullable[Map[From]], convert func(*Env, From) To) Nullable[Map[To]] {
	if !m.Valid {
		return Nullable[Map[To]]{}
	}
	converted := make(Map[To], len(m.V))
	for i, entry := range m.V {
		converted[i] = Entry[To]{entry.Key, convert(env, entry.Value)}
	}
	return Of(converted)
}
