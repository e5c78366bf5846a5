package dev.basalt;

import static java.util.Objects.requireNonNull;

import dev.basalt.bridge.JavaValues;
import dev.basalt.bridge.Lease;
import dev.basalt.bridge.RecordSource;
import dev.basalt.bridge.TableAppender;
import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.catalog.ExternalTable;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.tree.Statement;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a database. Threads may share it, and their statements run at the same time.
 *
 * {@snippet :
 * record Zone(String zone, long trips) {}
 *
 * try (Basalt db = Basalt.open()) {
 *     List<Zone> zones = db.query("SELECT zone, count(*) AS trips FROM 'trips.parquet' WHERE km > ? GROUP BY zone", 5)
 *             .list(Zone.class);
 * }
 * }
 *
 * <p>Every failure of a statement or a conversion is a {@link QueryException}.
 */
public final class Basalt implements AutoCloseable {
    private final Lease lease;
    private final Session session;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Basalt(Lease lease) {
        this.lease = lease;
        this.session = lease.database().connect();
    }

    /** {@return a connection to a new, empty database in memory} */
    public static Basalt open() {
        return open("", Map.of());
    }

    /**
     * Opens the database at a location.
     *
     * @param location what follows {@code jdbc:basalt:} in a JDBC URL: nothing for a new database, or {@code memory:NAME} for
     *     one that this JVM's connections share, and that lasts until the JVM ends, or {@code spark:MASTER} for a new one whose queries
     *     run on Spark
     * @param settings values for settings, as in {@code SET name = 'value'}, and on Spark its own {@code spark.*} settings too
     * @return the connection
     */
    public static Basalt open(String location, Map<String, String> settings) {
        Basalt basalt = new Basalt(QueryException.translating(() -> Lease.take(location, settings)));
        try {
            SequencedMap<String, String> own = new LinkedHashMap<>(settings);
            own.keySet().removeIf(name -> Lease.isOption(location, name));
            // The settings that forbid further ones come last.
            for (String last : List.of("enable_external_access", "lock_configuration")) {
                settings.keySet().stream()
                        .filter(last::equalsIgnoreCase)
                        .forEach(name -> own.putLast(name, Objects.requireNonNull(settings.get(name))));
            }
            own.forEach((name, value) -> basalt.session.execute(
                    "SET " + Identifiers.quote(name.toLowerCase(Locale.ROOT)) + " = " + Identifiers.quoteString(value),
                    List.of(),
                    new Cancellation()));
            return basalt;
        } catch (BasaltException e) {
            basalt.close();
            throw new QueryException(e);
        }
    }

    /**
     * Readies SQL, which runs when its result is asked for. Of several statements, the last has the parameters and the result.
     *
     * @param sql the text, with {@code ?} or {@code $1} for parameters
     * @param parameters their values, which never become SQL text
     * @return the query
     */
    public Query query(String sql, @Nullable Object... parameters) {
        requireNonNull(parameters, "write (Object) null for a single NULL");
        return new Query(
                session,
                sql,
                QueryException.translating(() -> Arrays.stream(parameters)
                        .map(parameter -> JavaValues.of(parameter, session.zone()))
                        .toList()));
    }

    /**
     * Runs SQL now: short for {@code query(sql, parameters).execute()}.
     *
     * @param sql one or more statements
     * @param parameters the values of the last one's parameters
     * @return the rows that the last statement wrote, or gave
     */
    public long execute(String sql, @Nullable Object... parameters) {
        return query(sql, parameters).execute();
    }

    /**
     * Makes records a read-only table with a column for each component, in place of any table of that name. Queries read the
     * records where they are, on all cores. Later changes to the collection are not seen. {@code DROP TABLE} lets it go.
     *
     * @param <R> the records' type
     * @param name the table's name, as it is and without quotes
     * @param type the records' class
     * @param records the rows
     */
    public <R extends Record> void register(String name, Class<R> type, Collection<? extends R> records) {
        QueryException.translate(() -> catalog()
                .create(
                        new ExternalTable(name, RecordSource.ofList(name, type, List.copyOf(records))),
                        Statement.OnConflict.REPLACE));
    }

    /**
     * Opens the fastest way to add many rows.
     *
     * @param table the name of a table that {@code CREATE TABLE} made, as it is and without quotes
     * @return the appender, which must be closed
     */
    public Appender appender(String table) {
        return QueryException.translating(() -> {
            if (!(catalog()
                            .find(table)
                            .orElseThrow(() -> catalog().missing(table, Statement.ObjectKind.TABLE, List.of()))
                    instanceof MemoryTable stored)) {
                throw ErrorCode.BINDING.error("\"" + table + "\" is a view or a read-only table, and takes no rows");
            }
            return new Appender(new TableAppender(stored, session.zone()));
        });
    }

    /** {@return the position to add functions written in Java, which all connections to the database can then call} */
    public JavaFunctions functions() {
        return new JavaFunctions(QueryException.translating(this::catalog).functions(), false);
    }

    /**
     * Gives Basalt's own modules the engine's session. Applications have no use for it: the engine may change in any release.
     *
     * @param <T> the internal type
     * @param type its class
     * @return the internal object
     */
    public <T> T unwrap(Class<T> type) {
        return type.cast(session);
    }

    /** Stops this connection's running queries. A database without a name goes with it. */
    @Override
    public void close() {
        try {
            session.close();
        } catch (BasaltException refused) {
            throw new QueryException(refused);
        }
        if (!closed.getAndSet(true)) {
            lease.release();
        }
    }

    private Catalog catalog() {
        if (closed.get()) {
            throw ErrorCode.INVALID_INPUT.error("the connection is closed");
        }
        return lease.database().catalog();
    }
}
