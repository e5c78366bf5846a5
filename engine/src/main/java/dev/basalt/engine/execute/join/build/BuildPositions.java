package dev.basalt.engine.execute.join.build;

import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.memory.Reservation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Gives each build row its position. With unique keys that is the key's ordinal; duplicates are counted and laid side by side. */
public final class BuildPositions {
    private static final VarHandle COUNTS = MethodHandles.arrayElementVarHandle(int[].class);

    private final List<Chunk> chunks;
    private final Reservation memory;

    /** First counts the rows whose key can match. It then goes on counting, to give the other rows the positions after those. */
    private final AtomicInteger keyed = new AtomicInteger();

    /** For each chunk's rows: the ordinal, or for a row without a key the complement of its position. */
    private final int[][] ordinals;

    /** For each chunk's rows: how many duplicates came before. */
    private final int[][] turns;

    private int distinct;
    private int @Nullable [] starts;

    BuildPositions(List<Chunk> chunks, Reservation memory) {
        this.chunks = chunks;
        this.memory = memory;
        this.ordinals = new int[chunks.size()][];
        this.turns = new int[chunks.size()][];
    }

    /** Ordinal {@code i} has the positions from {@code starts[i]} up to {@code starts[i + 1]}. Absent if keys are unique. */
    public int @Nullable [] starts() {
        return starts;
    }

    public int distinct() {
        return distinct;
    }

    void countKeyed(int rows) {
        keyed.addAndGet(rows);
    }

    void begin(int distinctKeys, boolean wanted) {
        distinct = distinctKeys;
        if (wanted && distinct < keyed.get()) {
            starts = memory.ints(distinct + 1L);
            Arrays.fill(starts, 0);
        }
    }

    /** Takes note of a chunk's ordinals; threads may do so together. */
    void locate(int chunk, Hits hits) {
        int size = chunks.get(chunk).size();
        int[] found = memory.ints(size);
        ordinals[chunk] = found;
        if (hits.count == size) {
            System.arraycopy(hits.ordinals, 0, found, 0, size);
        } else {
            int next = keyed.getAndAdd(size - hits.count);
            for (int row = 0, hit = 0; row < size; row++) {
                found[row] = hit < hits.count && hits.rows[hit] == row ? hits.ordinals[hit++] : ~next++;
            }
        }
        if (starts != null) {
            turns[chunk] = memory.ints(size);
            count(starts, found, size, turns[chunk]);
        }
    }

    /** Turns the counts into starts, once all chunks are located. */
    void seal() {
        int total = 0;
        for (int ordinal = 0; starts != null && ordinal <= distinct; ordinal++) {
            int count = starts[ordinal];
            starts[ordinal] = total;
            total += count;
        }
    }

    /** A chunk's positions, in an array that the caller frees. */
    int[] take(int chunk) {
        int[] indexes = ordinals[chunk];
        int[] turn = turns[chunk];
        int[] first = starts;
        for (int row = 0, size = chunks.get(chunk).size(); row < size; row++) {
            if (indexes[row] < 0) {
                indexes[row] = ~indexes[row];
            } else if (first != null) {
                indexes[row] = first[indexes[row]] + turn[row];
            }
        }
        if (first != null) {
            memory.free(turn);
        }
        return indexes;
    }

    /** A run of one key costs one atomic addition. */
    private static void count(int[] counts, int[] found, int size, int[] turn) {
        for (int row = 0; row < size; ) {
            int ordinal = found[row];
            int end = row + 1;
            while (end < size && found[end] == ordinal) {
                end++;
            }
            int before = ordinal < 0 ? 0 : (int) COUNTS.getAndAdd(counts, ordinal, end - row);
            while (row < end) {
                turn[row++] = before++;
            }
        }
    }
}
