import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.pig.ExecType;
import org.apache.pig.PigServer;
import org.apache.pig.impl.util.PropertiesUtil;
import org.apache.pig.tools.pigstats.PigStats;

/**
 * Runs script after script with Apache Pig in one JVM, since Pig takes far longer to start than to run a small one.
 *
 * <p>Each line of input asks for a run of script.pig in the working directory, and may hold properties, as name=value with
 * blanks between. What the script prints goes to the file stdout. The answer is a line: empty, or why Pig failed.
 * If Pig loops, the answer is "endless" and the server ends.
 */
public final class Server {
  /** In time of the processor, so that a busy machine changes no answer. */
  private static volatile Duration deadline;

  private static Duration used() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  public static void main(String[] args) throws Exception {
    PrintStream answers = System.out;
    Executors.newSingleThreadScheduledExecutor().scheduleWithFixedDelay(() -> {
      if (deadline != null && used().compareTo(deadline) > 0) {
        answers.println("endless");
        Runtime.getRuntime().halt(0);
      }
    }, 1, 1, TimeUnit.SECONDS);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = requests.readLine()) != null; ) {
      deadline = used().plusSeconds(10);
      try (PrintStream printed = new PrintStream("stdout")) {
        System.setOut(printed);
        run(line);
        answers.println();
      } catch (Exception | StackOverflowError | AssertionError | LinkageError failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
          cause = cause.getCause();
        }
        answers.println(cause.toString().replaceAll("\\s+", " "));
      }
      deadline = null;
    }
    System.exit(0);
  }

  private static void run(String settings) throws Exception {
    Properties properties = PropertiesUtil.loadDefaultProperties();
    for (String setting : settings.split(" ")) {
      String[] parts = setting.split("=", 2);
      properties.setProperty(parts[0], parts[1]);
    }
    PigServer pig = new PigServer(ExecType.LOCAL, properties);
    try {
      pig.setBatchOn();
      pig.setSkipParseInRegisterForBatch(true);
      pig.registerScript("script.pig");
      pig.executeBatch();
      if (!PigStats.get().isSuccessful()) {
        throw new IOException("a job failed");
      }
    } finally {
      pig.shutdown();
    }
  }

  /** The local files, without the chmod and ls that Hadoop would start for each of them. */
  public static final class Disk extends LocalFileSystem {
    public Disk() {
      super(new RawLocalFileSystem() {
        @Override
        public void setPermission(Path path, FsPermission permission) {}

        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
          FileStatus s = super.getFileStatus(path);
          return new FileStatus(s.getLen(), s.isDirectory(), 1, s.getBlockSize(), s.getModificationTime(), 0,
              new FsPermission("700"), System.getProperty("user.name"), "", s.getPath());
        }
      });
    }
  }
}
