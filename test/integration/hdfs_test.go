//go:build integration

package integration

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func newHDFS(t *testing.T) *site {
	s, _ := newDirectory(t).onHDFS()
	return s
}

func TestHDFSDrafts(t *testing.T)         { newHDFS(t).testDrafts() }
func TestHDFSManyFiles(t *testing.T)      { newHDFS(t).testManyFiles() }
func TestHDFSExistingOutput(t *testing.T) { newHDFS(t).testExistingOutput() }
func TestHDFSFormats(t *testing.T)        { newHDFS(t).testFormats() }
func TestHDFSReplacedInput(t *testing.T)  { newHDFS(t).testReplacedInput() }
func TestHDFSCommands(t *testing.T)       { newHDFS(t).testCommands() }
func TestHDFSScripts(t *testing.T)        { newHDFS(t).testScripts() }

func TestHDFSAttributesAndAppends(t *testing.T) {
	s := newHDFS(t)
	s.write("more", "B\n")
	s.write("large", largeText())
	s.must(s.put("d/log", "A\n"))
	more := filepath.Join(s.path, "more")
	output, err := s.commands(nil, "fs -appendToFile "+more+" "+more+" d/log", "fs -cat d/log",
		"fs -setrep 2 d", "fs -stat %n,%r,%b d/log", "fs -setrep -w 1 d/log",
		"fs -chown -R ann:staff d", "fs -chgrp guests d", "fs -stat %u:%g,%F d d/log",
		"fs -appendToFile "+filepath.Join(s.path, "large")+" d/log")
	s.must(err)
	s.equal(output, "A\nB\nB\nReplication 2 set: d/log\nlog,2,6\nReplication 1 set: d/log\nWaiting for d/log ... done\nann:guests,directory\nann:staff,regular file\n")
	s.equal(s.get("d/log"), "A\nB\nB\n"+largeText())
}

func TestHDFSSeveralBlocksToAndFromHadoopsClient(t *testing.T) {
	s, cluster := newDirectory(t, "large", largeText()).onHDFS()
	s.must(cluster.do("-put " + s.path + "/large /by-java"))
	s.copy("hdfs://warehouse/by-java", "hdfs://warehouse/by-pigc", "--threads", "2")
	s.must(cluster.do("-test -e /by-pigc/_SUCCESS"))
	s.must(cluster.do("-getmerge /by-pigc " + s.path + "/merged"))
	s.equal(s.read("merged"), largeText())

	twoBlocks := largeText()[:8<<20]
	s.must(s.put("exact", twoBlocks))
	s.equal(s.get("exact"), twoBlocks)
}

func TestHDFSManualAndDefaultFileSystem(t *testing.T) {
	first, cluster := newDirectory(t, "shops.tsv", "local\n").onHDFS()
	first.properties["fs.defaultFS"] = "hdfs://warehouse"
	s := first.newSite("hdfs://warehouse", first.properties)
	s.directory, s.url = s.with("HADOOP_USER_NAME=ada"), "hdfs://warehouse"
	s.must(s.put("sales/2026-03-01/a.tsv", "north\t3\nsouth\t1\n"))
	s.must(s.put("sales/2026-03-02/a.tsv", "north\t4\n"))
	s.must(s.put("sales/2026-04-01/a.tsv", "north\t100\n"))
	s.run(pigc, s.pig(s.manualScript("hdfs.md"), "-p", "month=2026-03")...)
	s.equal(s.get("user/ada/totals/2026-03/*"), "north\t7\nsouth\t1\n")
	s.equal(s.read("totals.tsv"), "north\t7\nsouth\t1\n")
	s.has(s.run(pigc, "-e", "pwd; fs -ls totals"), "hdfs://warehouse/user/ada\n", "drwxr-xr-x   - ada supergroup")

	s.copy("hdfs:///sales/2026-04-01", "file://"+s.path+"/april")
	s.equal(s.read("april/part-*"), "north\t100\n")
	s.equal(s.run(pigc, "-x", "local", "-e", "cat shops.tsv"), "local\n")
	s.must(cluster.do("-chmod 700 /sales"))
	s.fails(s.copying("/sales/*", "denied"), "hdfs://warehouse/sales", "permission denied to the user ada")
}

