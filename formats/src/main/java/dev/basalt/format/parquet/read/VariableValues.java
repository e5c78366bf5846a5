package dev.basalt.format.parquet.read;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.format.parquet.footer.Leaf;

/** PLAIN byte arrays, each after its length, so that a value is reached by passing all before it. */
final class VariableValues implements PlainValues {
    private final Leaf leaf;
    private final boolean text;
    private final byte[] bytes;
    private final int end;

    /** The number of the value whose length is at {@link #position}. */
    private int next;

    private int position;

    VariableValues(Leaf leaf, Cursor page, int count) {
        if (count > page.remaining() / Integer.BYTES) {
            throw Cursor.endsEarly();
        }
        this.leaf = leaf;
        this.text = leaf.isText();
        this.bytes = page.bytes();
        this.position = page.position();
        this.end = page.end();
    }

    @Override
    public void read(int first, int count, FlatVector into, int at) {
        if (!(into instanceof ViewVector vector)) {
            for (int i = 0; i < count; i++) {
                convert(first + i, into, at + i);
            }
            return;
        }
        int start = skip(position, first - next);
        position = point(start, count, vector.values(), at, vector.addBuffer(bytes));
        next = first + count;
        if (text) {
            PlainValues.checkText(bytes, start, position);
        }
    }

    /**
     * Makes views of consecutive values and returns where they end. Each length is overwritten with zeros, which turns the whole
     * range into one text that is valid UTF-8 exactly when every value is.
     */
    private int point(int start, int count, long[] views, int at, int buffer) {
        byte[] page = bytes;
        int from = start;
        int row = at;
        // Where all are long, as URLs and comments are, a branch on the length costs nothing.
        for (int length; row < at + count && (length = lengthAt(from)) > Views.MAX_INLINE; row++) {
            views[2 * row] = LittleEndian.getLong(page, from);
            LittleEndian.putInt(page, from, 0);
            from += Integer.BYTES;
            views[2 * row + 1] = Views.location(buffer, from);
            from += length;
        }
        for (; row < at + count; row++) {
            int length = lengthAt(from);
            setView(views, row, page, from, length, buffer);
            LittleEndian.putInt(page, from, 0);
            from += Integer.BYTES + length;
        }
        return from;
    }

    @Override
    public void select(int[] positions, int from, int count, int shift, FlatVector into, int at) {
        if (!(into instanceof ViewVector vector)) {
            for (int i = 0; i < count; i++) {
                convert(positions[from + i] + shift, into, at + i);
            }
            return;
        }
        long[] views = vector.values();
        int buffer = vector.addBuffer(bytes);
        int index = position;
        int number = next;
        for (int i = 0; i < count; i++) {
            int wanted = positions[from + i] + shift;
            index = skip(index, wanted - number);
            int length = lengthAt(index);
            setView(views, at + i, bytes, index, length, buffer);
            index += Integer.BYTES + length;
            number = wanted + 1;
            if (text) {
                PlainValues.checkText(bytes, index - length, index);
            }
        }
        position = index;
        next = number;
    }

    /** A length and the four bytes after it are a view's head already. No branch depends on the length. */
    private static void setView(long[] views, int row, byte[] page, int from, int length, int buffer) {
        long head = LittleEndian.getLong(page, from);
        long rest = LittleEndian.getLong(page, from + Long.BYTES);
        long isShort = ((long) length - Integer.BYTES) >> 63;
        long isLong = (Views.MAX_INLINE - (long) length) >> 63;
        long headMask = ~(isShort & -1L << (Integer.SIZE + (length << 3)));
        int restBits = (length - Integer.BYTES) << 2;
        long inline = rest & ~(-1L << restBits << restBits) & ~(isShort | isLong);
        views[2 * row] = head & headMask;
        views[2 * row + 1] = inline | (Views.location(buffer, from + Integer.BYTES) & isLong);
    }

    private void convert(int wanted, FlatVector into, int row) {
        int from = skip(position, wanted - next);
        int length = lengthAt(from);
        leaf.conversion().convert(bytes, from + Integer.BYTES, length, 1, into, row);
        position = from + Integer.BYTES + length;
        next = wanted + 1;
    }

    @Inlined
    private int skip(int start, int count) {
        int from = start;
        for (int i = 0; i < count; i++) {
            from += Integer.BYTES + lengthAt(from);
        }
        return from;
    }

    private int lengthAt(int from) {
        int length = LittleEndian.getInt(bytes, from);
        if (length < 0 || length > end - Integer.BYTES - from) {
            throw Cursor.endsEarly();
        }
        return length;
    }
}
