package dev.basalt.engine.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.List;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One descriptor of a file. An interrupt closes a {@code FileChannel} for all threads, but not an asynchronous channel, so this is one of
 * those whose work is done on the calling thread.
 */
final class LocalFile implements DiskFile {
    /** The JDK copies through a native buffer of each call's size, and each thread keeps its largest. */
    private static final int MOST_BYTES_PER_CALL = 256 << 10;

    private final AsynchronousFileChannel channel;

    LocalFile(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        channel = AsynchronousFileChannel.open(path, options, new CallingThread(), attributes);
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public int read(long position, byte[] into, int offset, int length) throws IOException {
        int done = 0;
        while (done < length) {
            int count = await(channel.read(part(into, offset + done, length - done), position + done));
            if (count < 0) {
                break;
            }
            done += count;
        }
        return done;
    }

    @Override
    public void write(long position, byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += await(channel.write(part(bytes, offset + done, length - done), position + done));
        }
    }

    @Override
    public void truncate(long size) throws IOException {
        channel.truncate(size);
    }

    @Override
    public void sync() throws IOException {
        channel.force(false);
    }

    @Override
    public @Nullable Lock tryLock(long position, long length, boolean shared) throws IOException {
        try {
            FileLock lock = channel.tryLock(position, length, shared);
            return lock == null ? null : lock::release;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return null;
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            // What had to last was synced, and the descriptor is gone all the same.
        }
    }

    private static ByteBuffer part(byte[] bytes, int offset, int length) {
        return ByteBuffer.wrap(bytes, offset, Math.min(length, MOST_BYTES_PER_CALL));
    }

    private static int await(Future<Integer> call) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return call.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static final class CallingThread extends AbstractExecutorService {
        @Override
        public void execute(Runnable work) {
            work.run();
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isTerminated() {
            return false;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return false;
        }
    }
}
