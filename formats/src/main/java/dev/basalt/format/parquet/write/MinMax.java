package dev.basalt.format.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least and the greatest of some values, as PLAIN without a length, and the number of NaNs, which they leave out. */
record MinMax(byte[] least, byte[] greatest, long nans) {
    /** Longer strings are cut, so that a footer stays small. */
    private static final int LONGEST = 64;

    MinMax union(MinMax other, Values order) {
        return new MinMax(
                order.compare(least, other.least) <= 0 ? least : other.least,
                order.compare(greatest, other.greatest) >= 0 ? greatest : other.greatest,
                nans + other.nans);
    }

    /** Short bounds of the same values, or null if there are none that every reader can rely on. */
    @Nullable
    MinMax published(Type type) {
        // Readers that ignore the count of NaNs would skip those rows.
        if (nans > 0 || type.equals(Type.INTERVAL)) {
            return null;
        }
        boolean text = type.equals(Type.VARCHAR) || type.equals(Type.JSON);
        byte[] above = greatest.length <= LONGEST ? greatest : successor(prefix(greatest, text), text);
        return above == null ? null : new MinMax(prefix(least, text), above, 0);
    }

    /** The first bytes of a value, and of a string only whole characters. */
    private static byte[] prefix(byte[] bytes, boolean text) {
        int length = Math.min(bytes.length, LONGEST);
        while (text && length < bytes.length && (bytes[length] & 0xC0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(bytes, length);
    }

    /** A value of the type that is above all which start with the prefix, if there is one. */
    private static byte @Nullable [] successor(byte[] prefix, boolean text) {
        if (text) {
            int[] points = new String(prefix, UTF_8).codePoints().toArray();
            for (int last = points.length - 1; last >= 0; last--) {
                if (points[last] < Character.MAX_CODE_POINT) {
                    points[last] = points[last] == Character.MIN_SURROGATE - 1
                            ? Character.MAX_SURROGATE + 1
                            : points[last] + 1;
                    return new String(points, 0, last + 1).getBytes(UTF_8);
                }
            }
            return null;
        }
        for (int last = prefix.length - 1; last >= 0; last--) {
            if (++prefix[last] != 0) {
                return Arrays.copyOf(prefix, last + 1);
            }
        }
        return null;
    }
}
