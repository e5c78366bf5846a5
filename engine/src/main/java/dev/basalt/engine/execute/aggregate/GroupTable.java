package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Prefetch;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's groups: rows of keys and states side by side in one array, found through an open-addressing index, or
 * through a direct one where the keys have few bits. A group's address is the index of its row's first word.
 */
final class GroupTable {
    private static final int FEWEST_SLOTS = 1 << 8;

    /** Up to this size the index is kept a quarter full, which spares most collisions; beyond it, half full. */
    private static final int SPARSE_SLOTS = 1 << 15;

    /** The strings of no more groups than this stay in the cache by themselves. */
    private static final int CACHED_STRING_GROUPS = 1 << 9;

    private static final long TAG = 0xFFFF_FFFF_0000_0000L;

    private final KeyLayout layout;
    private final int stride;
    private final StringHeap heap;
    private final Reservation memory;

    private long[] rows = {};
    private int used;

    /** The words from {@code used} up to here are zero, which is every state's first value. */
    private int zeroed;

    /** The high half of a group's hash and, below it, its address plus one; 0 where free. */
    private long[] slots = {};

    private int slotCount;

    /** By key: the group's address plus one. */
    private int @Nullable [] direct;

    private long[] hashes = {};
    private long[] firstSlots = {};
    private int[] likelyRows = {};
    private int[] likelyGroups = {};

    GroupTable(KeyLayout layout, int stride, boolean isDirect, StringHeap heap, Reservation memory) {
        this.layout = layout;
        this.stride = stride;
        this.heap = heap;
        this.memory = memory;
        if (isDirect) {
            direct = memory.ints(1L << layout.bits);
            Arrays.fill(direct, 0);
        }
    }

    long[] rows() {
        return rows;
    }

    int groups() {
        return used / stride;
    }

    KeyRows contents() {
        return new KeyRows(rows, stride, groups(), null);
    }

    /** Empties the table, and sizes its index for about this many groups. */
    void clear(int expectedGroups) {
        dropRows();
        if (direct == null) {
            allocateSlots(slotsFor(expectedGroups));
        } else {
            Arrays.fill(direct, 0);
        }
    }

    /** Empties a table whose index holds nothing. */
    void dropRows() {
        used = 0;
        zeroed = 0;
    }

    /** Gives the arrays back; the table is not used again. */
    void free() {
        memory.free(rows);
        memory.free(slots);
        if (direct != null) {
            memory.free(direct);
        }
    }

    /** Finds each row's group. A new group is a copy of the row, with zero for the states that the row lacks. */
    void findOrAdd(KeyRows keys, int[] addresses) {
        int count = keys.count();
        if (direct != null) {
            makeRoom(Math.min(count, (1 << layout.bits) - groups()), keys);
            findDirect(direct, keys, addresses);
            return;
        }
        makeRoom(count, keys);
        if (slotsFor(groups()) > slotCount || groups() + count >= slotCount - (slotCount >> 2)) {
            rehash(slotsFor(Math.max(groups(), (groups() + count) * 3 / 4)));
        }
        hashes = Words.ensure(hashes, count);
        firstSlots = Words.ensure(firstSlots, count);
        layout.hash(keys.words(), 0, keys.stride(), count, hashes);
        loadFirstSlots(count);
        if (layout.hasStrings && groups() > CACHED_STRING_GROUPS) {
            prefetchStrings(keys);
        }
        findHashed(keys, addresses);
    }

    /** Makes a new group of every row, without using or updating the index. */
    void addAll(KeyRows keys, int[] addresses) {
        makeRoom(keys.count(), keys);
        for (int i = 0; i < keys.count(); i++) {
            addresses[i] = add(keys, i * keys.stride());
        }
    }

    private void findDirect(int[] index, KeyRows keys, int[] addresses) {
        long[] words = keys.words();
        for (int i = 0; i < keys.count(); i++) {
            int key = (int) words[i];
            int entry = index[key];
            if (entry == 0) {
                entry = add(keys, i) + 1;
                index[key] = entry;
            }
            addresses[i] = entry - 1;
        }
    }

    /** A loop without branches, so that the cache misses of many rows overlap. */
    private void loadFirstSlots(int count) {
        long[] index = slots;
        int shift = shift();
        for (int i = 0; i < count; i++) {
            firstSlots[i] = index[(int) (hashes[i] >>> shift)];
        }
    }

