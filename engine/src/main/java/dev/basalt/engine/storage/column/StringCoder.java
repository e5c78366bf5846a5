package dev.basalt.engine.storage.column;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.encoding.VectorDecoder;
import dev.basalt.engine.storage.statistics.StableHash;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.Prefetch;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Gives codes to strings that come after those of a {@link ColumnDictionary}, on one thread. It first collects the distinct ones, each under a
 * <em>number</em>. One pass over the dictionary's hashes then finds those that have a code already, so the dictionary needs no index.
 */
final class StringCoder {
    /** What a distinct string takes beside its bytes, at most, in arrays that double. */
    static final int BYTES_PER_STRING = 112;

    private static final int BATCH = ColumnReader.ROWS_PER_COPY;
    private static final int NO_CODE = -1;
    private static final long HASH = -1L << Integer.SIZE;

    private final long seed;
    private final Reservation memory;
    private final Unpacking work = new Unpacking(Kernels.scalar());
    private final VectorDecoder decoder = new VectorDecoder(Type.BLOB, work);
    private final StringHeap heap;
    private final long[] hashes = new long[BATCH];
    private final int[] listed = new int[BATCH];
    private final int[] candidates = new int[BATCH];

    /** Each slot has the upper half of a hash, whose top bits chose it, and a number plus one. An empty one is 0. */
    private long[] slots = {};

    private int shift;
    private long[] views = {};
    private int size;

    /** By number, once they have been {@linkplain #match matched}. */
    private int[] codes = {};

    private int[] hashOf = {};
    private int nextCode;

    /** The seed is the dictionary's first stamp, so that nobody can choose strings whose hashes collide. */
    StringCoder(long seed, Reservation memory) {
        this.seed = seed;
        this.memory = memory;
        this.heap = new StringHeap(new BufferList(), memory::bytes, memory::free);
        makeRoom();
    }

    /** The numbers of a segment's entries, or of raw rows. The array may be longer. */
    record Numbers(int[] values, int count) {}

    Numbers add(EncodedSegment segment) {
        segment.openValues(decoder);
        int[] numbers = memory.ints(decoder.entries());
        for (int from = 0; from < decoder.entries(); from += BATCH) {
            int count = Math.min(BATCH, decoder.entries() - from);
            add((ViewVector) decoder.readEntries(from, null, count), 0, count, numbers, from);
        }
        return new Numbers(numbers, decoder.entries());
    }

    Numbers add(RawSegment segment) {
        int[] numbers = memory.ints(segment.rows);
        for (int from = 0; from < segment.rows; from += BATCH) {
            add((ViewVector) segment.values, from, Math.min(BATCH, segment.rows - from), numbers, from);
        }
        return new Numbers(numbers, segment.rows);
    }

    /** Finds the codes that the strings have in these segments. Nothing may be added afterwards. */
    void match(List<EncodedSegment> coded) {
        codes = memory.ints(size);
        Arrays.fill(codes, NO_CODE);
        hashOf = memory.ints(size);
        for (int slot = 0; slot <= mask(); slot++) {
            if (slots[slot] != 0) {
                hashOf[(int) slots[slot] - 1] = (int) (slots[slot] >>> Integer.SIZE);
            }
        }
        for (EncodedSegment segment : coded) {
            SegmentCodes part = Objects.requireNonNull(segment.codes);
            SegmentCodes.NewCodes known = part.newCodes(work);
            for (int from = 0; from < part.end - part.first; from += BATCH) {
                TaskContext.checkpoint();
                match(segment, known, part.first, from, Math.min(BATCH, part.end - part.first - from));
            }
            nextCode = part.end;
        }
    }

    /** The code after the last that has been given. */
    int nextCode() {
        return nextCode;
    }

    /** Is told of each string that gets a new code, in the order of those codes. */
    interface NewString {
        void accept(int index, int number);
    }

    /** Replaces numbers by codes. */
    void assign(Numbers numbers, NewString listener) {
        int[] values = numbers.values;
        for (int index = 0; index < numbers.count; index++) {
            int number = values[index];
            if (codes[number] == NO_CODE) {
                codes[number] = nextCode++;
                listener.accept(index, number);
            }
            values[index] = codes[number];
        }
    }

