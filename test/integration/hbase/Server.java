import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.*;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.access.AccessControlClient;
import org.apache.hadoop.hbase.security.access.Permission;
import org.apache.hadoop.hbase.security.token.ClientTokenUtil;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A standalone HBase for the tests, and its Java client.
 *
 * <p>The arguments are a directory for the data, and a port. The region server tells clients that it
 * is at that port of 127.0.0.1, but listens at 127.0.0.2, so that a test can stand between them.
 * The first line of output is ZooKeeper's port. Each line of input is then a command, and gets a
 * line in reply. The end of the input ends the process.
 *
 * <p>The core-site.xml and hbase-site.xml in the directory may turn Kerberos on.
 */
public class Server {
  static Connection connection;

  public static void main(String[] args) {
    try {
      System.out.println(start(args[0], args[1]));
      var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      for (String line; (line = input.readLine()) != null; ) {
        System.out.println(reply(line.split(" ")));
      }
    } catch (Throwable e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  static int start(String directory, String port) throws Exception {
    Configuration conf = HBaseConfiguration.create();
    String[] settings = {
      "hbase.tmp.dir=" + directory,
      "hadoop.tmp.dir=" + directory,
      "hbase.rootdir=file://" + directory + "/root",
      "hbase.unsafe.stream.capability.enforce=false",
      "hbase.wal.provider=filesystem",
      "hbase.zookeeper.quorum=127.0.0.1",
      "hbase.master.ipc.address=127.0.0.1",
      "hbase.master.hostname=localhost",
      "hbase.master.port=0",
      "hbase.master.info.port=-1",
      "hbase.regionserver.ipc.address=127.0.0.2",
      "hbase.unsafe.regionserver.hostname=localhost",
      "hbase.regionserver.port=" + port,
      "hbase.regionserver.info.port=-1",
      "hbase.localcluster.assign.random.ports=false",
      "hbase.regionserver.handler.count=4",
      "hbase.master.wait.on.regionservers.maxtostart=1",
      "hbase.master.start.timeout.localHBaseCluster=300000",
      "hbase.procedure.remote.dispatcher.delay.msec=10",
      "hbase.client.pause=20",
      "hbase.client.retries.number=50",
      "hbase.security.authorization=true",
      "hbase.coprocessor.master.classes=org.apache.hadoop.hbase.security.access.AccessController",
      "hbase.coprocessor.region.classes=org.apache.hadoop.hbase.security.access.AccessController,org.apache.hadoop.hbase.security.token.TokenProvider",
    };
    for (String setting : settings) {
      conf.set(setting.split("=")[0], setting.split("=")[1]);
    }
    int zooKeeper = new MiniZooKeeperCluster(conf).startup(new File(directory, "zookeeper"));
    conf.setInt("hbase.zookeeper.property.clientPort", zooKeeper);
    new LocalHBaseCluster(conf, 1, 1).startup();
    connection = ConnectionFactory.createConnection(conf);
    while (!connection.getAdmin().isTableAvailable(TableName.valueOf("hbase:acl"))) {
      Thread.sleep(100);
    }
    return zooKeeper;
  }

  static String reply(String[] words) {
    try {
      return "ok " + run(words[0], TableName.valueOf(words[1]), Arrays.asList(words).subList(2, words.length));
    } catch (Throwable e) {
      return e.toString().replace('\n', ' ');
    }
  }

  static String run(String command, TableName name, List<String> args) throws Throwable {
    try (Admin admin = connection.getAdmin(); Table table = connection.getTable(name)) {
      switch (command) {
        case "create" -> create(admin, name, args);
        case "put" -> table.put(args.stream().map(Server::put).toList());
        case "disable" -> admin.disableTable(name);
        case "split" -> admin.splitRegionAsync(admin.getRegions(name).get(0).getRegionName(), bytes(args.get(0))).get();
        case "reopen" -> { // which ends their scanners
          for (RegionInfo region : admin.getRegions(name)) {
            admin.unassign(region.getRegionName());
            admin.assign(region.getRegionName());
          }
        }
        case "grant" -> AccessControlClient.grant(connection, name, args.get(0), null, null, Permission.Action.READ, Permission.Action.WRITE);
        case "token" -> writeToken(args.get(0), args.get(1), args.get(2));
        case "versions" -> { // of all cells
          int count = 0;
          for (Result row : table.getScanner(new Scan().readAllVersions())) {
            count += row.size();
          }
          return String.valueOf(count);
        }
        case "scan" -> {
          return scan(table);
        }
        default -> throw new IllegalArgumentException(command);
      }
    }
    return "";
  }

  /** Fetches a principal's delegation token into a file. */
  static void writeToken(String principal, String keytab, String file) throws Exception {
    User user = User.create(UserGroupInformation.loginUserFromKeytabAndReturnUGI(principal, keytab));
    try (Connection own = ConnectionFactory.createConnection(connection.getConfiguration(), user)) {
      ClientTokenUtil.obtainAndCacheToken(own, user);
    }
    user.getUGI().getCredentials().writeTokenStorageFile(new Path("file://" + file), connection.getConfiguration());
  }

  /** Makes a table with the families a and b, which is cut into regions at some keys. */
  static void create(Admin admin, TableName name, List<String> cuts) throws Exception {
    if (!Arrays.asList(admin.listNamespaces()).contains(name.getNamespaceAsString())) {
      admin.createNamespace(NamespaceDescriptor.create(name.getNamespaceAsString()).build());
    }
    var table = TableDescriptorBuilder.newBuilder(name);
    for (String family : List.of("a", "b")) {
      table.setColumnFamily(ColumnFamilyDescriptorBuilder.newBuilder(bytes(family)).setMaxVersions(5).build());
    }
    admin.createTableAsync(table.build(), cuts.isEmpty() ? null : cuts.stream().map(Server::bytes).toArray(byte[][]::new)).get();
  }

  /** Reads KEY/FAMILY/QUALIFIER/VALUE, which /TIMESTAMP may follow. */
  static Put put(String cell) {
    String[] parts = cell.split("/", -1);
    long time = parts.length > 4 ? Long.parseLong(parts[4]) : Long.MAX_VALUE;
    return new Put(bytes(parts[0])).addColumn(bytes(parts[1]), bytes(parts[2]), time, bytes(parts[3]));
  }

  /** Reads text with \xNN escapes, or a typed value such as int:7. */
  static byte[] bytes(String text) {
    String value = text.substring(text.indexOf(':') + 1);
    return switch (text.substring(0, text.indexOf(':') + 1)) {
      case "int:" -> Bytes.toBytes(Integer.parseInt(value));
      case "long:" -> Bytes.toBytes(Long.parseLong(value));
      case "float:" -> Bytes.toBytes(Float.parseFloat(value));
      case "double:" -> Bytes.toBytes(Double.parseDouble(value));
      case "boolean:" -> Bytes.toBytes(Boolean.parseBoolean(value));
      case "text:" -> Bytes.toBytes(value);
      default -> Bytes.toBytesBinary(text);
    };
  }

  /** Lists the newest cells as put reads them. A qualifier that names a type has its value read as that. */
  static String scan(Table table) throws Exception {
    var cells = new StringJoiner(" ");
    for (Result row : table.getScanner(new Scan())) {
      for (Cell cell : row.rawCells()) {
        String qualifier = Bytes.toStringBinary(CellUtil.cloneQualifier(cell));
        byte[] bytes = CellUtil.cloneValue(cell);
        Object value = switch (qualifier) {
          case "int" -> Bytes.toInt(bytes);
          case "long" -> Bytes.toLong(bytes);
          case "float" -> Bytes.toFloat(bytes);
          case "double" -> Bytes.toDouble(bytes);
          case "boolean" -> Bytes.toBoolean(bytes);
          default -> Bytes.toStringBinary(bytes);
        };
        cells.add(Bytes.toStringBinary(row.getRow()) + "/" + Bytes.toString(CellUtil.cloneFamily(cell)) + "/" + qualifier + "/" + value);
      }
    }
    return cells.toString();
  }
}
