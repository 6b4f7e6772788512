//go:build integration

package integration

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7"

	"pigc/runtime/files"
)

// newS3 checks at the end that no upload is left open.
func newS3(t *testing.T, contents ...string) (*site, *seaweed) {
	s, server := newDirectory(t, contents...).withOwnHome().onS3()
	t.Cleanup(func() {
		open, err := server.client.ListMultipartUploads(context.Background(), "shop", t.Name()+"/", "", "", "", 1000)
		s.must(err)
		s.equal(open.Uploads, "[]")
	})
	return s, server
}

func onlyS3(t *testing.T) *site {
	s, _ := newS3(t)
	return s
}

func TestS3Drafts(t *testing.T)         { onlyS3(t).testDrafts() }
func TestS3ManyFiles(t *testing.T)      { onlyS3(t).testManyFiles() }
func TestS3ExistingOutput(t *testing.T) { onlyS3(t).testExistingOutput() }
func TestS3Formats(t *testing.T)        { onlyS3(t).testFormats() }
func TestS3ReplacedInput(t *testing.T)  { onlyS3(t).testReplacedInput() }
func TestS3Commands(t *testing.T)       { onlyS3(t).testCommands() }

// The keys are given with -D, so the job gets them by its environment, and needs them before its parameters.
func TestS3Scripts(t *testing.T) {
	s := onlyS3(t)
	s.write("bare/core-site.xml", "<configuration/>")
	s.directory = s.with("HADOOP_CONF_DIR=bare")
	var flags []string
	for key, value := range s.properties {
		flags = append(flags, "-D"+key+"="+value)
	}
	s.testScripts(flags...)
}

func TestS3HasNoOwnersAndCannotAppend(t *testing.T) {
	s := onlyS3(t)
	s.write("more", "B\n")
	appending := "fs -appendToFile " + filepath.Join(s.path, "more") + " log"
	output, err := s.commands(nil, appending, "fs -chown ann log", "fs -setrep 2 log", "fs -stat %n,%b log", appending)
	s.equal(output, "Replication 2 set: log\nlog,2\n")
	s.has(fmt.Sprint(err), "log is on a file system that cannot append")
}

func TestS3SeveralPartsUnderEachScheme(t *testing.T) {
	s, server := newS3(t, "large", largeText())
	s.copy("large", "s3://shop/"+t.Name()+"/out", "--threads", "1")
	body, object, _, err := server.client.GetObject(t.Context(), "shop", t.Name()+"/out/part-m-00000", minio.GetObjectOptions{})
	s.must(err)
	content, err := io.ReadAll(body)
	s.must(err)
	s.equal(string(content), largeText())
	s.has(object.ETag, "-3")
	s.copy("s3n://shop/"+t.Name()+"/out", "back", "--threads", "3")
	s.equal(s.read("back/part-*"), largeText())
}

func TestS3ObjectThatChangesIsNotRead(t *testing.T) {
	s := onlyS3(t)
	s.must(s.put("in", largeText()))
	reader, err := s.systems.Open(files.File{Path: s.url + "/in", Size: int64(len(largeText()))})
	s.must(err)
	defer func() { s.must(reader.Close()) }()
	_, err = reader.Read(make([]byte, 1))
	s.must(err)
	s.must(s.put("in", strings.ReplaceAll(largeText(), "0", "1")))
	_, err = io.ReadAll(reader)
	s.has(fmt.Sprint(err), "has changed since the job started")
}

func TestS3CutConnections(t *testing.T) {
	s, server := newS3(t, "large", largeText())
	proxy := newCutter(t, "127.0.0.1:0", server.address)
	through := "-Dfs.s3a.endpoint=http://" + proxy.address
	s.testCutReads(proxy, through)

	proxy.set(0, 1_000_000, 5)
	s.copy("large", s.url+"/resent", through)
	s.equal(proxy.cuts.Load(), 5)
	s.equal(s.get("resent/part-*"), largeText())

	proxy.set(0, 1_000_000, 1<<30)
	s.fails(s.copying("large", s.url+"/lost", through, "-Dpigc.fs.retry.seconds=1"), "cannot write the output "+s.url+"/lost")
	s.equal(s.names("*"), "[large resent]")
}

func TestS3FaultsAreClear(t *testing.T) {
	s, _ := newS3(t, "in", "1\n")
	dead := s.deadAddress()
	s.fails(s.copying(s.url, "out", "-Dfs.s3a.bucket.shop.endpoint=http://"+dead), "cannot use s3a://shop", dead, "connection refused")
	s.fails(s.copying("in", "s3a://no-such-shop/out"), "no-such-shop", "the bucket does not exist")
	s.fails(s.copying(s.url, "out", "-Dfs.s3a.secret.key=wrong"), "the login is refused")
	s.fails(s.copying(s.url, "out", "-Dfs.s3a.access.key=nobody"), "the login is refused")
	s.fails(s.copying(s.url, "out", "-Dfs.s3a.aws.credentials.provider=AnonymousAWSCredentialsProvider"), "access is denied")
}

