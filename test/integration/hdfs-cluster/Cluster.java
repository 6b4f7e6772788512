import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsServerDefaults;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.hdfs.server.namenode.FSNamesystem;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;

/**
 * Hadoop's mini-cluster, with two name nodes and a data node, in the directory that the argument names.
 *
 * <p>It prints the ports of the three, and then obeys lines until its input ends, answering each with a status:
 * "active N" moves the active name node, "erasure DIRECTORY" turns erasure coding on, "trash MINUTES" sets the
 * name nodes' fs.trash.interval, "zone DIRECTORY" makes an encryption zone,
 * "token PRINCIPAL KEYTAB URL FILE FORMAT" fetches a delegation token into a file, "cancel FILE" cancels it,
 * and any other is for Hadoop's own shell.
 *
 * <p>The core-site.xml and hdfs-site.xml in the directory may turn Kerberos on. Without Kerberos, the data node
 * listens on 127.0.0.1 but calls itself 127.0.0.2, where a test can put a proxy.
 */
public class Cluster {
  public static void main(String[] args) throws Exception {
    Configuration conf = new HdfsConfiguration();
    conf.set("hadoop.tmp.dir", args[0]);
    conf.set("dfs.blocksize", "4m");
    conf.setBoolean("dfs.namenode.datanode.registration.ip-hostname-check", false);
    conf.setBoolean("dfs.ha.standby.checkpoints", false);
    boolean secure = UserGroupInformation.isSecurityEnabled();
    if (!secure) {
      conf.set("hadoop.security.key.provider.path", "jceks://file" + new File(args[0], "keys.jceks").getAbsolutePath());
      KeyProvider keys = KeyProviderFactory.getProviders(conf).get(0);
      keys.createKey("key", KeyProvider.options(conf));
      keys.flush();
    }
    MiniDFSCluster cluster = new MiniDFSCluster.Builder(conf, new File(args[0], "data"))
        .nnTopology(MiniDFSNNTopology.simpleHATopology()).numDataNodes(1).hosts(new String[] {secure ? "localhost" : "127.0.0.2"}).build();
    cluster.waitActive();
    int active = 1;
    cluster.transitionToActive(active);
    System.out.println(cluster.getNameNodePort(0) + " " + cluster.getNameNodePort(1) + " " + cluster.getDataNodes().get(0).getXferPort());

    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
    PrintStream answers = System.out;
    System.setOut(System.err);
    for (String line; (line = lines.readLine()) != null; ) {
      String[] words = line.split(" ");
      if (words[0].equals("active")) {
        cluster.transitionToStandby(active);
        Thread.sleep(2000); // as while a cluster fences the old one
        active = Integer.parseInt(words[1]);
        cluster.transitionToActive(active);
        answers.println(0);
      } else if (words[0].equals("zone")) {
        cluster.getFileSystem(active).createEncryptionZone(new Path(words[1]), "key");
        answers.println(0);
      } else if (words[0].equals("trash")) {
        Field minutes = FsServerDefaults.class.getDeclaredField("trashInterval"); // Hadoop can set it only at the start
        minutes.setAccessible(true);
        for (int node = 0; node < 2; node++) {
          Field defaults = FSNamesystem.class.getDeclaredField("serverDefaults");
          defaults.setAccessible(true);
          minutes.setLong(defaults.get(cluster.getNamesystem(node)), Long.parseLong(words[1]));
        }
        answers.println(0);
      } else if (words[0].equals("token")) {
        UserGroupInformation user = UserGroupInformation.loginUserFromKeytabAndReturnUGI(words[1], words[2]);
        Configuration client = clientOf(cluster);
        Credentials tokens = new Credentials();
        user.doAs((PrivilegedExceptionAction<?>) () -> FileSystem.get(URI.create(words[3]), client).addDelegationTokens("hdfs", tokens));
        tokens.writeTokenStorageFile(new Path("file://" + words[4]), client, Credentials.SerializedFormat.valueOf(words[5].toUpperCase()));
        answers.println(0);
      } else if (words[0].equals("cancel")) {
        for (Token<?> token : Credentials.readTokenStorageFile(new File(words[1]), conf).getAllTokens()) {
          token.cancel(clientOf(cluster));
        }
        answers.println(0);
      } else {
        Configuration client = new Configuration();
        client.set("fs.defaultFS", "hdfs://127.0.0.1:" + cluster.getNameNodePort(active));
        client.set("dfs.blocksize", "4m");
        client.setInt("dfs.replication", 1);
        answers.println(words[0].equals("erasure") ? erasure(cluster, active, words[1]) : new FsShell(client).run(words));
      }
    }
    Runtime.getRuntime().halt(0);
  }

  static Configuration clientOf(MiniDFSCluster cluster) {
    Configuration client = new Configuration();
    client.set("dfs.nameservices", "warehouse");
    client.set("dfs.ha.namenodes.warehouse", "a,b");
    client.set("dfs.namenode.rpc-address.warehouse.a", "127.0.0.1:" + cluster.getNameNodePort(0));
    client.set("dfs.namenode.rpc-address.warehouse.b", "127.0.0.1:" + cluster.getNameNodePort(1));
    client.set("dfs.client.failover.proxy.provider.warehouse", "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    return client;
  }

  static int erasure(MiniDFSCluster cluster, int active, String directory) throws Exception {
    cluster.getFileSystem(active).setErasureCodingPolicy(new Path(directory), "RS-6-3-1024k");
    return 0;
  }
}
