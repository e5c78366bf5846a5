package dev.basalt.engine.storage.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.LittleEndian;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Appends little-endian values to an array that grows. A {@link ByteReader} reads them back. */
public final class ByteWriter {
    private static final int LONGEST = Integer.MAX_VALUE - 64;

    private byte[] bytes;
    private int size;

    public ByteWriter() {
        this(new byte[256]);
    }

    /** It starts in an array of the caller's. The bytes that it {@linkplain #skip skips} there are as they were, and otherwise zeros. */
    public ByteWriter(byte[] start) {
        this.bytes = start;
    }

    public int size() {
        return size;
    }

    /** The array as it is now. It has room for at least eight bytes after the last. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Adds so many bytes for the caller to fill, and returns where they start. */
    public int skip(long length) {
        if (length + Long.BYTES > bytes.length - size) {
            if (length > LONGEST - size) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "a stored block or a transaction's log cannot be larger than 2 GiB");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.max(size + length + Long.BYTES, Math.min(2L * size, LONGEST)));
        }
        size += (int) length;
        return size - (int) length;
    }

    /** Drops the bytes from this position on. */
    public void truncate(int position) {
        size = position;
    }

    public void putByte(int value) {
        int at = skip(1);
        bytes[at] = (byte) value;
    }

    public void putFlag(boolean value) {
        putByte(value ? 1 : 0);
    }

    public void putInt(int value) {
        int at = skip(Integer.BYTES);
        LittleEndian.putInt(bytes, at, value);
    }

    public void putLong(long value) {
        int at = skip(Long.BYTES);
        LittleEndian.putLong(bytes, at, value);
    }

    /** An unsigned number in seven bits per byte, the lowest first. */
    public void putNumber(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            putByte((int) rest | 0x80);
        }
        putByte((int) rest);
    }

    public void put(byte[] source, int offset, int length) {
        int at = skip(length);
        System.arraycopy(source, offset, bytes, at, length);
    }

    /** The length, and then the bytes. */
    public void putBytes(byte[] source) {
        putNumber(source.length);
        put(source, 0, source.length);
    }

    public void putText(String text) {
        putBytes(text.getBytes(UTF_8));
    }

    /** The size, and then each item. */
    public <T> void putAll(Collection<T> items, Consumer<T> writer) {
        putNumber(items.size());
        items.forEach(writer);
    }

    /** A flag, and then the item if there is one. */
    public <T> void putOptional(@Nullable T item, Consumer<T> writer) {
        putFlag(item != null);
        if (item != null) {
            writer.accept(item);
        }
    }
}
