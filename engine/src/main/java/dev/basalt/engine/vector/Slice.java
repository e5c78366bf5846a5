package dev.basalt.engine.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A reusable window on the bytes of one string, which lets a loop read views without allocating. */
public final class Slice {
    /** It has room to load two words from any byte of a string. */
    private final byte[] inline = new byte[4 * Long.BYTES];

    private byte[] array = inline;
    private int offset;
    private int length;

    public byte[] array() {
        return array;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }

    public Slice wrap(byte[] bytes, int from, int size) {
        // Skipping an unchanged reference avoids the garbage collector's write barrier.
        if (array != bytes) {
            array = bytes;
        }
        offset = from;
        length = size;
        return this;
    }

    /** Moves the window to the string that a view names. */
    public Slice read(long head, long tail, byte[][] buffers) {
        if (Views.isInline(head)) {
            // The processor can forward these stores to loads of whole words, which it cannot if the string starts in
            // mid-word.
            LittleEndian.putLong(inline, 0, head >>> Integer.SIZE | tail << Integer.SIZE);
            LittleEndian.putLong(inline, Long.BYTES, tail >>> Integer.SIZE);
            return wrap(inline, 0, Views.length(head));
        }
        return wrap(buffers[Views.buffer(tail)], Views.offset(tail), Views.length(head));
    }

    public byte[] toBytes() {
        return Arrays.copyOfRange(array, offset, offset + length);
    }

    @Override
    public String toString() {
        // Decoding takes up to three times the bytes, and most callers copy the string once more.
        Scratch.requireRoom(4L * length);
        return new String(array, offset, length, UTF_8);
    }
}
