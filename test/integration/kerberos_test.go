//go:build integration

package integration

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pigc/runtime/job/property"
	"pigc/runtime/kerberos"
	"pigc/runtime/kerberos/sasl"
)

var allProtections = flag.Bool("all-protections", false, "start a cluster for every level of protection, not only the commonest and the strictest")

// onSecureHDFS returns a site whose jobs have no login, and no krb5.conf.
func (f *directory) onSecureHDFS(p protection) (*site, *secureCluster) {
	f.Helper()
	cluster, err := startSecureHDFS(p)
	f.must(err)
	s := f.newSite("hdfs://warehouse/user/ada", cluster.properties())
	s.directory = s.with("HADOOP_CONF_DIR="+cluster.conf, "KRB5CCNAME="+filepath.Join(f.path, "no-ticket"), "KRB5_CONFIG="+filepath.Join(f.path, "no-krb5.conf"))
	return s, cluster
}

// afterKinit returns the directory with the ticket of a principal.
func (f *directory) afterKinit(k *kdc, principal string, flags ...string) *directory {
	f.Helper()
	cache, err := k.ticketCache(principal, flags...)
	f.must(err)
	return f.with("KRB5CCNAME=FILE:"+cache, "KRB5_CONFIG="+k.config)
}

// keytabFlags are those of a job that logs in as a principal.
func (f *directory) keytabFlags(k *kdc, principal string) []string {
	f.Helper()
	keytab, err := k.keytab(principal)
	f.must(err)
	return []string{"-Dhadoop.security.krb5.principal=" + principal, "-Dhadoop.security.krb5.keytab=" + keytab, "-Djava.security.krb5.conf=" + k.config}
}

// withToken returns the directory with ada's delegation token for a URL.
func (f *directory) withToken(c *secureCluster, url, format string) *directory {
	f.Helper()
	path, err := c.tokenFile("ada", url, format)
	f.must(err)
	return f.with("HADOOP_TOKEN_FILE_LOCATION=" + path)
}

func TestKerberosProtections(t *testing.T) {
	protections := []protection{commonProtection, strictProtection}
	if *allProtections {
		protections = append(protections,
			protection{rpc: "integrity", transfer: "integrity"},
			protection{rpc: "privacy", transfer: "privacy"},
			protection{rpc: "privacy,authentication", transfer: "privacy,integrity", aes: true},
			protection{rpc: "authentication"})
	}
	text := largeText()[:6_000_000] // two blocks
	for _, p := range protections {
		t.Run(p.String(), func(t *testing.T) {
			s, cluster := newDirectory(t, "in", text).onSecureHDFS(p)
			s.afterKinit(cluster.kdc, "ada").copy("file://"+s.path+"/in", "by-ticket")
			s.copy("by-ticket", "by-keytab", s.keytabFlags(cluster.kdc, "ada")...)
			s.withToken(cluster, "hdfs://warehouse", "writable").copy("by-keytab", "by-token")
			active := "hdfs://" + cluster.nameNodes[1]
			s.withToken(cluster, active, "protobuf").copy(active+"/user/ada/by-token", active+"/user/ada/by-address")
			s.must(cluster.do("-getmerge /user/ada/by-address " + s.path + "/merged"))
			s.equal(s.read("merged"), text)
		})
	}
}

func TestKerberosNamesTheUser(t *testing.T) {
	s, cluster := newDirectory(t).onSecureHDFS(commonProtection)
	whoAmI := func(f *directory, flags ...string) string {
		return f.with("HADOOP_USER_NAME=ignored").run(pigc, append(flags, "-e", "pwd; mkdir "+t.Name()+"; fs -stat %u "+t.Name())...)
	}
	s.equal(whoAmI(s.afterKinit(cluster.kdc, "ada")), "hdfs://warehouse/user/ada\nada\n")
	s.equal(whoAmI(s.withToken(cluster, "hdfs://warehouse", "writable")), "hdfs://warehouse/user/ada\nada\n")
	s.equal(whoAmI(s.afterKinit(cluster.kdc, "oozie").with("HADOOP_PROXY_USER=grace")), "hdfs://warehouse/user/grace\ngrace\n")

	host, err := os.Hostname()
	s.must(err)
	byRule := append(s.keytabFlags(cluster.kdc, "etl/"+strings.ToLower(host)), "-Dhadoop.security.krb5.principal=etl/_HOST@"+realm)
	s.equal(whoAmI(s.directory, byRule...), "hdfs://warehouse/user/loader\nloader\n")
	s.equal(whoAmI(s.afterKinit(cluster.kdc, "ada"), byRule...), "hdfs://warehouse/user/ada\nada\n") // as in Pig, the ticket wins

	all := s.afterKinit(cluster.kdc, "grace").withToken(cluster, "hdfs://warehouse", "writable")
	s.equal(all.run(pigc, append(byRule, "-e", "mkdir token-wins; fs -stat %u /user/ada/token-wins")...), "ada\n")
}

