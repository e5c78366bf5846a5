package dev.basalt.engine.vector;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Blobs of one width, side by side in a borrowed array, as Parquet and Arrow store them. NULL rows take up space too. Membership
 * filters read the bytes as integers; everything else sees views.
 */
public final class FixedBinaryVector extends ValidityHolder implements Vector {
    private final int width;
    private final ViewVector views = new ViewVector(new long[0]);
    private final @Nullable Scratch owner = Scratch.current();
    private byte[] bytes = {};
    private int offset;
    private int rows;
    private int viewedRows;

    public FixedBinaryVector(int width) {
        this.width = width;
    }

    /** Readies the vector for a new batch of {@code count} values that start at {@code from}, all valid. */
    public void wrap(byte[] array, int from, int count) {
        bytes = array;
        offset = from;
        rows = count;
        viewedRows = 0;
        shareValidity(null);
    }

    public int width() {
        return width;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return offset;
    }

    @Override
    public int capacity() {
        return rows;
    }

    @Override
    public Layout layout() {
        return Layout.VIEW;
    }

    @Override
    public FlatVector flat(int count) {
        if (viewedRows < count) {
            if (views.capacity() < count) {
                Scratch.onBehalfOf(owner, () -> views.grow(count));
            }
            views.reset(count);
            int buffer = views.addBuffer(bytes);
            for (int row = 0; row < count; row++) {
                views.point(row, bytes, buffer, offset + row * width, width);
            }
            views.shareValidity(validity());
            viewedRows = count;
        }
        return views;
    }

    @Override
    public Value get(Type type, int row) {
        int from = offset + row * width;
        return isNull(row) ? Value.nullOf(type) : Value.ofBytes(type, Arrays.copyOfRange(bytes, from, from + width));
    }
}
