package dev.basalt.format.storage.http;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A server's reply, read as RFC 9110 says.
 *
 * @param address where the redirects ended
 * @param body the content as it is sent, without the framing of chunks
 */
record HttpReply(URI address, int status, HttpURLConnection response, InputStream body) implements Closeable {
    static final int OK = 200;
    static final int PARTIAL = 206;
    static final int NOT_MODIFIED = 304;
    static final int UNSATISFIABLE = 416;

    private static final int BUFFER_BYTES = 1 << 16;
    private static final List<String> KNOWN_CODINGS = List.of("gzip", "x-gzip", "deflate");
    private static final Pattern RANGE = Pattern.compile("(?i)bytes (\\d{1,18})-(\\d{1,18})/(\\d{1,18})");

    /** The bytes from {@code start} up to {@code end}, of a file of this size. */
    record Part(long start, long end, long size) {}

    /** The part of the file that the body is. Null unless that and the file's size are told, and the body is not encoded. */
    @Nullable
    Part part() {
        Matcher range = RANGE.matcher(header("Content-Range"));
        if (status != PARTIAL || !range.matches() || !codings().isEmpty()) {
            return null;
        }
        return new Part(
                Long.parseLong(range.group(1)), Long.parseLong(range.group(2)) + 1, Long.parseLong(range.group(3)));
    }

    /** Whether the body is said to be a range that leaves some of the file out, whatever the status. */
    boolean isLessThanItsFile() {
        Matcher range = RANGE.matcher(header("Content-Range"));
        return range.matches()
                && Long.parseLong(range.group(2)) + 1 - Long.parseLong(range.group(1)) < Long.parseLong(range.group(3));
    }

    /** Empty if there is none. */
    String entityTag() {
        return header("ETag");
    }

    /** What tells this version of the file from others, or nothing. A server that compresses may mark the same tag as weak. */
    String version() {
        return (entityTag().replaceFirst("^W/", "") + " " + header("Last-Modified")).strip();
    }

    /** In nanoseconds since 1970, or 0. */
    long modified() {
        return TimeUnit.MILLISECONDS.toNanos(response.getLastModified());
    }

    /** A date is taken by the server's clock. The result is not positive if the server asks for no wait. */
    Duration retryAfter() {
        String asked = header("Retry-After");
        if (asked.matches("\\d+")) {
            return Duration.ofSeconds(new BigInteger(asked)
                    .min(BigInteger.valueOf(Long.MAX_VALUE))
                    .longValue());
        }
        long now = response.getHeaderFieldDate("Date", System.currentTimeMillis());
        return Duration.ofMillis(response.getHeaderFieldDate("Retry-After", now) - now);
    }

    boolean canBeDecoded() {
        return KNOWN_CODINGS.containsAll(codings());
    }

    /** Writes the decoded content, and fails unless all of it has come. */
    void transferTo(OutputStream file) throws IOException {
        Counted sent = new Counted(body);
        InputStream buffered = new BufferedInputStream(sent, BUFFER_BYTES);
        try (InputStream content = isGzipFile(buffered) ? buffered : decoded(buffered)) {
            content.transferTo(file);
            sent.transferTo(OutputStream.nullOutputStream());
        }
        // The JDK takes a connection that closes early for the end of the content.
        long promised = header("Transfer-Encoding").isEmpty() ? response.getContentLengthLong() : -1;
        if (sent.count < promised) {
            throw new IOException("the response was cut short");
        }
    }

    @Override
    public void close() throws IOException {
        body.close();
    }

    /** Whether the server calls a {@code .gz} file's own compression an encoding, as many do, and has not compressed it again. */
    private boolean isGzipFile(InputStream sent) throws IOException {
        if (codings().size() != 1
                || !codings().getFirst().endsWith("gzip")
                || !address.getRawPath().endsWith(".gz")) {
            return false;
        }
        sent.mark(2 * BUFFER_BYTES);
        InputStream content = new GZIPInputStream(sent);
        int magic = content.read() | content.read() << Byte.SIZE;
        sent.reset();
        return magic != GZIPInputStream.GZIP_MAGIC;
    }

    private InputStream decoded(InputStream sent) throws IOException {
        InputStream content = sent;
        for (String coding : codings().reversed()) {
            content = coding.equals("deflate")
                    ? new InflaterInputStream(content)
                    : new GZIPInputStream(content, BUFFER_BYTES);
        }
        return content;
    }

    private List<String> codings() {
        return Stream.of(header("Content-Encoding").toLowerCase(Locale.ROOT).split(",", -1))
                .map(String::strip)
                // Servers are known to put a charset here, and S3 the framing of the upload.
                .filter(coding ->
                        !List.of("", "identity", "none", "utf-8", "aws-chunked").contains(coding))
                .toList();
    }

    private String header(String name) {
        return Objects.requireNonNullElse(response.getHeaderField(name), "").strip();
    }

    private static final class Counted extends FilterInputStream {
        long count;

        Counted(InputStream sent) {
            super(sent);
        }

        @Override
        public int read() throws IOException {
            int next = super.read();
            count += next < 0 ? 0 : 1;
            return next;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = super.read(into, offset, length);
            count += Math.max(read, 0);
            return read;
        }

        /** {@link GZIPInputStream} looks for another member only if bytes are available, which on a network they may not yet be. */
        @Override
        public int available() {
            return 1;
        }
    }
}
