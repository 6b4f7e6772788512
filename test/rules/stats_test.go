package rules

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

var report = declare(`views = load 'views' as (user:chararray, spent:int);
grouped = group views by user;
totals = foreach grouped generate group, SUM(views.spent) as spent;
store totals into 'totals';
c = order totals by spent;`)

// The names are spelled out here, so that a change of the runtime's own types cannot rename one.
func TestStatisticsNames(t *testing.T) {
	t.Parallel()
	directory, views := t.TempDir(), []string{"ann\t1", "bob\tmuch", "ann\t2", "cy\t4", "bob\tless"}
	write(t, filepath.Join(directory, "views"), len(views), func(i int) string { return views[i] })
	r := report.run(t, directory)
	wantJSON(t, r, `{"success": true,
		"jobs": [
			{"id": "job_1", "parents": [], "aliases": ["views", "grouped", "totals"], "features": ["GROUP_BY", "COMBINER", "MULTI_QUERY"],
			 "maps": 1, "reduces": 1, "input_records": 5, "shuffle_records": 3, "shuffle_bytes": "some", "spilled_bytes": 0,
			 "outputs": [{"path": "...totals", "records": 3}]},
			{"id": "job_2", "parents": ["job_1"], "aliases": ["c"], "features": ["ORDER_BY", "SAMPLER", "MULTI_QUERY"],
			 "maps": "some", "reduces": 1, "input_records": 3, "shuffle_records": 3, "shuffle_bytes": "some", "spilled_bytes": 0,
			 "outputs": [{"path": "...out", "records": 3}]}],
		"warnings": [{"kind": "FIELD_DISCARDED_TYPE_CONVERSION_FAILED", "count": 2, "example": "...views:2: field spent"}]}`)
}

func TestStatisticsOfFailure(t *testing.T) {
	t.Parallel()
	r, err := report.try(t, t.TempDir())
	if err == nil {
		t.Fatal("a job without its input succeeded")
	}
	wantJSON(t, r, `{"success": false, "error": "...views", "jobs": [], "warnings": []}`)
}

func wantJSON(t *testing.T, r *result, pattern string) {
	t.Helper()
	var got, want any
	must(t, json.Unmarshal(r.json, &got))
	must(t, json.Unmarshal([]byte(pattern), &want))
	if !matches(got, want) {
		t.Errorf("got %s\nwant %s", r.json, pattern)
	}
}

// matches allows further names in an object. In a pattern, "some" is a number
// above 0, and "...text" is a string that holds the text.
func matches(got, pattern any) bool {
	switch want := pattern.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for name, value := range want {
			ok = ok && matches(object[name], value)
		}
		return ok
	case []any:
		list, ok := got.([]any)
		ok = ok && len(list) == len(want)
		for i, value := range want {
			ok = ok && matches(list[i], value)
		}
		return ok
	case string:
		if part, ok := strings.CutPrefix(want, "..."); ok {
			text, _ := got.(string)
			return strings.Contains(text, part)
		}
		number, _ := got.(float64)
		if want == "some" {
			return number > 0
		}
	}
	return got == pattern
}
