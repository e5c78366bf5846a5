package dev.basalt.engine.execute.join;

import dev.basalt.engine.data.Dictionary;
import dev.basalt.engine.data.DictionaryVector;
import dev.basalt.engine.data.FlatVector;
import dev.basalt.engine.data.Layout;
import dev.basalt.engine.data.ViewVector;
import dev.basalt.engine.data.Views;
import dev.basalt.engine.data.memory.Reservation;
import dev.basalt.engine.execute.store.WordPacker;
import dev.basalt.engine.kernel.Hashing;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A short string column of a payload as a dictionary. At first each build row is an entry. Once many more rows have come
 * out than went in, it pays to look for repeats: a column with few values, such as a category, then has an entry for each.
 */
final class StringCodes {
    private static final int READS_PER_ROW = 2;
    private static final int LEAST_ROWS_PER_VALUE = 4;

    private final ViewVector strings;
    private final int rows;
    private final Reservation memory;
    private final Dictionary everyRow;
    private final AtomicLong readsLeft;
    private volatile @Nullable Distinct distinct;

    @SuppressWarnings("ArrayRecordComponent")
    private record Distinct(Dictionary values, int[] codeOfRow) {}

    StringCodes(ViewVector strings, int rows, Reservation memory) {
        this.strings = strings;
        this.rows = rows;
        this.memory = memory;
        this.everyRow = new Dictionary(strings, rows);
        this.readsLeft = new AtomicLong((long) READS_PER_ROW * rows);
    }

    DictionaryVector newVector() {
        return new DictionaryVector(everyRow);
    }

    /** Any thread may call this, with a vector of its own. */
    void read(int[] positions, int count, DictionaryVector into) {
        Distinct known = distinct;
        if (known == null) {
            into.share(everyRow, positions);
            long left = readsLeft.getAndAdd(-count);
            if (left > 0 && left <= count) {
                distinct = findDistinct();
            }
        } else {
            int[] codes = into.reset(known.values, count);
            int[] codeOfRow = known.codeOfRow;
            for (int i = 0; i < count; i++) {
                codes[i] = codeOfRow[positions[i]];
            }
        }
        into.gatherValidity(strings.validity(), positions, count);
    }

    /** Null where there are too many values, none, or no memory to spare. */
    private @Nullable Distinct findDistinct() {
        int most = rows / LEAST_ROWS_PER_VALUE;
        int slotBits = WordPacker.bitsFor(2L * most + 1);
        long bytes = ((long) rows + most + (1 << slotBits)) * Integer.BYTES + (long) most * Layout.VIEW.width();
        if (!memory.growIfPlenty(bytes)) {
            return null;
        }
        int[] codeOfRow = new int[rows];
        int[] firstRows = new int[most];
        int values = number(codeOfRow, firstRows, slotBits);
        if (values <= 0) {
            memory.shrink(bytes);
            return null;
        }
        FlatVector entries = FlatVector.create(Layout.VIEW, 0);
        entries.gather(strings, firstRows, values);
        return new Distinct(new Dictionary(entries, values), codeOfRow);
    }

    /** Gives equal strings equal codes, and returns how many there are, or -1 if more than {@code firstRows} holds. */
    private int number(int[] codeOfRow, int[] firstRows, int slotBits) {
        int[] slots = new int[1 << slotBits];
        byte[][] buffers = strings.buffers();
        int values = 0;
        for (int row = 0; row < rows; row++) {
            if (strings.isNull(row)) {
                continue;
            }
            int slot = (int) (Hashing.ofView(strings.head(row), strings.tail(row), buffers) >>> -slotBits);
            while (slots[slot] != 0 && !equal(row, firstRows[slots[slot] - 1], buffers)) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0) {
                if (values == firstRows.length) {
                    return -1;
                }
                firstRows[values++] = row;
                slots[slot] = values;
            }
            codeOfRow[row] = slots[slot] - 1;
        }
        return values;
    }

    private boolean equal(int one, int other, byte[][] buffers) {
        return strings.head(one) == strings.head(other)
                && Views.equalTails(strings.head(one), strings.tail(one), buffers, strings.tail(other), buffers);
    }
}
