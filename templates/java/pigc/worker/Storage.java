package pigc.worker;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.FuncSpec;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.StoreResources;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.builtin.Utf8StorageConverter;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.ObjectSerializer;

/** The loaders, storers and serialisers of one task. The Go package runtime/udf/jvm makes the calls, and says what each takes. */
final class Storage {
    private final Task task;
    private final String directory;
    private final Map<String, Loading> loaders = new HashMap<>();
    private final Map<String, Storing> storers = new HashMap<>();
    private final Map<String, Streaming> serialisers = new HashMap<>();

    Storage(Task task, String directory) {
        this.task = task;
        this.directory = directory;
    }

    static boolean serves(String name) {
        return name.startsWith("load.") || name.startsWith("store.") || name.startsWith("stream.");
    }

    /** Returns the function of a name such as "load.next 3f2a": a step, and a site. */
    Function function(String name) throws IOException {
        String[] parts = name.split(" ");
        String id = parts[1];
        if (name.startsWith("load.")) {
            if (!loaders.containsKey(id)) {
                loaders.put(id, new Loading(task, site(id)));
            }
            return loaders.get(id).function(parts[0]);
        }
        if (name.startsWith("stream.")) {
            if (!serialisers.containsKey(id)) {
                serialisers.put(id, new Streaming(task, site(id)));
            }
            return serialisers.get(id).function(parts[0]);
        }
        if (!storers.containsKey(id)) {
            storers.put(id, new Storing(task, site(id)));
        }
        return storers.get(id).function(parts[0]);
    }

    private Site site(String id) throws IOException {
        return (Site) ObjectSerializer.deserialize(new String(Files.readAllBytes(Paths.get(directory, id)), StandardCharsets.UTF_8));
    }

    /** Ends a site for a task that has succeeded. */
    Object end(String name) throws Exception {
        String id = name.split(" ")[1];
        if (loaders.containsKey(id)) {
            loaders.remove(id).close();
        }
        if (storers.containsKey(id)) {
            storers.get(id).commitTask();
        }
        return null;
    }

    /** Takes back what the task has written and not committed. */
    void abandon() {
        storers.values().forEach(Storing::abortTask);
    }

    /** Tells the compiler about a class, from its code alone. */
    static Object describe(Tuple args) throws Exception {
        Map<?, ?> question = (Map<?, ?>) args.get(0);
        Site site = siteOf(question);
        Setting.frontEnd(site, propertiesOf(question));
        boolean loads = (Boolean) question.get("loads");
        Class<?> type = PigContext.resolveClassName(site.className);
        boolean streams = (Boolean) question.get("streams");
        Class<?> wanted = streams ? Streaming.interfaceOf(loads) : (loads ? LoadFunc.class : StoreFuncInterface.class);
        if (!wanted.isAssignableFrom(type)) {
            throw new Failures.Refusal("it does not " + (wanted.isInterface() ? "implement " : "extend ") + wanted.getSimpleName());
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            throw new Failures.Refusal("it is abstract");
        }
        Map<String, Object> answer = new HashMap<>();
        Object instance = instantiate(site);
        List<String> ship = null;
        List<String> cache = null;
        if (streams) {
            answer.put("casts", loads && isOwn(Streaming.casterOf(instance)));
        } else if (loads) {
            LoadFunc loader = Loading.instantiate(site);
            answer.put("casts", isOwn(loader.getLoadCaster()));
            answer.put("metadata", loader instanceof LoadMetadata);
            answer.put("text", loader instanceof PigStorage);
            ship = loader.getShipFiles();
            cache = loader.getCacheFiles();
        } else if (instance instanceof StoreResources) {
            ship = ((StoreResources) instance).getShipFiles();
            cache = ((StoreResources) instance).getCacheFiles();
        }
        answer.put("ship", ship == null ? Report.tuple() : Report.tuple(ship.toArray()));
        answer.put("cache", cache == null ? Report.tuple() : Report.tuple(cache.toArray()));
        answer.put("site", ObjectSerializer.serialize(site));
        return answer;
    }

    private static boolean isOwn(LoadCaster caster) {
        return caster != null && caster.getClass() != Utf8StorageConverter.class;
    }

    /** Tells the compiler what a loader finds at a location. */
    static Object inspect(Tuple args) throws Exception {
        Map<?, ?> question = (Map<?, ?>) args.get(0);
        LoadPlan plan = new LoadPlan(siteOf(question), propertiesOf(question), (String) args.get(1), (String) args.get(2));
        return Report.tuple(plan.schema(), Report.tuple((Object[]) plan.partitionKeys()));
    }

    private static Site siteOf(Map<?, ?> question) throws IOException {
        Site site = new Site();
        site.className = (String) question.get("class");
        site.constructor = ((Tuple) question.get("constructor")).getAll().toArray(new String[0]);
        site.signature = (String) question.get("signature");
        site.input = Schemas.read(question.get("schema"));
        ((Tuple) question.get("imports")).getAll().forEach(prefix -> site.imports.add((String) prefix));
        return site;
    }

    private static Properties propertiesOf(Map<?, ?> question) {
        Properties properties = new Properties();
        properties.putAll((Map<?, ?>) question.get("properties"));
        return properties;
    }

    static Object instantiate(Site site) {
        return PigContext.instantiateFuncFromSpec(new FuncSpec(site.className, site.constructor));
    }

    /** Returns the context of an attempt, whose counters are the task's. It names the attempt in the configuration. */
    static TaskAttemptContext context(Configuration conf, TaskAttemptID attempt, Report report) {
        identify(conf, attempt);
        return new TaskAttemptContextImpl(conf, attempt, new Counters(report));
    }

    static void identify(Configuration conf, TaskAttemptID attempt) {
        conf.set("mapreduce.job.id", attempt.getJobID().toString());
        conf.set("mapreduce.task.id", attempt.getTaskID().toString());
        conf.set("mapreduce.task.attempt.id", attempt.toString());
        conf.setInt("mapreduce.task.partition", attempt.getTaskID().getId());
        conf.setInt("mapreduce.task.index", attempt.getTaskID().getId());
        conf.setBoolean("mapreduce.task.ismap", attempt.getTaskType() == TaskType.MAP);
    }
}
