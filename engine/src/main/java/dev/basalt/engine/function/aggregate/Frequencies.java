package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.FrameStatistic;
import dev.basalt.engine.function.States;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Picker;
import dev.basalt.engine.kernel.RowPacker;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The aggregates that count each distinct value. One buffer has an entry per value, in order of first appearance: its count, its
 * hash, its length and its packed order key. Where the key is not the value, as with an interval, the length and bytes of the first
 * value with that key follow. A second buffer is an open-addressing table whose slots have an entry's hash above its position plus one.
 */
final class Frequencies extends Collector implements FrameStatistic.OfFrequent {
    private static final int HASH = Long.BYTES;
    private static final int LENGTH = HASH + Integer.BYTES;
    private static final int HEADER = LENGTH + Integer.BYTES;
    private static final int DISTINCT = 2 * Buffer.WORDS;
    private static final int FEWEST_SLOTS = 4;

    private final Answer answer;
    private final int wanted;
    private final OrderKeys orderKeys;
    private final RowPacker packer;
    private final RowPacker valuePacker;
    private final boolean keepsValues;
    private final Slice value = new Slice();
    private final KeySorter sorter;
    private final Buffer slots = new Buffer();
    private final ViewVector packed = new ViewVector(new long[0]);
    private final WideVector counts = new WideVector(new long[0]);
    private final FlatVector values;
    private final StructVector pairs;
    private final ListBuilder lists;
    private final Picker picks;
    private long[] hashes = {};
    private int[] offsets = {};
    private int[] guesses = {};
    private long[] locations = {};

    enum Answer {
        MODE,
        ENTROPY,
        HISTOGRAM,
        /** A list of the most frequent values. */
        TOP
    }

    Frequencies(Type type, Answer answer, int wanted) {
        this.answer = answer;
        this.wanted = wanted;
        orderKeys = new OrderKeys(type);
        packer = new RowPacker(List.of(type));
        valuePacker = new RowPacker(List.of(type));
        keepsValues = !type.isOwnKey() && answer != Answer.ENTROPY;
        values = FlatVector.create(type);
        picks = new Picker(type);
        Type map = Type.map(type, Type.UBIGINT);
        pairs = new StructVector(map.element());
        lists = new ListBuilder(answer == Answer.HISTOGRAM ? map : Type.list(type));
        sorter = new KeySorter(List.of(
                answer == Answer.HISTOGRAM
                        ? KeySorter.Key.ascending(type)
                        : new KeySorter.Key(Type.UBIGINT, true, false)));
    }

    @Override
    public List<Layout> state() {
        return Stream.concat(Buffer.PARTS.stream(), withWords(1).stream()).toList();
    }

    @Override
    public Optional<FrameStatistic> asFrameStatistic() {
        return Optional.of(answer == Answer.ENTROPY ? FrameStatistic.OfCounts.ENTROPY : this);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        FlatVector keys = orderKeys.of(arguments[0], count);
        if (hashes.length < count) {
            hashes = Scratch.replace(hashes, count);
        }
        Hashing.of(keys, count, hashes);
        ViewVector entries = packer.pack(count, keys);
        ViewVector originals = keepsValues ? valuePacker.pack(count, arguments[0]) : entries;
        int declared = answer == Answer.TOP ? 2 : 1;
        long[] weights = arguments.length > declared ? ((LongVector) arguments[declared]).values() : null;
        warm(count, states);
        for (int i = 0; i < count; i++) {
            if (add(
                            states,
                            i,
                            (int) (hashes[i] >>> Integer.SIZE),
                            entries.read(i, slice),
                            weights == null ? 1 : weights[i])
                    && keepsValues) {
                appendValue(originals.read(i, value));
            }
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            other.open(from, i, 0);
            if (!buffer.open(into, i, 0).exists()) {
                System.arraycopy(from.rows(), Words.at(from, i), into.rows(), Words.at(into, i), DISTINCT + 1);
                continue;
            }
            for (int at = other.start(); at < other.end(); at = entryEnd(other.bytes(), at)) {
                byte[] bytes = other.bytes();
                boolean isNew = add(
                        into,
                        i,
                        LittleEndian.getInt(bytes, at + HASH),
                        slice.wrap(bytes, at + HEADER, LittleEndian.getInt(bytes, at + LENGTH)),
                        LittleEndian.getLong(bytes, at));
                if (isNew && keepsValues) {
                    int start = valueStart(bytes, at);
                    appendValue(value.wrap(bytes, start, entryEnd(bytes, at) - start));
                }
            }
        }
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        int size = read(states, first, count);
        if (answer == Answer.ENTROPY) {
            for (int state = 0; state < count; state++) {
                Words.setReal(
                        ((LongVector) result).values(), first + state, entropy(offsets[state], offsets[state + 1]));
            }
            return;
        }
        values.reset(size);
        values.copy(packer.unpack(packed, size)[0].flat(size), 0, 0, size);
        result.copy((answer == Answer.MODE ? modes(count) : lists(count)).flat(count), 0, first, count);
    }

