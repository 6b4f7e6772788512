package s3

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pigc/runtime/files"
	"pigc/runtime/files/command"
	"pigc/runtime/job/property"
)

// TestMain makes a loopback server the proxy for all other hosts, so that a request that misses the stand-in fails the run and goes nowhere.
func TestMain(m *testing.M) {
	proxy := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { log.Fatalf("a request was meant for %s", r.Host) }))
	defer proxy.Close()
	for name, value := range map[string]string{"HTTP_PROXY": proxy.URL, "HTTPS_PROXY": proxy.URL, "NO_PROXY": "", "no_proxy": ""} {
		if err := os.Setenv(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

// A standIn answers for S3, with the one bucket shop, and for STS, SSO, OIDC and a container's credentials.
// It checks no signature, and notes whose key signed. All its secrets hold the word hush.
type standIn struct {
	*testing.T
	url, home string

	sync.Mutex
	region   string        // of the bucket, or "" if any will do
	lifetime time.Duration // of the credentials that it issues
	refusal  string        // the code with which STS refuses
	objects  map[string]string
	issued   int
	calls    []stsCall
	signer   string // KEY/REGION of the last request to S3
	token    string // its session token
}

type stsCall struct {
	url.Values
	signer string
}

func newStandIn(t *testing.T) *standIn {
	s := &standIn{T: t, home: t.TempDir(), lifetime: time.Hour, objects: map[string]string{}}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			s.unset(name)
		}
	}
	s.env(`HOME=~ AWS_CONFIG_FILE=~/config AWS_SHARED_CREDENTIALS_FILE=~/credentials HADOOP_USER_NAME=ann_b AWS_MAX_ATTEMPTS=1
		AWS_EC2_METADATA_DISABLED=true AWS_EC2_METADATA_SERVICE_ENDPOINT=$URL
		AWS_ENDPOINT_URL_S3=$URL AWS_ENDPOINT_URL_STS=$URL AWS_ENDPOINT_URL_SSO=$URL AWS_ENDPOINT_URL_SSO_OIDC=$URL`)
	return s
}

func (s *standIn) fill(text string) string {
	return strings.NewReplacer("~", s.home, "$URL", s.url).Replace(text)
}

// pairs reads KEY=VALUE pairs between blanks.
func (s *standIn) pairs(text string) property.Values {
	pairs := property.Values{}
	for pair := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(pair, "=")
		pairs[key] = s.fill(value)
	}
	return pairs
}

func (s *standIn) env(text string) {
	for name, value := range s.pairs(text) {
		s.Setenv(name, value)
	}
}

func (s *standIn) unset(names ...string) {
	for _, name := range names {
		s.Setenv(name, "") // which restores it at the end
		s.must(os.Unsetenv(name))
	}
}

func (s *standIn) write(name, content string) {
	path := filepath.Join(s.home, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o700))
	s.must(os.WriteFile(path, []byte(s.fill(content)), 0o600))
}

func (s *standIn) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *standIn) equal(got any, want string) {
	s.Helper()
	if fmt.Sprint(got) != want {
		s.Errorf("got %q, want %q", fmt.Sprint(got), want)
	}
}

// fails also checks that the error shows no secret.
func (s *standIn) fails(err error, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "hush") {
			s.Errorf("got %v, want %q and no secret", err, part)
		}
	}
}

func (s *standIn) connect(properties property.Values) *files.Systems {
	systems := files.NewSystems(s.Context(), properties)
	s.Cleanup(systems.Close)
	return systems
}

// run runs file commands until one fails, and returns what they print.
func (s *standIn) run(systems *files.Systems, lines ...string) (string, error) {
	var output strings.Builder
	for _, line := range lines {
		name, args, _ := strings.Cut(line, " ")
		if err := command.Run(s.Context(), &files.Resolver{Dir: "s3://shop/", Systems: systems}, name, args, &output, &output); err != nil {
			return output.String(), err
		}
	}
	return output.String(), nil
}

// signerOf lists the bucket, and returns the key and the region that signed.
func (s *standIn) signerOf(systems *files.Systems) string {
	s.Helper()
	_, err := s.run(systems, "ls s3://shop/")
	s.must(err)
	return s.signer
}

