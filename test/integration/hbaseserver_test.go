//go:build integration

package integration

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// An hbaseServer is a standalone HBase with its Java client, which hbase/Server.java describes.
// All calls to its region server pass through here, so a test can count them and break them.
type hbaseServer struct {
	directory string // of its data
	port      string // ZooKeeper's
	commands  io.Writer
	replies   *bufio.Reader

	// These are about pigc's connections alone.
	fetched, scans, batches atomic.Int64
	cuts                    atomic.Pointer[func(reply []byte) bool]
}

var startHBase = sync.OnceValues(func() (*hbaseServer, error) { return newHBaseServer(nil, os.DevNull) })

// newHBaseServer takes more properties for the servers, and the path of their krb5.conf.
func newHBaseServer(properties map[string]string, krb5 string) (*hbaseServer, error) {
	directory, err := serverDirectory("hbase")
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"core-site.xml", "hbase-site.xml"} { // the defaults of HBase override the first
		if err := writeSite(filepath.Join(directory, name), properties); err != nil {
			return nil, err
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s, port := &hbaseServer{directory: directory}, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go s.relay(client, "127.0.0.2:"+port)
		}
	}()
	java := toolCommand("hbase-server", directory, port, krb5)
	commands, inErr := java.StdinPipe()
	replies, outErr := java.StdoutPipe()
	if err := errors.Join(inErr, outErr, startServer(java, directory)); err != nil {
		return nil, err
	}
	s.commands, s.replies = commands, bufio.NewReader(replies)
	if _, err := fmt.Fscanln(s.replies, &s.port); err != nil {
		return nil, withLog(fmt.Errorf("HBase did not start: %w", err), directory)
	}
	return s, nil
}

// wiretap is a Writer that looks at what passes.
type wiretap func([]byte) (int, error)

func (t wiretap) Write(data []byte) (int, error) { return t(data) }

func (s *hbaseServer) relay(client net.Conn, address string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	var isJava atomic.Bool
	go func() {
		_, _ = io.Copy(wiretap(func(request []byte) (int, error) {
			if bytes.Contains(request, []byte("-hadoop3")) { // Java tells its version
				isJava.Store(true)
			}
			if !isJava.Load() {
				s.scans.Add(int64(bytes.Count(request, []byte("\x1a\x04Scan"))))
				s.batches.Add(int64(bytes.Count(request, []byte("\x1a\x05Multi"))))
			}
			return server.Write(request)
		}), client)
		_ = server.Close()
	}()
	_, _ = io.Copy(wiretap(func(reply []byte) (int, error) {
		if isJava.Load() {
			return client.Write(reply)
		}
		if cuts := s.cuts.Load(); cuts != nil && (*cuts)(reply) {
			_, _ = client.Write(reply[:len(reply)/2])
			return 0, io.ErrClosedPipe
		}
		s.fetched.Add(int64(len(reply)))
		return client.Write(reply)
	}), server)
}

// An hbaseDirectory is a directory whose hbase-site.xml names the server.
type hbaseDirectory struct {
	*directory
	server *hbaseServer
}

const hbaseStorage = "org.apache.pig.backend.hadoop.hbase.HBaseStorage"

func newHBaseDirectory(t *testing.T, files ...string) *hbaseDirectory {
	f := newDirectory(t, files...)
	server, err := startHBase()
	f.must(err)
	f.write("conf/hbase-site.xml", `<?xml version="1.0"?><configuration>
		<property><name>hbase.zookeeper.quorum</name><value>127.0.0.1</value></property>
		<property><name>hbase.zookeeper.property.clientPort</name><value>`+server.port+`</value></property>
		<property><name>hbase.rpc.tls.keystore.password</name><value>open-sesame</value></property>
	</configuration>`)
	t.Cleanup(func() { server.cuts.Store(nil) })
	return &hbaseDirectory{f.with("HBASE_CONF_DIR="+filepath.Join(f.path, "conf"), "HADOOP_USER_NAME="), server}
}

// java gives a command to the Java client, and returns its reply.
func (f *hbaseDirectory) java(command string) string {
	f.Helper()
	_, err := fmt.Fprintln(f.server.commands, strings.Join(strings.Fields(command), " "))
	reply, readErr := f.server.replies.ReadString('\n')
	result, ok := strings.CutPrefix(strings.TrimSuffix(reply, "\n"), "ok ")
	if !ok {
		f.Errorf("%.100s: %s %v", command, reply, errors.Join(err, readErr))
	}
	return result
}

// build compiles a script, in which H stands for HBaseStorage, to ./job.
func (f *hbaseDirectory) build(script string, flags ...string) {
	f.Helper()
	f.write("s.pig", strings.ReplaceAll(script, "USING H(", "USING "+hbaseStorage+"("))
	f.run(pigc, append(append([]string{"build", "-o", "job"}, flags...), "s.pig")...)
}

// job runs ./job, and counts its traffic from zero.
func (f *hbaseDirectory) job(args ...string) string {
	f.Helper()
	f.server.fetched.Store(0)
	f.server.scans.Store(0)
	f.server.batches.Store(0)
	return f.run("./job", args...)
}

func (f *hbaseDirectory) between(what string, got, least, most int64) {
	f.Helper()
	f.Logf("%s: %d", what, got)
	if got < least || got > most {
		f.Errorf("%s: got %d, want %d to %d", what, got, least, most)
	}
}
