//go:build integration

package integration

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A yarnCluster is YARN with Kerberos and two node managers, each with room for one executor.
type yarnCluster struct {
	orders  io.Writer
	answers io.Reader
	conf    string // a client's HADOOP_CONF_DIR
}

// startYARN starts a cluster that ends with the test.
func (f *directory) startYARN(hdfs *secureCluster) *yarnCluster {
	directory := f.TempDir()
	keytab, err := hdfs.kdc.keytab("yarn/localhost", "HTTP/localhost")
	f.must(err)
	client := hdfs.properties()
	client["dfs.client.failover.proxy.provider.warehouse"] = "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider"
	client["yarn.resourcemanager.principal"] = "yarn/_HOST@" + realm
	client["yarn.nodemanager.principal"] = "yarn/_HOST@" + realm
	server := map[string]string{
		"yarn.resourcemanager.keytab": keytab, "yarn.nodemanager.keytab": keytab,
		"yarn.resourcemanager.webapp.spnego-keytab-file": keytab, "yarn.resourcemanager.webapp.spnego-principal": "HTTP/localhost@" + realm,
		"yarn.nodemanager.webapp.spnego-keytab-file": keytab, "yarn.nodemanager.webapp.spnego-principal": "HTTP/localhost@" + realm,
		"yarn.resourcemanager.hostname": "localhost", "yarn.nodemanager.hostname": "localhost",

		"yarn.scheduler.capacity.root.queues":                  "pig",
		"yarn.scheduler.capacity.root.pig.capacity":            "100",
		"yarn.scheduler.minimum-allocation-mb":                 "1",
		"yarn.minicluster.yarn.nodemanager.resource.memory-mb": "4000",

		// A container that outgrows its memory is killed. A full disk of the machine's is no fault of the test's.
		"yarn.minicluster.control-resource-monitoring":  "true",
		"yarn.nodemanager.pmem-check-enabled":           "true",
		"yarn.nodemanager.vmem-check-enabled":           "false",
		"yarn.nodemanager.resource-monitor.interval-ms": "500",
		"yarn.nodemanager.disk-health-checker.enable":   "false",

		// Containers get no ticket, and nothing of the test's environment.
		"yarn.nodemanager.env-whitelist":               "PATH",
		"yarn.nodemanager.admin-env.JAVA_TOOL_OPTIONS": "-Djava.security.krb5.conf=" + hdfs.kdc.config + " -Djdk.net.hosts.file=" + directory + "/hosts",
	}
	maps.Copy(server, client)
	f.must(writeSite(filepath.Join(directory, "core-site.xml"), server))

	command := toolCommand("hdfs-cluster", directory, hdfs.kdc.config, "Yarn")
	orders, _ := command.StdinPipe() // these fail only after the start
	answers, _ := command.StdoutPipe()
	f.must(startServer(command, directory))
	f.Cleanup(func() {
		_ = orders.Close()
		_, _ = io.Copy(io.Discard, answers) // until it has ended its containers
	})
	var address, scheduler string
	if _, err := fmt.Fscanln(answers, &address, &scheduler); err != nil {
		f.Fatal(withLog(err, directory))
	}
	cluster := &yarnCluster{orders, answers, filepath.Join(directory, "client")}
	f.must(writeSite(filepath.Join(cluster.conf, "core-site.xml"), client))
	f.must(writeSite(filepath.Join(cluster.conf, "yarn-site.xml"), map[string]string{
		"yarn.resourcemanager.address": address, "yarn.resourcemanager.scheduler.address": scheduler,
		"yarn.resourcemanager.principal": client["yarn.resourcemanager.principal"],
	}))
	return cluster
}

// stopNodeManager returns the number of executors that ended with it.
func (c *yarnCluster) stopNodeManager() (executors int, err error) {
	if _, err := fmt.Fprintln(c.orders, "stop"); err != nil {
		return 0, err
	}
	_, err = fmt.Fscanln(c.answers, &executors)
	return executors, err
}

