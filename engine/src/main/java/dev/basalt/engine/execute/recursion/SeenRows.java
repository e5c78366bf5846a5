package dev.basalt.engine.execute.recursion;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.evaluate.dictionary.ColumnHasher;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The distinct rows that a recursion has given, in a hash table with linear probing. A batch is looked up in passes: each row
 * stops at an empty slot, which it takes, or at one with its hash, and those pairs are then compared together.
 */
final class SeenRows {
    private static final int FIRST_SLOTS = 1 << 10;
    private static final int MAX_ROWS = 1 << 29;

    private final Reservation memory;
    private final ColumnHasher[] hashers;
    private final FlatVector[] stored;
    private final Gatherer[] gatherers;
    private final Selector differs;
    private final Batch pairs;
    private final Subset subset;

    /** The upper half of a row's hash, and its number plus 1; or 0. */
    private long[] slots;

    private int mask = FIRST_SLOTS - 1;
    private int size;
    private long storedBytes;

    SeenRows(List<Column> layout, EvaluationContext context, Reservation memory) {
        this.memory = memory;
        hashers = layout.stream()
                .map(column -> new ColumnHasher(column.type(), context))
                .toArray(ColumnHasher[]::new);
        stored = layout.stream().map(column -> FlatVector.create(column.type())).toArray(FlatVector[]::new);
        gatherers = Stream.generate(Gatherer::new).limit(2L * stored.length).toArray(Gatherer[]::new);
        differs = Selector.differing(layout.stream().map(Column::type).toList(), context);
        pairs = new Batch(gatherers.length);
        subset = new Subset(IntStream.range(0, stored.length).toArray());
        slots = emptySlots();
    }

    /** Adds the rows that are new, and returns a batch of them that owns its memory if the given one does. */
    Batch addNew(Batch batch) {
        int[] fresh = add(batch, new int[batch.size()]);
        Arrays.sort(fresh);
        return fresh.length == batch.size()
                ? batch
                : subset.of(batch, fresh, fresh.length).copy();
    }

    int size() {
        return size;
    }

    /** Adds the rows that are new, and returns their positions. Each row's number among all, from 0, goes into {@code numbers}. */
    int[] add(Batch batch, int[] numbers) {
        int count = batch.size();
        makeRoom(count);
        long[] hashes = new long[count];
        for (int column = 0; column < stored.length; column++) {
            Hashing.combine(hashes, hashers[column].hash(batch.column(column), count), count);
        }
        int[] pending = IntStream.range(0, count).toArray();
        int[] indexes = Arrays.stream(hashes).mapToInt(this::home).toArray();
        int[] twins = new int[count];
        int[] fresh = new int[count];
        int first = size;
        for (int left = count; left > 0; ) {
            int passStart = size;
            int suspects = 0;
            for (int i = 0; i < left; i++) {
                int row = pending[i];
                int slot = indexes[row];
                while (slots[slot] != 0 && (slots[slot] ^ hashes[row]) >>> Integer.SIZE != 0) {
                    slot = (slot + 1) & mask;
                }
                indexes[row] = (slot + 1) & mask;
                if (slots[slot] == 0) {
                    fresh[size - first] = row;
                    numbers[row] = size;
                    slots[slot] = (hashes[row] & (-1L << Integer.SIZE)) | ++size;
                } else {
                    twins[suspects] = (int) slots[slot] - 1;
                    numbers[row] = twins[suspects];
                    pending[suspects++] = row;
                }
            }
            store(batch, Arrays.copyOfRange(fresh, passStart - first, size - first), passStart);
            left = suspects == 0 ? 0 : keepDiffering(batch, pending, twins, suspects);
        }
        return Arrays.copyOf(fresh, size - first);
    }

    private int keepDiffering(Batch batch, int[] rows, int[] twins, int count) {
        for (int column = 0; column < stored.length; column++) {
            pairs.setColumn(2 * column, gatherers[2 * column].gather(batch.column(column), rows, count));
            pairs.setColumn(2 * column + 1, gatherers[2 * column + 1].gather(stored[column], twins, count));
        }
        int differing = differs.select(pairs.setSize(count));
        for (int i = 0; i < differing; i++) {
            rows[i] = rows[differs.selection()[i]];
        }
        return differing;
    }

    private void store(Batch batch, int[] rows, int at) {
        long bytes = 0;
        for (int column = 0; column < stored.length; column++) {
            stored[column].copy(
                    gatherers[2 * column].gatherFlat(batch.flat(column), rows, rows.length), 0, at, rows.length);
            bytes += stored[column].retainedBytes();
        }
        memory.grow(bytes - storedBytes);
        storedBytes = bytes;
    }

    private void makeRoom(int count) {
        if (size + count > MAX_ROWS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a recursive UNION cannot give more than 2^29 rows");
        }
        while (size + count > mask / 2 + 1) {
            long[] old = slots;
            int oldMask = mask;
            mask = 2 * mask + 1;
            slots = emptySlots();
            for (int from = 0; from <= oldMask; from++) {
                if (old[from] != 0) {
                    int slot = home(old[from]);
                    while (slots[slot] != 0) {
                        slot = (slot + 1) & mask;
                    }
                    slots[slot] = old[from];
                }
            }
            memory.free(old);
        }
    }

    private int home(long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(mask));
    }

    private long[] emptySlots() {
        long[] empty = memory.longs(mask + 1L);
        Arrays.fill(empty, 0);
        return empty;
    }
}
