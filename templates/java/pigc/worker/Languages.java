package pigc.worker;

import java.lang.reflect.Field;
import java.util.List;
import org.python.core.Py;
import org.python.core.PyFunction;
import org.python.core.PyObject;
import org.python.core.PySystemState;
import org.python.util.PythonInterpreter;

/** Reaches the interpreters that Pig's engines keep to themselves. Any of the three may be missing from the class path. */
final class Languages {
    private static final String ENGINES = "org.apache.pig.scripting.";

    private Languages() {}

    /** Makes a language look for modules in a directory first. */
    static void search(String language, String directory) {
        try {
            switch (language) {
                case "jython":
                    Jython.search(directory);
                    break;
                case "jruby":
                    searchForRuby(directory);
                    break;
                default:
                    searchForGroovy(directory);
            }
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("cannot start Pig's engine for " + language, failure);
        }
    }

    /** Jython's files share their globals, so its engine would take the functions of earlier files for the next one's. */
    static void forgetFunctions(String language) throws ReflectiveOperationException {
        if (language.equals("jython")) {
            Jython.forgetFunctions();
        }
    }

    @SuppressWarnings("unchecked")
    private static void searchForRuby(String directory) throws ReflectiveOperationException {
        Object ruby = staticField("jruby.JrubyScriptEngine", "rubyEngine");
        ((List<Object>) call(ruby, "runScriptlet", "$LOAD_PATH")).add(0, directory);
    }

    private static void searchForGroovy(String directory) throws ReflectiveOperationException {
        Object groovy = staticField("groovy.GroovyScriptEngine", "gse");
        call(groovy.getClass().getMethod("getGroovyClassLoader").invoke(groovy), "addClasspath", directory);
    }

    private static Object call(Object target, String method, String argument) throws ReflectiveOperationException {
        return target.getClass().getMethod(method, String.class).invoke(target, argument);
    }

    private static Object staticField(String engine, String name) throws ReflectiveOperationException {
        Field field = Class.forName(ENGINES + engine).getDeclaredField(name);
        field.setAccessible(true);
        return field.get(null);
    }

    /** A class of its own, so that Jython's are loaded only for Jython. */
    private static final class Jython {
        static PythonInterpreter interpreter() throws ReflectiveOperationException {
            return (PythonInterpreter) staticField("jython.JythonScriptEngine$Interpreter", "interpreter");
        }

        static void search(String directory) throws ReflectiveOperationException {
            PySystemState system = interpreter().getSystemState();
            system.dont_write_bytecode = true;
            system.path.insert(0, Py.newStringOrUnicode(directory));
        }

        static void forgetFunctions() throws ReflectiveOperationException {
            PyObject globals = interpreter().getLocals();
            for (PyObject name : globals.invoke("keys").asIterable()) {
                if (globals.__finditem__(name) instanceof PyFunction) {
                    globals.__delitem__(name);
                }
            }
        }
    }
}
