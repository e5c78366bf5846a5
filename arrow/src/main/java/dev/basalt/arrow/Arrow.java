package dev.basalt.arrow;

import dev.basalt.Basalt;
import dev.basalt.Query;
import dev.basalt.QueryException;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.Session;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;

/**
 * Queries an {@link ArrowReader} as a table, and gives a result as one. The application brings {@code arrow-vector}, an
 * allocator and the JVM options that those need.
 *
 * {@snippet :
 * Arrow.register(db, "trips", reader);
 * try (ArrowReader zones = Arrow.read(db.query("SELECT zone, count(*) FROM trips GROUP BY zone"), allocator)) {
 *     while (zones.loadNextBatch()) {
 *         System.out.println(zones.getVectorSchemaRoot().contentToTSVString());
 *     }
 * }
 * }
 *
 * <p>Every failure of a statement or a conversion is a {@link QueryException}.
 */
public final class Arrow {
    private Arrow() {}

    /**
     * Makes a reader's remaining batches a read-only table, in place of any table of that name. The table can be scanned
     * once, and a second scan is an error; {@code CREATE TABLE ... AS} keeps its rows.
     *
     * @param db the database
     * @param name the table's name, as it is and without quotes
     * @param reader the rows, which the caller closes after the query
     */
    public static void register(Basalt db, String name, ArrowReader reader) {
        create(db, name, () -> ReaderSource.once(name, reader));
    }

    /**
     * Makes a read-only table that can be scanned any number of times, in place of any table of that name. Basalt opens a
     * reader now, for the schema, and one for each scan, and closes them.
     *
     * @param db the database
     * @param name the table's name, as it is and without quotes
     * @param readers opens a new reader each time, always with the same schema; several threads may call it at once
     */
    public static void register(Basalt db, String name, Callable<? extends ArrowReader> readers) {
        create(db, name, () -> ReaderSource.repeatable(name, readers));
    }

    /**
     * Starts a query, which runs as far as its batches are loaded.
     *
     * @param query a query that has not run
     * @param allocator where the reader's vectors get their memory
     * @return the rows; closing the reader stops the query
     */
    public static ArrowReader read(Query query, BufferAllocator allocator) {
        Rows rows = query.unwrap(Rows.class);
        try {
            return new ArrowStreamReader(new ResultChannel(rows), allocator);
        } catch (BasaltException e) {
            rows.close();
            throw new QueryException(e);
        }
    }

    private static void create(Basalt db, String name, Supplier<TableSource> source) {
        try {
            db.unwrap(Session.class).register(name, source.get());
        } catch (BasaltException e) {
            throw new QueryException(e);
        }
    }
}
