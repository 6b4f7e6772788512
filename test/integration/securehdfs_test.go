//go:build integration

package integration

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A protection is how a cluster guards its traffic.
type protection struct {
	rpc      string // hadoop.rpc.protection
	transfer string // dfs.data.transfer.protection; if it is "", dfs.encrypt.data.transfer is on
	aes      bool   // whether encrypted blocks use AES
}

var (
	commonProtection = protection{rpc: "authentication", transfer: "authentication"}
	strictProtection = protection{rpc: "privacy", aes: true}
)

func (p protection) String() string {
	name := "rpc=" + p.rpc + "-transfer=" + cmp.Or(p.transfer, "encrypted")
	if p.aes {
		name += "-aes"
	}
	return strings.ReplaceAll(name, ",", "+") // it becomes a part of paths, which commas would split
}

// A secureCluster is a miniCluster with Kerberos. Its superuser is hdfs/localhost, and ada has the home /user/ada.
type secureCluster struct {
	*miniCluster
	kdc        *kdc
	protection protection
	conf       string // a directory with the core-site.xml and hdfs-site.xml of a client
}

var secureClusters sync.Map // of the functions that start them, by their protection

// startSecureHDFS starts one cluster for each protection that is asked for.
func startSecureHDFS(p protection) (*secureCluster, error) {
	start, _ := secureClusters.LoadOrStore(p, sync.OnceValues(func() (*secureCluster, error) { return newSecureCluster(p) }))
	return start.(func() (*secureCluster, error))()
}

func newSecureCluster(p protection) (*secureCluster, error) {
	k, err := startKDC()
	if err != nil {
		return nil, err
	}
	keytab, err := k.keytab("hdfs/localhost", "HTTP/localhost")
	if err != nil {
		return nil, err
	}
	server := p.properties()
	maps.Copy(server, map[string]string{
		"dfs.namenode.keytab.file": keytab, "dfs.datanode.keytab.file": keytab,
		"dfs.web.authentication.kerberos.keytab": keytab, "dfs.web.authentication.kerberos.principal": "HTTP/localhost@" + realm,
		"dfs.block.access.token.enable":   "true",
		"ignore.secure.ports.for.testing": "true", // or else the web pages would need a certificate
		"hadoop.proxyuser.oozie.hosts":    "*", "hadoop.proxyuser.oozie.users": "*",
	})
	c := &secureCluster{kdc: k, protection: p}
	c.miniCluster, err = newMiniCluster(server, k.config)
	if err != nil {
		return nil, err
	}
	c.conf = filepath.Join(c.directory, "client")
	core := c.properties()
	hdfs := maps.Clone(core)
	maps.DeleteFunc(core, func(key, _ string) bool { return strings.HasPrefix(key, "dfs.") })
	maps.DeleteFunc(hdfs, func(key, _ string) bool { return !strings.HasPrefix(key, "dfs.") })
	return c, errors.Join(
		writeSite(filepath.Join(c.conf, "core-site.xml"), core), writeSite(filepath.Join(c.conf, "hdfs-site.xml"), hdfs),
		c.do("-mkdir -p /user/ada"), c.do("-chown ada /user/ada"), c.do("-chmod 1777 /user"),
	)
}

// properties are those that servers and clients share.
func (p protection) properties() map[string]string {
	properties := map[string]string{
		"hadoop.security.authentication":  "kerberos",
		"hadoop.security.auth_to_local":   "RULE:[2:$1@$0](etl@" + realm + ")s/.*/loader/\nDEFAULT",
		"hadoop.rpc.protection":           p.rpc,
		"dfs.namenode.kerberos.principal": "hdfs/_HOST@" + realm,
		"dfs.datanode.kerberos.principal": "hdfs/_HOST@" + realm,
	}
	if p.transfer != "" {
		properties["dfs.data.transfer.protection"] = p.transfer
	} else {
		properties["dfs.encrypt.data.transfer"] = "true"
		properties["dfs.encrypt.data.transfer.algorithm"] = "3des"
	}
	if p.aes {
		properties["dfs.encrypt.data.transfer.cipher.suites"] = "AES/CTR/NoPadding"
	}
	return properties
}

// properties are those of a client.
func (c *secureCluster) properties() map[string]string {
	properties := c.protection.properties()
	maps.Copy(properties, c.miniCluster.properties())
	maps.Copy(properties, map[string]string{"fs.defaultFS": "hdfs://warehouse", "dfs.replication": "1"})
	return properties
}

// tokenFile has Hadoop's client fetch a principal's delegation token for a URL, and returns the path of the file.
// The format is writable or protobuf.
func (c *secureCluster) tokenFile(principal, url, format string) (string, error) {
	keytab, keytabErr := c.kdc.keytab(principal)
	directory, directoryErr := os.MkdirTemp(c.directory, "tokens")
	if err := errors.Join(keytabErr, directoryErr); err != nil {
		return "", err
	}
	path := filepath.Join(directory, "tokens")
	return path, c.do(strings.Join([]string{"token", principal, keytab, url, path, format}, " "))
}

// writeSite writes one of Hadoop's configuration files.
func writeSite(path string, properties map[string]string) error {
	text := "<configuration>\n"
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		text += fmt.Sprintf("<property><name>%s</name><value>%s</value></property>\n", key, properties[key])
	}
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text+"</configuration>\n"), 0o600))
}
