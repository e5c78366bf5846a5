package dev.basalt.format.bytes;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Views;

/** A growing array of reserved bytes, always with a word to spare after them. */
@Inlined
public final class Bytes {
    private final Reservation memory;
    private byte[] array = {};
    private int size;

    public Bytes(Reservation memory) {
        this.memory = memory;
    }

    public byte[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    public void truncate(int length) {
        size = length;
    }

    /** Adds undefined bytes, and returns where they start. The array may be a new one afterwards. */
    public int extend(long length) {
        long needed = size + length + Long.BYTES;
        if (needed > array.length) {
            grow(needed);
        }
        int start = size;
        size += (int) length;
        return start;
    }

    /** Adds the lowest {@code length} bytes of a word, the lowest first. */
    public void add(long word, int length) {
        int at = extend(length);
        LittleEndian.putLong(array, at, word);
    }

    public void add(byte[] bytes, int offset, int length) {
        int at = extend(length);
        System.arraycopy(bytes, offset, array, at, length);
    }

    public void add(byte[] bytes) {
        add(bytes, 0, bytes.length);
    }

    /** Adds the string that a view names. */
    public void addView(long head, long tail, byte[][] buffers) {
        int at = extend(Math.max(Views.length(head), Views.MAX_INLINE));
        size = Views.write(head, tail, buffers, array, at);
    }

    public void addVarint(long value) {
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            add(rest | 0x80, 1);
        }
        add(rest, 1);
    }

    private void grow(long needed) {
        byte[] grown = memory.bytes(Math.max(needed, Math.min(array.length * 3L / 2, Integer.MAX_VALUE / 2)));
        System.arraycopy(array, 0, grown, 0, size);
        memory.free(array);
        array = grown;
    }
}
