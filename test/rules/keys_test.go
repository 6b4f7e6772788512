package rules

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const loadLong = "a = load 'a' as (n:int, text:chararray); "

var keyedByLongText = []*script{
	declare(loadLong + "c = order a by n, text;"),
	declare(loadLong + "c = foreach (group a by text) generate flatten(a);"),
	declare(loadLong + "b = filter a by n < 0; j = join a by text full, b by text; c = foreach j generate a::n, a::text;"),
}

func TestKeyIsShuffledOnce(t *testing.T) {
	t.Parallel()
	const rows, size = 100, 1000
	directory := t.TempDir()
	row := func(i int) string { return fmt.Sprintf("%d\t%03d\x01%s", 2*i, i, strings.Repeat("x", size)) }
	write(t, filepath.Join(directory, "a"), rows, row)
	var want []string
	for i := range rows {
		want = append(want, row(i))
	}
	for _, s := range keyedByLongText {
		r := s.run(t, directory)
		wantRows(t, r.rows(), want)
		if bytes := r.Jobs[0].ShuffleBytes; bytes > rows*size*11/10 {
			t.Errorf("%s shuffles %d bytes", s.text, bytes)
		}
	}
}
