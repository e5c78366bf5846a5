package dev.basalt.engine.storage.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ByteWriter} has written. Each length is checked against the bytes that are left before anything is allocated for it. */
public final class ByteReader {
    private final byte[] bytes;
    private final int end;
    private int position;

    public ByteReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public ByteReader(byte[] bytes, int from, int end) {
        this.bytes = bytes;
        this.position = from;
        this.end = end;
    }

    public static BasaltException malformed(String what) {
        return ErrorCode.CORRUPT_FILE.error("stored data is damaged: " + what);
    }

    public byte[] array() {
        return bytes;
    }

    public boolean hasMore() {
        return position < end;
    }

    /** Passes over so many bytes, and returns where they start. */
    public int skip(long length) {
        if (length < 0 || length > end - position) {
            throw malformed("a length reaches past the end of its block");
        }
        position += (int) length;
        return position - (int) length;
    }

    /** A reader of the next so many bytes, which this one passes over. */
    public ByteReader slice(long length) {
        int from = skip(length);
        return new ByteReader(bytes, from, position);
    }

    public int getByte() {
        return bytes[skip(1)] & 0xFF;
    }

    public boolean getFlag() {
        return getByte() != 0;
    }

    public int getInt() {
        return LittleEndian.getInt(bytes, skip(Integer.BYTES));
    }

    public long getLong() {
        return LittleEndian.getLong(bytes, skip(Long.BYTES));
    }

    public long getNumber() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = getByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw malformed("a number does not end");
    }

    /** A number from 0 to {@code most}. */
    public int getNumber(int most) {
        long value = getNumber();
        if (value < 0 || value > most) {
            throw malformed("a count is out of range");
        }
        return (int) value;
    }

    /** The number of items that follow, each of at least one byte. */
    public int getCount() {
        return getNumber(end - position);
    }

    public byte[] getBytes() {
        int from = skip(getNumber());
        return Arrays.copyOfRange(bytes, from, position);
    }

    public String getText() {
        int from = skip(getNumber());
        return new String(bytes, from, position - from, UTF_8);
    }

    public <T> List<T> getAll(Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = getCount(); left > 0; left--) {
            items.add(reader.get());
        }
        return List.copyOf(items);
    }

    public <T> @Nullable T getOptional(Supplier<T> reader) {
        return getFlag() ? reader.get() : null;
    }
}
