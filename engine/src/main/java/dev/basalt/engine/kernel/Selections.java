package dev.basalt.engine.kernel;

import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;

/** Selections, which list rows in ascending order, and the bitmaps that they are made from. */
public final class Selections {
    /** Kernels store a whole vector of rows at a time, and so write past the last selected one. */
    private static final int SLACK = 8;

    private Selections() {}

    /** The array if a selection of {@code count} rows can be written to it, else a new one. */
    public static int[] ensure(int[] selection, int count) {
        return selection.length >= count + SLACK
                ? selection
                : Scratch.replace(selection, Math.max(count + SLACK, 2 * selection.length));
    }

    /** The array if it has a bit for each of {@code count} rows, else a new one. */
    public static long[] ensureBits(long[] bits, int count) {
        return bits.length >= Validity.words(count) ? bits : Scratch.replace(bits, Validity.words(count));
    }

    /** Writes {@code first}, {@code first + 1} and so on. */
    public static void ascending(int[] selection, int first, int count) {
        for (int i = 0; i < count; i++) {
            selection[i] = first + i;
        }
    }

    /** Turns a selection among the selected rows of {@code outer} into one among all rows, in place. */
    public static void compose(int[] outer, int[] inner, int count) {
        for (int i = 0; i < count; i++) {
            inner[i] = outer[inner[i]];
        }
    }

    /** Packs bytes that are 0 or 1 into bits. Of any other byte, only the lowest bit counts. */
    public static void pack(byte[] flags, int count, long[] bits) {
        int whole = count >>> 6;
        for (int word = 0; word < whole; word++) {
            long packed = 0;
            for (int part = 0; part < Long.SIZE; part += Byte.SIZE) {
                long eight = LittleEndian.getLong(flags, (word << 6) + part) & 0x0101_0101_0101_0101L;
                packed |= (eight * 0x0102_0408_1020_4080L) >>> 56 << part;
            }
            bits[word] = packed;
        }
        if (whole << 6 < count) {
            long packed = 0;
            for (int row = whole << 6; row < count; row++) {
                packed |= (flags[row] & 1L) << row;
            }
            bits[whole] = packed;
        }
    }

    public static void unpack(long[] bits, int count, byte[] flags) {
        int row = 0;
        for (; row + Byte.SIZE <= count; row += Byte.SIZE) {
            long spread = ((bits[row >>> 6] >>> row & 0xFF) * 0x0101_0101_0101_0101L) & 0x8040_2010_0804_0201L;
            LittleEndian.putLong(flags, row, (spread + 0x7F7F_7F7F_7F7F_7F7FL) >>> 7 & 0x0101_0101_0101_0101L);
        }
        for (; row < count; row++) {
            flags[row] = (byte) Validity.bit(bits, row);
        }
    }

    public static void fill(long[] bits, int count, boolean set) {
        Arrays.fill(bits, 0, Validity.words(count), set ? -1L : 0);
    }

    public static void invert(long[] bits, int count, long[] inverted) {
        for (int word = 0; word < Validity.words(count); word++) {
            inverted[word] = ~bits[word];
        }
    }
}
