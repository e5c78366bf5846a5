package dev.basalt.engine.kernel;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Prefetch;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;

/**
 * 64-bit hashes of order keys, the same in every JVM. The high bits are the best mixed, so tables take their slots from
 * those.
 */
public final class Hashing {
    public static final long NULL_HASH = 0x5851_F42D_4C95_7F2DL;

    private static final long GOLDEN = 0x9E37_79B9_7F4A_7C15L;
    private static final long SECOND = 0xD6E8_FEB8_6659_FD93L;

    /** Tests set the property to make the hashes of strings and of several keys collide, in a few positions of a table. */
    private static final long KEPT_BITS = Boolean.getBoolean("basalt.collide") ? 0xF000_0000_0100_0000L : -1;

    private Hashing() {}

    /** A one-to-one mix: equal hashes mean equal words. */
    public static long ofWord(long word) {
        long mixed = word * GOLDEN;
        return (mixed ^ mixed >>> 32) * SECOND;
    }

    /** Adds a word, or another hash, to a hash. The order matters. */
    public static long combine(long hash, long word) {
        return ofWord(Long.rotateLeft(hash, 29) ^ word) & KEPT_BITS;
    }

    @Inlined
    public static long ofView(long head, long tail, byte[][] buffers) {
        if (Views.isInline(head)) {
            return combine(head * GOLDEN, tail);
        }
        byte[] bytes = buffers[Views.buffer(tail)];
        int offset = Views.offset(tail);
        int last = offset + Views.length(head) - Long.BYTES;
        // Two independent lanes. The last loads overlap earlier ones rather than read past the end.
        long even = head;
        long odd = SECOND;
        int at = offset;
        for (; at + Long.BYTES < last; at += 2 * Long.BYTES) {
            even = fold(even ^ LittleEndian.getLong(bytes, at), GOLDEN);
            odd = fold(odd ^ LittleEndian.getLong(bytes, at + Long.BYTES), SECOND);
        }
        even = fold(even ^ LittleEndian.getLong(bytes, Math.min(at, last)), GOLDEN);
        odd = fold(odd ^ LittleEndian.getLong(bytes, last), SECOND);
        return combine(even, odd);
    }

    /** Hashes each row's key; a NULL gets {@link #NULL_HASH}. */
    public static void of(FlatVector keys, int count, long[] hashes) {
        switch (keys) {
            case ViewVector views -> ofViews(views.values(), views.buffers(), count, hashes);
            case WideVector wide -> {
                for (int i = 0; i < count; i++) {
                    hashes[i] = combine(wide.high(i) * GOLDEN, wide.low(i));
                }
            }
            default -> {
                Words.widen(keys, count, hashes);
                ofWords(hashes, count, hashes);
            }
        }
        long[] validity = keys.validity();
        if (validity != null) {
            markNulls(validity, count, hashes);
        }
    }

    public static void ofWords(long[] words, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = ofWord(words[i]);
        }
    }

    public static void combine(long[] hashes, long[] words, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = combine(hashes[i], words[i]);
        }
    }

    public static void markNulls(long[] validity, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            long valid = -Validity.bit(validity, i);
            hashes[i] = (hashes[i] & valid) | (NULL_HASH & ~valid);
        }
    }

    private static void ofViews(long[] views, byte[][] buffers, int count, long[] hashes) {
        Prefetch.ifScattered(views, 0, count, buffers);
        for (int i = 0; i < count; i++) {
            hashes[i] = ofView(views[2 * i], views[2 * i + 1], buffers);
        }
    }

    private static long fold(long value, long multiplier) {
        return value * multiplier ^ Math.multiplyHigh(value, multiplier);
    }
}
