//go:build integration

package integration

import (
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestCachedJobNeedsNoBuild(t *testing.T) {
	f := newShop(t)
	f.run(pigc, "-p", "out=first", "totals.pig")
	f.with("PATH=").run(pigc, "-p", "out=second", "-p", "in=tuesday.tsv", "totals.pig")
	f.equal(f.read("second/part-*"), tuesdayTotals)

	f.write("totals.pig", totals+"DUMP totals;\n")
	f.fails(f.with("PATH=").command(pigc, "-p", "out=third", "totals.pig"), "go is not on the PATH")
}

func TestCacheIsNeverStale(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "1\t2\n", "main.pig", "IMPORT 'scale.pig'; a = LOAD 'in' AS (x:int, y:int); b = scale(a, $field); DUMP b;")
	for _, c := range []struct{ factor, field, want string }{{"10", "x", "(10)\n"}, {"20", "x", "(20)\n"}, {"20", "y", "(40)\n"}} {
		f.write("scale.pig", "DEFINE scale(r, f) RETURNS s { $s = FOREACH $r GENERATE $f * "+c.factor+"; };")
		f.equal(f.run(pigc, "-p", "field="+c.field, "main.pig"), c.want)
	}
}

func TestConcurrentRunsShareACache(t *testing.T) {
	f := newShop(t)
	var runs errgroup.Group
	for i := range 4 {
		runs.Go(func() error {
			if output, err := f.command(pigc, "-p", fmt.Sprint("out=out", i), "totals.pig").CombinedOutput(); err != nil {
				return fmt.Errorf("%w\n%s", err, output)
			}
			return nil
		})
	}
	f.must(runs.Wait())
	f.equal(f.read("out*/part-*"), mondayTotals+mondayTotals+mondayTotals+mondayTotals)
}
