//go:build integration

package integration

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/signer"

	"pigc/runtime/files"
	"pigc/runtime/job/property"
)

// throughProxy returns the site as it is behind a proxy, which may change each request, and then signs it again.
func (s *site) throughProxy(server *seaweed, request func(*http.Request), response func(*http.Response) error) *site {
	proxy := httptest.NewServer(&httputil.ReverseProxy{ModifyResponse: response, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: server.address})
		request(r.Out)
		r.Out.Header = signer.SignV4(*r.Out, s3AccessKey, s3SecretKey, "", "us-east-1").Header
	}})
	s.Cleanup(proxy.Close)
	properties := maps.Clone(s.properties)
	properties["fs.s3a.endpoint"] = proxy.URL
	return s.newSite("s3a://shop", properties)
}

// withFlatKeys stores each key that ends in "report" under another. SeaweedFS has true directories,
// and without that could not hold a file and a directory of one name, as Amazon's S3 can.
func (s *site) withFlatKeys(server *seaweed) *site {
	const name, stored = "/report", "/report.flat"
	return s.throughProxy(server, func(r *http.Request) {
		if strings.HasSuffix(r.URL.Path, name) {
			r.URL.Path, r.URL.RawPath = strings.TrimSuffix(r.URL.Path, name)+stored, ""
		}
		if query := r.URL.Query(); strings.HasSuffix(query.Get("prefix"), name) {
			query.Set("prefix", query.Get("prefix")+".flat")
			r.URL.RawQuery = query.Encode()
		}
		r.Header.Set("Accept-Encoding", "identity")
	}, func(r *http.Response) error {
		if !r.Request.URL.Query().Has("list-type") {
			return nil
		}
		listing, err := io.ReadAll(r.Body)
		err = errors.Join(err, r.Body.Close())
		r.Body = io.NopCloser(strings.NewReader(strings.ReplaceAll(string(listing), "report.flat", "report")))
		r.Header.Del("Content-Length")
		r.ContentLength = -1
		return err
	})
}

// keys returns those of the files below the site's URL.
func (s *site) keys() (keys []string) {
	inputs, err := (&files.Resolver{Systems: s.systems}).Inputs(s.url + "/*")
	s.must(err)
	for _, input := range inputs {
		keys = append(keys, strings.TrimPrefix(input.Path, s.url+"/"))
	}
	return keys
}

func TestS3FileAndDirectoryOfOneName(t *testing.T) {
	for _, c := range []struct{ command, left, fault string }{
		{"pwd", "report report/a report2 reports/b", ""},
		{"rm report", "report/a report2 reports/b", ""},
		{"rmf report", "report/a report2 reports/b", ""},
		{"fs -rm report", "report/a report2 reports/b", ""},
		{"fs -rm -r report", "report/a report2 reports/b", ""},
		{"fs -rm repor?", "report/a report2 reports/b", "is a directory"},
		{"fs -rm -r repor?", "report2 reports/b", ""},
		{"fs -rmdir report", "report report/a report2 reports/b", "is not a directory"},
		{"mv report moved", "moved report/a report2 reports/b", ""},
		{"fs -mv report moved", "moved report/a report2 reports/b", ""},
		{"mv report report/b", "report/a report/b report2 reports/b", ""},
	} {
		for _, content := range []string{"rows\n", ""} {
			t.Run(fmt.Sprint(strings.ReplaceAll(c.command, "?", "-"), " of ", len(content)), func(t *testing.T) {
				direct, server := newS3(t)
				s := direct.withFlatKeys(server)
				s.must(errors.Join(s.put("report", content), s.put("report/a", "a\n"), s.put("report2", "2\n"), s.put("reports/b", "b\n")))
				_, err := s.commands(nil, c.command)
				s.has(fmt.Sprint(err), c.fault)
				if c.fault == "" {
					s.must(err)
				}
				s.equal(strings.Join(s.keys(), " "), c.left)
			})
		}
	}
}

