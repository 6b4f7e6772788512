package check

import (
	"fmt"
	"slices"
	"strings"

	"pigc/compiler/diag"
)

// compileTimeProperties shape the program, so a built job does not see them.
var compileTimeProperties = []string{
	"udf.import.list", "opt.multiquery", "pig.exec.nocombiner", "pig.exec.nosecondarykey", "pig.optimizer.rules.disabled",
	"pig.default.load.func", "pig.default.store.func", "pig.import.search.path",
	"avro.output.codec", "parquet.compression", "parquet.enable.dictionary", "parquet.block.size", "pig.hbase.caster",
}

var runTimeProperties = []string{
	"pig.datetime.default.tz", "pig.exec.reducers.max", "pig.exec.reducers.bytes.per.reducer",
	"pig.splitCombination", "pig.noSplitCombination", "pig.maxCombinedSplitSize",
}

// tuningProperties start the keys that only tune Pig's own engines, and change no row.
var tuningProperties = strings.Fields(`
	pig.accumulative. pig.additional.jars pig.artifacts. pig.ats. pig.auto.local. pig.blacklist pig.bloomjoin. pig.bzip.
	pig.cachedbag. pig.delete.temp.files pig.disable.counter pig.exec.mapPartAgg pig.exec.reducer.estimator
	pig.exec.termOnFailure pig.files.concatenation. pig.job.submitted pig.jobcontrol. pig.jobname pig.join. pig.load.default.statements
	pig.location.check.strict pig.log. pig.logfile pig.notification. pig.opt. pig.optimistic.files.concatenation pig.output.
	pig.random.sampler. pig.schematuple pig.script. pig.skewedjoin. pig.sort.readonce.loadfuncs pig.spark. pig.spill. pig.stats.
	pig.streaming. pig.temp.dir pig.tez. pig.tmpfilecompression pig.udf.profile pig.use.overriden.hadoop.configs pig.user.cache.
	pig.usenewlogicalplan pig.whitelist`)

// UnknownProperty returns a warning if key looks like one of Pig's properties,
// but pigc does not know it. Otherwise it returns "".
func UnknownProperty(key string) string {
	acted := slices.Concat(compileTimeProperties, runTimeProperties)
	if !strings.HasPrefix(key, "pig.") || slices.Contains(acted, key) ||
		slices.ContainsFunc(tuningProperties, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
		return ""
	}
	warning := fmt.Sprintf("pigc does not know the property %s, so it has no effect", key)
	if near, ok := diag.Nearest(key, acted); ok {
		warning += "; did you mean " + near + "?"
	}
	return warning
}
