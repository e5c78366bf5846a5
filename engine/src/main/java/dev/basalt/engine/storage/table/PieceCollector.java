package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.WordSort;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects the rows that a statement inserts, or the new values of those that it updates, from many threads and in their order. A thread
 * that has a row group's worth encodes them, so a bulk load is parallel, and goes straight to blocks.
 */
final class PieceCollector {
    /** Fewer rows than this stay raw, if they are all that the statement has. */
    private static final int LEAST_ENCODED_ROWS = 16_384;

    private static final long MOST_RAW_BYTES = 4 << 20;

    /** Later rows go straight to the file. Keeping their blocks would push out others, and have the collector copy each of them. */
    private static final long MOST_CACHED_ROWS = 8L * RowGroup.FULL_ROWS;

    private final List<Type> types;
    /** Present for an update. It is told of each encoded piece whose rows came in the table's order, on the thread that has encoded it. */
    private final @Nullable Consumer<RowGroup> onOrderedUpdate;

    private final Workspace work;
    private final long mostBytes;

    /** The morsels that are not in {@link #ordered} yet, by their order. */
    private final NavigableMap<Integer, Morsel> morsels = new TreeMap<>();

    /** The pieces of all morsels before {@link #nextOrder}. Only the last can still grow. */
    private final List<Piece> ordered = new ArrayList<>();

    /** The batches of inserted pieces that have been encoded. Filling them again spares a bulk load most of its garbage. */
    private final Queue<Batch> spare = new ConcurrentLinkedQueue<>();

    private final AtomicLong encodedRows = new AtomicLong();
    private int nextOrder;

    /** What the morsels hold raw that have ended before their turn. */
    private long waitingBytes;

    private DistinctSketch @Nullable [] sketches;

    private static final class Morsel {
        final List<Piece> pieces = new ArrayList<>(1);
        boolean hasEnded;

        Piece open() {
            if (pieces.isEmpty() || pieces.getLast().isClosed) {
                pieces.add(new Piece());
            }
            return pieces.getLast();
        }

        long openBytes() {
            return pieces.isEmpty() || pieces.getLast().isClosed ? 0 : pieces.getLast().bytes;
        }
    }

    /** Raw batches, until a thread has closed the piece and encoded them. */
    private static final class Piece {
        final List<Batch> batches = new ArrayList<>(1);
        int rows;
        long bytes;
        boolean isClosed;

        @Nullable
        RowGroup encoded;

        void add(Batch batch) {
            batches.add(batch);
            rows += batch.size();
            bytes += batch.retainedBytes();
        }
    }

    /** The pieces of an update are sorted by their first column, the row id. */
    PieceCollector(List<Type> types, @Nullable Consumer<RowGroup> onOrderedUpdate, int threads, Workspace work) {
        this.types = types;
        this.onOrderedUpdate = onOrderedUpdate;
        this.work = work;
        // Sorting a piece copies it.
        this.mostBytes = GroupMerger.mostRawBytes(work, onOrderedUpdate != null ? 2 * threads : threads);
    }

    Batch copy(Batch rows, int from, int count) {
        Batch old = spare.poll();
        if (old != null) {
            work.memory().shrink(old.retainedBytes());
        }
        if (old == null || old.size() != count) {
            return rows.copy(from, count);
        }
        for (int column = 0; column < old.width(); column++) {
            old.flat(column).reset(count);
            old.flat(column).copy(rows.flat(column), from, 0, count);
        }
        return old;
    }

    void add(int order, Batch batch) {
        work.memory().grow(batch.retainedBytes());
        Piece piece = morsel(order).open();
        piece.add(batch);
        if (isFull(piece, 1)) {
            piece.isClosed = true;
            encode(piece);
        }
    }

    /** What is left of a morsel is joined with the next ones, unless it is half a group or has to wait in much memory. */
    void end(int order) {
        Morsel morsel = morsel(order);
        if (morsel.openBytes() > 0 && (isFull(morsel.open(), 2) || waitingBytes() > mostBytes)) {
            Piece rest = morsel.open();
            rest.isClosed = true;
            encode(rest);
        }
        List<Piece> closed = new ArrayList<>(0);
        synchronized (this) {
            morsel.hasEnded = true;
            waitingBytes += morsel.openBytes();
            for (Morsel next = morsels.get(nextOrder); next != null && next.hasEnded; next = morsels.get(++nextOrder)) {
                waitingBytes -= next.openBytes();
                morsels.remove(nextOrder);
                next.pieces.forEach(piece -> append(piece, closed));
            }
        }
        closed.forEach(this::encode);
    }