    @Override
    public int wanted() {
        return wanted;
    }

    @Override
    public void write(Vector frequent, int[] occurrences, int size, FlatVector result, int row) {
        values.reset(size);
        values.copy(frequent.flat(size), 0, 0, size);
        counts.reset(size);
        for (int entry = 0; entry < size; entry++) {
            counts.set(entry, 0, occurrences[entry]);
        }
        offsets = Selections.ensure(offsets, 2);
        offsets[1] = size;
        result.copy((answer == Answer.MODE ? modes(1) : lists(1)).flat(1), 0, row, 1);
    }

    /** Loads each row's slot, and then its entry. These loads do not wait for each other, as those of {@link #add} would. */
    private void warm(int count, States states) {
        if (guesses.length < count) {
            guesses = Scratch.replace(guesses, count);
            locations = Scratch.replace(locations, count);
        }
        for (int i = 0; i < count; i++) {
            slots.open(states, i, Buffer.WORDS);
            locations[i] = slots.size() == 0
                    ? -1
                    : slots.locationOf((int) (hashes[i] >>> Integer.SIZE) * Long.BYTES & (slots.size() - 1));
        }
        loadSlots(count, states.heap().buffers().array());
        for (int i = 0; i < count; i++) {
            locations[i] = guesses[i] == 0 ? -1 : buffer.open(states, i, 0).locationOf(guesses[i] - 1);
        }
        loadEntries(count, states.heap().buffers().array());
    }

    /** An entry often lies in two lines of the cache, so this loads its count and the end of a short key. */
    private void loadEntries(int count, byte[][] blocks) {
        for (int i = 0; i < count; i++) {
            long at = locations[i];
            if (at >= 0) {
                byte[] bytes = blocks[Views.buffer(at)];
                guesses[i] = bytes[Views.offset(at)]
                        + bytes[Math.min(Views.offset(at) + HEADER + Long.BYTES, bytes.length - 1)];
            }
        }
    }

    private void loadSlots(int count, byte[][] blocks) {
        for (int i = 0; i < count; i++) {
            long at = locations[i];
            guesses[i] = at < 0 ? 0 : LittleEndian.getInt(blocks[Views.buffer(at)], Views.offset(at));
        }
    }

    /** Tells whether the key is new. Its entry is then the last in the open buffer. */
    @Inlined
    private boolean add(States states, int state, int hash, Slice key, long count) {
        buffer.open(states, state, 0);
        slots.open(states, state, Buffer.WORDS);
        int distinct = Words.at(states, state) + DISTINCT;
        if (2 * states.rows()[distinct] * Long.BYTES >= slots.size()) {
            rehash();
        }
        byte[] table = slots.bytes();
        int mask = slots.size() - 1;
        int slot = hash * Long.BYTES & mask;
        for (long entry;
                (entry = LittleEndian.getLong(table, slots.start() + slot)) != 0;
                slot = (slot + Long.BYTES) & mask) {
            byte[] bytes = buffer.bytes();
            int at = buffer.start() + (int) entry - 1;
            if ((int) (entry >>> Integer.SIZE) == hash && holds(bytes, at, key)) {
                LittleEndian.putLong(bytes, at, LittleEndian.getLong(bytes, at) + count);
                return false;
            }
        }
        LittleEndian.putLong(table, slots.start() + slot, (long) hash << Integer.SIZE | (buffer.size() + 1));
        int at = buffer.extend(HEADER + key.length());
        byte[] bytes = buffer.bytes();
        LittleEndian.putLong(bytes, at, count);
        LittleEndian.putInt(bytes, at + HASH, hash);
        LittleEndian.putInt(bytes, at + LENGTH, key.length());
        System.arraycopy(key.array(), key.offset(), bytes, at + HEADER, key.length());
        states.rows()[distinct]++;
        return true;
    }

