package dev.basalt.engine.kernel;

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

    public static void fill(long[] bits, int count, boolean set) {
        Arrays.fill(bits, 0, Validity.words(count), set ? -1L : 0);
    }

    public static void invert(long[] bits, int count, long[] inverted) {
        for (int word = 0; word < Validity.words(count); word++) {
            inverted[word] = ~bits[word];
        }
    }
}
