package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Prefetch;
import java.util.Arrays;

/** Finds the address of a {@link GroupTable}'s row by the high half of its key's hash, the tag, with open addressing. It knows no keys. */
final class GroupIndex {
    static final long TAG = 0xFFFF_FFFF_0000_0000L;

    private static final int FEWEST_SLOTS = 1 << 8;

    /** Up to this size the index is kept a quarter full, which spares most collisions; beyond it, half full. */
    private static final int SPARSE_SLOTS = 1 << 15;

    private final Reservation memory;

    /** A group's tag and, below it, its address plus one; 0 where free. */
    private long[] slots = {};

    private int size;
    private int[] pending = {};
    private int[] claimed = {};
    private int claims;

    GroupIndex(Reservation memory) {
        this.memory = memory;
    }

    long[] slots() {
        return slots;
    }

    /** One less than the number of slots. */
    int mask() {
        return size - 1;
    }

    /** A hash's first slot is what remains of it after a shift by this. */
    int shift() {
        return Long.numberOfLeadingZeros(size) + 1;
    }

    /** The rows that the last {@link #findOrClaim} gave new addresses to, in the order of those. */
    int[] claimed() {
        return claimed;
    }

    /** Empties the index, and sizes it for about this many groups. */
    void clear(int expectedGroups) {
        allocate(slotsFor(expectedGroups));
    }

    void free() {
        memory.free(slots);
    }

    /** Makes sure that so many more groups fit beside those that it has. */
    void makeRoom(int groups, int more) {
        if (slotsFor(groups) > size || groups + more >= size - (size >> 2)) {
            rehash(slotsFor(Math.max(groups, (groups + more) * 3 / 4)));
        }
    }

    /**
     * Gives each hash the address of the first group with its tag, or else a new one: {@code next} and those that follow it at steps of
     * {@code stride}. Returns the number of new ones. No branch predicts whether a slot is free or has another tag, so it probes in rounds
     * without any.
     */
    int findOrClaim(long[] hashes, int count, int next, int stride, int[] addresses) {
        pending = Selections.ensure(pending, count);
        claimed = Selections.ensure(claimed, count);
        Selections.ascending(pending, 0, count);
        Prefetch.slots(slots, hashes, count, shift());
        claims = 0;
        for (int step = 0, open = count; open > 0; step++) {
            open = probe(hashes, open, step, next + 1, stride, addresses);
        }
        return claims;
    }

    /** Looks at one slot for each pending row, and keeps the rows that meet another tag there. */
    private int probe(long[] hashes, int open, int step, int firstEntry, int stride, int[] addresses) {
        long[] entries = slots;
        int shift = shift();
        int mask = mask();
        int taken = claims;
        int stillOpen = 0;
        for (int i = 0; i < open; i++) {
            int row = pending[i];
            long hash = hashes[row];
            int slot = ((int) (hash >>> shift) + step) & mask;
            long entry = entries[slot];
            long ifFree = ((entry & ~TAG) - 1) >> 63;
            entry |= ifFree & ((hash & TAG) | (firstEntry + taken * stride));
            entries[slot] = entry;
            addresses[row] = (int) entry - 1;
            claimed[taken] = row;
            taken -= (int) ifFree;
            pending[stillOpen] = row;
            stillOpen += (int) (-((entry ^ hash) >>> Integer.SIZE) >>> 63);
        }
        claims = taken;
        return stillOpen;
    }

    private void rehash(int wanted) {
        long[] old = slots;
        int oldSize = size;
        slots = new long[0];
        allocate(Math.max(wanted, oldSize));
        // No branch predicts which slots are taken, so those are first moved together without one.
        int taken = 0;
        for (int i = 0; i < oldSize; i++) {
            long entry = old[i];
            old[taken] = entry;
            taken += (int) Branchless.nonZero(entry);
        }
        int shift = shift();
        for (int i = 0; i < taken; i++) {
            int slot = (int) (old[i] >>> shift);
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask();
            }
            slots[slot] = old[i];
        }
        memory.free(old);
    }

    private void allocate(int wanted) {
        if (slots.length < wanted) {
            memory.free(slots);
            slots = memory.longs(wanted);
        }
        size = wanted;
        Arrays.fill(slots, 0, size, 0);
    }

    private static int slotsFor(int groups) {
        int halfFull = Integer.highestOneBit(Math.max(groups, FEWEST_SLOTS) * 4 - 1);
        return halfFull < SPARSE_SLOTS ? 2 * halfFull : halfFull;
    }
}
