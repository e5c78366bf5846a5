package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Prefetch;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Integers in frames of 1,024. Value {@code i} of a frame is {@code base + slope * i + multiplier * packed[i]}, where the packed numbers take
 * as few bits as the frame needs. The slope does for ascending values what deltas would, and still lets a row be read by itself.
 */
final class PackedIntegers extends Integers {
    static final int FRAME_BITS = 10;
    static final int FRAME = 1 << FRAME_BITS;

    /** A frame's base, slope, offset and width. */
    static final int HEADER_BYTES = 21;

    /** One load reaches so many bits from any bit on. Wider numbers take all 64. */
    static final int WIDEST_PACKED = 56;

    private static final int LEAST_UNPACKED = 32;

    /** A frame is too short for the processor to start loading ahead, so this much is loaded at once. Stored TPC-H set it. */
    private static final int PREFETCHED_BYTES = 1 << 16;

    /** Fewer rows than this are a lookup, and no sign that the next frames are wanted. */
    private static final int LEAST_PREFETCHING = 8;

    private final byte[] bytes;
    private final long multiplier;
    private final int headers;
    private final int data;
    private final Unpacking work;
    private final int dataEnd;

    /** The bytes before this have been brought into the cache. */
    private int prefetched;

    PackedIntegers(ByteReader in, int count, Unpacking work) {
        this.bytes = in.array();
        this.multiplier = in.getLong();
        this.headers = in.skip((long) Math.ceilDiv(count, FRAME) * HEADER_BYTES);
        long length = in.getNumber();
        this.data = in.skip(length);
        this.dataEnd = data + (int) length;
        this.work = work;
    }

    @Override
    public long get(int index) {
        int header = headerOf(index);
        int at = index & (FRAME - 1);
        int width = width(header);
        return base(header) + slope(header) * at + multiplier * (load(bytes, offset(header), width, at) & mask(width));
    }

    @Override
    public void read(int from, int count, long[] into) {
        for (int done = 0, size; done < count; done += size) {
            int header = headerOf(from + done);
            int first = (from + done) & (FRAME - 1);
            size = Math.min(count - done, FRAME - first);
            prefetch(header, size);
            int width = width(header);
            if (width < Integer.SIZE) {
                int[] packed = work.frame(size);
                work.bits.unpack(bytes, offset(header), width, first, size, packed, 0);
                widen(packed, size, multiplier, base(header), into, done);
            } else {
                readWide(header, first, size, into, done);
            }
            long slope = slope(header);
            for (int i = 0; slope != 0 && i < size; i++) {
                into[done + i] += slope * (first + i);
            }
        }
    }

    @Override
    public void read(int from, int count, int[] into) {
        for (int done = 0, size; done < count; done += size) {
            int header = headerOf(from + done);
            int first = (from + done) & (FRAME - 1);
            size = Math.min(count - done, FRAME - first);
            prefetch(header, size);
            work.bits.unpack(bytes, offset(header), width(header), first, size, into, done);
            scale(into, done, done + size, (int) multiplier, (int) base(header));
            int slope = (int) slope(header);
            for (int i = 0; slope != 0 && i < size; i++) {
                into[done + i] += slope * (first + i);
            }
        }
    }

    @Override
    void gather(int from, int[] rows, int count, long[] into) {
        for (int start = 0, end; start < count; start = end) {
            int header = headerOf(from + rows[start]);
            int first = ((from + rows[start]) & -FRAME) - from;
            end = endOfFrame(rows, start, count, first);
            prefetch(header, end - start);
            int[] packed = unpackIfDense(header, rows, start, end, first);
            if (packed != null) {
                pick(packed, rows, start, end, multiplier, base(header), into);
            } else {
                pickEach(header, rows, start, end, first, into);
            }
        }
    }

    @Override
    void gather(int from, int[] rows, int count, int[] into) {
        for (int start = 0, end; start < count; start = end) {
            int header = headerOf(from + rows[start]);
            int first = ((from + rows[start]) & -FRAME) - from;
            end = endOfFrame(rows, start, count, first);
            prefetch(header, end - start);
            int[] packed = unpackIfDense(header, rows, start, end, first);
            if (packed != null) {
                pick(packed, rows, start, end, (int) multiplier, (int) base(header), into);
            } else {
                pickEach(header, rows, start, end, first, into);
            }
        }
    }

    @Override
    boolean between(int from, int count, long low, long high, long[] bits) {
        if (from % Long.SIZE != 0) {
            return false;
        }
        for (int done = 0, size; done < count; done += size) {
            int header = headerOf(from + done);
            int first = (from + done) & (FRAME - 1);
            size = Math.min(count - done, FRAME - first);
            prefetch(header, size);
            int width = width(header);
            if (slope(header) != 0 || width >= Integer.SIZE) {
                return false;
            }
            long base = base(header);
            long least = low <= base ? 0 : packedAtMost(low - 1 - base, width) + 1;
            long greatest = high < base ? -1 : packedAtMost(high - base, width);
            int word = done / Long.SIZE;
            if (least > greatest || greatest - least == mask(width)) {
                Arrays.fill(bits, word, word + Validity.words(size), least > greatest ? 0 : -1);
            } else if (!work.isSimd && PackedRanges.serves(width)) {
                PackedRanges.between(bytes, offset(header), width, first, size, least, greatest, bits, word);
            } else {
                int[] packed = work.frame(size);
                work.bits.unpack(bytes, offset(header), width, first, size, packed, 0);
                work.comparisons.between(packed, (int) least, (int) greatest, size, work.passed());
                System.arraycopy(work.passed(), 0, bits, word, Validity.words(size));
            }
        }
        return true;
    }

