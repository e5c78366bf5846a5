package dev.basalt.format.parquet.footer;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;
import dev.basalt.format.values.TimeUnits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The ways from a PLAIN value to the form that the engine stores. */
public enum Conversion {
    /** A boolean that has been unpacked to a byte. */
    BYTE,
    INT_TO_BYTE,
    INT_TO_SHORT,
    INT,
    INT_TO_LONG,
    UNSIGNED_BYTE,
    UNSIGNED_SHORT,
    UNSIGNED_INT,
    UNSIGNED_LONG,
    LONG,
    TIME_MILLIS,
    TIMESTAMP_MILLIS,
    /** Nanoseconds to microseconds, which fails rather than lose digits. */
    NANOS,
    TRUNCATED_NANOS,
    INT96,
    FLOAT16,
    /** A big-endian two's complement integer of any length. */
    DECIMAL,
    UUID_BYTES,
    INTERVAL,
    /** A string or blob, which is a view of the input. */
    VIEW;

    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    /**
     * Converts {@code count} values of {@code width} bytes each to the rows of {@code into} from {@code at} on. Views
     * borrow {@code bytes}.
     */
    public void convert(byte[] bytes, int offset, int width, int count, FlatVector into, int at) {
        switch (into) {
            case ByteVector vector -> toBytes(bytes, offset, count, vector.values(), at);
            case ShortVector vector -> toShorts(bytes, offset, count, vector.values(), at);
            case IntVector vector -> toInts(bytes, offset, count, vector.values(), at);
            case LongVector vector -> toLongs(bytes, offset, width, count, vector.values(), at);
            case WideVector vector -> toWide(bytes, offset, width, count, vector, at);
            case ViewVector vector -> {
                int buffer = vector.addBuffer(bytes);
                for (int i = 0; i < count; i++) {
                    vector.point(at + i, bytes, buffer, offset + i * width, width);
                }
            }
        }
    }

    private void toBytes(byte[] bytes, int offset, int count, byte[] into, int at) {
        if (this == BYTE) {
            System.arraycopy(bytes, offset, into, at, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            into[at + i] = bytes[offset + 4 * i];
        }
    }

    private void toShorts(byte[] bytes, int offset, int count, short[] into, int at) {
        int mask = this == UNSIGNED_BYTE ? 0xFF : -1;
        for (int i = 0; i < count; i++) {
            into[at + i] = (short) (LittleEndian.getInt(bytes, offset + 4 * i) & mask);
        }
    }

    private void toInts(byte[] bytes, int offset, int count, int[] into, int at) {
        if (this == FLOAT16) {
            for (int i = 0; i < count; i++) {
                float value = Float.float16ToFloat(LittleEndian.getShort(bytes, offset + 2 * i));
                into[at + i] = Float.floatToRawIntBits(value);
            }
            return;
        }
        littleEndian(bytes, offset, 4 * count).asIntBuffer().get(into, at, count);
        if (this == UNSIGNED_SHORT) {
            for (int i = at; i < at + count; i++) {
                into[i] &= 0xFFFF;
            }
        }
    }

    private void toLongs(byte[] bytes, int offset, int width, int count, long[] into, int at) {
        switch (this) {
            case INT_TO_LONG, UNSIGNED_INT, TIME_MILLIS -> {
                long mask = this == UNSIGNED_INT ? 0xFFFF_FFFFL : -1;
                long factor = this == TIME_MILLIS ? 1000 : 1;
                for (int i = 0; i < count; i++) {
                    into[at + i] = (LittleEndian.getInt(bytes, offset + 4 * i) & mask) * factor;
                }
            }
            case TIMESTAMP_MILLIS -> {
                for (int i = 0; i < count; i++) {
                    into[at + i] = TimeUnits.scaleUp(LittleEndian.getLong(bytes, offset + 8 * i), 1000);
                }
            }
            case NANOS, TRUNCATED_NANOS -> {
                for (int i = 0; i < count; i++) {
                    into[at + i] =
                            TimeUnits.fromNanos(LittleEndian.getLong(bytes, offset + 8 * i), this == TRUNCATED_NANOS);
                }
            }
            case INT96 -> {
                for (int i = 0; i < count; i++) {
                    // Spark's own arithmetic wraps for the most distant years, and wrapping again undoes that.
                    long days = LittleEndian.getInt(bytes, offset + 12 * i + 8) - JULIAN_DAY_OF_1970;
                    into[at + i] =
                            days * Intervals.MICROS_PER_DAY + LittleEndian.getLong(bytes, offset + 12 * i) / 1000;
                }
            }
            case DECIMAL -> {
                for (int i = 0; i < count; i++) {
                    into[at + i] = bigEndian(bytes, offset + i * width, width);
                }
            }
            default -> littleEndian(bytes, offset, 8 * count).asLongBuffer().get(into, at, count);
        }
    }

    private void toWide(byte[] bytes, int offset, int width, int count, WideVector into, int at) {
        if (width == 2 * Long.BYTES) {
            fromSixteen(bytes, offset, count, this == UUID_BYTES ? Long.MIN_VALUE : 0, into, at);
            return;
        }
        for (int i = 0; i < count; i++) {
            int from = offset + i * width;
            if (this == UNSIGNED_LONG) {
                into.set(at + i, 0, LittleEndian.getLong(bytes, from));
            } else if (this == INTERVAL) {
                long millis = Integer.toUnsignedLong(LittleEndian.getInt(bytes, from + 8));
                into.set(at + i, millis * 1000, LittleEndian.getLong(bytes, from));
            } else if (width <= Long.BYTES) {
                long low = bigEndian(bytes, from, width);
                into.set(at + i, low >> 63, low);
            } else {
                long high = bigEndian(bytes, from, width - Long.BYTES);
                into.set(at + i, high, Long.reverseBytes(LittleEndian.getLong(bytes, from + width - Long.BYTES)));
            }
        }
    }

    private static void fromSixteen(byte[] bytes, int offset, int count, long flipped, WideVector into, int at) {
        long[] pairs = into.values();
        for (int i = 0; i < count; i++) {
            pairs[2 * (at + i)] = Long.reverseBytes(LittleEndian.getLong(bytes, offset + 16 * i + Long.BYTES));
            pairs[2 * (at + i) + 1] = Long.reverseBytes(LittleEndian.getLong(bytes, offset + 16 * i)) ^ flipped;
        }
    }

    private static ByteBuffer littleEndian(byte[] bytes, int offset, int length) {
        return ByteBuffer.wrap(bytes, offset, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static long bigEndian(byte[] bytes, int offset, int length) {
        if (length <= Long.BYTES) {
            return Long.reverseBytes(Views.load(bytes, offset, length)) >> (Long.SIZE - Byte.SIZE * length);
        }
        int last = offset + length - Long.BYTES;
        long value = Long.reverseBytes(LittleEndian.getLong(bytes, last));
        for (int i = offset; i < last; i++) {
            if (bytes[i] != value >> 63) {
                throw ErrorCode.CORRUPT_FILE.error("a decimal has more digits than its type");
            }
        }
        return value;
    }
}
