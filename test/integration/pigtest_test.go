//go:build integration

package integration

import (
	"encoding/xml"
	"fmt"
	"testing"
)

func TestPigcTest(t *testing.T) {
	f := newDirectory(t, "sum.pig", "a = LOAD '$in' AS (n:int); b = FOREACH (GROUP a ALL) GENERATE SUM(a.n); STORE b INTO '$out';")
	for i := range 20 {
		f.write(fmt.Sprintf("tests/%02d.txtar", i), fmt.Sprintf("script: ../sum.pig\n-- given/a.rows --\n%d\n1\n-- want/b.rows --\n(%d)\n", i, i+1))
	}
	cache := t.TempDir()
	f = f.with("PIGC_CACHE=" + cache)
	f.equal(f.run(pigc, "test"), "20 passed, 0 failed\n")
	f.equal(len((&directory{T: t, path: cache}).list("job-*")), 1)

	f.write("sum.pig", "a = LOAD '$in' AS (n:int); b = FOREACH (GROUP a ALL) GENERATE MAX(a.n);")
	f.fails(f.command(pigc, "test", "tests", "--junit", "report.xml"), "FAIL tests/07.txtar\nwant/b.rows differs:", "-(8)\n+(7)\n", "1 passed, 19 failed")
	var report struct {
		Suite struct {
			Failures int `xml:"failures,attr"`
			Cases    []struct {
				Name    string `xml:"name,attr"`
				Failure string `xml:"failure"`
			} `xml:"testcase"`
		} `xml:"testsuite"`
	}
	f.must(xml.Unmarshal([]byte(f.read("report.xml")), &report))
	f.equal([]any{report.Suite.Failures, len(report.Suite.Cases), report.Suite.Cases[0]}, "[19 20 {00 }]")
	f.has(report.Suite.Cases[7].Failure, "-(8)\n+(7)")

	f.has(f.run(pigc, "test", "--update"), "updated tests/07.txtar")
	f.has(f.read("tests/07.txtar"), "-- want/b.rows --\n(7)\n")
	f.equal(f.run(pigc, "test", "tests/07.txtar"), "1 passed, 0 failed\n")
	f.fails(f.command(pigc, "test", "absent"), "absent")
}
