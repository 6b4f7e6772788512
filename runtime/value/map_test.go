package value

import (
	"strconv"
	"testing"
)

func TestMapIsInJavasOrder(t *testing.T) {
	var got string
	for _, entry := range MapOf(Entry[int]{"d", 1}, Entry[int]{"name", 2}, Entry[int]{"s", 3}, Entry[int]{"d", 4}, Entry[int]{"a", 5}) {
		got += entry.Key + strconv.Itoa(entry.Value) + " "
	}
	if want := "a5 s3 d4 name2 "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLookupAtEachSize(t *testing.T) {
	for size := range 100 {
		var entries []Entry[Int]
		for i := range 2 * size { // each key twice
			entries = append(entries, Entry[Int]{"k😀" + strconv.Itoa(i%size), Of(int32(i))})
		}
		m := Of(MapOf(entries...))
		for i := range size + 1 {
			if got := Lookup(m, Of("k😀"+strconv.Itoa(i))); got.Valid != (i < size) || got.Valid && int(got.V) != size+i {
				t.Fatalf("of %d keys, key %d gives %v", size, i, got)
			}
		}
	}
}
