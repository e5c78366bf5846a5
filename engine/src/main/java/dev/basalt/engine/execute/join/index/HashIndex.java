package dev.basalt.engine.execute.join.index;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.memory.Reservation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * An open-addressing table of nothing but key words; a word's ordinal is its slot's rank among the used ones. Words are
 * stored less the scheme's free word, so that zero marks a free slot.
 */
public final class HashIndex implements KeyIndex {
    private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int SLOTS_PER_PIECE = 1 << 17;
    private static final int MAX_SLOTS = 1 << 30;

    /** Up to this many rows the table is at most a quarter full; beyond, half. */
    private static final int SPARSE_ROWS = 1 << 14;

    private final long freeWord;
    private final int size;
    private final int shift;
    private final long[] slots;
    private final RankedBits used;

    public HashIndex(int rows, long freeWord, Reservation memory) {
        long wanted = Math.max((rows <= SPARSE_ROWS ? 4L : 2L) * rows, Long.SIZE);
        if (wanted > MAX_SLOTS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a hash join cannot build on more than " + MAX_SLOTS / 2 + " rows");
        }
        this.freeWord = freeWord;
        this.size = (int) Long.highestOneBit(2 * wanted - 1);
        this.shift = Long.numberOfLeadingZeros(size) + 1;
        this.slots = memory.longs(size);
        this.used = new RankedBits(size / Long.SIZE, memory);
    }

    @Override
    public void add(long[] words, int count, Hits scratch) {
        // An atomic write would wait for each cache miss in turn, so plain loads fetch the lines first.
        loadFirstSlots(words, count, scratch);
        for (int i = 0; i < count; i++) {
            long key = words[i] - freeWord;
            int slot = scratch.slots[i];
            for (long seen = slots[slot]; seen != key; seen = slots[slot]) {
                if (seen == 0) {
                    seen = (long) SLOTS.compareAndExchange(slots, slot, 0L, key);
                    if (seen == 0 || seen == key) {
                        break;
                    }
                }
                slot = (slot + 1) & (size - 1);
            }
        }
    }

    @Override
    public int pieces() {
        return Math.ceilDiv(size, SLOTS_PER_PIECE);
    }

    @Override
    public void clear(int piece) {
        Arrays.fill(slots, piece * SLOTS_PER_PIECE, Math.min(size, (piece + 1) * SLOTS_PER_PIECE), 0);
    }

    @Override
    public void prepare(int piece) {
        int end = Math.min(size, (piece + 1) * SLOTS_PER_PIECE);
        for (int start = piece * SLOTS_PER_PIECE; start < end; start += Long.SIZE) {
            long word = 0;
            for (int slot = start; slot < start + Long.SIZE; slot++) {
                word |= Branchless.nonZero(slots[slot]) << slot;
            }
            used.words[start >>> 6] = word;
        }
    }

    @Override
    public int seal() {
        return used.seal();
    }

    /** Probes in rounds without branches: load every open row's slot, compare, and keep the rows that collided. */
    @Override
    public void find(long[] words, int count, boolean withOrdinals, Hits hits) {
        hits.ensure(count);
        loadFirstSlots(words, count, hits);
        int open = 0;
        for (int i = 0; i < count; i++) {
            hits.pending[open] = i;
            open += resolve(hits.loaded[i], words[i], i, hits.slots);
        }
        while (open > 0) {
            open = nextRound(words, open, hits.pending, hits.slots);
        }
        listFound(count, withOrdinals, hits);
    }

    @Override
    public String describe() {
        return "hash table of " + size + " slots";
    }

    private void loadFirstSlots(long[] words, int count, Hits hits) {
        hits.ensureScratch(count);
        int[] indexes = hits.slots;
        long[] loaded = hits.loaded;
        for (int i = 0; i < count; i++) {
            int slot = (int) (Hashing.ofWord(words[i]) >>> shift);
            indexes[i] = slot;
            loaded[i] = slots[slot];
        }
    }

    private int nextRound(long[] words, int open, int[] pending, int[] indexes) {
        int stillOpen = 0;
        for (int i = 0; i < open; i++) {
            int row = pending[i];
            pending[stillOpen] = row;
            stillOpen += resolve(slots[indexes[row]], words[row], row, indexes);
        }
        return stillOpen;
    }

    /** Leaves the row's position as it is on a match, makes it -1 at a free slot, and else moves it on and returns 1. */
    private int resolve(long stored, long word, int row, int[] indexes) {
        int isUsed = (int) Branchless.nonZero(stored);
        int collided = isUsed & (int) Branchless.nonZero(stored ^ (word - freeWord));
        indexes[row] = ((indexes[row] + collided) & (size - 1)) | (isUsed - 1);
        return collided;
    }

    private void listFound(int count, boolean withOrdinals, Hits hits) {
        hits.list(hits.slots, count);
        int[] ordinals = hits.ordinals;
        int found = hits.count;
        for (int i = 0; withOrdinals && i < found; i++) {
            ordinals[i] = used.rank(ordinals[i]);
        }
    }
}
