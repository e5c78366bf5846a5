package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Views;
import java.util.List;

/**
 * A list's distinct keys of 1, 2, 4, 8 or 16 bytes. A narrow key is one word, sign-extended. A key of 16 bytes is a pair
 * of words, in the order that a vector stores them.
 */
record ListKeys(int width, long[] words) {
    static final int PAIR_WIDTH = 16;

    /** The stored form of values. Strings and blobs must fit inline in their views. */
    static ListKeys of(Layout layout, List<Value> values) {
        long[] words = new long[layout.isNarrow() ? values.size() : 2 * values.size()];
        int at = 0;
        for (Value value : values) {
            if (layout.isNarrow()) {
                words[at++] = value.bits();
            } else if (layout == Layout.WIDE) {
                words[at++] = value.bits();
                words[at++] = value.high();
            } else {
                words[at++] = Views.head(value.bytes(), 0, value.bytes().length);
                words[at++] = Views.inlineTail(value.bytes(), 0, value.bytes().length);
            }
        }
        return new ListKeys(layout.width(), words);
    }

    /** Blobs of exactly {@code width} bytes, read as little-endian integers. */
    static ListKeys ofFixedBinary(int width, List<Value> blobs) {
        int wordBytes = Math.min(width, Long.BYTES);
        int unused = Long.SIZE - wordBytes * Byte.SIZE;
        long[] words = new long[blobs.size() * (width / wordBytes)];
        int at = 0;
        for (Value blob : blobs) {
            for (int offset = 0; offset < width; offset += wordBytes) {
                words[at++] = Views.load(blob.bytes(), offset, wordBytes) << unused >> unused;
            }
        }
        return new ListKeys(width, words);
    }

    static boolean isKeyWidth(int width) {
        return width <= PAIR_WIDTH && Integer.bitCount(width) == 1;
    }

    /** 1 for zero, else 0, in two instructions that cannot become a branch. */
    static long isZero(long word) {
        return (long) Long.numberOfLeadingZeros(word) >>> 6;
    }

    boolean arePairs() {
        return width == PAIR_WIDTH;
    }

    int size() {
        return arePairs() ? words.length / 2 : words.length;
    }

    /**
     * A table with key {@code i} in slot {@code slots[i]}. The other slots repeat the first key, so that no value has
     * to stand for an empty slot: whatever equals a slot is a member.
     */
    long[] table(int slotCount, int[] slots) {
        int stride = arePairs() ? 2 : 1;
        long[] table = new long[slotCount * stride];
        for (int at = 0; at < table.length; at++) {
            table[at] = words[at & (stride - 1)];
        }
        for (int key = 0; key < slots.length; key++) {
            System.arraycopy(words, key * stride, table, slots[key] * stride, stride);
        }
        return table;
    }

    String describe(String strategy) {
        return "%s of %d %d-byte %s".formatted(strategy, size(), width, size() == 1 ? "key" : "keys");
    }
}
