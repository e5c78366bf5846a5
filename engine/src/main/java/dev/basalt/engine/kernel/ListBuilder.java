package dev.basalt.engine.kernel;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;

/** Makes a column of lists row by row. In one batch, the elements are either all written here or all picked from one vector. */
public final class ListBuilder {
    /** Keeps a call such as {@code range(1000000000)} from exhausting the heap. */
    private static final int MAX_ELEMENTS = 1 << 26;

    private final ListVector lists;
    private final FlatVector values;
    private final Picker picks;
    private int[] offsets = {0};
    private int written;
    private int room;
    private int row;

    public ListBuilder(Type type) {
        lists = new ListVector(type);
        values = FlatVector.create(type.element());
        picks = new Picker(type.element());
    }

    /** Passes on the number of elements in a batch's lists, or fails if it is too large. */
    public static int checkSize(long elements) {
        if (elements > MAX_ELEMENTS) {
            Scratch.askForFewerRows();
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "a function cannot make lists of more than " + MAX_ELEMENTS + " elements for one row");
        }
        return (int) elements;
    }

    public void begin(int count) {
        offsets = lists.reset(count);
        values.reset(0);
        picks.truncate(0);
        written = 0;
        room = 0;
        row = 0;
    }

    public Picker picks() {
        return picks;
    }

    /** The written elements. Its array may be a new one after {@link #add()}. */
    public FlatVector values() {
        return values;
    }

    /** Makes room at once for elements that are about to be added. */
    public void expect(long more) {
        values.grow(checkSize((long) written + checkSize(more)));
    }

    /** Adds an element that the caller then writes, and returns its position in {@link #values}. */
    public int add() {
        if (written >= room) {
            values.grow(checkSize(written + 1L));
            room = Math.min(values.capacity(), MAX_ELEMENTS);
        }
        if (values.validity() != null) {
            values.writableValidity()[written >>> 6] |= 1L << written;
        }
        return written++;
    }

    public void addLong(long value) {
        int at = add();
        ((LongVector) values).values()[at] = value;
    }

    public void addText(byte[] bytes, int offset, int length) {
        ((ViewVector) values).set(add(), bytes, offset, length);
    }

    public void addNull() {
        values.setNull(add());
    }

    public void endRow() {
        offsets[++row] = written + picks.size();
    }

    public void endRow(boolean isNull) {
        if (isNull) {
            endNullRow();
        } else {
            endRow();
        }
    }

    /** Ends a row as NULL, and drops the elements that it has been given. */
    public void endNullRow() {
        written = Math.min(written, offsets[row]);
        picks.truncate(Math.min(picks.size(), offsets[row]));
        lists.setNull(row);
        endRow();
    }

    /** The number of elements so far. */
    public int size() {
        return offsets[row];
    }

    /** The lists of the written elements. */
    public ListVector finish() {
        return finishWith(values);
    }

    /** The lists of the elements picked from a source that has {@code count}. */
    public ListVector finishPicking(Vector source, int count) {
        return finishWith(picks.from(source, count));
    }

    /** The lists with other elements, one in the place of each. */
    public ListVector finishWith(Vector elements) {
        lists.setElements(elements);
        return lists;
    }
}
