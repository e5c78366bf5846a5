package dev.basalt.engine.storage.encoding;

/**
 * Stores floating-point values as the decimals that most of them were written as, after ALP (Afroozeh, Kuffo and Boncz, 2023). A value is
 * some digits divided by a power of ten. Those that do not come back bit for bit are exceptions.
 */
final class FloatEncoder {
    /** In the place of an exponent: the values' bits are stored as integers. */
    static final int BITS = 0xFF;

    /** A double holds each of these exactly. */
    static final double[] POWERS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    private static final int SAMPLE = 256;
    private static final int EXCEPTION_BITS = 80;
    private static final double MOST_DIGITS = 1L << 51;

    private FloatEncoder() {}

    /** {@code single} says that they are the bits of FLOATs. */
    static void write(long[] bits, int count, boolean single, ByteWriter out) {
        int exponent = count < SAMPLE ? BITS : bestExponent(bits, count, single);
        out.putByte(exponent);
        if (exponent == BITS) {
            IntegerEncoder.write(bits, count, out);
            return;
        }
        double power = POWERS[exponent];
        long[] digits = new long[count];
        int[] positions = new int[count];
        int exceptions = 0;
        long last = 0;
        for (int i = 0; i < count; i++) {
            long own = digitsOf(bits[i], power, single);
            if (bitsOf(own, power, single) == bits[i]) {
                last = own;
            } else {
                positions[exceptions++] = i;
            }
            digits[i] = last;
        }
        IntegerEncoder.write(digits, count, out);
        out.putNumber(exceptions);
        IntegerEncoder.write(positions, 0, exceptions, out);
        for (int i = 0; i < exceptions; i++) {
            digits[i] = bits[positions[i]];
        }
        IntegerEncoder.write(digits, exceptions, out);
    }

    static long bitsOf(long digits, double power, boolean single) {
        return single ? Float.floatToRawIntBits((float) (digits / power)) : Double.doubleToRawLongBits(digits / power);
    }

    private static long digitsOf(long bits, double power, boolean single) {
        double scaled = (single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits)) * power;
        return Math.abs(scaled) < MOST_DIGITS ? Math.round(scaled) : 0;
    }

    private static int bestExponent(long[] bits, int count, boolean single) {
        int best = BITS;
        long bestSize = 7L * SAMPLE * (single ? Float.SIZE : Double.SIZE) / 8;
        for (int exponent = 0; exponent < POWERS.length; exponent++) {
            long least = Long.MAX_VALUE;
            long greatest = Long.MIN_VALUE;
            int exceptions = 0;
            for (int i = 0; i < SAMPLE; i++) {
                long value = bits[(int) ((long) i * count / SAMPLE)];
                long digits = digitsOf(value, POWERS[exponent], single);
                if (bitsOf(digits, POWERS[exponent], single) == value) {
                    least = Math.min(least, digits);
                    greatest = Math.max(greatest, digits);
                } else {
                    exceptions++;
                }
            }
            long size = (long) SAMPLE * IntegerEncoder.widthOf(greatest - least) + (long) exceptions * EXCEPTION_BITS;
            if (size < bestSize) {
                best = exponent;
                bestSize = size;
            }
        }
        return best;
    }
}
