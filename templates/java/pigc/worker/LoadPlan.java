package pigc.worker;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.pig.CollectableLoadFunc;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.Expression;
import org.apache.pig.Expression.OpType;
import org.apache.pig.IndexableLoadFunc;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.LoadPushDown;
import org.apache.pig.LoadPushDown.RequiredField;
import org.apache.pig.LoadPushDown.RequiredFieldList;
import org.apache.pig.LoadPushDown.RequiredFieldResponse;
import org.apache.pig.OrderedLoadFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.backend.hadoop.executionengine.util.MapRedUtil;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.impl.util.Utils;

/** The front end of a LOAD: it asks the loader for its schema, tells it what the script needs, and lists its splits. */
final class LoadPlan {
    private final Site site;
    private final Properties properties;
    private final Job job;
    private final LoadFunc loader;
    private final Setting setting = new Setting();
    private Schema stored;

    LoadPlan(Site site, Properties properties, String location, String directory) throws IOException {
        this.site = site;
        this.properties = properties;
        job = Setting.frontEnd(site, properties);
        loader = Loading.instantiate(site);
        setting.location = loader.relativeToAbsolutePath(location, new Path(directory));
        if (site.input != null) { // where a loader looks for the script's AS
            job.getConfiguration().set(Utils.getScriptSchemaKey(site.signature), ObjectSerializer.serialize(site.input));
        }
        if (loader instanceof LoadMetadata) {
            ResourceSchema schema = ((LoadMetadata) loader).getSchema(setting.location, Job.getInstance(job.getConfiguration()));
            stored = schema == null ? null : Schema.getPigSchema(schema);
        }
    }

    /** Returns the loader's own schema as the protocol has it, or null. */
    Object schema() throws IOException {
        return stored == null ? null : Schemas.write(stored);
    }

    String[] partitionKeys() throws IOException {
        String[] keys = stored == null ? null : ((LoadMetadata) loader).getPartitionKeys(setting.location, Job.getInstance(job.getConfiguration()));
        return keys == null ? new String[0] : keys;
    }

    /** Gives the loader a condition on its partition keys. A condition is (sign, name, constant), or (AND or OR, left, right). */
    void filter(Tuple condition) throws Exception {
        if (condition != null && partitionKeys().length > 0) {
            ((LoadMetadata) loader).setPartitionFilter(expression(condition));
        }
    }

    private static Expression expression(Tuple condition) throws Exception {
        int sign = Arrays.asList("AND", "OR", "==", "!=", "<", "<=", ">", ">=").indexOf(condition.get(0));
        OpType type = new OpType[] {OpType.OP_AND, OpType.OP_OR, OpType.OP_EQ, OpType.OP_NE, OpType.OP_LT, OpType.OP_LE, OpType.OP_GT, OpType.OP_GE}[sign];
        if (sign < 2) {
            return new Expression.BinaryExpression(expression((Tuple) condition.get(1)), expression((Tuple) condition.get(2)), type);
        }
        return new Expression.BinaryExpression(column(condition.get(1), condition.get(2)), new Expression.Const(condition.get(2)), type);
    }

    /** A Column has a type from Pig 0.18 on, and no constructor that is in both versions. */
    private static Expression column(Object name, Object constant) throws ReflectiveOperationException {
        Constructor<?> constructor = Expression.Column.class.getConstructors()[0];
        Object[] args = {name, DataType.findType(constant)};
        return (Expression) constructor.newInstance(Arrays.copyOf(args, constructor.getParameterCount()));
    }

    /** Offers the loader the positions of the fields that the script uses. */
    void project(Tuple used) throws Exception {
        Schema schema = stored != null ? stored : site.input;
        if (used == null || used.size() == 0 || schema == null || !knowsItsProjection()) {
            return;
        }
        RequiredFieldList required = new RequiredFieldList();
        for (Object position : used.getAll()) {
            FieldSchema field = schema.getField((Integer) position);
            required.add(new RequiredField(field.alias, (Integer) position, null, field.type));
        }
        RequiredFieldResponse response = ((LoadPushDown) loader).pushProjection(required);
        setting.projects = response != null && response.getRequiredFieldResponse();
    }

