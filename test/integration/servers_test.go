//go:build integration

package integration

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"pigc/runtime/files"
	_ "pigc/runtime/files/hdfs"
	_ "pigc/runtime/files/s3"
)

// servers are started by the first test that needs them, and stopped by TestMain.
var servers struct {
	sync.Mutex
	running []*exec.Cmd
}

// serverDirectory is beside the installed pigc, so TestMain removes it.
func serverDirectory(name string) (string, error) { return os.MkdirTemp(filepath.Dir(pigc), name) }

// startServer runs a program in a directory, where its log goes too.
func startServer(command *exec.Cmd, directory string) error {
	log, err := os.Create(filepath.Join(directory, "log"))
	if err != nil {
		return err
	}
	command.Dir, command.Stderr = directory, log
	if err := errors.Join(command.Start(), log.Close()); err != nil {
		return fmt.Errorf("%w; make test-integration installs it", err)
	}
	servers.Lock()
	defer servers.Unlock()
	servers.running = append(servers.running, command)
	return nil
}

func stopServers() {
	for _, server := range servers.running {
		_, _ = server.Process.Kill(), server.Wait()
	}
}

func withLog(err error, directory string) error {
	log, _ := os.ReadFile(filepath.Join(directory, "log"))
	return fmt.Errorf("%w\n%s", err, log[max(0, len(log)-4000):])
}

func toolCommand(name string, args ...string) *exec.Cmd {
	path, _ := filepath.Abs(filepath.Join("../../.cache/tools", name)) // starting it will fail
	return exec.Command(path, args...)
}

// A miniCluster is HDFS with the name service hdfs://warehouse, in which anybody may write.
type miniCluster struct {
	nameNodes [2]string
	dataPort  int

	lock      sync.Mutex
	directory string
	orders    io.Writer
	answers   *bufio.Reader
}

var startHDFS = sync.OnceValues(func() (*miniCluster, error) { return newMiniCluster(nil, os.DevNull) })

// newMiniCluster takes more properties for the servers, and the path of their krb5.conf.
func newMiniCluster(properties map[string]string, krb5 string) (_ *miniCluster, err error) {
	c := new(miniCluster)
	c.directory, err = serverDirectory("hdfs")
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"core-site.xml", "hdfs-site.xml"} { // the defaults of HDFS override the first
		if err := writeSite(filepath.Join(c.directory, name), properties); err != nil {
			return nil, err
		}
	}
	command := toolCommand("hdfs-cluster", c.directory, krb5)
	c.orders, _ = command.StdinPipe() // these fail only after the start
	answers, _ := command.StdoutPipe()
	c.answers = bufio.NewReader(answers)
	if err := startServer(command, c.directory); err != nil {
		return nil, err
	}
	var ports [2]int
	for line := ""; c.dataPort == 0; _, _ = fmt.Sscan(line, &ports[0], &ports[1], &c.dataPort) {
		line, err = c.answers.ReadString('\n')
		if err != nil {
			return nil, withLog(err, c.directory)
		}
	}
	c.nameNodes = [2]string{fmt.Sprint("127.0.0.1:", ports[0]), fmt.Sprint("127.0.0.1:", ports[1])}
	return c, c.do("-chmod 777 /")
}

// do gives the cluster one of the lines that Cluster.java lists.
func (c *miniCluster) do(line string) error {
	c.lock.Lock()
	defer c.lock.Unlock()
	_, _ = fmt.Fprintln(c.orders, line) // there will be no answer
	if status, _ := c.answers.ReadString('\n'); status != "0\n" {
		return withLog(fmt.Errorf("%s: the status is %q", line, status), c.directory)
	}
	return nil
}

func (c *miniCluster) properties() map[string]string {
	return map[string]string{
		"dfs.nameservices": "warehouse", "dfs.ha.namenodes.warehouse": "a, b",
		"dfs.namenode.rpc-address.warehouse.a": c.nameNodes[0], "dfs.namenode.rpc-address.warehouse.b": c.nameNodes[1],
		// Only Java's client needs this.
		"dfs.client.failover.proxy.provider.warehouse": "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider",
	}
}

// The keys of the administrator in testdata/seaweedfs.
const s3AccessKey, s3SecretKey = "tester", "hush/hush+hush"

// A seaweed is an S3 server with the bucket shop.
type seaweed struct {
	address string
	client  *minio.Core
}

