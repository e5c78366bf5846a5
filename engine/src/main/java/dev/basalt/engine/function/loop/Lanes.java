package dev.basalt.engine.function.loop;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.ShortVector;
import org.jspecify.annotations.Nullable;

/** Reads and writes the array of a fixed-width vector as longs. Where the width is a constant, one access remains. */
public final class Lanes {
    private Lanes() {}

    public static Object array(FlatVector vector) {
        return switch (vector) {
            case LongVector longs -> longs.values();
            case IntVector ints -> ints.values();
            case ShortVector shorts -> shorts.values();
            case ByteVector bytes -> bytes.values();
            case PairVector pairs -> pairs.values();
        };
    }

    /** The value in a row; of a 16-byte value, the first word. */
    @Inlined
    public static long get(int width, Object array, int row) {
        return switch (width) {
            case Long.BYTES -> ((long[]) array)[row];
            case Integer.BYTES -> ((int[]) array)[row];
            case Short.BYTES -> ((short[]) array)[row];
            case Byte.BYTES -> ((byte[]) array)[row];
            default -> ((long[]) array)[2 * row];
        };
    }

    /** Stores a value, narrowed or sign-extended to the width. */
    @Inlined
    public static void set(int width, Object array, int row, long value) {
        switch (width) {
            case Long.BYTES -> ((long[]) array)[row] = value;
            case Integer.BYTES -> ((int[]) array)[row] = (int) value;
            case Short.BYTES -> ((short[]) array)[row] = (short) value;
            case Byte.BYTES -> ((byte[]) array)[row] = (byte) value;
            default -> {
                ((long[]) array)[2 * row] = value;
                ((long[]) array)[2 * row + 1] = value >> 63;
            }
        }
    }

    /** A bit for each of the 64 rows from {@code start} on that is in the batch and not NULL. */
    static long wanted(long @Nullable [] validity, int start, int count) {
        long inBatch = count - start >= Long.SIZE ? -1L : (1L << count) - 1;
        return validity == null ? inBatch : inBatch & validity[start >>> 6];
    }

    /** The FLOAT or DOUBLE with these bits. */
    public static double real(int width, long bits) {
        return width == Long.BYTES ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    }

    /** The bits of a FLOAT or DOUBLE. */
    public static long bits(int width, double value) {
        return width == Long.BYTES ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value);
    }
}
