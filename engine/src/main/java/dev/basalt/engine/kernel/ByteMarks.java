package dev.basalt.engine.kernel;

/** Finds every position of one byte in a text, as a bitmap. Readers of text formats combine such bitmaps a word at a time. */
public interface ByteMarks {
    /** Sets bit {@code i} of the first {@code words} words where byte {@code i} is the value. The array has all those bytes. */
    void mark(byte[] bytes, int words, byte value, long[] into);
}
