package dev.basalt.engine.kernel;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Prefetch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows without comparing them. Each key is a sequence of normalized 64-bit words: whether it is NULL, then
 * its value, a string seven bytes at a time. Rows are radix-sorted by the first word, and each run of ties by the next.
 * Where there are many rows, several narrow keys share a word.
 */
public final class KeySorter {
    private static final int NULLS = -1;
    private static final int BYTES_PER_WORD = 7;
    private static final int PREFETCHED_STRINGS = 256;
    private static final int LEAST_PACKED_ROWS = 64;

    /** A packed word is never negative. */
    private static final int PACKED_BITS = Long.SIZE - 1;

    private final List<Key> keys;
    private final OrderKeys[] orderKeys;
    private final Words[] wideners;
    private final FlatVector[] columns;
    private final long[][] narrowColumns;
    private final WordSort wordSort = new WordSort();
    private final Slice slice = new Slice();
    private final BitSet groupStarts = new BitSet();
    private final BitSet peerStarts = new BitSet();
    private boolean findsPeers;
    private @Nullable BitSet wanted;

    private int[] order = {};
    private long[] words = {};

    /** The runs still to be sorted, four numbers each: from, to, key, and the word of that key. */
    private int[] runs = new int[64];

    private int runsSize;

    public record Key(Type type, boolean descending, boolean nullsFirst) {
        public static Key ascending(Type type) {
            return new Key(type, false, false);
        }
    }

    public KeySorter(List<Key> keys) {
        this.keys = keys;
        this.orderKeys = keys.stream().map(key -> new OrderKeys(key.type())).toArray(OrderKeys[]::new);
        this.wideners = keys.stream().map(unused -> new Words()).toArray(Words[]::new);
        this.columns = new FlatVector[keys.size()];
        this.narrowColumns = new long[keys.size()][];
    }

    /**
     * The row numbers in order, ties as they came. They hold until the next call. Notes in {@link #groupStarts} where the
     * first {@code groupKeys} keys change, and if asked in {@link #peerStarts} where any does.
     */
    public int[] sort(Vector[] values, int count, int groupKeys, boolean peers) {
        begin(values, count, peers);
        pushKey(0, count, 0);
        return sortRuns(groupKeys);
    }

    /** Sorts the rows between each two offsets among themselves, by the one key. */
    public int[] sortEach(Vector values, int[] offsets, int segments) {
        return sortEach(new Vector[] {values}, offsets, segments);
    }

    /** The same, by all keys. */
    public int[] sortEach(Vector[] values, int[] offsets, int segments) {
        begin(values, offsets[segments], false);
        for (int segment = 0; segment < segments; segment++) {
            if (offsets[segment + 1] - offsets[segment] > 1) {
                pushKey(offsets[segment], offsets[segment + 1], 0);
            }
        }
        return sortRuns(0);
    }

    /** As {@link #sortEach}, but only the wanted positions of the order are sure to be right. */
    public int[] selectEach(Vector values, int[] offsets, int segments, BitSet positions) {
        wanted = positions;
        try {
            return sortEach(values, offsets, segments);
        } finally {
            wanted = null;
        }
    }

    public BitSet groupStarts() {
        return groupStarts;
    }

    public BitSet peerStarts() {
        return peerStarts;
    }

    private void begin(Vector[] values, int count, boolean peers) {
        runsSize = 0;
        findsPeers = peers;
        peerStarts.clear();
        peerStarts.set(0);
        order = Selections.ensure(order, count);
        words = Words.ensure(words, count);
        Selections.ascending(order, 0, count);
        groupStarts.clear();
        groupStarts.set(0);
        for (int key = 0; key < columns.length; key++) {
            columns[key] = orderKeys[key].of(values[key], count);
            if (columns[key].layout().isNarrow()) {
                narrowColumns[key] = wideners[key].of(columns[key], count);
            }
        }
    }

    private int[] sortRuns(int groupKeys) {
        while (runsSize > 0) {
            runsSize -= 4;
            sortRun(runs[runsSize], runs[runsSize + 1], runs[runsSize + 2], runs[runsSize + 3], groupKeys);
        }
        return order;
    }

