import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * A Hive metastore on Derby, and an H2 database, for the tests.
 *
 * <p>The argument is a directory for the warehouse. The first line of output has the ports of the metastore
 * and of H2. Each line of input is then a command, and gets a line in reply. The end of the input ends the process.
 *
 * <pre>
 * table NAME text|orc COLUMNS KEYS   creates a table; COLUMNS and KEYS are such as id:int;name:string
 * partitions NAME                    lists the partitions of a table
 * sql STATEMENT                      runs in H2's database mem:shop, and gives the rows of a query
 * </pre>
 */
public class Server {
  static IHMSHandler metastore;
  static Connection database;

  public static void main(String[] args) {
    try {
      System.out.println(startMetastore(args[0]) + " " + startDatabase());
      var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        System.out.println(reply(line));
      }
    } catch (Throwable e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  /** Hive's own main listens on every interface, so its handler is served from here. */
  static int startMetastore(String directory) throws Exception {
    Configuration conf = MetastoreConf.newMetastoreConf();
    conf.set("metastore.warehouse.dir", "file://" + directory + "/warehouse");
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set("metastore.schema.verification", "false");
    metastore = RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler("tests", conf, false), false);

    var socket = new TServerSocket(new InetSocketAddress("127.0.0.1", 0));
    var server = new TThreadPoolServer(new TThreadPoolServer.Args(socket).processor(new TSetIpAddressProcessor<>(metastore)));
    new Thread(server::serve).start();
    return socket.getServerSocket().getLocalPort();
  }

  static int startDatabase() throws Exception {
    System.setProperty("h2.bindAddress", "127.0.0.1");
    database = DriverManager.getConnection("jdbc:h2:mem:shop", "tester", "hush");
    return org.h2.tools.Server.createTcpServer("-tcpPort", "0").start().getPort();
  }

  static String reply(String line) {
    String[] words = line.split(" ");
    try {
      switch (words[0]) {
        case "table":
          metastore.create_table(table(words[1], words[2], words[3], words[4]));
          return "ok ";
        case "partitions":
          return "ok " + String.join(" ", metastore.get_partition_names("default", words[1], (short) -1));
        default:
          return "ok " + sql(line.substring("sql ".length()));
      }
    } catch (Exception e) {
      return e.toString().replace('\n', ' ');
    }
  }

  static Table table(String name, String format, String columns, String keys) {
    var storage = new StorageDescriptor();
    storage.setCols(fields(columns));
    storage.setParameters(new HashMap<>());
    if (format.equals("orc")) {
      storage.setInputFormat("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat");
      storage.setOutputFormat("org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat");
      storage.setSerdeInfo(new SerDeInfo(name, "org.apache.hadoop.hive.ql.io.orc.OrcSerde", new HashMap<>()));
    } else {
      storage.setInputFormat("org.apache.hadoop.mapred.TextInputFormat");
      storage.setOutputFormat("org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
      storage.setSerdeInfo(new SerDeInfo(name, "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", new HashMap<>()));
    }
    return new Table(name, "default", "tester", 0, 0, 0, storage, fields(keys), new HashMap<>(), null, null, "MANAGED_TABLE");
  }

  static List<FieldSchema> fields(String list) {
    var fields = new ArrayList<FieldSchema>();
    for (String field : list.split(";")) {
      String[] parts = field.split(":", 2);
      fields.add(new FieldSchema(parts[0], parts[1], ""));
    }
    return fields;
  }

  static String sql(String text) throws Exception {
    var rows = new StringJoiner(" ");
    try (Statement statement = database.createStatement()) {
      ResultSet result = statement.execute(text) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        var row = new StringJoiner(",", "(", ")");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
    }
    return rows.toString();
  }
}