func TestKerberosFaultsAreClear(t *testing.T) {
	s, cluster := newDirectory(t, "in", "1\n", "damaged", "\x05\x04\x00").onSecureHDFS(strictProtection)
	k, in := cluster.kdc, "file://"+s.path+"/in"
	refuses := func(f *directory, flags []string, parts ...string) {
		t.Helper()
		s.fails(f.copying(in, t.Name(), append(flags, "-Dpigc.fs.retry.seconds=3600")...), parts...) // a retry would time the test out
	}
	expired := s.afterKinit(k, "ada", "-l", "2s")
	expiry := time.After(2 * time.Second)

	refuses(s.directory, nil, "there is no Kerberos ticket in "+s.path+"/no-ticket", "kinit")
	refuses(s.with("KRB5CCNAME=KEYRING:persistent:1000"), nil, "KEYRING:persistent:1000 is not a file", "KRB5CCNAME=FILE:")
	refuses(s.with("KRB5CCNAME=damaged"), nil, "cannot read the Kerberos ticket cache damaged")
	ada := s.afterKinit(k, "ada")
	refuses(ada.with("KRB5_CONFIG=absent"), nil, "cannot read krb5.conf", "absent")
	refuses(ada, []string{"-Dhadoop.rpc.protection=integrity"}, "offers the protection [privacy]", "hadoop.rpc.protection is [integrity]")
	refuses(ada, []string{"-Ddfs.namenode.kerberos.principal.pattern=nn/*"}, "is hdfs/localhost", "asks for nn/*")
	refuses(ada, []string{"-Dhadoop.security.authentication=simple"}, "hadoop.security.authentication")
	ada.copy(in, t.Name()+"-by-host", "-Ddfs.namenode.kerberos.principal.pattern=")

	refuses(s.directory, append(s.keytabFlags(k, "ada"), "-Dhadoop.security.krb5.principal=grace"), "has no key for grace", "ada@"+realm)
	refuses(s.directory, append(s.keytabFlags(k, "ada"), "-Dhadoop.security.krb5.keytab=damaged"), "damaged is not a keytab")
	stale := s.keytabFlags(k, "stale")
	s.must(k.run("sbin/kadmin.local", "cpw", "-randkey", "stale"))
	refuses(s.directory, stale, "refused the key of stale@"+realm, "out of date")

	refuses(s.with("HADOOP_TOKEN_FILE_LOCATION=damaged"), nil, "damaged is not a file of Hadoop's delegation tokens")
	refuses(s.withToken(cluster, "hdfs://"+cluster.nameNodes[1], "writable"), []string{"-Ddfs.ha.namenodes.warehouse=a"}, "no delegation token for hdfs://warehouse")
	tokens, err := cluster.tokenFile("ada", "hdfs://warehouse", "writable")
	s.must(err)
	s.must(cluster.do("cancel " + tokens))
	refuses(s.with("HADOOP_TOKEN_FILE_LOCATION="+tokens), nil, "has expired or was cancelled")

	<-expiry
	refuses(expired, nil, "the Kerberos ticket of ada@"+realm, "expired at", "kinit")

	plain, err := startHDFS()
	s.must(err)
	insecure := fmt.Sprint("hdfs://", plain.nameNodes[1], "/", t.Name())
	s.fails(ada.copying(in, insecure), "has no security", "ipc.client.fallback-to-simple-auth-allowed")
	ada.copy(in, insecure, "-Dipc.client.fallback-to-simple-auth-allowed=true", "-Ddfs.data.transfer.protection=privacy")
}

func TestKerberosLoginOutlastsItsFirstTicket(t *testing.T) {
	f := newDirectory(t)
	k, err := startKDC()
	f.must(err)
	keytab, err := k.keytab("brief", "first/localhost", "second/localhost")
	f.must(err)
	f.must(k.run("sbin/kadmin.local", "modprinc", "-maxlife", "4s", "-maxrenewlife", "0s", "brief"))
	logIn := func(cache string, settings property.Values) *kerberos.Login {
		t.Setenv("KRB5CCNAME", cache)
		t.Setenv("KRB5_CONFIG", k.config)
		login := kerberos.NewLogin(kerberos.SourceOf(settings))
		t.Cleanup(login.Close)
		_, err := login.Mechanism("first", "localhost", sasl.Policy{})
		f.must(err)
		return login
	}
	kinit := func(principal string, flags ...string) string {
		cache, err := k.ticketCache(principal, flags...)
		f.must(err)
		return cache
	}
	renewed := logIn(kinit("ada", "-l", "5s", "-r", "1h"), nil)
	fromKeytab := logIn(filepath.Join(f.path, "no-ticket"), property.Values{property.Principal: "brief", property.Keytab: keytab})
	cache := kinit("brief")
	fromCache := logIn(cache, nil)
	time.Sleep(5 * time.Second)

	next := func(login *kerberos.Login) string {
		_, err := login.Mechanism("second", "localhost", sasl.Policy{})
		return fmt.Sprint(err)
	}
	f.equal(next(renewed), "<nil>")
	f.equal(next(fromKeytab), "<nil>")
	f.has(next(fromCache), "the Kerberos ticket of brief@"+realm, "expired at")
	f.must(os.Rename(kinit("grace"), cache))
	f.has(next(fromCache), "cannot go on as grace")
	f.must(os.Rename(kinit("brief"), cache))
	f.equal(next(fromCache), "<nil>")
}

func TestKerberosJavaLoaderAndStorer(t *testing.T) {
	s, cluster := newJavaDirectory(t).onSecureHDFS(strictProtection)
	s.write("people", people)
	ada := s.afterKinit(cluster.kdc, "ada")
	ada.run(pigc, s.pig(`REGISTER 'lib/*.jar';
p = LOAD '$in' USING acme.Loader() AS (name:chararray, age:int);
old = FILTER p BY age > 30;
STORE old INTO '$out' USING acme.Loader();`, "build", "-o", "job")...)
	paths := func(in, out string) []string { return []string{"-p", "in=" + in, "-p", "out=java/" + out} }
	ada.run("./job", paths("file://"+s.path+"/people", "by-ticket")...)
	s.run("./job", append(s.keytabFlags(cluster.kdc, "ada"), paths("java/by-ticket", "by-keytab")...)...)
	s.withToken(cluster, "hdfs://warehouse", "writable").run("./job", paths("java/by-keytab", "by-token")...)
	s.must(cluster.do("-getmerge /user/ada/java/by-token " + s.path + "/merged"))
	s.equal(s.read("merged"), "ada\t36\n\t50\n")
}