    private void sortRun(int from, int to, int key, int word, int groupKeys) {
        if (word <= 0 && to - from >= LEAST_PACKED_ROWS && columns[key].layout().isNarrow()) {
            sortPacked(from, to, key, groupKeys);
            return;
        }
        loadWords(from, to, key, word);
        wordSort.sort(words, order, from, to);
        if (!findsPeers
                && key >= groupKeys
                && key + 1 == columns.length
                && word != NULLS
                && columns[key].layout().isNarrow()) {
            return;
        }
        int nextWanted = -1;
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            if (key < groupKeys && start > from) {
                groupStarts.set(start);
            }
            if (findsPeers && start > from) {
                peerStarts.set(start);
            }
            if (nextWanted < start) {
                nextWanted = wanted == null ? start : wanted.nextSetBit(start) & Integer.MAX_VALUE;
            }
            if (end - start > 1 && nextWanted < end) {
                if (hasWord(key, word + 1, order[start])) {
                    push(start, end, key, word + 1);
                } else {
                    pushKey(start, end, key + 1);
                }
            }
        }
    }

    /** Sorts by one word that has as many of the next narrow keys as fit, each in the bits that its range needs. */
    private void sortPacked(int from, int to, int firstKey, int groupKeys) {
        Arrays.fill(words, from, to, 0);
        int key = firstKey;
        int bits = 0;
        int groupBits = 0;
        boolean isWhole = true;
        while (isWhole && key < columns.length && columns[key].layout().isNarrow() && bits < PACKED_BITS - 1) {
            int needed = pack(from, to, key, PACKED_BITS - bits);
            isWhole = bits + needed <= PACKED_BITS;
            bits = Math.min(bits + needed, PACKED_BITS);
            groupBits = key < groupKeys ? bits : groupBits;
            key += isWhole ? 1 : 0;
        }
        wordSort.sort(words, order, from, to);
        if (groupBits > 0) {
            markChanges(from, to, bits - groupBits, groupStarts);
        }
        if (findsPeers) {
            markChanges(from, to, 0, peerStarts);
        }
        if (key < columns.length) {
            pushTies(from, to, key);
        }
    }

    /** Appends a key to each word, or its highest bits if there is no room for all. Returns how many bits all would take. */
    private int pack(int from, int to, int key, int room) {
        long[] values = narrowColumns[key];
        long[] validity = columns[key].validity();
        long flip = keys.get(key).descending() ? -1 : 0;
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            if (!Validity.isNull(validity, order[i])) {
                low = Math.min(low, values[order[i]] ^ flip);
                high = Math.max(high, values[order[i]] ^ flip);
            }
        }
        int width = low > high ? 0 : Long.SIZE - Long.numberOfLeadingZeros(high - low);
        int nullBits = validity == null ? 0 : 1;
        int taken = Math.min(width, room - nullBits);
        if (validity == null) {
            append(from, to, values, flip, low, width - taken, taken);
        } else {
            long last = keys.get(key).nullsFirst() ? 0 : 1;
            for (int i = from; i < to; i++) {
                long valid = Validity.bit(validity, order[i]);
                long value = (values[order[i]] ^ flip) - low >>> width - taken;
                words[i] = (words[i] << 1 | valid ^ last) << taken | value & -valid;
            }
        }
        return width + nullBits;
    }

    private void append(int from, int to, long[] values, long flip, long low, int dropped, int taken) {
        for (int i = from; i < to; i++) {
            words[i] = words[i] << taken | (values[order[i]] ^ flip) - low >>> dropped;
        }
    }

    private void markChanges(int from, int to, int shift, BitSet starts) {
        for (int i = from + 1; i < to; i++) {
            if ((words[i] ^ words[i - 1]) >>> shift != 0) {
                starts.set(i);
            }
        }
    }

    private void pushTies(int from, int to, int key) {
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            if (end - start > 1) {
                pushKey(start, end, key);
            }
        }
    }

    private boolean hasWord(int key, int word, int row) {
        FlatVector column = columns[key];
        if (word == 0) {
            return !column.isNull(row);
        }
        return column instanceof ViewVector views
                ? Views.length(views.head(row)) > word * BYTES_PER_WORD
                : word == 1 && column instanceof WideVector;
    }

    private void loadWords(int from, int to, int key, int word) {
        long flip = keys.get(key).descending() ? -1 : 0;
        long[] validity = columns[key].validity();
        if (word == NULLS && validity != null) {
            int last = keys.get(key).nullsFirst() ? 0 : 1;
            for (int i = from; i < to; i++) {
                words[i] = Validity.bit(validity, order[i]) ^ last;
            }
        } else if (columns[key] instanceof ViewVector views) {
            for (int start = from; start < to; start += PREFETCHED_STRINGS) {
                int end = Math.min(to, start + PREFETCHED_STRINGS);
                Prefetch.listed(views.values(), 2, 0, order, start, end, views.buffers());
                for (int i = start; i < end; i++) {
                    words[i] = stringWord(views.read(order[i], slice), word) ^ flip;
                }
            }
        } else if (columns[key] instanceof WideVector wide) {
            for (int i = from; i < to; i++) {
                words[i] = (word == 0 ? wide.high(order[i]) : wide.low(order[i]) ^ Long.MIN_VALUE) ^ flip;
            }
        } else {
            long[] values = narrowColumns[key];
            for (int i = from; i < to; i++) {
                words[i] = values[order[i]] ^ flip;
            }
        }
    }

    /** Seven bytes, and then how many are left, up to eight: a string sorts before those that go on from it. */
    private static long stringWord(Slice string, int word) {
        int skipped = word * BYTES_PER_WORD;
        int left = string.length() - skipped;
        long bytes = Views.load(string.array(), string.offset() + skipped, Math.min(left, BYTES_PER_WORD));
        return (Long.reverseBytes(bytes) | Math.min(left, BYTES_PER_WORD + 1)) ^ Long.MIN_VALUE;
    }

    private void pushKey(int from, int to, int key) {
        if (key < columns.length) {
            push(from, to, key, columns[key].validity() == null ? 0 : NULLS);
        }
    }

    private void push(int from, int to, int key, int word) {
        if (runsSize == runs.length) {
            runs = Arrays.copyOf(runs, 2 * runsSize);
        }
        runs[runsSize++] = from;
        runs[runsSize++] = to;
        runs[runsSize++] = key;
        runs[runsSize++] = word;
    }
}
