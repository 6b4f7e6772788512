package statistics

import (
	"os"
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

func TestHistoryHidesSecretsThatAnErrorQuotes(t *testing.T) {
	enter(t, "script.pig", "a = LOAD 'in' AS ($token:int); DUMP a;")
	command := built(t, []string{"token=hush1"}, "--history", "history")
	command.Args = append(command.Args, "-p", "token="+strings.Repeat("hush2", 100))
	text, _ := command.CombinedOutput()
	has(t, string(text), "hush1", "hush2")
	has(t, read(t, "history/*"), `cannot be \"***\"`, `built with \"***\"`)
}

func TestHistoryThatCannotBeKeptFailsFirst(t *testing.T) {
	enter(t, "script.pig", twoGroups, "visits", visits)
	text, err := built(t, usual, "--history", "visits").CombinedOutput()
	has(t, string(text), "error: --history: ")
	equal(t, []any{err != nil, glob(t, "out")}, "[true []]")
}

func TestLoader(t *testing.T) {
	enter(t, "script.pig", twoGroups, "visits", visits)
	output(t, built(t, usual, "--history", "history"))
	if err := built(t, []string{"in=missing", "out=other"}, "--history", "history").Run(); err == nil {
		t.Error("a run without its input succeeded")
	}
	must(t, os.WriteFile("script.pig", []byte(`a = LOAD '$from' USING JobHistoryLoader();
b = FOREACH a GENERATE j#'PARAM_in', j#'JOBID', j#'STATUS', j#'PIG_JOB_PARENTS', j#'PIG_JOB_LINES', j#'PIG_JOB_FEATURE', (int) m#'MAX_MAP_INPUT_ROWS';
DUMP b;
c = LOAD '$from' USING org.apache.pig.piggybank.storage.HadoopJobHistoryLoader() AS (job:map[], maps:map[], reduces:map[]);
d = FOREACH c GENERATE job#'PIG_SCRIPT_ID' AS id, (long) reduces#'NUMBER_REDUCES' AS reduces;
e = FOREACH (GROUP d BY id) GENERATE COUNT(d), SUM(d.reduces);
DUMP e;`), 0o666))
	equal(t, output(t, built(t, []string{"from=history"}, "--quiet")), `(visits,job_1,SUCCESS,,visits@script.pig:1,by_user@script.pig:2,counts@script.pig:3,GROUP_BY,COMBINER,5)
(visits,job_2,SUCCESS,job_1,by_count@script.pig:4,sizes@script.pig:5,GROUP_BY,3)
(visits,job_3,SUCCESS,job_2,sorted@script.pig:6,ORDER_BY,SAMPLER,2)
(missing,,FAILED,,,,)
(3,3)
(1,)
`)

	for record, want := range map[string]string{
		`{"version":2,"jobs":7}`:      "has version 2, and this pigc reads up to 1",
		`{"success":true}`:            "it has no version",
		`{"version":1,"jobs":[null]}`: "a job is null",
		`{"version":1,"jo`:            "not a record of --history",
	} {
		must(t, os.WriteFile("bad", []byte(`{"version":1}`+"\n"+record), 0o666))
		text, _ := built(t, []string{"from=bad"}, "--quiet").CombinedOutput()
		has(t, string(text), want, "bad:2", "script.pig:1")
	}
}