    /** Loads the rows and strings that the keys will most likely be compared with. */
    private void prefetchStrings(KeyRows keys) {
        likelyRows = Selections.ensure(likelyRows, keys.count());
        likelyGroups = Selections.ensure(likelyGroups, keys.count());
        int likely = 0;
        for (int i = 0; i < keys.count(); i++) {
            long entry = firstSlots[i];
            likelyRows[likely] = i;
            likelyGroups[likely] = (int) entry - 1;
            likely += (int) (Branchless.nonZero(entry) & ~Branchless.nonZero((entry ^ hashes[i]) & TAG));
        }
        byte[][] own = heap.buffers().array();
        for (int word = layout.plainWords; word < layout.words; word += 2) {
            Prefetch.listed(rows, 1, word, likelyGroups, 0, likely, own);
            byte[][][] others = keys.buffers();
            Prefetch.listed(
                    keys.words(),
                    keys.stride(),
                    word,
                    likelyRows,
                    0,
                    likely,
                    others == null ? own : others[(word - layout.plainWords) / 2]);
        }
    }

    private void findHashed(KeyRows keys, int[] addresses) {
        long[] index = slots;
        long[] words = keys.words();
        int keyStride = keys.stride();
        int shift = shift();
        int mask = slotCount - 1;
        boolean oneWord = layout.words == 1;
        for (int i = 0; i < keys.count(); i++) {
            long hash = hashes[i];
            int at = i * keyStride;
            int slot = (int) (hash >>> shift);
            while (true) {
                long entry = index[slot];
                int address = (int) entry - 1;
                if (entry == 0) {
                    address = add(keys, at);
                    index[slot] = (hash & TAG) | (address + 1);
                } else if (((entry ^ hash) & TAG) != 0
                        || rows[address] != words[at]
                        || !(oneWord || restEquals(address, keys, at))) {
                    slot = (slot + 1) & mask;
                    continue;
                }
                addresses[i] = address;
                break;
            }
        }
    }

    @Inlined
    private boolean restEquals(int address, KeyRows keys, int at) {
        long[] words = keys.words();
        int word = 1;
        for (; word < layout.plainWords; word++) {
            if (rows[address + word] != words[at + word]) {
                return false;
            }
        }
        for (int string = 0; word < layout.words; word += 2, string++) {
            long head = rows[address + word];
            byte[][] own = heap.buffers().array();
            byte[][][] others = keys.buffers();
            if (head != words[at + word]
                    || !Views.equalTails(
                            head,
                            rows[address + word + 1],
                            own,
                            words[at + word + 1],
                            others == null ? own : others[string])) {
                return false;
            }
        }
        return true;
    }

    @Inlined
    private int add(KeyRows keys, int at) {
        int address = used;
        used += stride;
        Words.copyRow(keys.words(), at, rows, address, keys.stride());
        byte[][][] borrowed = keys.buffers();
        if (layout.hasStrings && borrowed != null) {
            for (int string = 0; string < borrowed.length; string++) {
                int view = address + layout.plainWords + 2 * string;
                rows[view + 1] = heap.keep(rows[view], rows[view + 1], borrowed[string]);
            }
        }
        return address;
    }

    private void makeRoom(int moreGroups, KeyRows keys) {
        long needed = used + (long) moreGroups * stride;
        if (needed > rows.length) {
            long[] grown = memory.longs(Math.max(needed, 2L * rows.length));
            System.arraycopy(rows, 0, grown, 0, used);
            memory.free(rows);
            rows = grown;
            zeroed = used;
        }
        if (keys.stride() < stride && zeroed < needed) {
            Arrays.fill(rows, Math.max(zeroed, used), (int) needed, 0);
            zeroed = (int) needed;
        }
    }

    private void rehash(int size) {
        long[] old = slots;
        int oldCount = slotCount;
        slots = new long[0];
        allocateSlots(Math.max(size, oldCount));
        int shift = shift();
        // No branch predicts which slots are taken, so those are first moved together without one.
        int taken = 0;
        for (int i = 0; i < oldCount; i++) {
            long entry = old[i];
            old[taken] = entry;
            taken += (int) Branchless.nonZero(entry);
        }
        for (int i = 0; i < taken; i++) {
            int slot = (int) (old[i] >>> shift);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slotCount - 1);
            }
            slots[slot] = old[i];
        }
        memory.free(old);
    }

    private void allocateSlots(int size) {
        if (slots.length < size) {
            memory.free(slots);
            slots = memory.longs(size);
        }
        slotCount = size;
        Arrays.fill(slots, 0, size, 0);
    }

    private int shift() {
        return Long.numberOfLeadingZeros(slotCount) + 1;
    }

    private static int slotsFor(int groups) {
        int halfFull = Integer.highestOneBit(Math.max(groups, FEWEST_SLOTS) * 4 - 1);
        return halfFull < SPARSE_SLOTS ? 2 * halfFull : halfFull;
    }
}
