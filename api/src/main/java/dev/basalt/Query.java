package dev.basalt;

import dev.basalt.bridge.RecordMapper;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Result;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.session.SqlStatement;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * SQL with its parameters, to be run once. One thread asks for the result, and any other may watch or cancel it.
 *
 * <p>Where a method takes a class, a record class gets each component from the column of the same name, apart from case and
 * underscores. Any other class reads a result of one column.
 */
public final class Query {
    private final Session session;
    private final String script;
    private final List<Value> parameters;
    private final Cancellation cancellation = new Cancellation();
    private final AtomicBoolean started = new AtomicBoolean();
    private volatile boolean finished;
    /** Where the statement in hand starts in the script. */
    private int offset;

    Query(Session session, String script, List<Value> parameters) {
        this.session = session;
        this.script = script;
        this.parameters = parameters;
    }

    /**
     * Runs the query as far as its rows are read, so a result of any size needs little memory.
     *
     * @return the rows; closing the stream stops the query
     */
    public Stream<Row> stream() {
        return stream(rows -> {
            List<String> names = List.copyOf(rows.names());
            return (columns, row) -> new Row(names, columns, row);
        });
    }

    /**
     * As {@link #stream()}, with each row made an object.
     *
     * @param <T> the rows' type
     * @param type a record class, or the class of the only column
     * @return the rows; closing the stream stops the query
     */
    @SuppressWarnings("unchecked") // Class.cast would refuse a Long for long.class.
    public <T> Stream<T> stream(Class<T> type) {
        return (Stream<T>) this.<@Nullable Object>stream(rows -> {
            if (type.isRecord()) {
                return new RecordMapper(type, rows.names())::map;
            }
            if (rows.names().size() != 1) {
                throw ErrorCode.INVALID_INPUT.error(
                        "a " + type.getSimpleName() + " holds one column, not " + rows.names() + "; use a record");
            }
            return (columns, row) -> columns[0].get(row, type, rows.names().getFirst());
        });
    }

    /**
     * Runs the query to its end.
     *
     * @param <T> the rows' type
     * @param type a record class, or the class of the only column, whose NULLs are null
     * @return all rows
     */
    public <T> List<T> list(Class<T> type) {
        return first(type, Long.MAX_VALUE);
    }

    /**
     * Runs a query that must give exactly one row.
     *
     * @param <T> the row's type
     * @param type a record class, or the class of the only column
     * @return the row, or null if the only column is NULL
     */
    public <T> @Nullable T single(Class<T> type) {
        List<T> first = first(type, 2);
        if (first.size() != 1) {
            throw new QueryException(ErrorCode.CARDINALITY.error(
                    "the query gives " + (first.isEmpty() ? "no row" : "more than one row")));
        }
        return first.getFirst();
    }

    /** In a full heap, reading and closing can throw the very same error, which try-with-resources would fail to add to itself. */
    private <T> List<T> first(Class<T> type, long most) {
        Stream<T> rows = stream(type);
        List<T> first;
        try {
            first = rows.limit(most).toList();
        } catch (RuntimeException | Error failure) {
            try {
                rows.close();
            } catch (RuntimeException | Error next) {
                if (!next.equals(failure)) {
                    failure.addSuppressed(next);
                }
            }
            throw failure;
        }
        rows.close();
        return first;
    }

    /**
     * Runs any statement to its end, and drops a query's rows.
     *
     * @return how many rows it wrote, or gave
     */
    public long execute() {
        long count = placing(() -> count(start()));
        finished = true;
        return count;
    }

    /** {@return an estimate of the work done, from 0 to 1} */
    public double progress() {
        return finished ? 1 : cancellation.progress();
    }

    /** Makes the query fail with the SQLSTATE 57014, unless it has finished. Interrupting the reading thread does the same. */
    public void cancel() {
        cancellation.cancel("the query was cancelled");
    }

    /**
     * Starts the query, and gives Basalt's own modules the engine's stream of batches. Applications have no use for it.
     *
     * @param <T> the internal type
     * @param type its class
     * @return the internal object
     */
    public <T> T unwrap(Class<T> type) {
        return type.cast(placing(this::startRows));
    }

    private <T extends @Nullable Object> Stream<T> stream(Function<Rows, RowCursor.Mapper<T>> mappers) {
        Rows rows = placing(this::startRows);
        try {
            RowCursor<T> cursor = new RowCursor<>(
                    rows.types(), rows.zone(), QueryException.translating(() -> mappers.apply(rows)), () -> next(rows));
            return StreamSupport.stream(cursor, false).onClose(rows::close);
        } catch (QueryException e) {
            rows.close();
            throw e;
        }
    }

    private @Nullable Batch next(Rows rows) {
        Batch batch = this.<@Nullable Batch>placing(rows::next);
        finished = batch == null;
        return batch;
    }

    private Rows startRows() {
        if (!(start() instanceof Rows rows)) {
            throw ErrorCode.INVALID_INPUT.error("the statement has run, but it is not a query; use execute");
        }
        return rows;
    }

    private Result start() {
        if (started.getAndSet(true)) {
            throw new IllegalStateException("a query runs only once");
        }
        List<SqlStatement> pieces = SqlStatement.split(script, false);
        Result result = new Result.Count(0);
        for (SqlStatement piece : pieces) {
            count(result);
            offset = piece.offset();
            List<Value> values = piece == pieces.getLast() ? parameters : List.of();
            if (!values.isEmpty()) {
                requireParameters(piece, values.size());
            }
            result = session.execute(piece, values, cancellation);
        }
        return result;
    }

    private void requireParameters(SqlStatement sql, int values) {
        try {
            int count = sql.parameterCount();
            if (values > count) {
                throw ErrorCode.BINDING.error("%d values are given for %d parameters".formatted(values, count));
            }
        } catch (BasaltException | StackOverflowError e) {
            session.record(sql.text()).ended(0, BasaltException.from(e));
            throw e;
        }
    }

    private static long count(Result result) {
        return switch (result) {
            case Result.Count written -> written.rows();
            case Rows rows -> {
                long count = 0;
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    count += batch.size();
                }
                yield count;
            }
        };
    }

    private <T extends @Nullable Object> T placing(Supplier<T> work) {
        try {
            return work.get();
        } catch (BasaltException | StackOverflowError e) {
            throw new QueryException(BasaltException.from(e), script, offset);
        }
    }
}
