package dev.basalt.format.values;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Decimals of more digits than SQL's type has, which are read as the nearest DOUBLE, as in DuckDB. */
public final class LongDecimals {
    /** The range of DOUBLE ends here. */
    public static final int MOST_DIGITS = 308;

    private static final int MOST_BYTES = 129;

    private static final Value BEYOND_DECIMAL = Value.ofUnscaled(Type.HUGEINT, BigInteger.TEN.pow(Type.MAX_PRECISION));

    private LongDecimals() {}

    /** From a big-endian two's complement integer, to the bits of a DOUBLE. */
    public static long toDouble(byte[] bytes, int from, int length, int scale) {
        if (length == 0 || length > MOST_BYTES) {
            throw ErrorCode.CORRUPT_FILE.error("a decimal in it has " + length + " bytes");
        }
        return Double.doubleToRawLongBits(new BigDecimal(new BigInteger(bytes, from, length), scale).doubleValue());
    }

    /** Whether a 128-bit integer has at most 38 digits. */
    public static boolean fitsDecimal(long high, long low) {
        long absoluteLow = high < 0 ? -low : low;
        long absoluteHigh = high < 0 ? ~high + (low == 0 ? 1 : 0) : high;
        int order = Long.compareUnsigned(absoluteHigh, BEYOND_DECIMAL.high());
        return order < 0 || (order == 0 && Long.compareUnsigned(absoluteLow, BEYOND_DECIMAL.bits()) < 0);
    }
}
