package dev.basalt.engine.function.value;

/** Prints the doubles that came from decimals of up to 15 digits, as most do, without making a {@code String}. */
public final class ShortDecimals {
    /** No two decimals of so many digits are the same double, so one that reads back as the value is its shortest form. */
    private static final int DIGITS = 15;

    private static final double LEAST = 1e-3;
    private static final double GREATEST = 1e14;

    private ShortDecimals() {}

    /** Appends the value with at least one digit on each side of the point. Returns false, and appends nothing, if it is no such double. */
    public static boolean append(TextBuilder text, double value) {
        double size = Math.abs(value);
        if (!(size >= LEAST && size < GREATEST)) {
            return false;
        }
        // 77 / 256 is just under the logarithm of 2, so this is the number of digits before the point, or one less.
        int whole = (Math.max(Math.getExponent(size), 0) * 77 >> 8) + 1;
        int scale = DIGITS - (size >= Int128.realPowerOfTen(whole) ? whole + 1 : whole);
        double unit = Int128.realPowerOfTen(scale);
        double scaled = Math.rint(size * unit);
        if (scaled / unit != size) {
            return false;
        }
        append(text, (long) Math.copySign(scaled, value), scale);
        return true;
    }

    /** Appends a decimal of up to 15 digits as the nearest double is written, if that takes no exponent. */
    public static TextBuilder append(TextBuilder text, long unscaled, int decimals) {
        long digits = decimals == 0 ? 10 * unscaled : unscaled;
        int scale = Math.max(decimals, 1);
        if (scale > 8 && digits % 100_000_000 == 0) {
            digits /= 100_000_000;
            scale -= 8;
        }
        if (scale > 4 && digits % 10_000 == 0) {
            digits /= 10_000;
            scale -= 4;
        }
        for (; scale > 1 && digits % 10 == 0; scale--) {
            digits /= 10;
        }
        text.appendNumber(digits, scale + 1).insertBeforeLast(scale, '.');
        return text;
    }
}
