package hbase

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pigc/runtime/files"
	"pigc/runtime/job/property"
)

// settings are what a client needs of HBase's configuration.
type settings struct {
	quorum  string // HOST:PORT,HOST:PORT
	znode   string
	user    string
	retries int
	pause   time.Duration // before the first retry
	timeout time.Duration // of one call

	security security
}

// siteDirectories returns where Pig's launcher finds HBase's configuration.
func siteDirectories(classpath string) []string {
	own := os.Getenv("HBASE_CONF_DIR")
	if home := os.Getenv("HBASE_HOME"); own == "" && home != "" {
		own = filepath.Join(home, "conf")
	}
	return slices.Concat([]string{own}, property.ConfigDirectories(classpath), []string{"/etc/hbase/conf"})
}

// siteKeys are those that readSettings reads. None is secret.
var siteKeys = []string{
	"hbase.zookeeper.quorum", "hbase.zookeeper.property.clientPort", "zookeeper.znode.parent",
	"hbase.client.retries.number", "hbase.client.pause", "hbase.rpc.timeout",
	authenticationKey, principalKey, protectionKey, fallbackKey,
}

// addSite completes the properties from hbase-site.xml, which a task on another machine may not have.
func addSite(properties property.Values, classpath string) error {
	directories := siteDirectories(classpath)
	site, err := property.ReadHadoop(directories, "hbase-site.xml")
	if err != nil {
		return err
	}
	site.Merge(properties)
	for _, key := range siteKeys {
		if text := site.Get(key); text != "" {
			properties[key] = text
		}
	}
	return nil
}

// readSettings has HBase's defaults.
func readSettings(site property.Values) (settings, error) {
	security, badSecurity := readSecurity(site)
	port, badPort := site.Number("hbase.zookeeper.property.clientPort", 2181)
	retries, badRetries := site.Number("hbase.client.retries.number", 15)
	pause, badPause := site.Number("hbase.client.pause", 100)
	timeout, badTimeout := site.Number("hbase.rpc.timeout", 60_000)
	var servers []string
	for server := range strings.FieldsFuncSeq(cmp.Or(site.Get("hbase.zookeeper.quorum"), "127.0.0.1"), func(c rune) bool { return c == ',' || c <= ' ' }) {
		if strings.ContainsAny(server, "/@") { // which may hold a password
			return settings{}, errors.New("hbase.zookeeper.quorum is a list of HOST or HOST:PORT, with commas between them")
		}
		if _, _, err := net.SplitHostPort(server); err != nil {
			server = net.JoinHostPort(strings.Trim(server, "[]"), fmt.Sprint(port))
		}
		servers = append(servers, server)
	}
	const longest = 1<<31 - 1 // milliseconds, which is also what HBase makes of a timeout of 0
	return settings{
		quorum:  strings.Join(servers, ","),
		znode:   cmp.Or(site.Get("zookeeper.znode.parent"), "/hbase"),
		user:    files.HadoopUser(),
		retries: int(min(retries, longest)),
		pause:   min(time.Duration(min(pause, longest))*time.Millisecond, longestPause),
		timeout: time.Duration(min(cmp.Or(timeout, longest), longest)) * time.Millisecond,

		security: security,
	}, errors.Join(badSecurity, badPort, badRetries, badPause, badTimeout)
}
