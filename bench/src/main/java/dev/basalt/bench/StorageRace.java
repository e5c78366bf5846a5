package dev.basalt.bench;

import dev.basalt.Appender;
import dev.basalt.Basalt;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Races the writing of a database file against DuckDB's. Each figure is a cost, so a ratio below 1 means that Basalt is better. */
final class StorageRace {
    private static final int BATCH_ROWS = 1000;
    private static final int ROUNDS = 50;
    private static final int TRIES = 3;

    /** Odd, so that multiplying by it scatters numbers without making two equal. */
    private static final long SCATTER = 0x9E37_79B9_7F4A_7C15L;

    private final PrintWriter out;
    private final int rows;
    private final long nanosPerCase;
    private final String filter;

    private interface Measure {
        double on(Store.Side side) throws SQLException, IOException, InterruptedException, ExecutionException;
    }

    private enum Keys {
        INTEGER("integer keys", "BIGINT"),
        STRING("random string keys", "VARCHAR");

        final String label;
        final String type;

        Keys(String label, String type) {
            this.label = label;
            this.type = type;
        }
    }

    /** The tables have {@code rows} rows, or a tenth of that. It runs the cases whose names contain the filter. */
    StorageRace(PrintWriter out, int rows, Duration perCase, String filter) {
        this.out = out;
        this.rows = rows;
        this.nanosPerCase = perCase.toNanos();
        this.filter = filter;
    }

    void run() throws IOException, SQLException, InterruptedException, ExecutionException {
        out.printf(Locale.ROOT, "%-62s %10s %10s %7s%n", "", "Basalt", "DuckDB", "ratio");
        for (Keys keys : Keys.values()) {
            for (int count : List.of(rows / 10, rows)) {
                try (Store store = new Store()) {
                    String name = String.format(Locale.ROOT, "%s, %,d rows", keys.label, count);
                    if (filter.isEmpty() || name.contains(filter)) {
                        race(name + ", appender, us per row", side -> append(store, side, keys, count));
                        race(name + ", JDBC batch, us per row", side -> batch(store, side, keys, count));
                    }
                }
            }
        }
        try (Store store = new Store()) {
            for (int connections : List.of(1, 16)) {
                race(
                        "one-row commits, " + connections + " at a time, us each",
                        side -> commit(store, side, connections));
            }
            race("bulk UPDATE of every row, ms", side -> change(store, side, "UPDATE facts SET amount = amount + 1"));
            race(
                    "bulk UPDATE of a seventh, ms",
                    side -> change(store, side, "UPDATE facts SET amount = amount + 1 WHERE id % 7 = #"));
            race("bulk DELETE of a seventh, ms", side -> change(store, side, "DELETE FROM facts WHERE id % 7 = #"));
            race("opening, and a first small query, ms", side -> open(store, side));
            race(
                    "largest file in " + ROUNDS + " updates of every row, over its live size",
                    side -> growth(store, side));
        }
    }

    private void race(String name, Measure measure)
            throws SQLException, IOException, InterruptedException, ExecutionException {
        if (name.contains(filter)) {
            double theirs = measure.on(Store.Side.DUCKDB);
            double ours = measure.on(Store.Side.BASALT);
            out.printf(Locale.ROOT, "%-62s %10.2f %10.2f %7.3f%n", name, ours, theirs, ours / theirs);
        }
    }

    private static double append(Store store, Store.Side side, Keys keys, int count) throws SQLException {
        try (Engine engine = store.open(side, "keyed")) {
            engine.update("CREATE TABLE keyed (id " + keys.type + " PRIMARY KEY, amount BIGINT, note VARCHAR)");
            long start = System.nanoTime();
            if (side == Store.Side.BASALT) {
                appendToBasalt(engine.connection(), keys, count);
            } else {
                appendToDuckDb(engine.connection(), keys, count);
            }
            double micros = (System.nanoTime() - start) / 1e3 / count;
            requireCount(engine, "keyed", count);
            return micros;
        }
    }

    private static void appendToBasalt(Connection connection, Keys keys, int count) throws SQLException {
        try (Appender appender = connection.unwrap(Basalt.class).appender("keyed")) {
            for (long row = 0; row < count; row++) {
                (keys == Keys.STRING ? appender.append(textKey(row)) : appender.append(row))
                        .append(row * 3)
                        .append("note")
                        .endRow();
            }
        }
    }

    private static void appendToDuckDb(Connection connection, Keys keys, int count) throws SQLException {
        try (DuckDBAppender appender = connection.unwrap(DuckDBConnection.class).createAppender("keyed")) {
            for (long row = 0; row < count; row++) {
                appender.beginRow();
                (keys == Keys.STRING ? appender.append(textKey(row)) : appender.append(row))
                        .append(row * 3)
                        .append("note")
                        .endRow();
            }
        }
    }

