package pigc.worker;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigMapReduce;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;

/** One task of the job. As under Hadoop, it has its own instance of a class for each site. */
final class Task {
    final Report report = new Report();
    final Configuration conf;
    final Properties properties = new Properties();

    private final String directory;
    private final Map<String, Calls> sites = new HashMap<>();
    private final Map<String, Function> functions = new HashMap<>();

    /** Hadoop's XML files are slow to read, so a worker reads them once. */
    private static final class Defaults {
        static final Configuration CONF = new JobConf();

        static {
            CONF.set("exectype", "LOCAL"); // every job of Pig's names its engine, and some classes count on that
            CONF.size();
        }
    }

    static Configuration defaults() {
        return Defaults.CONF;
    }

    /** The arguments are the task's number, a time in its zone, and the job's properties. */
    @SuppressWarnings("deprecation") // old functions read sJobConf
    Task(String directory, Tuple args) throws IOException {
        this.directory = directory;
        int index = (Integer) args.get(0);
        DateTimeZone.setDefault(((DateTime) args.get(1)).getZone());
        properties.putAll((Map<?, ?>) args.get(2));
        Login.ensure(properties);
        conf = new JobConf(Defaults.CONF);
        properties.forEach((key, value) -> conf.set((String) key, (String) value));
        conf.set("mapreduce.task.id", String.format("task_local_0001_m_%06d", index));
        conf.set("mapreduce.task.attempt.id", String.format("attempt_local_0001_m_%06d_0", index));
        conf.setInt("mapreduce.task.partition", index);
        conf.setInt("mapreduce.task.index", index);
        PigMapReduce.sJobConfInternal.set(conf);
        PigMapReduce.sJobConf = conf;
        PigStatusReporter.getInstance().setContext(report);
        Contexts.enter(this, null);
    }

    /** Returns the function of a name such as "exec 3f2a": a way to call, and a site. */
    Function function(String name) throws Exception {
        int blank = name.indexOf(' ');
        String id = name.substring(blank + 1);
        Calls calls = sites.get(id);
        if (calls == null) {
            String text = new String(Files.readAllBytes(Paths.get(directory, id)), StandardCharsets.UTF_8);
            sites.put(id, calls = new Calls(this, (Site) ObjectSerializer.deserialize(text)));
        }
        calls.enter();
        if (!functions.containsKey(name)) {
            functions.put(name, calls.function(name.substring(0, blank)));
        }
        return functions.get(name);
    }

    /** Finishes the site of a function, unless another of its functions has done so. */
    Object end(String name) {
        Calls calls = sites.remove(name.substring(name.indexOf(' ') + 1));
        if (calls != null) {
            calls.finish();
        }
        return null;
    }
}