// The function gate holds up the last shuffle's tasks. By then the Java storer has written all its rows, from tasks that must run again.
const (
	yarnFunctions = `import os, time

@outputSchema('name:chararray')
def gate(name, folder):
    while os.path.isdir(folder + '/closed'):
        with open(folder + '/held', 'w') as held:
            held.write('held')
        time.sleep(0.1)
    return name and name[::-1]
`
	yarnScript = `SET mapreduce.job.queuename pig;
REGISTER 'lib/acme.jar'; REGISTER 'udfs.py' USING streaming_python AS py;
visits = LOAD 'visits' AS (id:long, user:chararray, seconds:int);
users = LOAD 'users' USING acme.Loader() AS (name:chararray, city:chararray);
STORE users INTO '$out/free-copy' USING acme.Loader();
per_user = FOREACH (GROUP visits BY user) GENERATE group, SUM(visits.seconds) AS seconds;
joined = JOIN per_user BY group FULL, users BY name;
named = FOREACH joined GENERATE py.gate(name, '$gate') AS name, acme.Shout(city), seconds;
sorted = ORDER named BY seconds, name;
STORE sorted INTO '$out/sorted';`
)

func TestSparkOnYARNSurvivesTheLossOfANodeManager(t *testing.T) {
	f := newJavaDirectory(t)
	s, hdfs := f.onSecureHDFS(commonProtection)
	yarn := f.startYARN(hdfs)
	f.writeVisits()
	f.write("udfs.py", yarnFunctions)
	f.run(pigc, f.pig(yarnScript, "build", "--with", "hdfs", "-o", "job")...)
	f.run("./job", "-p", "out=local", "-p", "gate=.")

	// The paths are relative to ada's home, and the job logs in from her keytab.
	login := f.keytabFlags(hdfs.kdc, "ada")
	f = s.onSpark().with("HADOOP_CONF_DIR="+yarn.conf, "SPARK_HOME="+tool(t, "spark3"), "SPARK_MASTER=yarn-client")
	f.run(pigc, append(login, "-e", "copyFromLocal visits visits; copyFromLocal users users;")...)
	f.run("mkdir", "closed", "events")
	command := f.command("./job", append(login, "-x", "spark", "-p", "out=yarn", "-p", "gate="+f.path, smallTasks, "--memory", "100MB",
		"--conf", "spark.executor.memoryOverheadFactor=1", "--conf", "spark.yarn.am.memory=256m",
		"--conf", "spark.yarn.jars=local:"+tool(t, "spark3")+"/jars/*", "--conf", "spark.log.level=INFO",
		"--conf", "spark.eventLog.enabled=true", "--conf", "spark.eventLog.dir=file:"+f.path+"/events",
		// Both executors get tasks from the start, and a block of a lost one is given up at once.
		"--conf", "spark.executor.instances=2", "--conf", "spark.scheduler.minRegisteredResourcesRatio=1",
		"--conf", "spark.scheduler.maxRegisteredResourcesWaitingTime=300s", "--conf", "spark.shuffle.io.maxRetries=0")...)
	log, err := os.Create(filepath.Join(f.path, "job.log"))
	f.must(err)
	command.Stderr = log
	f.must(command.Start())
	ended := make(chan error, 1)
	go func() {
		err := command.Wait()
		_ = os.WriteFile(filepath.Join(f.path, "held-no-more"), []byte("held"), 0o600) // so that a failure ends the wait
		ended <- err
	}()
	f.await("held*", "held")
	executors, err := yarn.stopNodeManager()
	f.must(err)
	f.remove("closed")
	if err := <-ended; err != nil {
		t.Fatalf("%v\n%s", err, f.read("job.log"))
	}
	f.equal(executors, 1)
	f.run(pigc, append(login, "-e", "copyToLocal /user/ada/yarn yarn;")...)
	f.sameRows("yarn", "local")

	// The overhead is the heap times the factor, the task's budget, Python's allowance, and Java's heap with what is beside it.
	overhead := fmt.Sprintf(`"spark.executor.memoryOverhead":"%dm"`, 512+100+512+256+256)
	f.has(f.read("events/*"), overhead, `"Locality":"NODE_LOCAL"`, `"Reason":"FetchFailed"`, `"Spark Version":"3.5.`)
	if strings.Contains(f.read("job.log"), "exceeding physical memory") {
		t.Error("YARN killed a container for its memory")
	}
}
