package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of a vector in the order in which they first occur. */
final class DictionaryBuilder {
    /** It gives up early if nearly all of so many first rows differ. */
    private static final int TRIAL_ROWS = 16_384;

    /** Past so many steps per row, the values collide as only chosen ones do, and it gives up rather than take quadratic time. */
    private static final int MOST_STEPS_PER_ROW = 16;

    private static final int FIRST_SLOTS = 1 << 10;

    /** Each slot has a code plus one, or 0. */
    private int[] slots = new int[FIRST_SLOTS];

    private int shift = Long.numberOfLeadingZeros(FIRST_SLOTS - 1L);
    private final int rows;
    private final int[] firstRows;
    private final long[] hashes;
    private final long[] codes;
    private int size;
    private long steps;

    private DictionaryBuilder(int count, int most, Reservation arrays) {
        rows = count;
        firstRows = arrays.ints(most + 1L);
        hashes = arrays.longs(most + 1L);
        codes = arrays.longs(count);
    }

    /** Null if there are more than {@code most} distinct values. */
    static @Nullable DictionaryBuilder ofWords(long[] words, int count, int most, Reservation arrays) {
        DictionaryBuilder builder = new DictionaryBuilder(count, most, arrays);
        for (int row = 0; row < count; row++) {
            builder.add(row, Hashing.ofWord(words[row]), null);
            if (builder.isHopeless(row, most)) {
                return null;
            }
        }
        return builder;
    }

    /** As {@link #ofWords}. A NULL row gets the code of the row before it. */
    static @Nullable DictionaryBuilder ofStrings(ViewVector strings, int count, int most, Reservation arrays) {
        DictionaryBuilder builder = new DictionaryBuilder(count, most, arrays);
        byte[][] buffers = strings.buffers();
        for (int row = 0; row < count; row++) {
            if (strings.isNull(row) || (row > 0 && isRepeated(strings, row))) {
                builder.codes[row] = row == 0 ? 0 : builder.codes[row - 1];
            } else {
                builder.add(row, Hashing.ofView(strings.head(row), strings.tail(row), buffers), strings);
            }
            if (builder.isHopeless(row, most)) {
                return null;
            }
        }
        return builder;
    }

    int size() {
        return size;
    }

    /** For each code, a row that has its value. */
    int[] firstRows() {
        return firstRows;
    }

    long[] codes() {
        return codes;
    }

    private static boolean isRepeated(ViewVector strings, int row) {
        return strings.tail(row) == strings.tail(row - 1)
                && strings.head(row) == strings.head(row - 1)
                && !strings.isNull(row - 1);
    }

    private boolean isHopeless(int row, int most) {
        return size > most
                || (row == TRIAL_ROWS && size > TRIAL_ROWS - TRIAL_ROWS / 16)
                || steps > (long) MOST_STEPS_PER_ROW * rows;
    }

    /** Without strings, equal hashes mean equal values. */
    private void add(int row, long hash, @Nullable ViewVector strings) {
        for (int slot = (int) (hash >>> shift); ; slot = (slot + 1) & (slots.length - 1), steps++) {
            int code = slots[slot] - 1;
            if (code < 0) {
                firstRows[size] = row;
                hashes[size] = hash;
                codes[row] = size++;
                slots[slot] = size;
                if (2 * size > slots.length) {
                    growSlots();
                }
                return;
            }
            if (hashes[code] == hash && (strings == null || areEqual(strings, row, firstRows[code]))) {
                codes[row] = code;
                return;
            }
        }
    }

    private void growSlots() {
        slots = new int[4 * slots.length];
        shift -= 2;
        for (int code = 0; code < size; code++) {
            int slot = (int) (hashes[code] >>> shift);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = code + 1;
        }
    }

    private static boolean areEqual(ViewVector strings, int row, int other) {
        return strings.head(row) == strings.head(other)
                && Views.equalTails(
                        strings.head(row),
                        strings.tail(row),
                        strings.buffers(),
                        strings.tail(other),
                        strings.buffers());
    }
}
