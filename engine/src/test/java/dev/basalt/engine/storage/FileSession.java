package dev.basalt.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Catalogs;
import dev.basalt.engine.session.Database;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.transaction.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A database that attaches one file after another under the name {@code a}. All of its memory must be back when it is closed. */
final class FileSession implements AutoCloseable {

    static final String CHECKPOINT = "CHECKPOINT";

    /** A step of a script that closes the file and opens it again. */
    static final String REOPEN = "REOPEN";

    private final Database database = new Database();
    private final Session session = database.connect();
    private Path file;

    FileSession open(Path path) {
        return attach(path, "");
    }

    FileSession openReadOnly(Path path) {
        return attach(path, "(READ_ONLY)");
    }

    FileSession openInMemory() {
        run("ATTACH ':memory:' AS a; USE a");
        return this;
    }

    /** It rolls back a transaction that a failure has left open. */
    void detach() {
        rollBack();
        if (catalog() != null) {
            run("USE memory; DETACH a");
        }
    }

    void rollBack() {
        if (session.transactions().isOpen()) {
            run("ROLLBACK");
        }
    }

    Catalog catalog() {
        return Catalogs.named("a", database);
    }

    MemoryBudget memory() {
        return database.memory();
    }

    /** Another connection, which uses {@code a}. */
    Session connect() {
        Session other = database.connect();
        run(other, "USE a");
        return other;
    }

    /** Runs statements with a semicolon and a space between them, and gives the rows of the last. */
    List<String> run(String script) {
        return run(session, script);
    }

    static List<String> run(Session session, String script) {
        List<String> rows = List.of();
        for (String sql : script.split("; ", -1)) {
            rows = SqlSession.lines(session.execute(sql, List.of(), new Cancellation()));
        }
        return rows;
    }

    String value(String script) {
        return run(script).getFirst();
    }

    void step(String step) {
        if (!step.equals(REOPEN)) {
            run(step);
        } else if (file != null) {
            detach();
            open(file);
        }
    }

    /** The names of what the database has, with a digest of the rows and row ids of each table and view. */
    List<String> digest() {
        List<String> digest = new ArrayList<>(names(Sequence.class::isInstance));
        for (String view : names(View.class::isInstance)) {
            digest.add(view + ": " + value("SELECT count(*), bit_xor(hash(*COLUMNS(*))) FROM " + view));
        }
        for (String table : tables()) {
            digest.add(table + ": " + value("SELECT count(*), bit_xor(hash(rowid, *COLUMNS(*))) FROM " + table));
        }
        return digest;
    }

    /** Each row must be found by the index of its table's primary key. It changes nothing. */
    void checkIndexes() {
        entries(entry -> entry instanceof Table).forEach((name, entry) -> {
            TableDefinition table = ((Table) entry).definition();
            if (table.constraints(Constraint.Key.class).stream().anyMatch(Constraint.Key::primary)) {
                String columns = table.columns().stream()
                        .filter(column -> column.generated() == null)
                        .map(column -> '"' + column.name() + '"')
                        .collect(Collectors.joining(", "));
                assertThat(run("INSERT INTO %s SELECT %s FROM %s ON CONFLICT DO NOTHING RETURNING 1"
                                .formatted(name, columns, name)))
                        .as("the rows that the index of %s lacks", name)
                        .isEmpty();
            }
        });
    }

    List<String> tables() {
        return names(Table.class::isInstance);
    }

    @Override
    public void close() {
        database.close();
        assertThat(memory().reserved()).as("reserved bytes").isZero();
        assertThat(memory().buffers().bytes()).as("buffered bytes").isZero();
    }

    private List<String> names(Predicate<CatalogEntry> kind) {
        return List.copyOf(entries(kind).keySet());
    }

    private Map<String, CatalogEntry> entries(Predicate<CatalogEntry> kind) {
        Map<String, CatalogEntry> entries = new TreeMap<>();
        try (Snapshot snapshot = Catalogs.snapshot(session)) {
            for (Schema schema : snapshot.catalog("a").orElseThrow().schemas()) {
                Stream.of(Namespace.values())
                        .flatMap(space -> schema.entries(space).stream())
                        .filter(kind)
                        .forEach(entry -> entries.put(schema.name() + "." + entry.name(), entry));
            }
        }
        return entries;
    }

    private FileSession attach(Path path, String options) {
        file = path;
        run("ATTACH '%s' AS a %s; USE a".formatted(path, options));
        return this;
    }
}
