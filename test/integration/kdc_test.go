//go:build integration

package integration

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const realm = "PIGC.TEST"

// A kdc is MIT's Kerberos server on loopback.
type kdc struct {
	directory string
	config    string // the path of the krb5.conf, for clients and servers alike

	lock    sync.Mutex
	keytabs map[string]string // by their principals
}

const krb5Conf = `[libdefaults]
	default_realm = REALM
	dns_lookup_kdc = false
	dns_lookup_realm = false
	dns_uri_lookup = false
	dns_canonicalize_hostname = false
	rdns = false
	udp_preference_limit = 1

[realms]
	REALM = {
		kdc = ADDRESS
	}
`

const kdcConf = `[kdcdefaults]
	kdc_listen = ADDRESS
	kdc_tcp_listen = ADDRESS

[realms]
	REALM = {
		database_name = DIRECTORY/principals
		key_stash_file = DIRECTORY/master-key
		default_principal_flags = +preauth
		max_renewable_life = 7d
	}

[logging]
	kdc = STDERR
`

var startKDC = sync.OnceValues(func() (*kdc, error) {
	directory, directoryErr := serverDirectory("kdc")
	ports, portErr := freePorts(1)
	if err := errors.Join(directoryErr, portErr); err != nil {
		return nil, err
	}
	k := &kdc{directory: directory, config: filepath.Join(directory, "krb5.conf"), keytabs: map[string]string{}}
	fill := strings.NewReplacer("REALM", realm, "ADDRESS", fmt.Sprint("127.0.0.1:", ports[0]), "DIRECTORY", directory)
	err := errors.Join(
		os.WriteFile(k.config, []byte(fill.Replace(krb5Conf)), 0o600),
		os.WriteFile(filepath.Join(directory, "kdc.conf"), []byte(fill.Replace(kdcConf)), 0o600),
		k.run("sbin/kdb5_util", "create", "-s", "-P", "master-password"),
	)
	if err != nil {
		return nil, err
	}
	if err := startServer(k.command("sbin/krb5kdc", "-n"), directory); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if _, err = k.ticketCache("ada"); err == nil {
			return k, nil
		}
	}
	return nil, withLog(err, directory)
})

// command returns one of MIT's programs, which sees nothing of the machine's own Kerberos.
func (k *kdc) command(program string, args ...string) *exec.Cmd {
	command := toolCommand("krb5/"+program, args...)
	command.Env = []string{"KRB5_CONFIG=" + k.config, "KRB5_KDC_PROFILE=" + filepath.Join(k.directory, "kdc.conf"), "KRB5RCACHEDIR=" + k.directory}
	return command
}

func (k *kdc) run(program string, args ...string) error {
	if output, err := k.command(program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", program, args, err, output)
	}
	return nil
}

// keytab returns the path of a keytab for some principals, such as yarn/localhost. It makes those that are new.
func (k *kdc) keytab(principals ...string) (string, error) {
	k.lock.Lock()
	defer k.lock.Unlock()
	key := strings.Join(principals, " ")
	if path, ok := k.keytabs[key]; ok {
		return path, nil
	}
	path := filepath.Join(k.directory, fmt.Sprint(len(k.keytabs), ".keytab"))
	for _, principal := range principals {
		_ = k.run("sbin/kadmin.local", "addprinc", "-randkey", principal) // it may exist, and ktadd fails if it does not
		if err := k.run("sbin/kadmin.local", "ktadd", "-k", path, "-norandkey", principal); err != nil {
			return "", err
		}
	}
	k.keytabs[key] = path
	return path, nil
}

// ticketCache runs kinit for a principal, with more of its flags, and returns the path of a new cache.
func (k *kdc) ticketCache(principal string, flags ...string) (string, error) {
	keytab, keytabErr := k.keytab(principal)
	directory, directoryErr := os.MkdirTemp(k.directory, "cache")
	if err := errors.Join(keytabErr, directoryErr); err != nil {
		return "", err
	}
	cache := filepath.Join(directory, "tickets")
	return cache, k.run("bin/kinit", append(flags, "-k", "-t", keytab, "-c", cache, principal)...)
}