func TestS3OverwriteOfAFileLeavesOtherKeys(t *testing.T) {
	direct, server := newS3(t)
	s := direct.withFlatKeys(server)
	s.must(errors.Join(s.put("report", "old\n"), s.put("report/a", "a\n"), s.put("report2", "2\n")))
	_, err := s.systems.Begin(s.url+"/report", true)
	s.has(fmt.Sprint(err), "is both a file and a directory")
	_, err = s.commands(nil, "rm report/a", "fs -rm -r -f report/*")
	s.must(err)
	s.must(server.client.RemoveObject(t.Context(), "shop", t.Name()+"/report/", minio.RemoveObjectOptions{}))
	s.must(s.store(s.systems, "report", true))
	s.equal(s.keys(), "[report/part report2]")
}

func TestS3MoveKeepsASourceThatGainsAFile(t *testing.T) {
	direct, server := newS3(t)
	direct.must(direct.put("from/a", "a\n"))
	s := direct.throughProxy(server, func(r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/to/a") && r.Method == http.MethodPut {
			direct.equal(direct.put("from/late", "late\n"), nil)
		}
	}, nil)
	_, err := s.commands(nil, "mv from to")
	s.has(fmt.Sprint(err), "from changed while it was copied")
	s.equal(s.keys(), "[from/a from/late to/a]")
}

// store commits an output with one file.
func (s *site) store(systems *files.Systems, name string, overwrite bool) error {
	draft, err := systems.Begin(s.url+"/"+name, overwrite)
	if err != nil {
		return err
	}
	attempt, err := systems.Create(draft, "part")
	s.must(err)
	_, err = io.WriteString(attempt, "row\n")
	s.must(err)
	receipt, err := attempt.Finish()
	if err != nil {
		return err
	}
	return systems.Commit(draft, []files.Receipt{receipt}, nil)
}

func TestS3EmptyOutputWithoutItsMark(t *testing.T) {
	s := onlyS3(t)
	systems := s.connect(map[string]string{property.MarkSuccess: "false"})
	draft, err := systems.Begin(s.url+"/out", false)
	s.must(err)
	s.must(systems.Commit(draft, nil, nil))
	s.equal(s.names("{*,out/*}"), "[out]")
}

var customerKey = base64.StdEncoding.EncodeToString([]byte(strings.Repeat("k", 32)))

// properties reads KEY=VALUE pairs between blanks.
func properties(text string) map[string]string {
	pairs := map[string]string{}
	for pair := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(pair, "=")
		pairs[key] = value
	}
	return pairs
}

// kindOf names a request about an object, or returns "".
func kindOf(r *http.Request) string {
	switch query := r.URL.Query(); {
	case r.Method == http.MethodPost && query.Has("uploads"):
		return "start"
	case r.Method == http.MethodPost:
		return "complete"
	case r.Method == http.MethodPut && query.Has("partNumber"):
		return "part"
	case r.Method == http.MethodPut && strings.HasSuffix(r.URL.Path, "/"):
		return "folder"
	case r.Method == http.MethodPut:
		return "put"
	case r.Method != http.MethodDelete && len(query) == 0:
		return "read"
	}
	return ""
}