var scope = regexp.MustCompile(`Credential=([^/]*)/\d+/([^/]*)/`)

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	signer := "nobody"
	if match := scope.FindStringSubmatch(r.Header.Get("Authorization")); match != nil {
		signer = match[1] + "/" + match[2]
	}
	status, answer := http.StatusOK, ""
	switch key, isS3 := strings.CutPrefix(r.URL.Path, "/shop/"); {
	case isS3:
		s.signer, s.token = signer, r.Header.Get("X-Amz-Security-Token")
		status, answer = s.serveS3(w.Header(), r, key)
	case r.URL.Path == "/":
		status, answer = s.serveSTS(r, signer)
	case r.URL.Path == "/token":
		answer = `{"accessToken": "hush-valid", "expiresIn": 3600, "refreshToken": "hush-refresh"}`
	case r.URL.Path == "/federation/credentials" && r.Header.Get("X-Amz-Sso_bearer_token") == "hush-valid":
		answer = fmt.Sprintf(`{"roleCredentials": {"accessKeyId": %q, "secretAccessKey": "hush", "sessionToken": "hush-token", "expiration": %d}}`,
			s.issue("sso"), time.Now().Add(s.lifetime).UnixMilli())
	case r.URL.Path == "/federation/credentials":
		w.Header().Set("X-Amzn-Errortype", "UnauthorizedException")
		status, answer = http.StatusUnauthorized, `{"message": "hush"}`
	case r.URL.Path == "/container" && r.Header.Get("Authorization") == "hush-pod":
		answer = fmt.Sprintf(`{"AccessKeyId": %q, "SecretAccessKey": "hush", "Token": "hush-token", "Expiration": %q}`, s.issue("container"), s.expiry())
	default:
		s.Errorf("the stand-in was asked for %s", r.URL)
		status = http.StatusNotFound
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, answer)
}

// issue returns a new access key, such as sso2.
func (s *standIn) issue(kind string) string {
	s.issued++
	return fmt.Sprint(kind, s.issued)
}

func (s *standIn) expiry() string { return time.Now().Add(s.lifetime).UTC().Format(time.RFC3339) }

func (s *standIn) serveSTS(r *http.Request, signer string) (int, string) {
	action := r.FormValue("Action")
	s.calls = append(s.calls, stsCall{r.Form, signer})
	if s.refusal != "" {
		return http.StatusForbidden, "<ErrorResponse><Error><Code>" + s.refusal + "</Code><Message>hush</Message></Error></ErrorResponse>"
	}
	return http.StatusOK, fmt.Sprintf(`<%sResponse><%[1]sResult><Credentials><AccessKeyId>%s</AccessKeyId><SecretAccessKey>hush</SecretAccessKey>
		<SessionToken>hush-token</SessionToken><Expiration>%s</Expiration></Credentials></%[1]sResult></%[1]sResponse>`,
		action, s.issue(filepath.Base(r.FormValue("RoleArn"))), s.expiry())
}

func (s *standIn) serveS3(header http.Header, r *http.Request, key string) (int, string) {
	query := r.URL.Query()
	content, exists := s.objects[key]
	switch {
	case query.Has("location"):
		return http.StatusOK, "<LocationConstraint>" + s.region + "</LocationConstraint>"
	case s.region != "" && strings.HasSuffix(s.signer, "/us-east-1"): // Amazon's global endpoint answers so
		return http.StatusBadRequest, "<Error><Code>AuthorizationHeaderMalformed</Code><Region>" + s.region + "</Region></Error>"
	case s.region != "" && !strings.HasSuffix(s.signer, "/"+s.region): // and a regional one so
		header.Set("X-Amz-Bucket-Region", s.region)
		return http.StatusMovedPermanently, "<Error><Code>PermanentRedirect</Code></Error>"
	case query.Has("list-type"):
		return http.StatusOK, s.listing(query.Get("prefix"), query.Get("delimiter") != "")
	case r.Method == http.MethodPut:
		data, _ := io.ReadAll(r.Body)
		s.objects[key] = string(data)
		return http.StatusOK, ""
	case r.Method == http.MethodDelete:
		delete(s.objects, key)
		return http.StatusNoContent, ""
	case !exists:
		return http.StatusNotFound, ""
	}
	header.Set("ETag", `"tag"`)
	header.Set("Last-Modified", time.Unix(0, 0).UTC().Format(http.TimeFormat))
	header.Set("Content-Length", fmt.Sprint(len(content)))
	return http.StatusOK, content
}

func (s *standIn) listing(prefix string, byDirectory bool) string {
	var items []string
	for _, key := range s.keys() {
		rest, isListed := strings.CutPrefix(key, prefix)
		directory, _, isDeep := strings.Cut(rest, "/")
		switch {
		case isListed && isDeep && byDirectory:
			items = append(items, "<CommonPrefixes><Prefix>"+prefix+directory+"/</Prefix></CommonPrefixes>")
		case isListed:
			items = append(items, fmt.Sprintf(`<Contents><Key>%s</Key><Size>%d</Size><ETag>"tag"</ETag></Contents>`, key, len(s.objects[key])))
		}
	}
	return "<ListBucketResult>" + strings.Join(slices.Compact(items), "") + "</ListBucketResult>"
}

func (s *standIn) keys() []string { return slices.Sorted(maps.Keys(s.objects)) }

// lastCall returns the signer of the last request to STS, and some of its parameters.
func (s *standIn) lastCall(names ...string) string {
	call := s.calls[len(s.calls)-1]
	words := []string{call.signer}
	for _, name := range names {
		words = append(words, cmp.Or(call.Get(name), "-"))
	}
	return strings.Join(words, " ")
}
