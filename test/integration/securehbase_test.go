//go:build integration

package integration

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

var secureHBaseClient = map[string]string{
	"hbase.security.authentication":         "kerberos",
	"hbase.regionserver.kerberos.principal": "hbase/_HOST@" + realm,
}

// startSecureHBase starts an HBase with Kerberos, which lets each client choose its level of protection.
var startSecureHBase = sync.OnceValues(func() (*hbaseServer, error) {
	k, err := startKDC()
	if err != nil {
		return nil, err
	}
	keytab, err := k.keytab("hbase/localhost")
	if err != nil {
		return nil, err
	}
	properties := map[string]string{
		"hadoop.security.authentication": "kerberos", "hbase.rpc.protection": "authentication,integrity,privacy",
		"hbase.master.kerberos.principal": "hbase/_HOST@" + realm,
		"hbase.master.keytab.file":        keytab, "hbase.regionserver.keytab.file": keytab,
		"hadoop.proxyuser.oozie.hosts": "*", "hadoop.proxyuser.oozie.users": "*",
	}
	maps.Copy(properties, secureHBaseClient)
	return newHBaseServer(properties, k.config)
})

// newSecureHBaseDirectory returns a directory whose jobs have no login, and a table of the test's name that only ada may use.
func newSecureHBaseDirectory(t *testing.T, files ...string) (*hbaseDirectory, *kdc) {
	f := newDirectory(t, files...)
	server, err := startSecureHBase()
	f.must(err)
	k, err := startKDC()
	f.must(err)
	site := map[string]string{"hbase.zookeeper.quorum": "127.0.0.1:" + server.port}
	maps.Copy(site, secureHBaseClient)
	conf := filepath.Join(f.path, "conf")
	f.must(writeSite(filepath.Join(conf, "hbase-site.xml"), site))
	h := &hbaseDirectory{f.with("HBASE_CONF_DIR="+conf, "KRB5CCNAME="+filepath.Join(f.path, "no-ticket"), "KRB5_CONFIG="+filepath.Join(f.path, "no-krb5.conf")), server}
	h.java("create " + t.Name())
	h.java("grant " + t.Name() + " ada")
	return h, k
}

const storeAndLoad = `a = LOAD 'in'; STORE a INTO '$table' USING H('a:n b:text');
	b = LOAD '$table' USING H('a:n b:text', '-loadKey'); DUMP b;`

// tokenFile has HBase's client fetch a principal's delegation token, and returns the path of the file.
func (f *hbaseDirectory) tokenFile(k *kdc, principal string) string {
	f.Helper()
	keytab, err := k.keytab(principal)
	f.must(err)
	path := filepath.Join(f.path, principal+".tokens")
	f.java(strings.Join([]string{"token unused", principal, keytab, path}, " "))
	return path
}

func TestKerberosHBaseLogins(t *testing.T) {
	rows := keyedRows(0, 5000) // a batch is many of SASL's messages
	f, k := newSecureHBaseDirectory(t, "in", rows)
	f.build(storeAndLoad, "-p", "table="+t.Name())
	want := dumpOfKeyedRows(rows)
	ticket := f.afterKinit(k, "ada")
	token := f.afterKinit(k, "grace").with("HADOOP_TOKEN_FILE_LOCATION=" + f.tokenFile(k, "ada")) // the token must win
	for _, level := range []string{"authentication", "integrity", "privacy"} {
		f.equal(ticket.run("./job", "-Dhbase.rpc.protection="+level), want)
		f.equal(token.run("./job", "-Dhbase.rpc.protection="+level), want)
	}
	f.equal(f.run("./job", f.keytabFlags(k, "ada")...), want)
	f.equal(f.afterKinit(k, "oozie").with("HADOOP_PROXY_USER=ada").run("./job"), want)
	f.equal(strings.Count(f.java("scan "+t.Name()), "/a/n/"), 5000)
}

// Spark has no jars of HBase here, so it fetches no token. The driver has its ticket in memory by the time that the cache is removed.
func TestKerberosHBaseTasksGetATokenFromTheDriver(t *testing.T) {
	rows := keyedRows(0, 100)
	f, k := newSecureHBaseDirectory(t, "in", rows)
	cache, err := k.ticketCache("ada")
	f.must(err)
	f.build("first = LOAD '$table' USING H('a:n'); DUMP first;\nsh rm "+cache+"\n"+storeAndLoad, "-p", "table="+t.Name())
	f.equal(f.onSpark().with("KRB5CCNAME="+cache, "KRB5_CONFIG="+k.config).run("./job", "--master", "local[2]"), dumpOfKeyedRows(rows))
}

func TestKerberosHBaseFaultsAreClear(t *testing.T) {
	f, k := newSecureHBaseDirectory(t, "in", keyedRows(0, 1))
	f.build(storeAndLoad, "-p", "table="+t.Name())
	refuses := func(in *directory, flags string, parts ...string) {
		t.Helper()
		f.fails(in.command("./job", strings.Fields(flags)...), parts...)
	}
	ada := f.afterKinit(k, "ada")
	refuses(f.directory, "", "there is no Kerberos ticket in "+f.path+"/no-ticket", "kinit")
	refuses(f.afterKinit(k, "grace"), "", "grace", "AccessDeniedException")
	refuses(ada, "-Dhbase.security.authentication=simple", "set hbase.security.authentication to kerberos")
	refuses(ada, "-Dhbase.rpc.protection=secrecy", "hbase.rpc.protection must be authentication, integrity or privacy")
	refuses(ada, "-Dhbase.regionserver.kerberos.principal=absent/_HOST", "a ticket for absent/localhost")
	_, err := k.keytab("other/localhost")
	f.must(err)
	refuses(ada, "-Dhbase.regionserver.kerberos.principal=other/_HOST", "refused the ticket for other/localhost", "hbase.regionserver.kerberos.principal")

	// A token names its cluster, so one with another name is not used.
	tokens, err := os.ReadFile(f.tokenFile(k, "ada"))
	f.must(err)
	id := regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-`).Find(tokens)
	f.write("foreign", string(bytes.ReplaceAll(tokens, id, bytes.Repeat([]byte("0"), len(id)))))
	refuses(f.with("HADOOP_TOKEN_FILE_LOCATION=foreign"), "", "there is no Kerberos ticket")
	keyNumber := regexp.MustCompile(realm + "\x18.") // in the token's identifier. The server forgets a key when its tokens have expired
	f.write("old", string(keyNumber.ReplaceAll(tokens, []byte(realm+"\x18\x7f"))))
	refuses(f.with("HADOOP_TOKEN_FILE_LOCATION=old"), "", "delegation token, which may have expired", "InvalidToken")

	plain := newHBaseDirectory(t)
	plain.java("create " + t.Name())
	insecure := "-Dhbase.zookeeper.quorum=127.0.0.1:" + plain.server.port
	refuses(ada, insecure, "has no security", "hbase.ipc.client.fallback-to-simple-auth-allowed")
	f.equal(ada.with("HADOOP_USER_NAME=").run("./job", insecure, "-Dhbase.ipc.client.fallback-to-simple-auth-allowed=true"), dumpOfKeyedRows(keyedRows(0, 1)))
}
