package dev.basalt.engine.execute.store;

import dev.basalt.engine.execute.store.WordPacker.Field;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.Validity;

/** Moves validity to and from a one-bit field of rows, which is set for NULL. */
public final class NullFlags {
    private NullFlags() {}

    /** ORs the flags of a range of rows into consecutive rows from the array's start on. */
    public static void deposit(long[] validity, int from, int to, long[] rows, int stride, Field flag) {
        int shift = flag.shift();
        for (int i = from, at = flag.word(); i < to; i++, at += stride) {
            rows[at] |= (long) (Validity.bit(validity, i) ^ 1) << shift;
        }
    }

    /** Writes the validity of the rows at {@code addresses[from]} up to {@code to}; {@code from} is a multiple of 64. */
    public static void extract(long[] rows, int[] addresses, int from, int to, Field flag, long[] validity) {
        int word = flag.word();
        int shift = flag.shift();
        byte[] flags = RowFlags.borrow(to);
        for (int i = from; i < to; i++) {
            flags[i] = (byte) ~(rows[addresses[i] + word] >>> shift);
        }
        RowFlags.packValidity(flags, from, to, validity);
    }
}
