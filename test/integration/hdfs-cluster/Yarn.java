import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;

/**
 * A resource manager and two node managers, in the working directory, with the settings of its core-site.xml.
 *
 * <p>It prints the resource manager's addresses for clients and for application masters. At each line of its input it stops a
 * node manager that runs only executors, which kills them, and prints how many they were.
 */
public class Yarn {
  public static void main(String[] args) throws Exception {
    Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> { // or YARN's threads would keep the test waiting
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    });
    PrintStream answers = System.out;
    System.setOut(System.err);
    Configuration conf = new YarnConfiguration();
    conf.addResource("core-site.xml"); // after YARN's defaults
    conf.set("yarn.nodemanager.admin-env.JAVA_HOME", System.getProperty("java.home"));
    UserGroupInformation.setConfiguration(conf);
    SecurityUtil.login(conf, YarnConfiguration.RM_KEYTAB, YarnConfiguration.RM_PRINCIPAL, "localhost");
    MiniYARNCluster cluster = new MiniYARNCluster("yarn", 2, 1, 1);
    cluster.init(conf);
    cluster.start();
    cluster.waitForNodeManagersToConnect(60_000);
    answers.println(cluster.getConfig().get(YarnConfiguration.RM_ADDRESS) + " " + cluster.getConfig().get(YarnConfiguration.RM_SCHEDULER_ADDRESS));

    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
    while (lines.readLine() != null) {
      NodeManager node = cluster.getNodeManager(hasMaster(cluster.getNodeManager(0)) ? 1 : 0);
      int executors = node.getNMContext().getContainers().size();
      node.stop();
      answers.println(executors);
    }
    cluster.stop();
    Runtime.getRuntime().halt(0);
  }

  /** An application's master is its first container. */
  static boolean hasMaster(NodeManager node) {
    return node.getNMContext().getContainers().keySet().stream().anyMatch(id -> id.getContainerId() == 1);
  }
}