    /** To be called when no thread adds any more. */
    RowChanges.Pieces finish() {
        List<Piece> closed = new ArrayList<>(0);
        morsels.values().forEach(morsel -> morsel.pieces.forEach(piece -> append(piece, closed)));
        morsels.clear();
        if (ordered.isEmpty()) {
            return RowChanges.Pieces.NONE;
        }
        Piece last = ordered.getLast();
        if (!last.isClosed && ordered.size() == 1 && last.rows < LEAST_ENCODED_ROWS && last.bytes <= MOST_RAW_BYTES) {
            return new RowChanges.Pieces(rawGroups(last).toArray(RowGroup[]::new), null);
        }
        close(last, closed);
        closed.forEach(this::encode);
        spare.clear();
        return new RowChanges.Pieces(
                ordered.stream().map(piece -> piece.encoded).toArray(RowGroup[]::new), sketches);
    }

    private synchronized Morsel morsel(int order) {
        return morsels.computeIfAbsent(order, unused -> new Morsel());
    }

    private synchronized long waitingBytes() {
        return waitingBytes;
    }

    private synchronized DistinctSketch[] sketches() {
        if (sketches == null) {
            sketches = Sketches.fresh(types.size());
        }
        return sketches;
    }

    private boolean isFull(Piece piece, int factor) {
        return factor * piece.rows >= RowGroup.FULL_ROWS || factor * piece.bytes >= mostBytes;
    }

    /** Lists the pieces that the caller has to encode. */
    private void append(Piece piece, List<Piece> closed) {
        Piece last = ordered.isEmpty() ? null : ordered.getLast();
        if (last != null && !last.isClosed && !piece.isClosed) {
            piece.batches.forEach(last::add);
            if (isFull(last, 1)) {
                close(last, closed);
            }
            return;
        }
        if (last != null) {
            close(last, closed);
        }
        ordered.add(piece);
    }

    private static void close(Piece piece, List<Piece> closed) {
        if (!piece.isClosed) {
            piece.isClosed = true;
            closed.add(piece);
        }
    }

    private void encode(Piece piece) {
        RowGroup encoded = new GroupMerger(types, work).merge(rawGroups(piece), sketches());
        boolean isOrdered = onOrderedUpdate != null && ascends(piece);
        piece.encoded = encoded;
        if (encodedRows.addAndGet(piece.rows) > MOST_CACHED_ROWS) {
            encoded.moved(block -> {
                block.writeOut();
                return block;
            });
        }
        if (onOrderedUpdate == null && work.memory().hasPlentyFor(0)) {
            spare.addAll(piece.batches);
        } else {
            work.memory().shrink(piece.bytes);
        }
        piece.batches.clear();
        if (onOrderedUpdate != null && isOrdered) {
            onOrderedUpdate.accept(encoded);
        }
    }

    private List<RowGroup> rawGroups(Piece piece) {
        List<RowGroup> groups = new ArrayList<>(piece.batches.size());
        long firstId = 0;
        for (Batch batch : piece.batches) {
            groups.add(RowGroup.raw(firstId, batch));
            firstId += batch.size();
        }
        return onOrderedUpdate != null && !ascends(piece)
                ? List.of(sorted(new GroupMerger(types, work).merge(groups, null)))
                : groups;
    }

    private static boolean ascends(Piece piece) {
        long last = -1;
        for (Batch batch : piece.batches) {
            long[] ids = ((LongVector) batch.column(0)).values();
            for (int row = 0; row < batch.size(); last = ids[row++]) {
                if (ids[row] < last) {
                    return false;
                }
            }
        }
        return true;
    }

    private RowGroup sorted(RowGroup rows) {
        return Scratch.briefly(() -> {
            int[] order = new int[rows.rows];
            Selections.ascending(order, 0, order.length);
            new WordSort()
                    .sort(
                            ((LongVector) Objects.requireNonNull(rows.column(0).plainValues()))
                                    .values()
                                    .clone(),
                            order,
                            0,
                            order.length);
            Batch sorted = new Batch(types.size()).setSize(order.length);
            for (int column = 0; column < types.size(); column++) {
                sorted.setColumn(
                        column,
                        new Gatherer()
                                .gather(
                                        Objects.requireNonNull(
                                                rows.column(column).plainValues()),
                                        order,
                                        order.length));
            }
            return RowGroup.raw(0, sorted.copy());
        });
    }
}
