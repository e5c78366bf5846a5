package dev.basalt.format.text;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.bytes.NativeCodecs;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.parquet.codec.Compression;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/** The compression of a whole text file. */
public enum Codec {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst");

    private static final int BUFFER_BYTES = 1 << 16;
    private static final int GZIP_MAGIC = 0x08_8B1F;
    private static final int ZSTD_MAGIC = 0xFD2F_B528;

    /** A frame without content, with which parallel compressors start. Its last four bits are free. */
    private static final int ZSTD_SKIPPABLE_MAGIC = 0x184D_2A50;

    private final String suffix;

    Codec(String suffix) {
        this.suffix = suffix;
    }

    public String suffix() {
        return suffix;
    }

    /** The codec that the option {@code compression} names, if it names one. */
    public static Optional<Codec> chosen(FormatOptions options) {
        return switch (options.word("compression").orElse("auto")) {
            case "auto", "auto_detect", "infer" -> Optional.empty();
            case "none", "uncompressed" -> Optional.of(NONE);
            case "gzip" -> Optional.of(GZIP);
            case "zstd" -> Optional.of(ZSTD);
            default -> throw options.invalid("compression", "auto, none, gzip or zstd");
        };
    }

    public static Codec ofPath(String path) {
        String lower = path.toLowerCase(Locale.ROOT);
        return lower.endsWith(GZIP.suffix) ? GZIP : lower.endsWith(ZSTD.suffix) ? ZSTD : NONE;
    }

    /** Whether a path has one of these extensions, before any of a codec. */
    public static boolean hasExtension(String path, String... extensions) {
        String lower = path.toLowerCase(Locale.ROOT);
        return Arrays.stream(extensions).anyMatch(extension -> lower.endsWith("." + extension + ofPath(path).suffix));
    }

    static Codec ofMagic(int firstBytes) {
        if (firstBytes == ZSTD_MAGIC || (firstBytes & ~0xF) == ZSTD_SKIPPABLE_MAGIC) {
            return ZSTD;
        }
        return (firstBytes & 0xFF_FFFF) == GZIP_MAGIC ? GZIP : NONE;
    }

    InputStream decompress(StoredStream stored) throws IOException {
        return switch (this) {
            case NONE -> stored;
            case GZIP -> new WholeGzip(stored);
            case ZSTD -> NativeCodecs.hasZstd() ? new ZstdInputStreamNoFinalizer(stored) : new ZstdInputStream(stored);
        };
    }

    /** Adds a gzip member or a Zstd frame. A file may be any number of those, so its pieces compress in parallel. */
    void compress(Bytes plain, Bytes into) {
        into.extend(Compression.largestOutput(plain.size()));
        into.truncate(Compression.valueOf(name()).compress(plain.array(), plain.size(), into.array()));
    }

    /**
     * The JDK takes a damaged member after the first for the end of the file. This stream detects that, by checking the length in
     * the file's last four bytes.
     */
    private static final class WholeGzip extends GZIPInputStream {
        private final StoredStream stored;

        WholeGzip(StoredStream stored) throws IOException {
            super(stored, BUFFER_BYTES);
            this.stored = stored;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = super.read(into, offset, length);
            if (read < 0 && stored.lastInt() != (int) inf.getBytesWritten() && stored.lastInt() != 0) {
                throw new IOException("something that is not gzip follows a member");
            }
            return read;
        }
    }
}
