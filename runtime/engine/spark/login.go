package spark

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pigc/runtime/engine/spark/bridge"
	"pigc/runtime/files"
	"pigc/runtime/job"
	"pigc/runtime/job/property"
)

// login gives Spark's driver the job's Kerberos settings, with which it obtains the tasks' delegation tokens.
func login(host *job.Host) bridge.Login {
	return bridge.Login{
		Krb5Conf:    krb5Conf(host.Properties),
		Principal:   host.Properties.Get(property.Principal),
		Keytab:      host.Properties.Get(property.Keytab),
		FileSystems: hdfsRoots(host),
	}
}

// krb5Conf chooses one file, since Java takes no list, and ignores KRB5_CONFIG.
func krb5Conf(properties property.Values) string {
	for _, path := range filepath.SplitList(cmp.Or(properties.Get(property.Krb5Conf), os.Getenv("KRB5_CONFIG"))) {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

// hdfsRoots returns the clusters that the script reads or writes. MapReduce fetches a token for each, but Spark only for the default one.
func hdfsRoots(host *job.Host) (roots []string) {
	locations := strings.Split(host.Properties.Get(property.HDFSServers), ",")
	for _, batch := range host.Script.Batches() {
		for _, stage := range batch {
			if stage.Input != nil {
				locations = append(locations, stage.Input.Source.Location(host))
			}
		}
		for _, output := range batch.Outputs() {
			locations = append(locations, output.Sink.Location(host))
		}
	}
	for _, location := range locations {
		roots = job.AppendNew(roots, host.Directories[0].Roots(strings.TrimSpace(location))...)
	}
	return slices.DeleteFunc(roots, func(root string) bool { return files.DriverOfPath(root) != "hdfs" })
}
