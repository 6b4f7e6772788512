package kerberos

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"pigc/runtime/job/property"
	"pigc/runtime/kerberos/protobuf"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestShortName(t *testing.T) {
	config := write(t, filepath.Join(t.TempDir(), "krb5.conf"), "[libdefaults]\ndefault_realm = FARM\n")
	for _, c := range []struct{ rules, principal, want string }{
		{"", "ada@FARM", "ada"},
		{"", "etl/host.farm@FARM", "etl"},
		{"", "ada", "ada"},
		{"", "ada@CORP", "no rule of hadoop.security.auth_to_local gives a user for the principal ada@CORP"},
		{"RULE:[1:$1@$0](.*@CORP)s/@.*// DEFAULT", "Ada@CORP", "Ada"},
		{"RULE:[1:$1@$0](.*@CORP)s/@.*///L\n DEFAULT", "Ada@CORP", "ada"},
		{"RULE:[1:$1@$0](.*@CORP)s/@.*///L\n DEFAULT", "Ada@FARM", "Ada"},
		{"RULE:[1:$1]s/x/y/ RULE:[2:$2;$1]", "etl/host@CORP", "host;etl"},
		{`RULE:[1:$1]s/\./_/`, "a.b.c@CORP", "a_b.c"},
		{`RULE:[1:$1]s/\./_/g`, "a.b.c@CORP", "a_b_c"},
		{`RULE:[1:$1]s/svc-(.*)/$1x/`, "svc-etl@CORP", "etlx"},
		{"RULE:oops", "ada@FARM", `has a wrong rule at "RULE:oops"`},
	} {
		got, err := ShortName(c.principal, property.Values{nameRules: c.rules, property.Krb5Conf: config})
		if got != c.want && (err == nil || !strings.HasSuffix(err.Error(), c.want)) {
			t.Errorf("%s by %q: got %q, %v; want %q", c.principal, c.rules, got, err, c.want)
		}
	}
}

func TestConfigFollowsIncludes(t *testing.T) {
	directory := t.TempDir()
	write(t, filepath.Join(directory, "more", "farm.conf"), "[realms]\nFARM = {\n kdc = one.farm\n kdc = two.farm:750\n}\n[domain_realm]\n.farm = FARM\n")
	write(t, filepath.Join(directory, "more", "farm.conf~"), "[libdefaults]\ndefault_realm = BACKUP\n")
	path := write(t, filepath.Join(directory, "krb5.conf"), "# a comment\nincludedir "+directory+"/more\n[libdefaults]\ndefault_realm = CORP\ndns_canonicalize_hostname = fallback\n")
	c, err := readConfig(filepath.Join(directory, "absent") + ":" + path)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(c.LibDefaults.DefaultRealm, " ", c.ResolveRealm("node.farm"), " ", c.Realms[0].KDC)
	if want := "CORP FARM [one.farm:88 two.farm:750]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	write(t, path, "include "+path+"\n")
	if _, err := readConfig(path); err == nil || !strings.Contains(err.Error(), "includes itself") {
		t.Errorf("a loop gives %v", err)
	}
}

func TestTokenFilesThatAreCutShortAreRefused(t *testing.T) {
	long := strings.Repeat("i", 300) // its size takes three bytes
	want := []Token{{Kind: "KIND", Service: "there", Identifier: []byte(long), Password: []byte("secret")}}
	token := protobuf.Message{}.With(1, []byte(long)).With(2, []byte("secret")).With(3, []byte("KIND")).With(4, []byte("there"))
	for _, file := range [][]byte{
		[]byte("HDTS\x00\x01\x05alias\x8e\x01\x2c" + long + "\x06secret\x04KIND\x05there"),
		protowire.AppendBytes([]byte("HDTS\x01"), protobuf.Message{}.With(1, protobuf.Message{}.With(2, token))),
	} {
		if got, ok := parseTokens(file); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("format %d gives %v, %t", file[4], got, ok)
		}
		for size := range len(file) {
			if _, ok := parseTokens(file[:size]); ok {
				t.Errorf("format %d: %d bytes of %d are accepted", file[4], size, len(file))
			}
		}
	}
	if got := fmt.Sprintf("%v %+v %#v", want[0], &want[0], want[0]); got != "KIND for there KIND for there KIND for there" {
		t.Errorf("a token prints as %s", got)
	}
}
