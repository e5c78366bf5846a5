package dev.basalt.format.arrow.read;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.format.arrow.schema.Array;
import dev.basalt.format.arrow.schema.ArrowLayout;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.bytes.Utf8Validator;
import org.jspecify.annotations.Nullable;

/** Reads strings and blobs: of one width, between offsets, or as views. */
final class BinaryReader extends ArrayReader {
    private static final int VIEW_BYTES = 2 * Long.BYTES;

    private final boolean text;
    private final BufferReader indexes;
    private final BufferReader data;
    private final FixedBinaryVector fixed;
    private ViewVector views = new ViewVector(new long[0]);
    private long[] offsets = {};

    /** For each buffer of data, the range that a batch's views use, and then where that is in {@link #used}. */
    private long[] ranges = {};

    private final Bytes used;

    BinaryReader(Array array, ArrowReadState reading) {
        super(array, reading);
        text = !array.type().equals(Type.BLOB);
        indexes = new BufferReader(memory);
        data = new BufferReader(memory);
        fixed = new FixedBinaryVector(array.width());
        used = new Bytes(memory);
    }

    @Override
    Vector decode(BatchBlock block, long from, int count, long @Nullable [] valid) {
        int buffer = block.firstBuffer(array) + 1;
        if (array.form() == ArrowLayout.FIXED_BINARY) {
            BatchBlock.within(from, Long.MAX_VALUE / Math.max(array.width(), 1));
            int at = data.show(block, buffer, from * array.width(), (long) count * array.width());
            fixed.wrap(data.bytes(), at, count);
            fixed.shareValidity(valid);
            return fixed;
        }
        views = (ViewVector) Buffers.reset(memory, views, count);
        views.shareValidity(valid);
        if (array.form() == ArrowLayout.BINARY) {
            betweenOffsets(block, buffer, from, count);
        } else {
            int at = indexes.show(block, buffer, from * VIEW_BYTES, (long) count * VIEW_BYTES);
            collectData(block, buffer + 1, at, count);
            rebuildViews(at, count);
        }
        return views;
    }

    @Override
    long bytes(BatchBlock block, long from, int count) {
        int buffer = block.firstBuffer(array) + 1;
        long bytes = (long) count * VIEW_BYTES;
        if (array.form() == ArrowLayout.FIXED_BINARY) {
            return bytes + (long) count * array.width();
        }
        if (array.form() == ArrowLayout.BINARY) {
            offsets = Buffers.ensure(memory, offsets, 1);
            indexes.integers(block, buffer, from, 1, array.width(), offsets);
            long first = offsets[0];
            indexes.integers(block, buffer, from + count, 1, array.width(), offsets);
            return bytes + Math.clamp(offsets[0] - first, 0, Integer.MAX_VALUE);
        }
        int start = indexes.show(block, buffer, from * VIEW_BYTES, bytes);
        for (int row = 0; row < count; row++) {
            bytes += Math.max(LittleEndian.getInt(indexes.bytes(), start + row * VIEW_BYTES), 0);
        }
        return bytes;
    }

    private void betweenOffsets(BatchBlock block, int buffer, long from, int count) {
        offsets = Buffers.ensure(memory, offsets, count + 1L);
        indexes.integers(block, buffer, from, count + 1, array.width(), offsets);
        long first = offsets[0];
        long last = offsets[count];
        int start = data.show(block, buffer + 1, first, last - first);
        byte[] bytes = data.bytes();
        int index = views.addBuffer(bytes);
        // Where the whole is UTF-8, so is each value that is not empty and ends at the start of a character.
        boolean sound = !text || Utf8Validator.isValid(bytes, start, start + (int) (last - first));
        for (int row = 0; row < count; row++) {
            int at = start + (int) (offsets[row] - first);
            int length = (int) BatchBlock.within(offsets[row + 1] - offsets[row], last - offsets[row]);
            views.point(row, bytes, index, at, length);
            sound &= !text || length == 0 || (bytes[at] & 0xC0) != 0x80;
        }
        for (int row = 0; !sound && row < count; row++) {
            if (!views.isNull(row)) {
                checkText(bytes, start + (int) (offsets[row] - first), Views.length(views.head(row)));
            }
        }
    }

    /** Copies from each buffer of data the stretch that these views point into. */
    private void collectData(BatchBlock block, int firstBuffer, int start, int count) {
        int buffers = block.dataBuffersOf(array);
        ranges = Buffers.ensure(memory, ranges, 2L * buffers);
        for (int buffer = 0; buffer < buffers; buffer++) {
            ranges[2 * buffer] = Long.MAX_VALUE;
            ranges[2 * buffer + 1] = 0;
        }
        for (int row = 0, at = start; row < count; row++, at += VIEW_BYTES) {
            int length = lengthOf(row, at);
            if (length > Views.MAX_INLINE) {
                long tail = LittleEndian.getLong(indexes.bytes(), at + Long.BYTES);
                int range = 2 * (int) BatchBlock.within(Views.buffer(tail), buffers - 1);
                ranges[range] = Math.min(ranges[range], Views.offset(tail));
                ranges[range + 1] =
                        Math.max(ranges[range + 1], BatchBlock.within(Views.offset(tail), Integer.MAX_VALUE) + length);
            }
        }
        used.truncate(0);
        for (int buffer = 0; buffer < buffers; buffer++) {
            long first = ranges[2 * buffer];
            long size = ranges[2 * buffer + 1] - first;
            if (size > 0) {
                int at = data.show(block, firstBuffer + buffer, first, size);
                ranges[2 * buffer] = used.size() - first;
                used.add(data.bytes(), at, (int) size);
            }
        }
    }

    /** The engine relies on a view's prefix and padding, so they are made anew from the value's bytes. */
    private void rebuildViews(int start, int count) {
        int index = views.addBuffer(used.array());
        for (int row = 0, at = start; row < count; row++, at += VIEW_BYTES) {
            int length = lengthOf(row, at);
            long tail = LittleEndian.getLong(indexes.bytes(), at + Long.BYTES);
            boolean inline = length <= Views.MAX_INLINE;
            byte[] bytes = inline ? indexes.bytes() : used.array();
            int from = inline ? at + Integer.BYTES : (int) (ranges[2 * Views.buffer(tail)] + Views.offset(tail));
            views.point(row, bytes, index, from, length);
            checkText(bytes, from, length);
        }
    }

    private int lengthOf(int row, int at) {
        return views.isNull(row)
                ? 0
                : (int) BatchBlock.within(LittleEndian.getInt(indexes.bytes(), at), Integer.MAX_VALUE);
    }

    private void checkText(byte[] bytes, int from, int length) {
        if (text && !Utf8Validator.isValid(bytes, from, from + length)) {
            throw ErrorCode.CORRUPT_FILE.error("a string in it is not valid UTF-8");
        }
    }
}
