package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.execute.store.WordPacker;
import dev.basalt.engine.kernel.DistinctEntries;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Numbers one key's values for a {@link CodeCache}: by their dictionary codes or, where that gives fewer numbers, by their
 * position in the range that has been seen. The last number is NULL's.
 */
final class Axis {
    /** More numbers than any cache has room for. */
    private static final int TOO_MANY = 1 << 30;

    /** The id of no dictionary. */
    private static final long STALE = -1;

    private static final int WIDEST_RANGE = 1 << 16;

    /**
     * A dictionary is searched for duplicate entries once it has served this many rows per entry. They are merged if there are at
     * least {@code ENTRIES_PER_STRING} entries per distinct value.
     */
    private static final int ROWS_PER_ENTRY = 2;

    private static final int ENTRIES_PER_STRING = 4;

    private final Reservation memory;
    private final Words widener = new Words();
    private boolean ranged;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    /** The value of a key that is constant, as in one branch of a union. */
    private @Nullable Value constant;

    /** The id of the dictionary, or 0 for a range, which has a power of two of values from {@code base} on. */
    private long dictionary;

    private long base;
    private int values;

    /**
     * The id of the latest dictionary. The next fields have the rows left until it is searched for duplicates, and the result of
     * that search.
     */
    private long watched;

    private long rowsToWait;
    private @Nullable DistinctEntries distinct;
    private int[] renumbered = {};

    /** {@code ranged} allows numbering by range, which takes a narrow type that is its own key. */
    Axis(boolean ranged, Reservation memory) {
        this.memory = memory;
        this.ranged = ranged;
    }

    /**
     * Must be called for every batch, to count the rows that each dictionary has served. True if its strings may now be searched for
     * duplicates, and could not before.
     */
    boolean watch(Vector column, int count) {
        if (column instanceof DictionaryVector coded && coded.dictionary().id() != watched) {
            memory.shrink(distinct == null ? 0 : (long) distinct.numbers().length * Integer.BYTES);
            distinct = null;
            dictionary = dictionary == 0 ? 0 : STALE;
            watched = coded.dictionary().id();
            rowsToWait = (long) ROWS_PER_ENTRY * coded.dictionary().size();
        }
        rowsToWait -= count;
        return rowsToWait <= 0
                && rowsToWait > -count
                && column instanceof DictionaryVector
                && column.layout() == Layout.VIEW;
    }

    /** Chooses a numbering that covers these rows, and returns how many numbers it has. More than {@code room} are of no use. */
    int choose(Vector column, int count, long room) {
        constant = column instanceof ConstantVector same ? same.value() : null;
        if (constant != null) {
            return 1;
        }
        dictionary = 0;
        values = ranged ? widen(widener.of(column.flat(count), count), column.validity(), count) : TOO_MANY;
        if (column instanceof DictionaryVector coded && coded.dictionary().size() <= values / 2) {
            dictionary = coded.dictionary().id();
            if (coded.layout() == Layout.VIEW) {
                findRepeats(coded.dictionary(), room);
            }
            values = distinct == null ? coded.dictionary().size() : distinct.count();
        }
        return values + 1;
    }

    /**
     * Appends this key as one more digit to each row's number in {@code into}. Returns false if a value lies outside the
     * numbering.
     */
    boolean add(Vector column, int count, int[] into) {
        if (constant != null) {
            return column instanceof ConstantVector same && same.value().equals(constant);
        }
        if (dictionary == 0) {
            return addIndexes(widener.of(column.flat(count), count), column.validity(), count, into);
        }
        if (!(column instanceof DictionaryVector coded) || coded.dictionary().id() != dictionary) {
            return false;
        }
        addCodes(
                distinct == null ? coded.codes() : renumber(coded.codes(), distinct.numbers(), count),
                coded.validity(),
                count,
                into);
        return true;
    }

    private void findRepeats(Dictionary entries, long room) {
        long bytes = (long) entries.size() * Integer.BYTES;
        if (rowsToWait <= 0 && memory.growIfPlenty(bytes)) {
            rowsToWait = Long.MAX_VALUE;
            distinct = DistinctEntries.of(entries, (int) Math.min(room, entries.size() / ENTRIES_PER_STRING));
            memory.shrink(distinct == null ? bytes : 0);
        }
    }

    private int[] renumber(int[] codes, int[] numbers, int count) {
        renumbered = Selections.ensure(renumbered, count);
        int[] into = renumbered;
        for (int i = 0; i < count; i++) {
            into[i] = numbers[codes[i]];
        }
        return into;
    }

    /** Widens the range to these keys, with room to spare on both sides. */
    private int widen(long[] keys, long @Nullable [] validity, int count) {
        for (int i = 0; i < count; i++) {
            if (validity == null || Validity.bit(validity, i) != 0) {
                least = Math.min(least, keys[i]);
                greatest = Math.max(greatest, keys[i]);
            }
        }
        long last = least > greatest ? 0 : greatest - least;
        ranged = Long.compareUnsigned(last, WIDEST_RANGE) < 0;
        if (!ranged) {
            return TOO_MANY;
        }
        int size = 1 << WordPacker.bitsFor(last);
        base = least - (size - 1 - last) / 2;
        return size;
    }

    private boolean addIndexes(long[] keys, long @Nullable [] validity, int count, int[] into) {
        long from = base;
        int size = values;
        long seen = 0;
        if (validity == null) {
            for (int i = 0; i < count; i++) {
                seen |= keys[i] - from;
                into[i] = into[i] * (size + 1) + (int) (keys[i] - from);
            }
        } else {
            for (int i = 0; i < count; i++) {
                int valid = -Validity.bit(validity, i);
                long index = (keys[i] - from) & valid;
                seen |= index;
                into[i] = into[i] * (size + 1) + ((int) index | (size & ~valid));
            }
        }
        return (seen & -size) == 0;
    }

    private void addCodes(int[] codes, long @Nullable [] validity, int count, int[] into) {
        int size = values;
        for (int i = 0; i < count; i++) {
            into[i] = into[i] * (size + 1) + codes[i];
        }
        for (int i = 0; validity != null && i < count; i++) {
            into[i] += (size - codes[i]) & (Validity.bit(validity, i) - 1);
        }
    }
}
