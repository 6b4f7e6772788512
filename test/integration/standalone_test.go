//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// startDaemon starts a master or a worker of Spark in a group of its own, which ends with the test.
func (f *directory) startDaemon(name, class, host string, args ...string) (pid int) {
	log, err := os.Create(filepath.Join(f.path, name+".log"))
	f.must(err)
	daemon := f.with("SPARK_DAEMON_MEMORY=256m", "SPARK_DAEMON_JAVA_OPTS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dspark.master.rest.enabled=false").command(
		tool(f.T, "spark")+"/bin/spark-class", slices.Concat([]string{"org.apache.spark.deploy." + class, "--host", host, "--port", "0", "--webui-port", "0"}, args)...)
	daemon.Dir, daemon.Stdout, daemon.Stderr, daemon.SysProcAttr = f.TempDir(), log, log, &syscall.SysProcAttr{Setpgid: true}
	daemon.Cancel = func() error { return syscall.Kill(-daemon.Process.Pid, syscall.SIGKILL) }
	f.must(daemon.Start())
	f.Cleanup(func() { _, _ = daemon.Wait(), log.Close() })
	return daemon.Process.Pid
}

// startStandalone starts a master and two workers of one core each. Their hosts differ, since Spark speculates only on another host.
func (f *directory) startStandalone() (url string, workers []int) {
	f.startDaemon("master", "master.Master", "127.0.0.1")
	url = regexp.MustCompile(`spark://127\.0\.0\.1:\d+`).FindString(f.await("master.log", "I have been elected leader"))
	for name, host := range map[string]string{"worker-1": "127.0.0.1", "worker-2": "localhost"} {
		workers = append(workers, f.startDaemon(name, "worker.Worker", host, "--cores", "1", "--memory", "1g", "--work-dir", f.TempDir(), url))
	}
	f.await("worker-1.log", "Successfully registered")
	f.await("worker-2.log", "Successfully registered")
	return url, workers
}

// executorOf returns the ancestor of a process that is a child of one of the workers.
func (f *directory) executorOf(pid int, workers []int) int {
	for pid > 1 {
		parent, err := strconv.Atoi(strings.TrimSpace(f.run("ps", "-o", "ppid=", "-p", strconv.Itoa(pid))))
		f.must(err)
		if slices.Contains(workers, parent) {
			return pid
		}
		pid = parent
	}
	f.Fatal("the process belongs to no executor of this test")
	return 0
}

// The gate holds up one task of a late stage. By then an earlier stage has
// committed an output, and has left blocks that must be made again without it.
const gated = loadVisits + `STORE visits INTO '$out/copy';
sampled = FOREACH (SAMPLE visits 0.5) GENERATE id;
STORE sampled INTO '$out-sample';
per_user = FOREACH (GROUP visits BY user) { ids = ORDER visits BY id; GENERATE group, ids.id AS ids; };
joined = JOIN per_user BY group FULL, users BY name;
flat = FOREACH joined GENERATE city, FLATTEN(ids) AS id;
passed = STREAM flat THROUGH ` + "`sh gate.sh`" + ` AS (city:chararray, id:long);
ranked = RANK passed BY city, id;
STORE ranked INTO '$out/ranked';
again = ORDER (UNION sampled, (FOREACH (FILTER passed BY id < 0) GENERATE id)) BY $0;
STORE again INTO '$out-sample-again';`

func TestSparkStandaloneSurvivesSlowAndLostExecutors(t *testing.T) {
	t.Parallel()
	f := newDirectory(t).onSpark()
	f.write("gate.sh", "cd '"+f.path+"'\nif rmdir closed 2>/dev/null; then echo $$ >held; exec sleep 600; fi\nexec cat\n")
	f.writeVisits()
	f.run(pigc, f.pig(gated, "build", "-o", "job")...)
	f.run("./job", "-p", "out=local")
	master, workers := f.startStandalone()
	job := func(out string) []string {
		return []string{"-p", "out=" + out, smallTasks, "--master", master, "--conf", "spark.log.level=INFO",
			// Both executors get tasks from the start, and a block of a lost one is given up at once.
			"--conf", "spark.cores.max=2", "--conf", "spark.scheduler.minRegisteredResourcesRatio=1",
			"--conf", "spark.scheduler.maxRegisteredResourcesWaitingTime=300s", "--conf", "spark.shuffle.io.maxRetries=0"}
	}
	f.run("mkdir", "closed") // the task that is held never ends, so only a speculative attempt can finish the job
	f.run("./job", append(job("slow"), "--conf", "spark.speculation=true", "--conf", "spark.speculation.task.duration.threshold=2s")...)
	f.sameRows("slow", "local")
	f.remove("held")

	f.run("mkdir", "closed")
	var log strings.Builder
	command := f.command("./job", job("lossy")...)
	command.Stderr = &log
	f.must(command.Start())
	held, err := strconv.Atoi(strings.TrimSpace(f.await("held", "\n")))
	f.must(err)
	f.equal(f.list("lossy/copy/_SUCCESS"), []string{"lossy/copy/_SUCCESS"})
	f.must(syscall.Kill(f.executorOf(held, workers), syscall.SIGKILL))
	if err := command.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, log.String())
	}
	f.has(log.String(), "ExecutorLostFailure", "Resubmitting")
	f.sameRows("lossy", "local")
	f.equal(f.read("lossy-sample-again/part-*"), f.read("lossy-sample/part-*"))
}

// The workers start without Hadoop's configuration, so only the job can tell their tasks of the servers.
func TestSparkStandaloneReadsHDFSAndStoresInS3(t *testing.T) {
	f := newJavaDirectory(t).onSpark()
	master, _ := f.startStandalone()
	hdfs, _ := f.onHDFS()
	s3, _ := f.onS3()
	f.writeVisits()
	f.must(hdfs.put("visits", f.read("visits")))
	script := f.pig(`REGISTER 'lib/acme.jar';
visits = LOAD '$in' AS (id:long, user:chararray, seconds:int);
loud = FOREACH (GROUP visits BY user) GENERATE acme.Shout(group), SUM(visits.seconds);
STORE loud INTO '$one/loud';
sorted = ORDER visits BY user, id;
STORE sorted INTO '$two/sorted';`)
	f.run(pigc, append(script, "-p", "in=visits", "-p", "one=local", "-p", "two=local")...)
	args := []string{"-p", "in=" + hdfs.url + "/visits", "-p", "one=" + hdfs.url, "-p", "two=" + s3.url, smallTasks, "--master", master}
	for key, text := range s3.properties {
		args = append(args, "-D"+key+"="+text)
	}
	hdfs.run(pigc, append(script, args...)...)
	f.equal(hdfs.get("loud/part-*"), f.read("local/loud/part-*"))
	f.equal(s3.get("sorted/part-*"), f.read("local/sorted/part-*"))
	if parts := s3.names("sorted/*"); len(parts) < 4 || !slices.Contains(parts, "sorted/_SUCCESS") {
		t.Errorf("got the files %v", parts)
	}
}
