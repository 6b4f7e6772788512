package pigc.worker;

import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Starts the worker. It names no class of Pig's, so that it can tell when those are missing. */
public final class Main {
    private Main() {}

    /** The one argument is the directory of the job's sites. */
    public static void main(String[] args) throws IOException {
        InputStream requests = new FileInputStream(FileDescriptor.in);
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(System.err);
        String lacking = !has("org.apache.pig.EvalFunc") ? "Pig's" : !has("org.apache.hadoop.conf.Configuration") ? "Hadoop's" : null;
        if (lacking != null) {
            String error = lacking + " classes are not on the class path, which PIG_HOME and HADOOP_HOME, or --classpath, give";
            replies.write(("{\"error\":\"" + error + "\"}\n").getBytes(StandardCharsets.UTF_8));
            return;
        }
        new Server(requests, replies, args[0]).serve();
        System.exit(0); // a function may have left a thread running
    }

    private static boolean has(String name) {
        return ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null;
    }
}
