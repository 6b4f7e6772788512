package statistics

import (
	"strings"
	"testing"
)

func TestHistoryLeavesSecretsOut(t *testing.T) {
	enter(t, "visits-hush1", visits, "script.pig", `%default author 'ann'
%declare from 'visits-$db_password'
SET job.name '$author $apiKey $url';
a = LOAD '$from';
STORE a INTO 'out-$apiKey-$day';`)
	params := []string{"db_password=hush1", "apiKey=hush2", "url=ftp://ann:hush3@host/?mode=1&token=hush4", "day=monday"}
	output(t, built(t, params, "--history", "history"))
	if err := built(t, params, "--history", "history").Run(); err == nil {
		t.Error("a run over an existing output succeeded")
	}
	equal(t, len(glob(t, "history/*")), 2)
	text := read(t, "history/*")
	has(t, text, `"author":"ann"`, `"day":"monday"`, `"from":"visits-***"`, "ftp://ann:***@host/?mode=1", "out-***-monday already exists")
	for _, secret := range []string{"hush", `"db_password"`, `"apiKey"`} {
		if strings.Contains(text, secret) {
			t.Errorf("the history has %s:\n%s", secret, text)
		}
	}
}

func TestHistoryThatCannotBeKeptFailsFirst(t *testing.T) {
	enter(t, "script.pig", twoGroups, "visits", visits)
	text, err := built(t, usual, "--history", "visits").CombinedOutput()
	has(t, string(text), "error: --history: ")
	equal(t, []any{err != nil, glob(t, "out")}, "[true []]")
}
