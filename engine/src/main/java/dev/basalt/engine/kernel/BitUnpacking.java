package dev.basalt.engine.kernel;

/** Unpacks integers of 0 to 32 bits that lie side by side, the lowest bit first, as in Parquet. */
public interface BitUnpacking {
    /** Kernels load whole words and vectors, so the array must go on for this many bytes after the packed values. */
    int PADDING = 32;

    /**
     * Writes the values numbered {@code first} to {@code first + count - 1}, of those packed from byte {@code offset}
     * on, to {@code into[at]} and the following positions, and to no others.
     */
    void unpack(byte[] packed, int offset, int width, int first, int count, int[] into, int at);

    /** Keeps the low half of each value. The JIT does not vectorise this by itself. */
    void narrow(int[] values, int count, short[] into);

    /** Keeps the low byte of each value. */
    void narrow(int[] values, int count, byte[] into);
}
