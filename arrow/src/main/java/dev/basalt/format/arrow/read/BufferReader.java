package dev.basalt.format.arrow.read;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Validity;
import dev.basalt.format.parquet.codec.Decompression;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Shows parts of one buffer after another. Only the wanted part is read, unless the buffer is compressed. */
final class BufferReader {
    /** Loops read whole words, past the last byte that they want. */
    private static final int PADDING = 16;

    private final Reservation memory;
    private byte[] bytes = {};
    private @Nullable BatchBlock block;
    private int number;
    private long position;
    private long length;
    private boolean inflated;

    BufferReader(Reservation memory) {
        this.memory = memory;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Makes a part of a buffer available, until the next call, and returns where it starts in {@link #bytes}. */
    int show(BatchBlock of, int buffer, long from, long size) {
        if (of != block || buffer != number) {
            open(of, buffer);
        }
        BatchBlock.within(size, length - BatchBlock.within(from, length));
        if (inflated) {
            return (int) from;
        }
        ensure(size);
        of.input().read(position + from, bytes, 0, (int) size);
        return 0;
    }

    /** Reads integers of 1 to 8 bytes as signed ones. */
    void integers(BatchBlock of, int buffer, long first, int count, int width, long[] into) {
        int at = show(of, buffer, first * width, (long) count * width);
        byte[] stored = bytes;
        int unused = Long.SIZE - Byte.SIZE * width;
        for (int i = 0; i < count; i++) {
            into[i] = LittleEndian.getLong(stored, at + i * width) << unused >> unused;
        }
    }

    /** Reads a part of a bitmap. */
    void bits(BatchBlock of, int buffer, long first, int count, long[] into) {
        int shift = (int) first & 7;
        int at = show(of, buffer, first >>> 3, (shift + (long) count + 7) >>> 3);
        for (int word = 0; word < Validity.words(count); word++, at += Long.BYTES) {
            into[word] = LittleEndian.getLong(bytes, at) >>> shift | (long) bytes[at + Long.BYTES] << 1 << ~shift;
        }
    }

    private void open(BatchBlock of, int buffer) {
        block = null;
        position = of.buffers()[2 * (int) BatchBlock.within(buffer, of.buffers().length / 2 - 1)];
        length = of.buffers()[2 * buffer + 1];
        inflated = false;
        if (of.codec() != CompressionCodec.UNCOMPRESSED && length > 0) {
            ensure(BatchBlock.within(Long.BYTES, length));
            of.input().read(position, bytes, 0, Long.BYTES);
            position += Long.BYTES;
            length -= Long.BYTES;
            long size = LittleEndian.getLong(bytes, 0);
            if (size != -1) {
                inflate(of, size);
            }
        }
        block = of;
        number = buffer;
    }

    private void inflate(BatchBlock of, long size) {
        byte[] stored = memory.bytes(length + PADDING);
        if (size < 0 || size > Decompression.largestOutput(of.codec(), (int) length)) {
            throw ErrorCode.CORRUPT_FILE.error(
                    "a buffer in it claims %d bytes from %d stored ones".formatted(size, length));
        }
        ensure(size);
        of.input().read(position, stored, 0, (int) length);
        if (size > 0) {
            Decompression.decompress(of.codec(), stored, 0, (int) length, bytes, 0, (int) size, false);
        }
        memory.free(stored);
        length = size;
        inflated = true;
    }

    private void ensure(long size) {
        if (bytes.length < size + PADDING) {
            memory.free(bytes);
            bytes = memory.bytes(size + PADDING);
        }
    }
}