// SeaweedFS lacks some of these features, so the proxy notes the headers and takes them off.
func TestS3ObjectsGetWhatThePropertiesAskFor(t *testing.T) {
	const sse = "server-side-encryption"
	context := base64.StdEncoding.EncodeToString([]byte(`{"a":"1","b":"2"}`))
	ownKey := sse + "-customer-algorithm=AES256 " + sse + "-customer-key-md5=mT2HRsMGJ5IX5C+0rreZ8Q== " + sse + "-customer-key=" + customerKey
	for i, c := range []struct{ properties, created, others string }{
		{"", "", ""},
		{"fs.s3a.encryption.algorithm=AES256", sse + "=AES256", ""},
		{"fs.s3.enableServerSideEncryption=true", sse + "=AES256", ""},
		{"fs.s3.enableServerSideEncryption=true fs.s3.serverSideEncryption.kms.keyId=k", sse + "-aws-kms-key-id=k " + sse + "=aws:kms", ""},
		{"fs.s3a.encryption.algorithm=DSSE-KMS", sse + "=aws:kms:dsse", ""},
		{
			"fs.s3a.server-side-encryption-algorithm=SSE-KMS fs.s3a.server-side-encryption.key=k fs.s3a.encryption.context=a=1,b=2",
			sse + "-aws-kms-key-id=k " + sse + "-context=" + context + " " + sse + "=aws:kms", "",
		},
		{
			"fs.s3a.encryption.algorithm=AES256 fs.s3a.encryption.key=general fs.s3a.bucket.other.encryption.key=other " +
				"fs.s3a.bucket.shop.server-side-encryption-algorithm=SSE-KMS fs.s3a.bucket.shop.server-side-encryption.key=own",
			sse + "-aws-kms-key-id=own " + sse + "=aws:kms", "",
		},
		{"fs.s3a.encryption.algorithm=AES256 fs.s3.bucket.shop.serverSideEncryption.kms.keyId=k", sse + "-aws-kms-key-id=k " + sse + "=aws:kms", ""},
		{"fs.s3a.encryption.algorithm=SSE-C fs.s3a.encryption.key=" + customerKey, ownKey, ownKey},
		{"fs.s3a.acl.default=BucketOwnerFullControl fs.s3a.create.storage.class=standard_ia", "acl=bucket-owner-full-control storage-class=STANDARD_IA", ""},
		{"fs.s3.canned.acl=Private fs.s3.storageClass=GLACIER", "acl=private storage-class=GLACIER", ""},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			direct, server := newS3(t)
			var lock sync.Mutex
			seen := map[string]bool{}
			s := direct.throughProxy(server, func(r *http.Request) {
				var got []string
				for name := range r.Header {
					short := strings.TrimPrefix(strings.ToLower(name), "x-amz-")
					if short == "acl" || short == "storage-class" || strings.HasPrefix(short, sse) {
						got = append(got, short+"="+r.Header.Get(name))
						r.Header.Del(name)
					}
				}
				slices.Sort(got)
				lock.Lock()
				defer lock.Unlock()
				seen[kindOf(r)+": "+strings.Join(got, " ")] = true
			}, nil)
			s.must(s.store(s.connect(properties(c.properties)), "out", false))
			output, err := s.commands(properties(c.properties), "mkdir empty", "mv out/part moved", "fs -touchz zero", "cat moved")
			s.must(err)
			s.equal(output, "row\n")
			directory, _, _ := strings.Cut(c.created, " storage-class")
			want := []string{": ", "complete: " + c.others, "folder: " + directory, "part: " + c.others, "put: " + c.created, "read: " + c.others, "start: " + c.created}
			if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestS3KMSEncryptsWithTheNamedKey(t *testing.T) {
	s, server := newS3(t, "large", largeText(), "small", "row\n")
	keyOf := func(name string) string { // the server reports a key by its ID, and not by its alias
		object, err := server.client.StatObject(t.Context(), "shop", t.Name()+"/"+name, minio.StatObjectOptions{})
		s.must(err)
		s.equal(object.Metadata.Get("X-Amz-Server-Side-Encryption"), "aws:kms")
		return object.Metadata.Get("X-Amz-Server-Side-Encryption-Aws-Kms-Key-Id")
	}
	s.copy("large", s.url+"/out", "--threads", "1", "-Dfs.s3a.encryption.algorithm=SSE-KMS", "-Dfs.s3a.encryption.key=alias/seaweedfs-default")
	if key := keyOf("out/part-m-00000"); key == "" || key != keyOf("out/"+files.Success) {
		t.Errorf("the part has the key %q, and the mark of success %q", key, keyOf("out/"+files.Success))
	}
	s.fails(s.copying("small", s.url+"/other", "-Dfs.s3a.encryption.algorithm=SSE-KMS", "-Dfs.s3a.encryption.key=alias/absent", "-Dpigc.fs.retry.seconds=1"), "the server refuses")
	s.copy(s.url+"/out", "back", "--threads", "3")
	s.equal(s.read("back/part-*") == largeText(), true)
}

func TestS3DirectoryMarkersOfEMR(t *testing.T) {
	s, server := newS3(t)
	s.must(errors.Join(s.put("in_$folder$", ""), s.put("in/empty_$folder$", ""), s.put("in/full_$folder$", "no row\n"), s.put("in/full/part", "row\n")))
	s.equal(s.names("{*,in/*}"), "[in in/empty in/full]")
	s.copy(s.url+"/in/empty,"+s.url+"/in/*", "rows")
	s.equal(s.read("rows/part-*"), "row\n")
	s.fails(s.copying("rows", s.url+"/in/empty"), "already exists")
	_, err := s.commands(nil, "mv in moved")
	s.must(err)
	s.equal(s.names("moved/*"), "[moved/empty moved/full]")
	// This server goes on listing a directory that has lost its keys, so ask for the keys.
	for object := range server.client.Client.ListObjects(t.Context(), "shop", minio.ListObjectsOptions{Prefix: t.Name() + "/in", Recursive: true}) {
		t.Errorf("the move left %q: %v", object.Key, object.Err)
	}
}

func TestS3CustomerKeyIsNeededToRead(t *testing.T) {
	s := onlyS3(t)
	withKey := properties("fs.s3a.encryption.algorithm=SSE-C fs.s3a.encryption.key=" + customerKey)
	s.must(s.store(s.connect(withKey), "out", false))
	output, err := s.commands(withKey, "cp out/part copy", "cat copy out")
	s.must(err)
	s.equal(output, "row\nrow\n")
	for _, line := range []string{"cat copy", "cat out"} {
		output, err = s.commands(nil, line)
		s.equal([]any{output, err != nil}, []any{"", true})
	}
}

func TestS3RefusesWhatItWouldNotApply(t *testing.T) {
	s, server := newS3(t)
	const provider = "fs.s3a.aws.credentials.provider="
	for given, want := range map[string]string{
		"fs.s3a.encryption.algorithm=CSE-KMS":                                    "client-side encryption",
		"fs.s3a.bucket.shop.server-side-encryption-algorithm=CSE-KMS":            "client-side encryption",
		"fs.s3.cse.enabled=true":                                                 "client-side encryption",
		"fs.s3a.encryption.algorithm=ROT13":                                      "must be AES256",
		"fs.s3a.encryption.algorithm=SSE-C fs.s3a.encryption.key=hush":           "32 bytes",
		"fs.s3a.acl.default=Everyone":                                            "the canned ACLs are",
		"fs.s3a.security.credential.provider.path=jceks://file/keys":             "a store of keys",
		"fs.s3.customAWSCredentialsProvider=com.example.Vault":                   "com.example.Vault",
		provider + "com.example.SimpleAWSCredentialsProvider":                    "cannot apply the credentials provider",
		provider + "org.apache.hadoop.fs.s3a.auth.AssumedRoleCredentialProvider": "needs a role",
	} {
		_, err := s.commands(properties(given), "fs -touchz out")
		s.has(fmt.Sprint(err), want)
		if strings.Contains(fmt.Sprint(err), "hush") {
			t.Errorf("the key is in %q", err)
		}
	}
	s.equal(s.names("*"), "[]")

	_, err := s.commands(properties("fs.s3.cse.enabled=false fs.s3a.bucket.other.assumed.role.arn=r "+provider+"SimpleAWSCredentialsProvider,com.example.NeverAsked"), "mkdir out")
	s.must(err)

	options := minio.PutObjectOptions{UserMetadata: map[string]string{"X-Amz-Meta-X-Amz-Key-V2": "wrapped"}}
	_, err = server.client.PutObject(t.Context(), "shop", t.Name()+"/sealed", strings.NewReader("noise"), 5, "", "", options)
	s.must(err)
	_, err = s.commands(nil, "cat sealed")
	s.has(fmt.Sprint(err), "sealed", "client-side encryption")
}