    private void appendValue(Slice first) {
        int at = buffer.extend(Integer.BYTES + first.length());
        LittleEndian.putInt(buffer.bytes(), at, first.length());
        System.arraycopy(first.array(), first.offset(), buffer.bytes(), at + Integer.BYTES, first.length());
    }

    /** Where an entry's packed value starts. Its length lies just before, whether it is the key or not. */
    private int valueStart(byte[] bytes, int entry) {
        return entry + HEADER + (keepsValues ? LittleEndian.getInt(bytes, entry + LENGTH) + Integer.BYTES : 0);
    }

    private int entryEnd(byte[] bytes, int entry) {
        int start = valueStart(bytes, entry);
        return start + LittleEndian.getInt(bytes, start - Integer.BYTES);
    }

    private static boolean holds(byte[] bytes, int entry, Slice key) {
        int length = key.length();
        int at = entry + HEADER;
        if (LittleEndian.getInt(bytes, entry + LENGTH) != length) {
            return false;
        }
        if (length > 2 * Long.BYTES) {
            return Arrays.equals(bytes, at, at + length, key.array(), key.offset(), key.offset() + length);
        }
        int first = Math.min(length, Long.BYTES);
        int last = length - first;
        return ((Views.load(bytes, at, first) ^ Views.load(key.array(), key.offset(), first))
                        | (Views.load(bytes, at + last, first) ^ Views.load(key.array(), key.offset() + last, first)))
                == 0;
    }

    private void rehash() {
        int size = Math.clamp(2L * slots.size(), FEWEST_SLOTS * Long.BYTES, Integer.MAX_VALUE);
        slots.truncate(0);
        int start = slots.extend(size);
        byte[] table = slots.bytes();
        Arrays.fill(table, start, start + size, (byte) 0);
        for (int at = buffer.start(); at < buffer.end(); at = entryEnd(buffer.bytes(), at)) {
            int hash = LittleEndian.getInt(buffer.bytes(), at + HASH);
            int slot = hash * Long.BYTES & (size - 1);
            while (LittleEndian.getLong(table, start + slot) != 0) {
                slot = (slot + Long.BYTES) & (size - 1);
            }
            LittleEndian.putLong(table, start + slot, (long) hash << Integer.SIZE | (at - buffer.start() + 1));
        }
    }

    /** Makes columns of the entries of some states, and counts them. */
    private int read(States states, int first, int count) {
        onto(states, packed, 0);
        counts.reset(0);
        offsets = Selections.ensure(offsets, count + 1);
        int size = 0;
        for (int state = 0; state < count; state++) {
            buffer.open(states, first + state, 0);
            for (int at = buffer.start(); at < buffer.end(); size++) {
                int start = valueStart(buffer.bytes(), at);
                int end = entryEnd(buffer.bytes(), at);
                packed.grow(size + 1);
                counts.grow(size + 1);
                buffer.point(packed, size, start, end - start);
                counts.set(size, 0, LittleEndian.getLong(buffer.bytes(), at));
                at = end;
            }
            offsets[state + 1] = size;
        }
        return size;
    }

    private double entropy(int from, int to) {
        double total = 0;
        double bits = 0;
        for (int entry = from; entry < to; entry++) {
            total += (double) counts.low(entry);
        }
        for (int entry = from; entry < to; entry++) {
            double count = (double) counts.low(entry);
            bits += count / total * Math.log(total / count) / Math.log(2);
        }
        return bits;
    }

    private Vector modes(int count) {
        picks.truncate(0);
        for (int state = 0; state < count; state++) {
            int best = offsets[state];
            for (int entry = best + 1; entry < offsets[state + 1]; entry++) {
                best = counts.low(entry) > counts.low(best) ? entry : best;
            }
            if (best < offsets[state + 1]) {
                picks.add(best);
            } else {
                picks.addNull();
            }
        }
        return picks.from(values, offsets[count]);
    }

    private Vector lists(int count) {
        int[] order = sorter.sortEach(answer == Answer.HISTOGRAM ? values : counts, offsets, count);
        lists.begin(count);
        for (int state = 0; state < count; state++) {
            for (int at = offsets[state]; at < offsets[state + 1] && at - offsets[state] < wanted; at++) {
                lists.picks().add(order[at]);
            }
            lists.endRow(offsets[state] == offsets[state + 1]);
        }
        pairs.reset(offsets[count]);
        pairs.setField(0, values);
        pairs.setField(1, counts);
        return lists.finishPicking(answer == Answer.HISTOGRAM ? pairs : values, offsets[count]);
    }
}