    /**
     * A subclass that makes its own rows, and only inherits pushProjection, may never have seen one:
     * Pig prunes in fewer places than pigc does.
     */
    private boolean knowsItsProjection() throws NoSuchMethodException {
        if (!(loader instanceof LoadPushDown)) {
            return false;
        }
        List<LoadPushDown.OperatorSet> features = ((LoadPushDown) loader).getFeatures();
        Class<?> reads = loader.getClass().getMethod("getNext").getDeclaringClass();
        Class<?> projects = loader.getClass().getMethod("pushProjection", RequiredFieldList.class).getDeclaringClass();
        return features != null && features.contains(LoadPushDown.OperatorSet.PROJECTION) && reads.isAssignableFrom(projects);
    }

    /** Returns the schema, the saved Setting, and for each split its length, name, class, bytes, hosts and local file. */
    Tuple list() throws Exception {
        LoadFunc lister = Loading.instantiate(site);
        lister.setLocation(setting.location, job);
        String saved = setting.save(job, properties);
        List<Object> splits = new ArrayList<>();
        for (InputSplit split : splitsToRead(lister)) {
            DataByteArray bytes = write(split, job.getConfiguration());
            splits.add(Report.tuple(split.getLength(), name(split), split.getClass().getName(), bytes, hosts(split), localFile(split)));
        }
        return Report.tuple(schema(), saved, Report.tuple(splits.toArray()));
    }

    /** Where Pig combines splits, it leaves out empty ones. pigc combines them itself, so it asks for groups of one. */
    private List<InputSplit> splitsToRead(LoadFunc lister) throws IOException, InterruptedException {
        Configuration conf = job.getConfiguration();
        InputFormat<?, ?> format = lister.getInputFormat();
        List<InputSplit> all = format.getSplits(new JobContextImpl(conf, new JobID("local", 1)));
        boolean keepsItsSplits = lister instanceof IndexableLoadFunc || lister instanceof CollectableLoadFunc && lister instanceof OrderedLoadFunc;
        if (keepsItsSplits || conf.getBoolean("pig.noSplitCombination", false) || !conf.getBoolean("pig.splitCombination", true)) {
            return all;
        }
        List<InputSplit> kept = new ArrayList<>();
        MapRedUtil.getCombinePigSplits(all, 1, conf).forEach(kept::addAll);
        return kept;
    }

    private static String hosts(InputSplit split) throws IOException, InterruptedException {
        String[] hosts = split.getLocations();
        return hosts == null ? "" : String.join(" ", hosts);
    }

    private static String localFile(InputSplit split) {
        Path file = split instanceof FileSplit ? ((FileSplit) split).getPath() : null;
        return file != null && "file".equals(file.toUri().getScheme()) ? file.toUri().getPath() : "";
    }

    private String name(InputSplit split) throws NoSuchMethodException {
        boolean describesItself = split.getClass().getMethod("toString").getDeclaringClass() != Object.class;
        return describesItself ? split.toString() : setting.location;
    }

    @SuppressWarnings("unchecked")
    private static DataByteArray write(InputSplit split, Configuration conf) throws IOException {
        Serializer<InputSplit> serializer = new SerializationFactory(conf).getSerializer((Class<InputSplit>) split.getClass());
        if (serializer == null) {
            throw new Failures.Refusal("its split " + split.getClass().getName() + " is not Writable");
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        serializer.open(new DataOutputStream(bytes));
        serializer.serialize(split);
        serializer.close();
        return new DataByteArray(bytes.toByteArray());
    }

    static InputSplit read(String className, DataByteArray bytes, Configuration conf) throws IOException, ClassNotFoundException {
        Deserializer<?> deserializer = new SerializationFactory(conf).getDeserializer(conf.getClassByName(className));
        deserializer.open(new ByteArrayInputStream(bytes.get()));
        return (InputSplit) deserializer.deserialize(null);
    }
}
