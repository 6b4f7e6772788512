package pigc.worker;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.apache.pig.ExecType;
import org.apache.pig.FuncSpec;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.scripting.ScriptEngine;

/**
 * Runs the files of Jython, JRuby and Groovy on Pig's engines.
 *
 * <p>An engine turns a file into ordinary EvalFuncs, whose first constructor argument is the file's path. That path
 * differs between the compiler and a task, so a site has a reference in its place: "pigc-script:LANGUAGE:DIRECTORY:PATH".
 * PATH is the compiler's file, and DIRECTORY is where the job carries it and its modules.
 */
final class Scripts {
    private static final String REFERENCE = "pigc-script:";
    private static final String NAMESPACE = "script";

    private static final Set<Path> searched = new HashSet<>();
    private static Path carried; // null in the compiler's worker

    private Scripts() {}

    /** Notes the directory of the job's sites, which is empty for the compiler. */
    static void findBeside(String sites) {
        carried = sites.isEmpty() ? null : Paths.get(sites).resolveSibling("scripts");
    }

    /** Returns each function of a file as its name, its class and its constructor's arguments. */
    static Object register(Tuple args) throws Exception {
        String reference = (String) args.get(0);
        String language = reference.split(":")[1];
        String path = open(reference);
        Languages.forgetFunctions(language);
        Registry registry = new Registry();
        ScriptEngine.getInstance(language).registerFunctions(path, NAMESPACE, registry);
        List<Object> functions = new ArrayList<>();
        registry.specs.forEach((name, spec) -> {
            Object[] constructor = spec.getCtorArgs().clone();
            constructor[0] = reference;
            functions.add(Report.tuple(name.substring(NAMESPACE.length() + 1), spec.getClassName(), Report.tuple(constructor)));
        });
        return Report.tuple(functions.toArray());
    }

    /** Returns a constructor's arguments with the path of a file in the place of a reference. */
    static String[] locate(String[] constructor) {
        if (constructor.length == 0 || !constructor[0].startsWith(REFERENCE)) {
            return constructor;
        }
        String[] located = constructor.clone();
        located[0] = open(constructor[0]);
        return located;
    }

    /** Returns the path of a file, and lets its language find the modules beside it. */
    private static String open(String reference) {
        String[] parts = reference.split(":", 4);
        Path file = Paths.get(parts[3]);
        if (carried != null) {
            file = carried.resolve(parts[2]).resolve(file.getFileName());
        }
        if (searched.add(file)) {
            Languages.search(parts[1], file.toAbsolutePath().getParent().toString());
        }
        return file.toString();
    }

    /** Hears what an engine registers. */
    private static final class Registry extends PigContext {
        final transient Map<String, FuncSpec> specs = new TreeMap<>();

        Registry() throws IOException {
            super(ExecType.LOCAL, new Properties());
            // Jython's engine warns if there is no sys.argv.
            getProperties().setProperty(PigContext.PIG_CMD_ARGS_REMAINDERS, ObjectSerializer.serialize(new String[] {""}));
        }

        @Override
        public void registerFunction(String name, FuncSpec spec) {
            specs.put(name, spec);
        }
    }
}
