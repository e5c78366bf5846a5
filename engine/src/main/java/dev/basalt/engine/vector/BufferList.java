package dev.basalt.engine.vector;

import java.util.Arrays;

/** The buffers that views name by index. Threads that share one list can exchange views without copying bytes. */
public final class BufferList {
    private static final byte[] NO_BYTES = {};

    private volatile byte[][] buffers = new byte[2][];
    private int count;

    /** Every buffer added so far. Fetch it again after adding one. */
    public byte[][] array() {
        return buffers;
    }

    public synchronized int add(byte[] buffer) {
        byte[][] grown = count < buffers.length ? buffers : Arrays.copyOf(buffers, 2 * count);
        grown[count] = buffer;
        buffers = grown;
        return count++;
    }

    synchronized void remove(int index) {
        buffers[index] = NO_BYTES;
    }

    /** Lets go of all buffers, once no view names them. */
    public synchronized void clear() {
        Arrays.fill(buffers, 0, count, NO_BYTES);
        count = 0;
    }

    /** Returns the index of the first buffer that it adds. */
    public int addAll(BufferList other) {
        int first = size();
        int size = other.size();
        byte[][] added = other.array();
        for (int i = 0; i < size; i++) {
            add(added[i]);
        }
        return first;
    }

    private synchronized int size() {
        return count;
    }
}
