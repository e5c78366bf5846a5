package dev.basalt;

import static java.util.Objects.requireNonNull;

import dev.basalt.bridge.JavaParameters;
import dev.basalt.bridge.Lease;
import dev.basalt.bridge.RecordSource;
import dev.basalt.bridge.TableAppender;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.session.SqlStatement;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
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
    /** So often {@link #transaction} tries before it gives a conflict to its caller. */
    private static final int MOST_ATTEMPTS = 100;

    private static final long LONGEST_PAUSE_NANOS = 200_000_000;

    /** Absent in the connection of a {@link #transaction}. */
    private final @Nullable Lease lease;

    private final Session session;

    /** Those of a {@link #transaction}, which are closed before it commits. */
    private final Queue<Appender> appenders = new ConcurrentLinkedQueue<>();

    private Basalt(@Nullable Lease lease, Session session) {
        this.lease = lease;
        this.session = session;
    }

    /** {@return a connection to a new, empty database in memory} */
    public static Basalt open() {
        return open("", Map.of());
    }

    /**
     * Opens a database file, and makes it if there is none. This JVM's connections to one file share one database.
     *
     * @param file a path of the default file system
     * @return the connection
     */
    public static Basalt open(Path file) {
        if (!file.getFileSystem().equals(FileSystems.getDefault())) {
            throw new QueryException(ErrorCode.UNSUPPORTED.error("a database file outside the default file system"));
        }
        return open("file:" + file.toAbsolutePath());
    }

    /**
     * Opens the database at a location, with the standard settings.
     *
     * @param location as for {@link #open(String, Map)}
     * @return the connection
     */
    public static Basalt open(String location) {
        return open(location, Map.of());
    }

    /**
     * Opens the database at a location.
     *
     * @param location what follows {@code jdbc:basalt:} in a JDBC URL: nothing for a new database, {@code file:PATH} for a
     *     database file, or {@code memory:NAME} for
     *     one that this JVM's connections share, and that lasts until the JVM ends, or {@code spark:MASTER} for a new one whose queries
     *     run on Spark
     * @param settings values for settings, as in {@code SET name = 'value'}, and on Spark its own {@code spark.*} settings too.
     * With {@code access_mode} as {@code read_only}, a file is only read, and another process may write it meanwhile
     * @return the connection
     */
    public static Basalt open(String location, Map<String, String> settings) {
        Lease lease = QueryException.translating(() -> Lease.take(location, settings));
        Basalt basalt = new Basalt(lease, lease.database().connect());
        try {
            SequencedMap<String, String> own = new LinkedHashMap<>(settings);
            own.keySet().removeIf(name -> Lease.isOption(location, name));
            // The settings that forbid further ones come last.
            for (String last : List.of("enable_external_access", "lock_configuration")) {
                settings.keySet().stream()
                        .filter(last::equalsIgnoreCase)
                        .forEach(name -> own.putLast(name, Objects.requireNonNull(settings.get(name))));
            }
            own.forEach((name, value) ->
                    basalt.session.execute(SqlStatement.set(name, value), List.of(), new Cancellation()));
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
                        .map(parameter -> JavaParameters.of(parameter, session.zone()))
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
     * A database file does not store the table, and refuses the name of one that it stores. In a read-only database the table is temporary.
     *
     * @param <R> the records' type
     * @param name the table's name, as it is and without quotes
     * @param type the records' class
     * @param records the rows
     */
    public <R extends Record> void register(String name, Class<R> type, Collection<? extends R> records) {
        QueryException.translate(() -> session.register(name, RecordSource.ofList(name, type, List.copyOf(records))));
    }

    /**
     * Opens the fastest way to add many rows.
     *
     * @param table the name of a table that {@code CREATE TABLE} made, as it is and without quotes
     * @return the appender, which must be closed
     */
    public Appender appender(String table) {
        return appender(List.of(table), List.of());
    }

    /**
     * Opens an appender for some columns of a table in any schema. The other columns get their defaults.
     *
     * @param table the parts of the table's name, as they are and without quotes, such as {@code List.of("raw", "events")}
     * @param columns the columns that a row has values for, or none for all that are not generated
     * @return the appender, which must be closed
     */
    public Appender appender(List<String> table, List<String> columns) {
        Appender appender = QueryException.translating(
                () -> new Appender(new TableAppender(session.bulkInsert(List.copyOf(table), List.copyOf(columns)))));
        if (lease == null) {
            appenders.add(appender);
        }
        return appender;
    }

    /**
     * Runs work in a transaction, which commits if the work returns and rolls back if it throws. After a conflict with another
     * transaction, the work runs again, up to 100 times, so it should have no effect outside the database.
     *
     * {@snippet :
     * long moved = db.transaction(tx -> {
     *     tx.execute("INSERT INTO archive FROM orders WHERE done");
     *     return tx.execute("DELETE FROM orders WHERE done");
     * });
     * }
     *
     * @param <T> the result's type
     * @param work gets a connection for the transaction alone, which has this one's settings and temporary tables
     * @return what the work returned in the attempt that committed
     */
    public <T extends @Nullable Object> T transaction(Function<Basalt, T> work) {
        for (int attempt = 1; ; attempt++) {
            try (Basalt tx = new Basalt(null, QueryException.translating(session::fork))) {
                QueryException.translate(tx.session::begin);
                T result = work.apply(tx);
                tx.appenders.forEach(Appender::close);
                QueryException.translate(tx.session::commit);
                return result;
            } catch (QueryException e) {
                if (!e.sqlState().equals(ErrorCode.CONFLICT.sqlState()) || attempt == MOST_ATTEMPTS) {
                    throw e;
                }
            }
            // A random pause keeps two transactions from meeting again in step.
            LockSupport.parkNanos(ThreadLocalRandom.current()
                    .nextLong(Math.min(LONGEST_PAUSE_NANOS, 100_000L << Math.min(attempt, Integer.SIZE))));
        }
    }

    /** {@return the place to add functions written in Java, which all connections to the database can then call} */
    public JavaFunctions functions() {
        QueryException.translate(session::checkOpen);
        return new JavaFunctions(session.database().functions(), false);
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

    /** Stops this connection's running queries, and rolls back an open transaction. A database file closes with its last
     * connection, and a database without a name with its only one. */
    @Override
    public void close() {
        try {
            session.close();
        } catch (BasaltException refused) {
            throw new QueryException(refused);
        }
        if (lease != null) {
            lease.release();
        }
    }
}