    /** Adds to the table that the appender has filled, with a commit for each batch. */
    private double batch(Store store, Store.Side side, Keys keys, int count) throws SQLException {
        try (Engine engine = store.open(side, "keyed");
                PreparedStatement insert = engine.connection().prepareStatement("INSERT INTO keyed VALUES (?, ?, ?)")) {
            engine.connection().setAutoCommit(false);
            long start = System.nanoTime();
            long row = count;
            do {
                for (long end = row + BATCH_ROWS; row < end; row++) {
                    insert.setObject(1, keys == Keys.STRING ? textKey(row) : (Object) row);
                    insert.setLong(2, row * 3);
                    insert.setString(3, "note");
                    insert.addBatch();
                }
                insert.executeBatch();
                engine.connection().commit();
            } while (System.nanoTime() - start < nanosPerCase);
            double micros = (System.nanoTime() - start) / 1e3 / (row - count);
            requireCount(engine, "keyed", row);
            return micros;
        }
    }

    private double commit(Store store, Store.Side side, int connections)
            throws SQLException, InterruptedException, ExecutionException {
        try (Engine engine = store.open(side, "commits");
                ExecutorService threads = Executors.newFixedThreadPool(connections)) {
            engine.update("CREATE OR REPLACE TABLE events (id BIGINT PRIMARY KEY, note VARCHAR)");
            AtomicLong next = new AtomicLong();
            long start = System.nanoTime();
            Callable<Object> writer = () -> {
                try (Engine own = store.open(side, "commits");
                        PreparedStatement insert =
                                own.connection().prepareStatement("INSERT INTO events VALUES (?, 'note')")) {
                    do {
                        insert.setLong(1, next.getAndIncrement());
                        insert.execute();
                    } while (System.nanoTime() - start < nanosPerCase);
                    return own;
                }
            };
            for (Future<Object> done : threads.invokeAll(Collections.nCopies(connections, writer))) {
                done.get();
            }
            double micros = (System.nanoTime() - start) / 1e3 / next.get();
            requireCount(engine, "events", next.get());
            return micros;
        }
    }

    /** The best of some tries, each of which has its number in the place of {@code #}. */
    private double change(Store store, Store.Side side, String sql) throws SQLException {
        try (Engine engine = openFacts(store, side, "facts", rows)) {
            double best = Double.MAX_VALUE;
            for (int attempt = 0; attempt < TRIES; attempt++) {
                long start = System.nanoTime();
                engine.update(sql.replace("#", Integer.toString(attempt)));
                best = Math.min(best, (System.nanoTime() - start) / 1e6);
                engine.update("CHECKPOINT");
            }
            return best;
        }
    }

    private double open(Store store, Store.Side side) throws SQLException {
        openFacts(store, side, "facts", rows).close();
        double best = Double.MAX_VALUE;
        for (int attempt = 0; attempt < TRIES; attempt++) {
            long start = System.nanoTime();
            try (Engine engine = store.open(side, "facts")) {
                engine.run("FROM facts LIMIT 1");
                best = Math.min(best, (System.nanoTime() - start) / 1e6);
            }
        }
        return best;
    }

    private double growth(Store store, Store.Side side) throws SQLException, IOException {
        openFacts(store, side, "rounds", rows / 10).close();
        long live = store.bytes(side, "rounds");
        long largest = 0;
        try (Engine engine = store.open(side, "rounds")) {
            for (int round = 0; round < ROUNDS; round++) {
                engine.update("UPDATE facts SET amount = amount + 1, kind = kind + 1");
                largest = Math.max(largest, store.bytes(side, "rounds"));
            }
        }
        return largest / (double) live;
    }

    private static Engine openFacts(Store store, Store.Side side, String name, int count) throws SQLException {
        Engine engine = store.open(side, name);
        engine.update("CREATE TABLE IF NOT EXISTS facts AS SELECT range AS id, range * 48271 % 2147483647 AS amount,"
                + " (range * 7919 % 1009)::INTEGER AS kind, 'customer ' || range * 31 % 99991 AS name FROM range("
                + count + ")");
        engine.update("CHECKPOINT");
        return engine;
    }

    private static String textKey(long row) {
        return "key-" + Long.toHexString(row * SCATTER);
    }

    private static void requireCount(Engine engine, String table, long count) throws SQLException {
        try (PreparedStatement query = engine.connection().prepareStatement("SELECT count(*) FROM " + table);
                ResultSet found = query.executeQuery()) {
            if (!found.next() || found.getLong(1) != count) {
                throw new SQLException(table + " does not have the " + count + " rows that were added");
            }
        }
    }
}
