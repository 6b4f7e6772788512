//go:build integration

package integration

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// noAWS refuses each request for a service that a test has not pointed at a server of its own.
var noAWS = sync.OnceValue(func() string { return httptest.NewServer(http.NotFoundHandler()).URL })

// awsEnvironment keeps a program on loopback, and on the AWS files of a directory.
func awsEnvironment(directory string) []string {
	return []string{
		"AWS_CONFIG_FILE=" + filepath.Join(directory, "config"), "AWS_SHARED_CREDENTIALS_FILE=" + filepath.Join(directory, "credentials"),
		"AWS_EC2_METADATA_DISABLED=true", "AWS_EC2_METADATA_SERVICE_ENDPOINT=" + noAWS(),
		"AWS_ENDPOINT_URL=" + noAWS(), "AWS_ENDPOINT_URL_SSO=" + noAWS(), "AWS_ENDPOINT_URL_SSO_OIDC=" + noAWS(),
	}
}

// isolateFromAWS does the same for this process, which connects to S3 too.
func isolateFromAWS(directory string) (err error) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			err = errors.Join(err, os.Unsetenv(name))
		}
	}
	for _, variable := range awsEnvironment(directory) {
		name, value, _ := strings.Cut(variable, "=")
		err = errors.Join(err, os.Setenv(name, value))
	}
	return err
}

// withOwnHome hides the user's ~/.aws, and leaves Go its caches and settings.
func (f *directory) withOwnHome() *directory {
	settings, err := os.UserConfigDir()
	f.must(err)
	env := []string{"HOME=" + f.TempDir(), "XDG_CONFIG_HOME=" + settings}
	names := []string{"GOCACHE", "GOPATH", "GOENV"}
	for i, value := range strings.Split(f.run("go", append([]string{"env"}, names...)...), "\n")[:len(names)] {
		env = append(env, names[i]+"="+value)
	}
	return f.with(env...)
}

const rolePrefix = "arn:aws:iam::123456789012:role/"

// asVisitor returns a site with the profile of a user who may do nothing but assume the roles in testdata/seaweedfs.
func asVisitor(t *testing.T) *site {
	s := withoutKeys(t)
	s.write("credentials", "[default]\naws_access_key_id = visitor\naws_secret_access_key = "+s3SecretKey+"\n")
	var config string
	for _, role := range []string{"reader", "writer", "absent"} {
		config += fmt.Sprintf("[profile %s]\nrole_arn = %s%[1]s\nsource_profile = default\nregion = eu-west-1\n", role, rolePrefix)
	}
	s.write("config", config)
	return s
}

func TestS3RoleOfAProfile(t *testing.T) {
	s := asVisitor(t)
	in := s.url + "/in"
	s.fails(s.copying(in, "denied"), "access is denied")
	s.with("AWS_PROFILE=reader").copy(in, "read")
	s.fails(s.with("AWS_PROFILE=reader").copying(in, s.url+"/denied"), "access is denied")
	s.with("AWS_PROFILE=writer").copy(in, s.url+"/written")
	s.equal(s.read("read/part-*")+s.get("written/part-*"), "1\n1\n")
	s.fails(s.with("AWS_PROFILE=absent").copying(in, "denied"), "the profile absent", "AssumeRole was refused (AccessDenied)")
}

func TestS3RoleOfTheProperties(t *testing.T) {
	s := asVisitor(t)
	in := s.url + "/in"
	const provider = "-Dfs.s3a.aws.credentials.provider=org.apache.hadoop.fs.s3a.auth.AssumedRoleCredentialProvider"
	const writer = "-Dfs.s3a.assumed.role.arn=" + rolePrefix + "writer"
	const onlyRead = `-Dfs.s3a.assumed.role.policy={"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["s3:Get*", "s3:List*"], "Resource": ["*"]}]}`
	s.copy(in, s.url+"/written", provider, writer)
	s.copy(in, "read", provider, writer, onlyRead)
	s.equal(s.read("read/part-*")+s.get("written/part-*"), "1\n1\n")
	s.fails(s.copying(in, s.url+"/denied", provider, writer, onlyRead), "access is denied")
	s.fails(s.copying(in, "denied", "-Dfs.s3a.bucket.shop.assumed.role.arn="+rolePrefix+"absent"), "cannot assume the role "+rolePrefix+"absent", "AccessDenied")
}

// The profile's command works once, so the tasks can have no login but their driver's.
func TestS3TasksOnSparkUseTheDriversProfile(t *testing.T) {
	s := withoutKeys(t)
	s.must(s.put("rows", numbered(30_000, func(i int) string { return fmt.Sprint(i) })))
	s.write("keys", fmt.Sprintf(`{"Version": 1, "AccessKeyId": %q, "SecretAccessKey": %q}`, s3AccessKey, s3SecretKey))
	s.write("config", fmt.Sprintf("[profile work]\ncredential_process = cat %s && rm %[1]s\n", filepath.Join(s.path, "keys")))
	s.onSpark().with("AWS_PROFILE=work").copy(s.url+"/rows", s.url+"/out", smallTasks, "--master", "local[2]")
	s.equal(s.get("out/part-*") == s.get("rows"), true)
}
