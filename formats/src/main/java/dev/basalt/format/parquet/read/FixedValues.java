package dev.basalt.format.parquet.read;

import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.parquet.footer.Conversion;
import dev.basalt.format.parquet.footer.Leaf;

/** PLAIN values of one width, any of which can be reached directly. */
final class FixedValues implements PlainValues {
    private final Leaf leaf;
    private final ParquetReadState workspace;
    private final byte[] bytes;
    private final int offset;
    private final int width;

    FixedValues(Leaf leaf, ParquetReadState workspace, byte[] bytes, int offset) {
        this.leaf = leaf;
        this.workspace = workspace;
        this.bytes = bytes;
        this.offset = offset;
        this.width = leaf.width();
    }

    /** Whether no value can fail to convert, so that one may be read which no wanted row has. */
    boolean takesAnyBits() {
        Conversion conversion = leaf.conversion();
        return conversion == Conversion.LONG || conversion == Conversion.INT || conversion == Conversion.INT_TO_LONG;
    }

    /** Exposes the blobs in place, without copying them. */
    void lend(int first, int count, FixedBinaryVector into) {
        into.wrap(bytes, offset + first * width, count);
    }

    @Override
    public void read(int first, int count, FlatVector into, int at) {
        leaf.conversion().convert(bytes, offset + first * width, width, count, into, at);
        if (leaf.isText()) {
            for (int from = offset + first * width, i = 0; i < count; i++, from += width) {
                PlainValues.checkText(bytes, from, from + width);
            }
        }
    }

    @Override
    public void select(int[] positions, int from, int count, int shift, FlatVector into, int at) {
        int base = offset + shift * width;
        switch (leaf.conversion()) {
            case LONG -> selectLongs(positions, from, count, base, ((LongVector) into).values(), at);
            case INT_TO_LONG -> selectWidened(positions, from, count, base, ((LongVector) into).values(), at);
            case INT -> selectInts(positions, from, count, base, ((IntVector) into).values(), at);
            case VIEW -> selectViews(positions, from, count, base, (ViewVector) into, at);
            default -> leaf.conversion().convert(gather(positions, from, count, base), 0, width, count, into, at);
        }
    }

    private void selectLongs(int[] positions, int from, int count, int base, long[] into, int at) {
        byte[] page = bytes;
        for (int i = 0; i < count; i++) {
            into[at + i] = LittleEndian.getLong(page, base + positions[from + i] * Long.BYTES);
        }
    }

    private void selectWidened(int[] positions, int from, int count, int base, long[] into, int at) {
        byte[] page = bytes;
        for (int i = 0; i < count; i++) {
            into[at + i] = LittleEndian.getInt(page, base + positions[from + i] * Integer.BYTES);
        }
    }

    private void selectInts(int[] positions, int from, int count, int base, int[] into, int at) {
        byte[] page = bytes;
        for (int i = 0; i < count; i++) {
            into[at + i] = LittleEndian.getInt(page, base + positions[from + i] * Integer.BYTES);
        }
    }

    private void selectViews(int[] positions, int from, int count, int base, ViewVector into, int at) {
        int buffer = into.addBuffer(bytes);
        boolean text = leaf.isText();
        for (int i = 0; i < count; i++) {
            int start = base + positions[from + i] * width;
            into.point(at + i, bytes, buffer, start, width);
            if (text) {
                PlainValues.checkText(bytes, start, start + width);
            }
        }
    }

    /** Copies values side by side in whole words: what is copied too much, the next value overwrites. */
    private byte[] gather(int[] positions, int from, int count, int base) {
        byte[] gathered = workspace.gathered((long) count * width);
        for (int i = 0; i < count; i++) {
            int start = base + positions[from + i] * width;
            LittleEndian.putLong(gathered, i * width, LittleEndian.getLong(bytes, start));
            for (int done = Long.BYTES; done < width; done += Long.BYTES) {
                LittleEndian.putLong(gathered, i * width + done, LittleEndian.getLong(bytes, start + done));
            }
        }
        return gathered;
    }
}
