package dev.basalt.format.parquet.write;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.values.LongDecimals;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Byte arrays of any or of a fixed length, kept as views. */
final class ByteStrings extends Values {

    private static final long LONGEST_INTERVAL_MILLIS = 0xFFFF_FFFFL;

    private final String name;
    private final BufferList buffers = new BufferList();
    private long[] views = {};

    /**
     * For each dictionary code, the end of the last range of values in which it was seen. This lets a range's minimum and maximum
     * look at each code once.
     */
    private int[] counted = {};

    ByteStrings(StoredType stored, String name, Reservation memory) {
        super(stored, memory);
        this.name = name;
    }

    @Override
    void append(FlatVector vector, int @Nullable [] rows, int count) {
        views = Buffers.extend(memory, views, 2 * size, 2L * count);
        if (vector instanceof ViewVector strings) {
            appendViews(strings, rows, count);
        } else {
            appendWide((WideVector) vector, rows, count);
        }
        size += count;
    }

    private void appendViews(ViewVector strings, int @Nullable [] rows, int count) {
        int first = buffers.addAll(strings.bufferList());
        long[] into = views;
        for (int i = 0, at = 2 * size; i < count; i++, at += 2) {
            int row = rows == null ? i : rows[i];
            long head = strings.head(row);
            into[at] = head;
            into[at + 1] = strings.tail(row) + (first & (Views.MAX_INLINE - Views.length(head)) >> 31);
        }
    }

    private void appendWide(WideVector wide, int @Nullable [] rows, int count) {
        int width = stored.width();
        byte[] bytes = memory.bytes((long) count * width);
        int buffer = buffers.add(bytes);
        for (int i = 0, at = 0; i < count; i++, at += width) {
            int row = rows == null ? i : rows[i];
            putWide(wide.high(row), wide.low(row), bytes, at);
            views[2 * (size + i)] = Views.head(bytes, at, width);
            views[2 * (size + i) + 1] =
                    width <= Views.MAX_INLINE ? Views.inlineTail(bytes, at, width) : Views.location(buffer, at);
        }
    }

    private void putWide(long high, long low, byte[] into, int at) {
        Type.Kind kind = stored.type().kind();
        if (kind == Type.Kind.INTERVAL) {
            if ((Intervals.months(low) | Intervals.days(low) | high) < 0
                    || high % 1000 != 0
                    || high / 1000 > LONGEST_INTERVAL_MILLIS) {
                throw unstorable(high, low, "its intervals are not negative, and count whole milliseconds in 32 bits");
            }
            LittleEndian.putLong(into, at, low);
            LittleEndian.putInt(into, at + Long.BYTES, (int) (high / 1000));
            return;
        }
        if (kind == Type.Kind.HUGEINT && !LongDecimals.fitsDecimal(high, low)) {
            throw unstorable(high, low, "a HUGEINT is written as DECIMAL(38,0)");
        }
        LittleEndian.putLong(into, at, Long.reverseBytes(kind == Type.Kind.UUID ? high ^ Long.MIN_VALUE : high));
        LittleEndian.putLong(into, at + Long.BYTES, Long.reverseBytes(low));
    }

    private BasaltException unstorable(long high, long low, String reason) {
        return ErrorCode.OUT_OF_RANGE.error("Parquet cannot hold the value %s of column \"%s\": %s"
                .formatted(Value.ofWide(stored.type(), high, low), name, reason));
    }

    @Override
    int assignCodes(int[] slots, int bits, int limit) {
        long[] values = views;
        byte[][] bytes = buffers.array();
        int mask = (1 << bits) - 1;
        int found = 0;
        long plainBytes = 0;
        for (int value = 0; value < size; value++) {
            long head = values[2 * value];
            long tail = values[2 * value + 1];
            int slot = (int) (Hashing.ofView(head, tail, bytes) >>> -bits);
            int code = slots[slot];
            while (code >= 0
                    && !(values[2 * entries[code]] == head
                            && isSame(head, tail, values[2 * entries[code] + 1], bytes))) {
                slot = (slot + 1) & mask;
                code = slots[slot];
            }
            if (code < 0) {
                plainBytes += Integer.BYTES + Views.length(head);
                if (found == limit || plainBytes > DICTIONARY_BYTES) {
                    return 0;
                }
                code = found++;
                slots[slot] = code;
                entries[code] = value;
            }
            codes[value] = code;
        }
        counted = memory.ints(found);
        Arrays.fill(counted, 0);
        return found;
    }

    private static boolean isSame(long head, long tail, long otherTail, byte[][] bytes) {
        return tail == otherTail || Views.equalTails(head, tail, bytes, otherTail, bytes);
    }

    @Override
    int filling(int from, int count, int bytes) {
        int taken = 0;
        for (long sum = 0; taken < count && sum < bytes; taken++) {
            sum += Integer.BYTES + Views.length(views[2 * (from + taken)]);
        }
        return taken;
    }

    @Override
    void addPlain(int @Nullable [] listed, int from, int to, Bytes into) {
        byte[][] bytes = buffers.array();
        int lengthBytes = stored.width() == 0 ? Integer.BYTES : 0;
        for (int i = from; i < to; i++) {
            int view = 2 * (listed == null ? i : listed[i]);
            into.add(views[view], lengthBytes);
            into.addView(views[view], views[view + 1], bytes);
        }
    }

    @Override
    MinMax bounds(int from, int to) {
        byte[][] bytes = buffers.array();
        int least = from;
        int greatest = from;
        for (int value = from; value < to; value++) {
            if (distinct > 0) {
                if (counted[codes[value]] == to) {
                    continue;
                }
                counted[codes[value]] = to;
            }
            if (compare(value, least, bytes) < 0) {
                least = value;
            } else if (compare(value, greatest, bytes) > 0) {
                greatest = value;
            }
        }
        return new MinMax(copy(least), copy(greatest), 0);
    }

    /** Compares two values as unsigned bytes. The order is reversed for two big-endian decimals of different signs. */
    private int compare(int left, int right, byte[][] bytes) {
        long head = views[2 * left];
        long otherHead = views[2 * right];
        int order = Views.compare(head, views[2 * left + 1], bytes, otherHead, views[2 * right + 1], bytes);
        return stored.width() > 0
                        && (byte) ((head ^ otherHead) >>> 32) < 0
                        && stored.type().isExact()
                ? -order
                : order;
    }

    @Override
    int compare(byte[] left, byte[] right) {
        return stored.type().isExact()
                ? new BigInteger(left).compareTo(new BigInteger(right))
                : Arrays.compareUnsigned(left, right);
    }

    private byte[] copy(int value) {
        return new Slice()
                .read(views[2 * value], views[2 * value + 1], buffers.array())
                .toBytes();
    }
}
