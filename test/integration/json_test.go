//go:build integration

package integration

import "testing"

func TestJSONKeysByNameAndBadLines(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "good", "{\"age\":3,\"name\":\"ida\"}\r\n{\"id\":7,\"name\":\"kai\",\"age\":5}", "bad", "{\"name\":\"ida\",\"age\":3}\n{\"name\":\"kai\",\n")
	f.run(pigc, f.pig("a = LOAD '$in' USING JsonLoader('name:chararray, age:int'); DUMP a;", "build", "-o", "job")...)
	f.equal(f.run("./job", "--strict", "-p", "in=good"), "(ida,3)\n(kai,5)\n")
	f.equal(f.run("./job", "-p", "in=bad"), "(ida,3)\n(kai,)\n")
	f.fails(f.command("./job", "--strict", "-p", "in=bad"), "BAD_JSON", "bad:2", "the line ends too soon")
}

func TestElephantBirdJSON(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", `{"user":{"name":"ida"},"tags":[{"n":1},{"n":2}]}`+"\nnot JSON\n")
	f.equal(f.run(pigc, f.pig(`a = LOAD 'in' USING com.twitter.elephantbird.pig.load.JsonLoader('-nestedLoad') AS (json:map[]);
b = FOREACH a GENERATE json#'user'#'name' AS name, FLATTEN(json#'tags') AS (tag:map[]);
c = FOREACH b GENERATE name, (int)tag#'n' + 1; DUMP c;
d = LOAD 'in' USING com.twitter.elephantbird.pig.load.JsonLoader(); e = FOREACH d GENERATE $0#'user'; DUMP e;`)...), "(ida,2)\n(ida,3)\n({\"name\":\"ida\"})\n")
}