var startS3 = sync.OnceValues(func() (*seaweed, error) {
	directory, err := serverDirectory("s3")
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.CopyFS(directory, os.DirFS("testdata/seaweedfs")), isolateFromAWS(directory)); err != nil {
		return nil, err
	}
	args := strings.Fields(`server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none -master.volumeSizeLimitMB=256
		-volume.max=32 -volume.minFreeSpace=0 -filer.disableDirListing -filer.exposeDirectoryData=false -filer.localSocket=filer.sock
		-s3 -s3.config=s3.json -s3.iam.config=roles.json -s3.iam=false -s3.port.iceberg=0 -s3.localSocket=s3.sock`)
	flags := strings.Fields("s3.port s3.port.grpc master.port master.port.grpc volume.port volume.port.grpc filer.port filer.port.grpc")
	ports, err := freePorts(len(flags))
	if err != nil {
		return nil, err
	}
	for i, flag := range flags {
		args = append(args, fmt.Sprintf("-%s=%d", flag, ports[i]))
	}
	command := toolCommand("weed", args...)
	command.Env = []string{"HOME=" + directory, "TMPDIR=" + directory}
	if err := startServer(command, directory); err != nil {
		return nil, err
	}
	s := &seaweed{address: fmt.Sprint("127.0.0.1:", ports[0])}
	s.client, err = minio.NewCore(s.address, &minio.Options{Creds: credentials.NewStaticV4(s3AccessKey, s3SecretKey, ""), Region: "us-east-1", MaxRetries: 1})
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		_ = s.client.MakeBucket(context.Background(), "shop", minio.MakeBucketOptions{}) // it may be there from the last round
		if _, err = s.client.PutObject(context.Background(), "shop", "ready", strings.NewReader("."), 1, "", "", minio.PutObjectOptions{}); err == nil {
			return s, nil
		}
	}
	return nil, withLog(err, directory)
})

func (s *seaweed) properties() map[string]string {
	return map[string]string{"fs.s3a.endpoint": "http://" + s.address, "fs.s3a.access.key": s3AccessKey, "fs.s3a.secret.key": s3SecretKey}
}

func freePorts(count int) (ports []int, err error) {
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }()
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}

// A site is a test's directory whose programs find a server through HADOOP_CONF_DIR.
type site struct {
	*directory
	url        string // of a directory on the server, for this test alone
	properties map[string]string
	systems    *files.Systems // for the test's own use
}

func (f *directory) onHDFS() (*site, *miniCluster) {
	f.Helper()
	cluster, err := startHDFS()
	f.must(err)
	return f.newSite("hdfs://warehouse", cluster.properties()), cluster
}

func (f *directory) onS3() (*site, *seaweed) {
	f.Helper()
	server, err := startS3()
	f.must(err)
	return f.newSite("s3a://shop", server.properties()), server
}

// newSite keeps the machine's own logins and clusters away from the test.
func (f *directory) newSite(root string, properties map[string]string) *site {
	text := "<configuration>\n"
	for key, value := range properties {
		text += fmt.Sprintf("<property><name>%s</name><value>%s</value></property>\n", key, value)
	}
	conf := f.TempDir()
	f.must(os.WriteFile(filepath.Join(conf, "core-site.xml"), []byte(text+"</configuration>\n"), 0o600))
	own := f.with()
	own.env = slices.DeleteFunc(slices.Clone(own.env), func(v string) bool { return strings.HasPrefix(v, "AWS_") || strings.HasPrefix(v, "HADOOP_") })
	own = own.with("HADOOP_CONF_DIR=" + conf).with(awsEnvironment(f.path)...)
	s := &site{own, root + "/" + f.Name(), properties, files.NewSystems(context.Background(), properties)}
	f.Cleanup(s.systems.Close)
	return s
}

// put writes a file below the site's URL.
func (s *site) put(name, content string) error {
	system, err := s.systems.Of(s.url)
	if err != nil {
		return err
	}
	return system.Write(files.Join(s.url, name), func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	})
}

// names returns what a glob below the site's URL matches.
func (s *site) names(glob string) (names []string) {
	s.Helper()
	matches, err := (&files.Resolver{Systems: s.systems}).Glob(s.url + "/" + glob)
	s.must(err)
	for _, match := range matches {
		names = append(names, strings.TrimPrefix(match.Path, s.url+"/"))
	}
	return names
}

// get joins the files that a glob below the site's URL matches.
func (s *site) get(glob string) (text string) {
	s.Helper()
	for _, name := range s.names(glob) {
		content, err := s.systems.ReadFile(s.url + "/" + name)
		s.must(err)
		text += string(content)
	}
	return text
}

// A cutter is a proxy that cuts a connection once it has carried too many bytes in one direction.
type cutter struct {
	address  string
	down, up atomic.Int64 // the limits; 0 is none
	cuts     atomic.Int64
	spare    atomic.Int64 // how many more it will make
}

func newCutter(t *testing.T, address, target string) *cutter {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	c := &cutter{address: listener.Addr().String()}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := net.Dial("tcp", target)
			if err != nil {
				_ = client.Close()
				continue
			}
			go c.carry(client, server, c.down.Load())
			go c.carry(server, client, c.up.Load())
		}
	}()
	return c
}

func (c *cutter) set(down, up, cuts int64) {
	c.down.Store(down)
	c.up.Store(up)
	c.spare.Store(cuts)
	c.cuts.Store(0)
}

func (c *cutter) carry(to, from net.Conn, limit int64) {
	defer func() { _, _ = to.Close(), from.Close() }()
	if _, err := io.CopyN(to, from, limit); err == nil && limit > 0 && c.spare.Add(-1) >= 0 {
		c.cuts.Add(1)
		return
	}
	_, _ = io.Copy(to, from)
}
