//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
)

// driver shows page.html in a frame, and prints what some JavaScript returns of it.
const driver = `<!DOCTYPE html><pre></pre><iframe src="page.html" width="1300" height="700"></iframe><script>
onload = () => {
	const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
	const inView = element => {
		const at = element.getBoundingClientRect();
		return at.height > 0 && element.contains(page.elementFromPoint(at.left + at.width / 2, at.top + at.height / 2));
	};
	const seen = selector => all(selector).filter(inView).map(element => element.textContent).join("\n");
	const click = (selector, text) => {
		const element = all(selector).find(element => element.textContent.includes(text));
		element.scrollIntoView({block: "center"});
		const at = element.getBoundingClientRect();
		page.elementFromPoint(at.left + at.width / 2, at.top + at.height / 2).dispatchEvent(new MouseEvent("click", {bubbles: true}));
	};
	const got = {};
	try { %s } catch (error) { got.error = String(error); }
	document.querySelector("pre").textContent = JSON.stringify(got);
};
</script>`

// browse runs steps on the page of explain in headless Chromium. They put texts into got.
func (f *directory) browse(steps string, args ...string) (got map[string]string) {
	f.Helper()
	f.write("page.html", f.run(pigc, append([]string{"explain", "--format", "html"}, args...)...))
	f.write("index.html", fmt.Sprintf(driver, steps))
	server := httptest.NewServer(http.FileServer(http.Dir(f.path)))
	defer server.Close()
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + f.TempDir(), "--window-size=1400,900", "--dump-dom",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root without it
	}
	dom := f.run(tool(f.T, "chromium"), append(flags, server.URL)...)
	result := regexp.MustCompile(`(?s)<pre>(.+?)</pre>`).FindStringSubmatch(dom)
	if result == nil {
		f.Fatalf("the steps did not run:\n%s", dom)
	}
	f.must(json.Unmarshal([]byte(html.UnescapeString(result[1])), &got))
	if got["error"] != "" {
		f.Fatal(got["error"])
	}
	return got
}

func TestPageLinksALongScriptToItsGo(t *testing.T) {
	script := "a = LOAD 'in' AS (k:chararray, x:int);\n"
	for i := range 25 {
		script += strings.ReplaceAll("f# = FILTER a\n  BY x > 10#;\ng# = GROUP f# BY k;\ns# = FOREACH g# GENERATE SUM(f#.x);\nDUMP s#;\n", "#", fmt.Sprint(i))
	}
	f := newDirectory(t, "long.pig", script+"j = JOIN s0 BY $0, s9 BY $0;\nDUMP j;\n")
	got := f.browse(`
		got.before = seen("#go .line");
		click("#script .line", "BY x > 1021;");
		got.go = seen("#go .chosen"), got.job = seen(".box.chosen .id");
		click("nav button", "Jobs");
		got.jobs = seen("#jobs h3");
		click("nav button", "Go");
		click("#all", "");
		got.left = String(all(".chosen, #go .part[hidden], #go .line[hidden]").length);
		click("#go .line", "x.V > 103 ");
		got.script = seen("#script .chosen code");
		click(".box", "job_15 ");
		got.ofJob = seen("#script .chosen code");
		click("#script .line", "j = JOIN");
		got.farChild = seen(".box.chosen .id");`, "long.pig")
	f.equal(strings.Contains(got["before"], "1021"), false)
	f.has(got["go"], "f21 = FILTER a BY x > 1021;", "x.V > 1021", "mapG21(")
	f.equal(strings.Contains(got["go"], "1020"), false)
	f.equal(got["job"], "job_22")
	f.equal(got["jobs"], "job_22 GROUP_BY, COMBINER, MULTI_QUERY")
	f.equal(got["left"], 0)
	f.equal(got["script"], "f3 = FILTER a\n  BY x > 103;")
	f.has(got["ofJob"], "g14 = GROUP f14 BY k;", "DUMP s14;")
	f.equal(got["farChild"], "job_26")
}

func TestPageKeepsAScriptTagAsText(t *testing.T) {
	const tags = `</script><script>document.title = "ran"</script><img src=x onerror=alert(1)>`
	f := newDirectory(t, "<b>.pig", "-- "+tags+"\na = LOAD '"+tags+"' AS (k:chararray);\nb = FILTER a BY k == '"+tags+"';\nDUMP b;\n")
	got := f.browse(`
		click("#script .line", "b = FILTER");
		got.title = page.title, got.script = seen("#script .line"), got.go = seen("#go .chosen");
		got.elements = all("script, img, h1 b").map(element => element.tagName).join();
		got.fetched = String(frames[0].performance.getEntriesByType("resource").length);`, "<b>.pig")
	f.equal(got["title"], "<b>.pig · pigc explain")
	f.equal(strings.Count(got["script"], tags), 3)
	f.has(got["go"], tags)
	f.equal(got["elements"], "SCRIPT")
	f.equal(got["fetched"], 0)
}

func TestPageShowsARunsRows(t *testing.T) {
	f := newDirectory(t, "in", "a\nb\na\n", "s.pig", "a = LOAD 'in' AS (k:chararray);\ng = GROUP a BY k;\nr = FOREACH g GENERATE BagToString(a);\nDUMP r;\n")
	f.run(pigc, "--stats", "stats.json", "s.pig")
	got := f.browse(`
		got.edges = seen("#flow .rows"), got.counts = seen("#script .count"), got.finding = seen("#script .finding");
		got.keywords = seen("#script .keyword");
		click("#flow .step", "foreach");
		got.chosen = seen("#script .chosen code");
		click("nav button", "Job graph");
		got.rows = seen(".box .rows");`, "--stats", "stats.json", "s.pig")
	f.equal(strings.Fields(got["edges"]+" "+got["counts"]), "[3 2 2 3 2 2 2]")
	f.equal(strings.Fields(got["keywords"]), "[LOAD AS GROUP BY FOREACH GENERATE DUMP]")
	f.equal(got["chosen"], "r = FOREACH g GENERATE BagToString(a);")
	f.equal(got["rows"], "3 in → 3 shuffled → 2 out")
	f.has(got["finding"], "no combiner for the bag a", "BagToString(a)")
	f.fails(f.command(pigc, "run", "--alias", "r", "s.pig"), "flags of explain, not of run")
}
