package dev.basalt.engine.vector;

/** Writes {@link Packed} structs a field at a time, which is quicker than a {@link Packer}. It leaves long values and escapes to that. */
final class StructPacker {
    private static final int LONGEST_ROW = 1 << 12;

    private final RowLayout rows = new RowLayout();

    /** Returns false, and writes nothing, if a row is long or a string needs an escape. */
    boolean pack(FlatVector[] fields, boolean[] nested, ViewVector into, int count) {
        long[] lengths = rows.start(count, fields.length);
        for (int field = 0; field < fields.length; field++) {
            if (!(fields[field] instanceof ViewVector views)) {
                addWidths(fields[field], lengths, count);
            } else if (nested[field] || !needsEscapes(views, count)) {
                addLengths(views, nested[field] ? 0 : 1, lengths, count);
            } else {
                return false;
            }
        }
        long longest = 0;
        for (int row = 0; row < count; row++) {
            longest = Math.max(longest, lengths[row]);
        }
        if (longest > LONGEST_ROW) {
            return false;
        }
        for (int row = 0; row < count; row++) {
            rows.allocate(row, into);
        }
        for (int field = 0; field < fields.length; field++) {
            if (fields[field] instanceof ViewVector views) {
                writeViews(views, nested[field] ? 0 : 1, into.buffers(), count);
            } else {
                writeIntegers(fields[field], into.buffers(), count);
            }
        }
        point(into, count);
        return true;
    }

    private static void addWidths(FlatVector field, long[] lengths, int count) {
        long[] validity = field.validity();
        int width = field.layout().width();
        for (int row = 0; row < count; row++) {
            lengths[row] += Validity.isNull(validity, row) ? 0 : width;
        }
    }

    private static void addLengths(ViewVector field, int endBytes, long[] lengths, int count) {
        long[] validity = field.validity();
        for (int row = 0; row < count; row++) {
            lengths[row] += Validity.isNull(validity, row) ? 0 : Views.length(field.head(row)) + endBytes;
        }
    }

    private static boolean needsEscapes(ViewVector field, int count) {
        long[] validity = field.validity();
        byte[][] buffers = field.buffers();
        long found = 0;
        for (int row = 0; row < count && found == 0; row++) {
            long head = field.head(row);
            long tail = field.tail(row);
            int length = Views.length(head);
            if (Validity.isNull(validity, row)) {
                continue;
            }
            if (Views.isInline(head)) {
                found = Packed.specials(head >>> Integer.SIZE | padding(Math.min(length, Integer.BYTES)))
                        | Packed.specials(tail | padding(Math.max(length - Integer.BYTES, 0)));
                continue;
            }
            byte[] bytes = buffers[Views.buffer(tail)];
            int last = Views.offset(tail) + length - Long.BYTES;
            found = Packed.specials(LittleEndian.getLong(bytes, last));
            for (int at = Views.offset(tail); at < last; at += Long.BYTES) {
                found |= Packed.specials(LittleEndian.getLong(bytes, at));
            }
        }
        return found != 0;
    }

    /** Ones in all but so many of a word's first bytes. */
    private static long padding(int bytes) {
        return -1L << (bytes << 2) << (bytes << 2);
    }

    private void writeViews(ViewVector field, int endBytes, byte[][] targets, int count) {
        long[] ends = rows.ends();
        long[] validity = field.validity();
        byte[][] sources = field.buffers();
        for (int row = 0; row < count; row++) {
            byte[] target = targets[Views.buffer(ends[row])];
            int at = Views.offset(ends[row]);
            int end = at + 1;
            if (Validity.isNull(validity, row)) {
                target[at] = Packed.NULL;
            } else {
                target[at] = Packed.VALUE;
                end = Views.write(field.head(row), field.tail(row), sources, target, end);
                target[end] = Packed.END;
                end += endBytes;
            }
            ends[row] += Views.location(0, end - at);
        }
    }

    private void writeIntegers(FlatVector field, byte[][] targets, int count) {
        long[] ends = rows.ends();
        long[] validity = field.validity();
        int width = field.layout().width();
        for (int row = 0; row < count; row++) {
            byte[] target = targets[Views.buffer(ends[row])];
            int at = Views.offset(ends[row]);
            boolean isNull = Validity.isNull(validity, row);
            target[at] = isNull ? Packed.NULL : Packed.VALUE;
            if (!isNull) {
                Packer.writeInteger(field, row, target, at + 1);
            }
            ends[row] += Views.location(0, isNull ? 1 : 1 + width);
        }
    }

    private void point(ViewVector into, int count) {
        for (int row = 0; row < count; row++) {
            rows.point(row, into);
        }
    }
}
