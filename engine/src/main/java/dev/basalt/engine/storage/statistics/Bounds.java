package dev.basalt.engine.storage.statistics;

import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds, writes and reads the least and greatest of some stored values. The loops find their rows, and only those become values. */
public final class Bounds {
    /** A longer string is cut, to a bound that is a little wider. */
    private static final int LONGEST = 64;

    private static final int ROWS_PER_STEP = 512;
    private static final int HAS_NULLS = 1;
    private static final int HAS_VALUES = 2;

    private record Extremes(int least, int greatest) {}

    private Bounds() {}

    /** Those of the rows from {@code from} up to {@code to}. */
    public static ColumnStatistics of(Type type, FlatVector vector, int from, int to) {
        int first = -1;
        boolean hasNulls = false;
        for (int row = vector.validity() == null ? from : to - 1; row >= from; row--) {
            first = vector.isNull(row) ? first : row;
            hasNulls |= vector.isNull(row);
        }
        if (first < 0 || type.kind() == Type.Kind.INTERVAL || type.kind() == Type.Kind.VARIANT || type.isNested()) {
            return new ColumnStatistics(null, null, hasNulls, first >= 0, 0);
        }
        Extremes extremes = switch (vector) {
            case ViewVector views -> scanViews(views, first, to);
            case WideVector wide -> scanWide(wide, first, to);
            default -> scanNarrow(type, vector, first, to);
        };
        return vector instanceof ViewVector views
                ? new ColumnStatistics(
                        below(type, views.read(extremes.least, new Slice())),
                        above(type, views.read(extremes.greatest, new Slice())),
                        hasNulls,
                        true,
                        0)
                : new ColumnStatistics(
                        vector.get(type, extremes.least), vector.get(type, extremes.greatest), hasNulls, true, 0);
    }

    public static void write(ColumnStatistics bounds, ByteWriter out) {
        out.putByte((bounds.mayHaveNulls() ? HAS_NULLS : 0) | (bounds.mayHaveValues() ? HAS_VALUES : 0));
        out.putOptional(bounds.minimum(), value -> write(value, out));
        out.putOptional(bounds.maximum(), value -> write(value, out));
    }

    public static ColumnStatistics read(Type type, ByteReader in) {
        int flags = in.getByte();
        return new ColumnStatistics(
                in.getOptional(() -> readValue(type, in)),
                in.getOptional(() -> readValue(type, in)),
                (flags & HAS_NULLS) != 0,
                (flags & HAS_VALUES) != 0,
                0);
    }

    private static void write(Value value, ByteWriter out) {
        Layout layout = value.type().layout();
        if (layout == Layout.VIEW) {
            out.putBytes(value.bytes());
        } else {
            out.putLong(value.bits());
        }
        if (layout == Layout.WIDE) {
            out.putLong(value.high());
        }
    }

    private static Value readValue(Type type, ByteReader in) {
        if (type.layout() == Layout.VIEW) {
            return Value.ofBytes(type, in.getBytes());
        }
        long low = in.getLong();
        return type.layout() == Layout.WIDE ? Value.ofWide(type, in.getLong(), low) : Value.ofBits(type, low);
    }

    /** The string, or a start of it that ends with a whole character. */
    private static Value below(Type type, Slice string) {
        int length = Math.min(string.length(), LONGEST);
        while (length > 0 && length < string.length() && (string.array()[string.offset() + length] & 0xC0) == 0x80) {
            length--;
        }
        return Value.ofBytes(type, Arrays.copyOfRange(string.array(), string.offset(), string.offset() + length));
    }

    /** The string, or a start of it whose last character is raised. Null if no start ends with one of ASCII. */
    private static @Nullable Value above(Type type, Slice string) {
        if (string.length() <= LONGEST) {
            return Value.ofBytes(type, string.toBytes());
        }
        for (int length = LONGEST; length > 0; length--) {
            if (Byte.toUnsignedInt(string.array()[string.offset() + length - 1]) < Byte.MAX_VALUE) {
                byte[] start = Arrays.copyOfRange(string.array(), string.offset(), string.offset() + length);
                start[length - 1]++;
                return Value.ofBytes(type, start);
            }
        }
        return null;
    }

    private static Extremes scanNarrow(Type type, FlatVector vector, int first, int to) {
        long[] keys = new long[Math.min(to - first, ROWS_PER_STEP)];
        long[] validity = vector.validity();
        long lowest = Long.MAX_VALUE;
        long highest = Long.MIN_VALUE;
        int least = first;
        int greatest = first;
        for (int from = first; from < to; from += keys.length) {
            int size = Math.min(keys.length, to - from);
            Words.widen(vector, from, size, keys);
            for (int i = 0; type.isFloating() && i < size; i++) {
                keys[i] = orderKey(
                        vector instanceof IntVector
                                ? Float.intBitsToFloat((int) keys[i])
                                : Double.longBitsToDouble(keys[i]));
            }
            for (int i = 0; i < size; i++) {
                if (keys[i] < lowest && !Validity.isNull(validity, from + i)) {
                    lowest = keys[i];
                    least = from + i;
                }
                if (keys[i] > highest && !Validity.isNull(validity, from + i)) {
                    highest = keys[i];
                    greatest = from + i;
                }
            }
        }
        return new Extremes(least, greatest);
    }

    private static long orderKey(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static Extremes scanWide(WideVector vector, int first, int to) {
        int least = first;
        int greatest = first;
        for (int row = first; row < to; row++) {
            if (!vector.isNull(row)) {
                least = isLess(vector, row, least) ? row : least;
                greatest = isLess(vector, greatest, row) ? row : greatest;
            }
        }
        return new Extremes(least, greatest);
    }

    private static boolean isLess(WideVector vector, int row, int other) {
        return vector.high(row) != vector.high(other)
                ? vector.high(row) < vector.high(other)
                : Long.compareUnsigned(vector.low(row), vector.low(other)) < 0;
    }

    private static int compare(long[] views, int row, int other, byte[][] buffers) {
        long head = views[2 * row];
        long tail = views[2 * row + 1];
        return head == views[2 * other] && tail == views[2 * other + 1]
                ? 0
                : Views.compare(head, tail, buffers, views[2 * other], views[2 * other + 1], buffers);
    }

    private static Extremes scanViews(ViewVector vector, int first, int to) {
        byte[][] buffers = vector.buffers();
        int least = first;
        int greatest = first;
        long[] views = vector.values();
        for (int row = first + 1; row < to; row++) {
            if (vector.isNull(row)) {
                continue;
            }
            if (compare(views, row, least, buffers) < 0) {
                least = row;
            } else if (compare(views, row, greatest, buffers) > 0) {
                greatest = row;
            }
        }
        return new Extremes(least, greatest);
    }
}
