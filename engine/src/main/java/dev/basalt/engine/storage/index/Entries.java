package dev.basalt.engine.storage.index;

import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.WordSort;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.IntegerEncoder;
import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.vector.Scratch;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;

/** Some index entries in memory, in the order of their codes: those of the arrays from {@code from} up to {@code to}. They never change. */
final class Entries {
    static final Entries NONE = new Entries(new long[0], new long[0], 0, 0);
    static final int BYTES_EACH = 2 * Long.BYTES;

    final long[] codes;
    final long[] ids;
    final int from;
    final int to;

    Entries(long[] codes, long[] ids, int from, int to) {
        this.codes = codes;
        this.ids = ids;
        this.from = from;
        this.to = to;
    }

    /** Takes over the arrays. */
    static Entries sorted(long[] codes, long[] ids, int count) {
        int ascending = 1;
        while (ascending < count && codes[ascending - 1] <= codes[ascending]) {
            ascending++;
        }
        if (ascending >= count) {
            return new Entries(codes, ids, 0, count);
        }
        int[] order = new int[count];
        Selections.ascending(order, 0, count);
        Scratch.runBriefly(() -> new WordSort().sort(codes, order, 0, count));
        long[] moved = new long[count];
        Arrays.setAll(moved, i -> ids[order[i]]);
        return new Entries(codes, moved, 0, count);
    }

    static Entries read(ByteReader in, int count, Unpacking work) {
        Entries entries = ofSize(count);
        Integers.open(in, count, work).read(0, count, entries.codes);
        Integers.open(in, count, work).read(0, count, entries.ids);
        return entries;
    }

    /** Merges by halves, so that an entry is copied a logarithmic number of times. */
    static Entries merge(List<Entries> parts) {
        int half = parts.size() / 2;
        return half == 0
                ? parts.getFirst()
                : merge(parts.subList(0, half)).merge(merge(parts.subList(half, parts.size())));
    }

    void write(ByteWriter out) {
        IntegerEncoder.write(Arrays.copyOfRange(codes, from, to), size(), out);
        IntegerEncoder.write(Arrays.copyOfRange(ids, from, to), size(), out);
    }

    int size() {
        return to - from;
    }

    Entries slice(int start, int end) {
        return new Entries(codes, ids, start, end);
    }

    /** The position of the first entry whose code is greater than this one. */
    int after(long code) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (codes[middle] <= code) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** As {@link TableIndex.Probe#anyId}. */
    boolean anyId(long code, LongPredicate test) {
        for (int at = after(code) - 1; at >= from && codes[at] == code; at--) {
            if (test.test(ids[at])) {
                return true;
            }
        }
        return false;
    }

    /** Those whose ids pass a test. */
    Entries withIds(LongPredicate test) {
        Entries kept = ofSize(size());
        int count = 0;
        for (int at = from; at < to; at++) {
            kept.codes[count] = codes[at];
            kept.ids[count] = ids[at];
            count += test.test(ids[at]) ? 1 : 0;
        }
        return kept.slice(0, count);
    }

    Entries merge(Entries other) {
        if (size() == 0 || other.size() == 0) {
            return size() == 0 ? other : this;
        }
        Entries both = ofSize(size() + other.size());
        int own = from;
        int theirs = other.from;
        int at = 0;
        if (other.size() == 1) {
            own = after(other.codes[theirs]);
            at = both.copy(other, theirs, other.to, both.copy(this, from, own, 0));
            theirs++;
        }
        while (own < to && theirs < other.to) {
            long first = codes[own];
            long second = other.codes[theirs];
            long takesSecond = Branchless.less(second, first);
            both.codes[at] = first ^ ((first ^ second) & -takesSecond);
            both.ids[at++] = ids[own] ^ ((ids[own] ^ other.ids[theirs]) & -takesSecond);
            own += 1 - (int) takesSecond;
            theirs += (int) takesSecond;
        }
        both.copy(other, theirs, other.to, both.copy(this, own, to, at));
        return both;
    }

    /** These entries, and then others with no lesser code. */
    Entries followedBy(Entries others) {
        if (size() == 0) {
            return others;
        }
        Entries both = ofSize(size() + others.size());
        both.copy(others, others.from, others.to, both.copy(this, from, to, 0));
        return both;
    }

    private static Entries ofSize(int size) {
        return new Entries(new long[size], new long[size], 0, size);
    }

    /** Fills a new object's arrays, and returns where the copy ends. */
    private int copy(Entries source, int start, int end, int at) {
        System.arraycopy(source.codes, start, codes, at, end - start);
        System.arraycopy(source.ids, start, ids, at, end - start);
        return at + end - start;
    }
}
