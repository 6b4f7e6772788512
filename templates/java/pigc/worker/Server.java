package pigc.worker;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.pig.data.Tuple;

/** Answers requests in the protocol that the Go package runtime/udf/worker describes. */
final class Server {
    private final Reader requests;
    private final OutputStream out;
    private final String directory;
    private final Writer results;
    private final Writer notes;
    private Task task;
    private Storage storage;

    Server(InputStream in, OutputStream out, String directory) {
        this.requests = new Reader(in);
        this.out = out;
        this.directory = directory;
        this.results = new Writer(out);
        this.notes = new Writer(out);
        Scripts.findBeside(directory);
    }

    void serve() throws IOException {
        reply();
        while (requests.nextLine()) {
            try {
                answer();
            } catch (Throwable failure) {
                if (!results.isEmpty()) {
                    reply();
                }
                notes.note("error", Failures.describe(failure));
                notes.send();
            }
        }
        abandonStorage();
    }

    private void abandonStorage() {
        if (storage != null) {
            storage.abandon();
        }
    }

    /** Reads each call's arguments only when its turn comes, so that they die young. */
    private void answer() throws Exception {
        requests.open();
        String name = (String) requests.item();
        boolean each = (Boolean) requests.item();
        Function function = find(name);
        if (each) {
            reply();
        }
        results.beginRequest();
        boolean enough = false;
        for (requests.open(); requests.hasItem(); ) {
            enough = results.hasEnough();
            if (enough) {
                break;
            }
            Object result = function.call(requests.row());
            if (result instanceof Packer) {
                sendNotes();
                ((Packer) result).sendTo(out);
                continue;
            }
            results.item(result);
            if (each) {
                reply();
            }
        }
        if (!results.isEmpty()) {
            reply();
        }
        if (enough) {
            notes.note("enough", true);
            notes.send();
        }
    }

    private Function find(String name) throws Exception {
        switch (name) {
            case "pigc.describe":
                return FrontEnd::describe;
            case "pigc.describe storage":
                return Storage::describe;
            case "pigc.inspect":
                return Storage::inspect;
            case "pigc.register":
                return Scripts::register;
            case "pigc.split":
                return args -> Contexts.enterFile(task, args);
            case "pigc.begin":
                return this::begin;
            case "pigc.end":
                return args -> end((String) args.get(0));
            default:
                return Storage.serves(name) ? storage.function(name) : task.function(name);
        }
    }

    private Object begin(Tuple args) throws IOException {
        abandonStorage();
        task = new Task(directory, args);
        storage = new Storage(task, directory);
        return null;
    }

    private Object end(String name) throws Exception {
        return Storage.serves(name) ? storage.end(name) : task.end(name);
    }

    private void sendNotes() throws IOException {
        if (task != null) {
            task.report.drainTo(notes);
            notes.send();
        }
    }

    private void reply() throws IOException {
        sendNotes();
        results.endList();
        results.send();
    }
}
