package dev.basalt.format.storage.http;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.storage.StoredFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/**
 * The content of one reply, in a private temporary file that the system frees however the process ends. The channel is
 * asynchronous because an interrupted reader would close an ordinary one for all the others.
 */
final class Download {
    private static final String DIGEST = "SHA-256";
    private static final int LARGEST_TRANSFER = 1 << 18;

    final URI source;
    final String entityTag;
    final long modified;

    private final String name;
    private final AsynchronousFileChannel file;
    private long size;
    private String version = "";

    private Download(String name, HttpReply reply) {
        this.name = name;
        source = reply.address();
        entityTag = reply.entityTag();
        modified = reply.modified();
        try {
            file = AsynchronousFileChannel.open(
                    Files.createTempFile("basalt-", ".download"), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Only the network's failures are {@link IOException}s, as only those are worth another try. */
    static Download of(String name, HttpReply reply) throws IOException {
        Download download = new Download(name, reply);
        try {
            download.fill(reply);
            return download;
        } catch (IOException | RuntimeException e) {
            download.delete();
            throw e;
        }
    }

    /** Whether a file's version is that of a download. */
    static boolean isVersionOf(StoredFile file) {
        return file.version().startsWith(DIGEST + " ");
    }

    long size() {
        return size;
    }

    /** A digest of the content, by which another process can tell that it has fetched the same. */
    String version() {
        return version;
    }

    void read(long position, byte[] into, int offset, int length) {
        if (position < 0 || length > size - position) {
            throw new IllegalArgumentException("a read past the file's end");
        }
        for (int done = 0; done < length; ) {
            ByteBuffer part = ByteBuffer.wrap(into, offset + done, Math.min(length - done, LARGEST_TRANSFER));
            done += await(file.read(part, position + done));
        }
    }

    void delete() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void fill(HttpReply reply) throws IOException {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance(DIGEST);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        OutputStream end = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                digest.update(bytes, offset, length);
                for (ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length); rest.hasRemaining(); ) {
                    size += await(file.write(rest, size));
                }
            }
        };
        try (OutputStream buffered = new BufferedOutputStream(end, LARGEST_TRANSFER)) {
            reply.transferTo(buffered);
        }
        version = DIGEST + " " + HexFormat.of().formatHex(digest.digest());
    }

    private int await(Future<Integer> transfer) {
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            int bytes = transfer.get();
            if (bytes < 0) {
                throw failure(new IOException("it has been cut short"));
            }
            return bytes;
        } catch (ExecutionException e) {
            throw failure(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("the thread was interrupted", e);
        }
    }

    private BasaltException failure(Exception cause) {
        return ErrorCode.IO.error("cannot keep a temporary copy of \"" + name + "\": " + cause.getMessage(), cause);
    }
}
