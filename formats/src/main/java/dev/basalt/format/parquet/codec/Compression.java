package dev.basalt.format.parquet.codec;

import com.github.luben.zstd.Zstd;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.bytes.NativeCodecs;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** The codecs that pages can be written with. */
public enum Compression {
    UNCOMPRESSED,
    SNAPPY,
    ZSTD,
    GZIP,
    LZ4_RAW;

    public static final int ZSTD_LEVEL = 3;

    public CompressionCodec toThrift() {
        return CompressionCodec.valueOf(name());
    }

    /** Room enough for any of the codecs. Snappy's worst case is the worst. */
    public static long largestOutput(int length) {
        return 128L + length + length / 6;
    }

    /** Compresses the first {@code length} bytes, and returns how many it wrote. */
    public int compress(byte[] input, int length, byte[] into) {
        return compress(input, length, into, ZSTD_LEVEL);
    }

    /** Only the native Zstd heeds the level. */
    public int compress(byte[] input, int length, byte[] into, int level) {
        try {
            return switch (this) {
                case UNCOMPRESSED -> {
                    System.arraycopy(input, 0, into, 0, length);
                    yield length;
                }
                case SNAPPY ->
                    NativeCodecs.hasSnappy()
                            ? Snappy.compress(input, 0, length, into, 0)
                            : new SnappyCompressor().compress(input, 0, length, into, 0, into.length);
                case ZSTD ->
                    NativeCodecs.hasZstd()
                            ? (int) Zstd.compressByteArray(into, 0, into.length, input, 0, length, level)
                            : new ZstdCompressor().compress(input, 0, length, into, 0, into.length);
                case GZIP -> gzip(input, length, into);
                case LZ4_RAW -> new Lz4Compressor().compress(input, 0, length, into, 0, into.length);
            };
        } catch (IOException e) {
            throw ErrorCode.INTERNAL.error(this + " could not compress a page", e);
        }
    }

    private static int gzip(byte[] input, int length, byte[] into) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream stream = new GZIPOutputStream(bytes, 1 << 13)) {
            stream.write(input, 0, length);
        }
        System.arraycopy(bytes.toByteArray(), 0, into, 0, bytes.size());
        return bytes.size();
    }
}
