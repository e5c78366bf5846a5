package dev.basalt.engine.storage.file;

import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.disk.DiskFile;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.LittleEndian;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps all other writers from a database file. On Unix, a process loses its locks if any of its code opens and closes the file, as a
 * backup may. So there is a second lock, the <em>guard</em>, which is taken anew before each write. And each writer puts a random
 * <em>mark</em> in the file, which shows the one before it that somebody has come and gone meanwhile. Safe for any thread.
 */
final class WriterLock {
    private static final long OWNER = DatabasePaths.WRITER_LOCK;
    private static final long GUARD = OWNER + 1;

    private final DiskFile file;
    private final DiskFile.Lock owner;
    private DiskFile.@Nullable Lock guard;
    private long formerMark;

    /** 0 until it is in the file. */
    private long mark;

    private WriterLock(DiskFile file, DiskFile.Lock owner, DiskFile.Lock guard) {
        this.file = file;
        this.owner = owner;
        this.guard = guard;
    }

    /** The caller closes the file if it fails. */
    static WriterLock take(DiskFile file, Path path) throws IOException {
        DiskFile.Lock owner = file.tryLock(OWNER, 1, false);
        DiskFile.Lock guard = owner == null ? null : file.tryLock(GUARD, 1, false);
        if (owner == null || guard == null) {
            throw ErrorCode.IO.error(
                    "the database file '" + path + "' is open for writing already, in this process or another."
                            + " Only one may write at a time, and others can open it read-only");
        }
        return new WriterLock(file, owner, guard);
    }

    synchronized void putMark() throws IOException {
        long own = DatabaseFile.randomNumber();
        formerMark = readMark();
        writeMark(own);
        mark = own;
    }

    /** Returns false if another writer has the file, or has written to it. */
    synchronized boolean renew() throws IOException {
        releaseGuard();
        guard = file.tryLock(GUARD, 1, false);
        if (guard != null && mark != 0 && readMark() != mark) {
            releaseGuard();
        }
        return guard != null;
    }

    /** With {@code restoresMark}, it leaves the file as it has found it. */
    synchronized void release(boolean restoresMark) throws IOException {
        try {
            if (restoresMark && mark != 0 && renew()) {
                writeMark(formerMark);
            }
        } finally {
            releaseGuard();
            owner.release();
        }
    }

    private void releaseGuard() throws IOException {
        if (guard != null) {
            guard.release();
            guard = null;
        }
    }

    private long readMark() throws IOException {
        return LittleEndian.getLong(FileStart.read(file, FileStart.WRITER_MARK, Long.BYTES), 0);
    }

    private void writeMark(long value) throws IOException {
        byte[] bytes = new byte[Long.BYTES];
        LittleEndian.putLong(bytes, 0, value);
        file.write(FileStart.WRITER_MARK, bytes, 0, bytes.length);
    }
}
