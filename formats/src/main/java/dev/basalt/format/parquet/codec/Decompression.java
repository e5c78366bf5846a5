package dev.basalt.format.parquet.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.bytes.NativeCodecs;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Decompresses pages, never writing past the size that their header gave. */
public final class Decompression {
    private Decompression() {}

    /** The most bytes that {@code length} compressed ones can stand for, so that no header can ask for more. */
    public static long largestOutput(CompressionCodec codec, int length) {
        return switch (codec) {
            case UNCOMPRESSED -> length;
            case SNAPPY -> 22L * length;
            case LZ4, LZ4_RAW -> 255L * length;
            case GZIP -> 1032L * length;
            case ZSTD -> 32_768L * length;
            case BROTLI, LZO -> Integer.MAX_VALUE;
        };
    }

    /**
     * Fills exactly {@code size} bytes of {@code into}, or fails.
     *
     * @param text whether the page is likely to hold strings, which only matters to speed
     */
    public static void decompress(
            CompressionCodec codec, byte[] input, int offset, int length, byte[] into, int at, int size, boolean text) {
        boolean whole;
        try {
            whole = switch (codec) {
                case UNCOMPRESSED -> {
                    System.arraycopy(input, offset, into, at, Math.min(length, size));
                    yield length == size;
                }
                case SNAPPY -> SnappyDecoder.decode(input, offset, length, into, at, size, text);
                case ZSTD -> zstd(input, offset, length, into, at, size) == size;
                case GZIP -> drain(new GZIPInputStream(stream(input, offset, length), 1 << 13), into, at, size);
                case BROTLI -> drain(new BrotliInputStream(stream(input, offset, length)), into, at, size);
                case LZ4_RAW -> Lz4Decoder.block(input, offset, length, into, at, size);
                // Writers have used this name for all three forms.
                case LZ4 ->
                    Lz4Decoder.frames(input, offset, length, into, at, size)
                            || Lz4Decoder.hadoop(input, offset, length, into, at, size)
                            || Lz4Decoder.block(input, offset, length, into, at, size);
                case LZO -> throw ErrorCode.UNSUPPORTED.error("LZO compression cannot be read");
            };
        } catch (IOException
                | MalformedInputException
                | ZstdException
                | IllegalArgumentException
                | IllegalStateException
                | IndexOutOfBoundsException e) {
            throw ErrorCode.CORRUPT_FILE.error("its " + codec + " data is damaged", e);
        }
        if (!whole) {
            throw ErrorCode.CORRUPT_FILE.error("its " + codec + " data is damaged, or not of the size in its header");
        }
    }

    private static long zstd(byte[] input, int offset, int length, byte[] into, int at, int size) {
        return NativeCodecs.hasZstd()
                ? Zstd.decompressByteArray(into, at, size, input, offset, length)
                : new ZstdDecompressor().decompress(input, offset, length, into, at, size);
    }

    private static InputStream stream(byte[] input, int offset, int length) {
        return new ByteArrayInputStream(input, offset, length);
    }

    private static boolean drain(InputStream stream, byte[] into, int at, int size) throws IOException {
        try (stream) {
            return stream.readNBytes(into, at, size) == size && stream.read() < 0;
        }
    }
}
