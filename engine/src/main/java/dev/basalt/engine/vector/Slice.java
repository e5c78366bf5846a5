package dev.basalt.engine.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A reusable window on the bytes of one string, which lets a loop read views without allocating. */
public final class Slice {
    private final byte[] inline = new byte[2 * Long.BYTES];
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
            LittleEndian.putLong(inline, 0, head);
            LittleEndian.putLong(inline, Long.BYTES, tail);
            return wrap(inline, Integer.BYTES, Views.length(head));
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