    int hash(int number) {
        return hashOf[number];
    }

    /** The strings, by their numbers. */
    ViewVector strings() {
        return new ViewVector(views, heap);
    }

    private void add(ViewVector strings, int from, int count, int[] numbers, int at) {
        TaskContext.checkpoint();
        makeRoom();
        Arrays.fill(hashes, 0, count, seed);
        StableHash.add(strings, from, count, hashes);
        Prefetch.listed(
                views,
                2,
                0,
                candidates,
                0,
                listCandidates(count),
                heap.buffers().array());
        for (int i = 0; i < count; i++) {
            int slot = slotOf(hashes[i], strings, from + i);
            if (slots[slot] == 0) {
                views[2 * size] = strings.head(from + i);
                views[2 * size + 1] = heap.keep(strings.head(from + i), strings.tail(from + i), strings.buffers());
                slots[slot] = (hashes[i] & HASH) | ++size;
            }
            numbers[at + i] = (int) slots[slot] - 1;
        }
    }

    private void match(EncodedSegment segment, SegmentCodes.NewCodes known, int firstCode, int from, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = (long) known.hash(from + i) << Integer.SIZE;
        }
        int found = listCandidates(count);
        if (found == 0) {
            return;
        }
        Prefetch.listed(views, 2, 0, candidates, 0, found, heap.buffers().array());
        int[] entries = candidates;
        for (int i = 0; i < found; i++) {
            entries[i] = (int) known.entries().get(from + listed[i]);
        }
        segment.openValues(decoder);
        ViewVector strings = (ViewVector) decoder.readEntries(0, entries, found);
        for (int i = 0; i < found; i++) {
            long entry = slots[slotOf(hashes[listed[i]], strings, i)];
            if (entry != 0) {
                codes[(int) entry - 1] = firstCode + from + listed[i];
            }
        }
    }

    /** Lists the hashes that some string has, with that string's number. */
    private int listCandidates(int count) {
        Prefetch.slots(slots, hashes, count, shift);
        int found = 0;
        for (int i = 0; i < count; i++) {
            int slot = (int) (hashes[i] >>> shift);
            while (slots[slot] != 0 && ((slots[slot] ^ hashes[i]) & HASH) != 0) {
                slot = (slot + 1) & mask();
            }
            listed[found] = i;
            candidates[found] = (int) slots[slot] - 1;
            found += slots[slot] == 0 ? 0 : 1;
        }
        return found;
    }

    /** The slot that has a string, or else the empty one where it belongs. */
    private int slotOf(long hash, ViewVector strings, int row) {
        long head = strings.head(row);
        for (int slot = (int) (hash >>> shift); ; slot = (slot + 1) & mask()) {
            long entry = slots[slot];
            int view = 2 * ((int) entry - 1);
            if (entry == 0
                    || (((entry ^ hash) & HASH) == 0
                            && views[view] == head
                            && Views.equalTails(
                                    head,
                                    views[view + 1],
                                    heap.buffers().array(),
                                    strings.tail(row),
                                    strings.buffers()))) {
                return slot;
            }
        }
    }

    private int mask() {
        return (int) (-1L >>> shift);
    }

    /** Makes room for another batch, with at least half of the slots empty. */
    private void makeRoom() {
        int oldSlots = slots.length == 0 ? 0 : mask() + 1;
        if (2L * (size + BATCH) <= oldSlots) {
            return;
        }
        long newSlots = Math.max(2L * oldSlots, 4L * BATCH);
        long[] grown = memory.longs(newSlots);
        System.arraycopy(views, 0, grown, 0, 2 * size);
        memory.free(views);
        views = grown;
        long[] old = slots;
        slots = memory.longs(newSlots);
        Arrays.fill(slots, 0);
        shift = Long.numberOfLeadingZeros(newSlots - 1);
        for (int index = 0; index < oldSlots; index++) {
            if (old[index] != 0) {
                int slot = (int) (old[index] >>> shift);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask();
                }
                slots[slot] = old[index];
            }
        }
        memory.free(old);
    }
}
