package dev.basalt.engine.execute.exchange;

import dev.basalt.engine.error.ErrorCode;
import java.io.Serializable;
import java.util.Arrays;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Some rows as bytes. Uncompressed, they are slices one after another: a row count, and then for each column whether it has
 * NULLs, their bitmap, and its values.
 *
 * <p>Integers are a <em>frame</em>: a width of 0 to 8 bytes, a base, and each value less the base in that width. Wide values
 * are two frames. Strings are a count of distinct views, a frame of their lengths, their bytes and, unless every row has its
 * own, a frame of codes. A slice thus holds just the values that its rows use, each once, whatever buffers they came from.
 *
 * @param size the uncompressed length; the bytes are compressed exactly if they are fewer
 */
public record RowBlock(byte[] bytes, int size, int rows) implements Serializable {
    private static final @Nullable BlockCompressor COMPRESSOR = ServiceLoader.load(
                    BlockCompressor.class, RowBlock.class.getClassLoader())
            .findFirst()
            .orElse(null);

    /** The scratch that {@link #of} needs. */
    public static int scratchFor(int size) {
        return COMPRESSOR == null ? 0 : Math.toIntExact(COMPRESSOR.largestOutput(size));
    }

    /** A block of the first {@code size} bytes, which it does not keep. */
    public static RowBlock of(byte[] plain, int size, int rows, byte[] scratch) {
        int length = COMPRESSOR == null ? size : COMPRESSOR.compress(plain, size, scratch);
        return new RowBlock(length < size ? Arrays.copyOf(scratch, length) : Arrays.copyOf(plain, size), size, rows);
    }

    /** Writes the uncompressed bytes to the start of an array. */
    public void expand(byte[] into) {
        if (bytes.length == size) {
            System.arraycopy(bytes, 0, into, 0, size);
        } else if (COMPRESSOR == null) {
            throw ErrorCode.INTERNAL.error(
                    "a compressed block cannot be read without basalt-formats on the class path");
        } else {
            COMPRESSOR.decompress(bytes, bytes.length, into, size);
        }
    }
}
