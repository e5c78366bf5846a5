package dev.basalt.engine.kernel;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column of lists or maps as a range of elements per row. Neighbouring rows that repeat one packed list, as those
 * of a constant, a join or an UNNEST do, share its range, so it is unpacked once. A NULL row's range is empty.
 */
public final class ListReader {
    private final Unpacker unpacker;
    private final Gatherer gatherer = new Gatherer();
    private ListVector lists;
    private int listCount;
    private long @Nullable [] validity;
    private int[] listOfRow = {};
    private int[] firstRows = {};

    public ListReader(Type type) {
        unpacker = new Unpacker(type);
        lists = new ListVector(type);
    }

    /** Borrows the source until the next call. */
    public ListReader open(Vector source, int count) {
        validity = source.validity();
        listOfRow = Selections.ensure(listOfRow, count);
        if (source instanceof ListVector unpacked) {
            lists = unpacked;
            listCount = count;
            Selections.ascending(listOfRow, 0, count);
            return this;
        }
        ViewVector packed = (ViewVector) source.flat(count);
        firstRows = Selections.ensure(firstRows, count);
        listCount = 0;
        for (int row = 0; row < count; row++) {
            if (row == 0
                    || packed.head(row) != packed.head(row - 1)
                    || packed.tail(row) != packed.tail(row - 1)
                    || isNull(row) != isNull(row - 1)) {
                firstRows[listCount++] = row;
            }
            listOfRow[row] = listCount - 1;
        }
        lists = unpacker.list(
                listCount == count ? packed : gatherer.gatherFlat(packed, firstRows, listCount), listCount);
        return this;
    }

    public boolean isNull(int row) {
        return Validity.isNull(validity, row);
    }

    public int start(int row) {
        return lists.offsets()[listOfRow[row]];
    }

    public int end(int row) {
        return lists.offsets()[listOfRow[row] + 1];
    }

    public int length(int row) {
        return end(row) - start(row);
    }

    /** Whether a row shares its range with the one before. */
    public boolean repeats(int row) {
        return row > 0 && listOfRow[row] == listOfRow[row - 1];
    }

    public Vector elements() {
        return lists.elements();
    }

    /** The number of {@link #elements}. */
    public int size() {
        return lists.offsets()[listCount];
    }
}