func TestHDFSTrash(t *testing.T) {
	s, cluster := newDirectory(t).onHDFS()
	s.must(cluster.do("-mkdir -p /user"))
	s.must(cluster.do("-chmod 777 /user"))
	t.Setenv("HADOOP_USER_NAME", "tidy")
	trash := *s
	trash.url = "hdfs://warehouse/user/tidy/.Trash/Current/" + t.Name()
	remove := func(properties map[string]string, file, line string) string {
		s.must(s.put(file, line))
		output, err := s.commands(properties, line)
		s.must(err)
		s.equal(s.names(file), "[]")
		return output
	}
	client := map[string]string{"fs.trash.interval": "0.5"}
	s.equal(remove(nil, "a", "fs -rm a"), "Deleted a\n")
	s.equal(remove(client, "a", "fs -rm -skipTrash a"), "Deleted a\n")
	s.equal(remove(client, "a", "rm a")+remove(client, "a", "rmf a"), "")
	s.equal(trash.names("*"), "[]")
	s.equal(remove(client, "a", "fs -rm a"), "Moved: '"+s.url+"/a' to trash at: "+trash.url+"/a\n")

	s.must(cluster.do("trash 60"))
	defer func() { s.must(cluster.do("trash 0")) }()
	off := map[string]string{"fs.trash.interval": "0"}
	remove(off, "a", "fs -rm -f a")
	remove(off, "a/below", "fs -rm a/below")
	remove(off, "d/e/f", "fs -rmr d")
	s.equal(trash.get("a")+", "+trash.get("d/e/f"), "fs -rm a, fs -rmr d")
	clashes := trash.names("a[0-9]*")
	if len(clashes) != 2 {
		t.Fatalf("the trash has %v", clashes)
	}
	s.equal(trash.get(clashes[0])+", "+trash.get(clashes[1]+"/below"), "fs -rm -f a, fs -rm a/below")

	output, err := s.commands(nil, "fs -ls -d "+trash.url, "fs -rm "+trash.url+"/a", "fs -rm -r hdfs://warehouse/user/tidy")
	s.has(output, "drwx------", "Deleted "+trash.url+"/a")
	s.has(fmt.Sprint(err), "it holds the trash", "-skipTrash")
	s.equal(trash.names("{a,d}"), "[d]")

	zone := "/" + t.Name() + "/zone"
	_, err = s.commands(nil, "mkdir zone")
	s.must(errors.Join(err, cluster.do("zone "+zone)))
	_, err = s.commands(nil, "mkdir zone/day/old", "fs -rm -r zone/day/old")
	s.must(err)
	s.equal(s.names("zone/.Trash/tidy/Current"+zone+"/*/*"), "[zone/.Trash/tidy/Current"+zone+"/day/old]")
}

func TestHDFSFailover(t *testing.T) {
	s, cluster := newDirectory(t).onHDFS()
	s.must(s.put("before", "1\n"))
	system, err := s.systems.Of(s.url)
	s.must(err)
	s.must(system.Write(s.url+"/during", func(w io.Writer) error {
		half := len(largeText()) / 2
		_, err := io.WriteString(w, largeText()[:half])
		s.must(err)
		moved := make(chan error)
		go func() { moved <- cluster.do("active 0") }()
		time.Sleep(time.Second) // into the pause in which none is active
		_, err = io.WriteString(w, largeText()[half:])
		return errors.Join(err, <-moved)
	}))
	s.copy(s.url+"/{before,during}", "first")
	s.equal(s.read("first/part-*"), "1\n"+largeText())
	s.must(cluster.do("active 1"))
	s.equal(s.get("before"), "1\n") // by a connection to the one that has just stepped down

	s.copy(s.url+"/before", "second", "-Ddfs.namenode.rpc-address.warehouse.a="+s.deadAddress())
	s.equal(s.read("second/part-*"), "1\n")
}

func TestHDFSCutConnections(t *testing.T) {
	s, cluster := newDirectory(t, "large", largeText()).onHDFS()
	const byName = "-Ddfs.client.use.datanode.hostname=true"
	proxy := newCutter(t, fmt.Sprint("127.0.0.2:", cluster.dataPort), fmt.Sprint("127.0.0.1:", cluster.dataPort))
	s.testCutReads(proxy, byName)

	proxy.set(0, 1_000_000, 1<<30)
	s.fails(s.copying("large", s.url+"/out", byName), "cannot write the output "+s.url+"/out")
	s.equal(s.names("*"), "[large]")

	names := newCutter(t, "127.0.0.1:0", cluster.nameNodes[1])
	names.set(400, 0, 1)
	s.copy("hdfs://"+names.address+"/"+t.Name()+"/large", "asked-again")
	s.equal(names.cuts.Load(), 1)
	s.equal(s.read("asked-again/part-*"), largeText())
}

func (f *directory) deadAddress() string {
	ports, err := freePorts(1)
	f.must(err)
	return fmt.Sprint("127.0.0.1:", ports[0])
}

func TestHDFSFaultsAreClear(t *testing.T) {
	s, cluster := newDirectory(t, "in", "1\n").onHDFS()
	dead := s.deadAddress()
	s.fails(s.copying("hdfs://"+dead+"/in", "out"), "cannot use hdfs://"+dead, "connection refused")
	s.fails(s.copying("hdfs:///in", "out"), "names no host", "HADOOP_CONF_DIR")
	s.fails(s.copying("in", "hdfs://warehouse/"), "is the root of its file system")
	s.fails(s.with("KRB5CCNAME=no-ticket").copying(s.url, "out", "-Dhadoop.security.authentication=kerberos"), "Kerberos", "kinit", "no-ticket")
	s.must(cluster.do("-mkdir /striped"))
	s.must(cluster.do("erasure /striped"))
	s.fails(s.copying("in", "hdfs://warehouse/striped/out"), "erasure coding")
}

func TestOnlyJobsThatNameHDFSOrS3LinkThem(t *testing.T) {
	f := newDirectory(t, "in", "1\n").newSite("", nil)
	f.run(pigc, f.pig("a = LOAD '$in'; b = FILTER a BY $0 != 's3://text'; DUMP b;", "build", "-o", "plain")...)
	modules := f.run("go", "version", "-m", "plain")
	if strings.Contains(modules, "minio") || strings.Contains(modules, "aws") || strings.Contains(modules, "hdfs") {
		t.Errorf("a plain job links\n%s", modules)
	}
	f.fails(f.command("./plain", "-p", "in=hdfs://127.0.0.1:1/in"), "built without hdfs://", "--with hdfs")
	f.fails(f.command("./plain", "-p", "in=s3n://shop/in"), "--with s3")
	f.equal(f.run("./plain", "-p", "in=s3n://shop/in", "--map-path", "s3n://shop=."), "(1)\n")
	f.fails(f.command(pigc, "build", "--with", "ftp", "script.pig"), "expected hdfs or s3")
}