// withoutKeys returns a site that knows the server's address only from AWS's variable.
func withoutKeys(t *testing.T) *site {
	s, server := newS3(t)
	s.must(s.put("in", "1\n"))
	bare := s.newSite("s3a://shop", nil)
	bare.directory, bare.systems = bare.with("AWS_ENDPOINT_URL=http://"+server.address), s.systems
	return bare
}

func TestS3KeysFromEachSource(t *testing.T) {
	s := withoutKeys(t)
	container := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{"AccessKeyId": %q, "SecretAccessKey": %q, "Expiration": "2999-01-01T00:00:00Z"}`, s3AccessKey, s3SecretKey)
	}))
	defer container.Close()
	in := s.url + "/in"

	s.fails(s.copying(in, "none"), "there are no credentials", "AWS_ACCESS_KEY_ID")
	s.with("AWS_ACCESS_KEY_ID="+s3AccessKey, "AWS_SECRET_ACCESS_KEY="+s3SecretKey).copy(in, "by-variables")
	s.copy(in, "by-old-names", "-Dfs.s3n.awsAccessKeyId="+s3AccessKey, "-Dfs.s3n.awsSecretAccessKey="+s3SecretKey)
	s.write("credentials", "[work]\naws_access_key_id = "+s3AccessKey+"\naws_secret_access_key = "+s3SecretKey+"\n")
	s.with("AWS_PROFILE=work").copy(in, "by-profile")
	s.with("AWS_CONTAINER_CREDENTIALS_FULL_URI="+container.URL).copy(in, "by-container")
	s.equal(s.read("by-*/part-*"), "1\n1\n1\n1\n")
}

func TestS3SecretsOfAScriptAreInNothingThatItLeaves(t *testing.T) {
	s := withoutKeys(t)
	script := s.pig(`%default key '`+s3SecretKey+`'
SET fs.s3a.access.key '`+s3AccessKey+`'; SET fs.s3a.secret.key '$key';
a = LOAD '$in'; DUMP a;`, "-p", "in="+s.url+"/in")
	s.must(os.Mkdir(filepath.Join(s.path, "left"), 0o777))
	left := s.with("PIGC_CACHE=" + filepath.Join(s.path, "left/cache"))
	s.equal(left.run(pigc, append(script, "--stats", "left/stats", "--history", "left/history")...), "(1)\n")
	left.run(pigc, append([]string{"build", "-o", "left/job"}, script...)...)
	s.write("left/page", left.run(pigc, append([]string{"explain", "--format", "html"}, script...)...))
	s.write("left/usage", s.run("left/job", "--help"))
	s.must(filepath.WalkDir(filepath.Join(s.path, "left"), func(path string, entry fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), "hush/hush") {
			t.Errorf("%s holds the key", path)
		}
		return err
	}))

	s.fails(s.command("left/job"), "PIGC_SECRET_key", "PIGC_SECRET_fs_s3a_access_key")
	asked := s.with("PIGC_SECRET_fs_s3a_access_key=" + s3AccessKey)
	s.equal(asked.with("PIGC_SECRET_key="+s3SecretKey).run("left/job"), "(1)\n")
	s.equal(asked.run("left/job", "-p", "key="+s3SecretKey), "(1)\n")
	output, err := asked.command("left/job", "-p", "key=x", "-p", "in=s3n://me:"+s3SecretKey+"@shop/in").CombinedOutput()
	s.has(string(output), "cannot hold a login")
	if err == nil || strings.Contains(string(output), "hush") {
		t.Errorf("got %v, %s", err, output)
	}
}

func TestS3Manual(t *testing.T) {
	s, server := newS3(t)
	s.url = "s3a://shop"
	s.must(s.put("sales/2026-03-01/a.tsv", "north\t3\nsouth\t1\n"))
	s.must(s.put("sales/2026-03-02/a.tsv", "north\t4\n"))
	f := s.newSite("", nil).with("AWS_ENDPOINT_URL=http://"+server.address, "AWS_ACCESS_KEY_ID="+s3AccessKey, "AWS_SECRET_ACCESS_KEY="+s3SecretKey)
	f.run(pigc, f.pig(f.manualScript("s3.md"), "-p", "month=2026-03")...)
	f.write("totals.parquet", s.get("totals/2026-03/part-*"))
	f.equal(f.duckdb("FROM 'totals.parquet'"), "north 7\nsouth 1\n")
}