    /** The greatest packed number whose value is at most so far, without a sign, from the base. */
    private long packedAtMost(long distance, int width) {
        long packed = Long.divideUnsigned(distance, multiplier);
        return Long.compareUnsigned(packed, mask(width)) < 0 ? packed : mask(width);
    }

    /** Loads a frame and those after it, if the wanted rows would touch a quarter of its cache lines anyway. It has two lines per bit of its width. */
    private void prefetch(int header, int wanted) {
        int width = width(header);
        int from = offset(header);
        if (from + width * (FRAME / Byte.SIZE) > prefetched && wanted >= Math.max(width / 2, LEAST_PREFETCHING)) {
            prefetched = from + Math.min(dataEnd - from, PREFETCHED_BYTES);
            Prefetch.range(bytes, from, prefetched);
        }
    }

    private void readWide(int header, int first, int size, long[] into, int at) {
        long base = base(header);
        int offset = offset(header);
        int width = width(header);
        long mask = mask(width);
        for (int i = 0; i < size; i++) {
            into[at + i] = base + multiplier * (load(bytes, offset, width, first + i) & mask);
        }
    }

    /** The index after the last of the rows that are in the frame which starts with row {@code first}. */
    private static int endOfFrame(int[] rows, int start, int count, int first) {
        int low = start + 1;
        for (int high = Math.min(count, start + FRAME); low < high; ) {
            int middle = (low + high) >>> 1;
            if (rows[middle] < first + FRAME) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The packed numbers of a level frame from {@code rows[start]} on, or null if so few of them are wanted that each is better loaded alone. */
    private int @Nullable [] unpackIfDense(int header, int[] rows, int start, int end, int first) {
        int span = rows[end - 1] - rows[start] + 1;
        if (span > work.densest * (end - start)
                || end - start < LEAST_UNPACKED
                || width(header) >= Integer.SIZE
                || slope(header) != 0) {
            return null;
        }
        int[] packed = work.frame(span);
        work.bits.unpack(bytes, offset(header), width(header), rows[start] - first, span, packed, 0);
        return packed;
    }

    private static void pick(int[] packed, int[] rows, int start, int end, long multiplier, long base, long[] into) {
        int first = rows[start];
        for (int i = start; i < end; i++) {
            into[i] = base + multiplier * packed[rows[i] - first];
        }
    }

    private static void pick(int[] packed, int[] rows, int start, int end, int multiplier, int base, int[] into) {
        int first = rows[start];
        for (int i = start; i < end; i++) {
            into[i] = base + multiplier * packed[rows[i] - first];
        }
    }

    private void pickEach(int header, int[] rows, int start, int end, int first, long[] into) {
        long base = base(header);
        long slope = slope(header);
        int offset = offset(header);
        int width = width(header);
        long mask = mask(width);
        for (int i = start; i < end; i++) {
            int at = rows[i] - first;
            into[i] = base + slope * at + multiplier * (load(bytes, offset, width, at) & mask);
        }
    }

    private void pickEach(int header, int[] rows, int start, int end, int first, int[] into) {
        int base = (int) base(header);
        int slope = (int) slope(header);
        int offset = offset(header);
        int width = width(header);
        int mask = (int) mask(width);
        for (int i = start; i < end; i++) {
            int at = rows[i] - first;
            into[i] = base + slope * at + (int) multiplier * ((int) load(bytes, offset, width, at) & mask);
        }
    }

    private static void widen(int[] packed, int count, long multiplier, long base, long[] into, int at) {
        if (multiplier == 1) {
            for (int i = 0; i < count; i++) {
                into[at + i] = base + packed[i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[at + i] = base + multiplier * packed[i];
            }
        }
    }

    private static void scale(int[] values, int from, int to, int multiplier, int base) {
        if (multiplier != 1 || base != 0) {
            for (int i = from; i < to; i++) {
                values[i] = base + multiplier * values[i];
            }
        }
    }

    private static long load(byte[] bytes, int offset, int width, int index) {
        int bit = index * width;
        return LittleEndian.getLong(bytes, offset + (bit >>> 3)) >>> (bit & 7);
    }

    private static long mask(int width) {
        return width == Long.SIZE ? -1 : (1L << width) - 1;
    }

    private int headerOf(int index) {
        return headers + (index >>> FRAME_BITS) * HEADER_BYTES;
    }

    private long base(int header) {
        return LittleEndian.getLong(bytes, header);
    }

    private long slope(int header) {
        return LittleEndian.getLong(bytes, header + Long.BYTES);
    }

    private int offset(int header) {
        return data + LittleEndian.getInt(bytes, header + 2 * Long.BYTES);
    }

    private int width(int header) {
        return bytes[header + HEADER_BYTES - 1];
    }
}
