package dev.basalt.jdbcsource;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a scan's query when its first rows are wanted, and gives its connection up with the last. */
final class RemoteReader implements SplitReader {
    private static final Batch EMPTY = new Batch(0);

    private final RemoteTransaction transaction;
    private final Moment moment;
    private final RemoteQuery query;
    private final Reservation memory;
    private final Cursor cursor;
    private final FlatVector[] picked;
    private RemoteTransaction.@Nullable Route route;

    /** The whole result, where the connection cannot serve another statement while one streams. */
    private @Nullable HeldBatches held;

    private boolean ended;
    private Batch fetched = EMPTY;
    private long fetchedBytes;

    /** The rows of {@link #fetched} that are the current batch. */
    private int first;

    private int size;
    private int[] positions = {};

    RemoteReader(RemoteTransaction transaction, Moment moment, RemoteQuery query, Reservation memory) {
        // The other database's driver may be Basalt's own.
        Scratch.stopRecycling();
        this.transaction = transaction;
        this.moment = moment;
        this.query = query;
        this.memory = memory;
        this.cursor = new Cursor(query, Scratch.batchBytes());
        this.picked = cursor.types().stream().map(FlatVector::create).toArray(FlatVector[]::new);
    }

    @Override
    public void start(int split) {}

    @Override
    public int next(int maxRows) {
        first += size;
        if (first == fetched.size()) {
            first = 0;
            fetch();
        }
        size = Math.min(maxRows, fetched.size() - first);
        return size;
    }

    @Override
    public Vector read(int column, int @Nullable [] rows, int count) {
        if (rows == null && first == 0) {
            return fetched.column(column);
        }
        if (positions.length < count) {
            positions = Scratch.replace(positions, count);
        }
        for (int index = 0; index < count; index++) {
            positions[index] = first + (rows == null ? index : rows[index]);
        }
        picked[column].gather(fetched.flat(column), positions, count);
        return picked[column];
    }

    @Override
    public void close() {
        endQuery();
        if (held != null) {
            held.close();
        }
    }

    private void fetch() {
        memory.shrink(fetchedBytes);
        fetchedBytes = 0;
        fetched = EMPTY;
        if (route == null && !ended) {
            begin();
        }
        long bytes = 0;
        if (held != null) {
            fetched = Objects.requireNonNullElse(held.poll(), EMPTY);
            bytes = fetched.retainedBytes();
        } else if (route != null) {
            Cursor.Fetched next = route.lease().call(route.isShielded(), cursor::next);
            fetched = next.batch();
            bytes = next.bytes();
            if (next.isLast()) {
                endQuery();
            }
        }
        memory.grow(bytes);
        fetchedBytes = bytes;
    }

    private void begin() {
        route = transaction.startScan(moment, query.table());
        if (route.isShared() && !query.dialect().hasSnapshots()) {
            HeldBatches all = transaction.hold(
                    cursor.types(), "the scan of " + query.table().name());
            held = all;
            route.lease().run(link -> {
                Cursor.Fetched next;
                do {
                    next = cursor.next(link);
                    all.add(next.batch());
                } while (!next.isLast());
            });
            endQuery();
        }
    }

    private void endQuery() {
        RemoteTransaction.Route used = route;
        route = null;
        ended = true;
        if (used != null) {
            if (used.isShared()) {
                used.lease().later(cursor::close);
            }
            transaction.endScan(used);
        }
    }
}
