package dev.basalt.engine.disk;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An open file, for any number of threads. An interrupt neither stops a call nor closes the file. */
public interface DiskFile extends AutoCloseable {
    /** A lock on some bytes, which other processes see. It ends with the file at the latest. */
    interface Lock {
        void release() throws IOException;
    }

    long size() throws IOException;

    /** Returns how many bytes it has read, which is fewer only at the end of the file. */
    int read(long position, byte[] into, int offset, int length) throws IOException;

    void write(long position, byte[] bytes, int offset, int length) throws IOException;

    void truncate(long size) throws IOException;

    /** Waits until what has been written would outlast a loss of power. */
    void sync() throws IOException;

    /** Null if somebody holds a lock that excludes this one, in this process or another. */
    @Nullable
    Lock tryLock(long position, long length, boolean shared) throws IOException;

    @Override
    void close();
}
