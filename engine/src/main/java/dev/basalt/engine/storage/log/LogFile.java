package dev.basalt.engine.storage.log;

import dev.basalt.engine.disk.DiskFile;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.BitUnpacking;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.file.Header;
import dev.basalt.engine.storage.statistics.StableHash;
import dev.basalt.engine.vector.LittleEndian;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One generation of the log. A frame has the commits that shared a sync, and the next is written only after that sync, so a crash can tear
 * only the last. A frame without commits says that the next generation goes on. It is for one thread at a time.
 */
final class LogFile implements AutoCloseable {
    /** A magic number, the database's id, the generation, the salt and a checksum, padded. */
    private static final int START = 64;

    private static final long MAGIC = 0x4C57_544C_4153_4142L;

    /** A frame's length, the checksum of its commits, and a tag that is made of those two and of where the frame belongs. */
    private static final int FRAME_HEADER = 16;

    private static final int ALIGNMENT = 8;
    private static final int CHUNK = 64 << 10;

    /** Zeros are written ahead, up to so many. A sync then seldom has to record a new length, which would double its time. */
    private static final int MOST_AHEAD = 1 << 20;

    private final DatabaseFile database;
    private final Path path;
    private final DiskFile file;
    private final long generation;
    private final long salt;
    private volatile long position = START;

    /** Where the last frame that has been read starts, or 0. */
    private long lastRead;

    private long allocated;

    private LogFile(DatabaseFile database, DiskFile file, long generation, long salt) {
        this.database = database;
        this.path = database.logPath(generation);
        this.file = file;
        this.generation = generation;
        this.salt = salt;
    }

    static LogFile create(DatabaseFile database, long generation, long salt) {
        Path path = database.logPath(generation);
        database.requireWritable();
        try {
            // A link of that name must not lead the writes to another file.
            database.disk().delete(path);
            LogFile log = new LogFile(database, database.disk().createLike(database.path(), path), generation, salt);
            try {
                log.file.write(0, log.start(), 0, START);
                log.allocated = START;
                log.syncWithName();
                return log;
            } catch (IOException | RuntimeException | Error e) {
                log.close();
                throw e;
            }
        } catch (IOException e) {
            throw DatabaseFile.failed("write", path, e);
        }
    }

    /** Null if the file is missing, or is not this generation of the log that has this salt. */
    static @Nullable LogFile open(DatabaseFile database, Header.LogPosition from, long salt) {
        Path path = database.logPath(from.generation());
        try {
            if (!database.disk().exists(path)) {
                return null;
            }
            DiskFile file = database.disk().open(path, database.isWritable());
            LogFile found = null;
            try {
                byte[] start = new byte[START];
                file.read(0, start, 0, START);
                LogFile log = new LogFile(database, file, from.generation(), salt);
                log.position = Math.max(START, from.offset());
                found = Arrays.equals(start, log.start()) && log.position <= file.size() ? log : null;
                return found;
            } finally {
                if (found == null) {
                    file.close();
                }
            }
        } catch (NoSuchFileException deletedMeanwhile) {
            return null;
        } catch (IOException e) {
            throw DatabaseFile.failed("read", path, e);
        }
    }

    /** After the last frame that has been read or written. Any thread may ask. */
    Header.LogPosition position() {
        long end = position;
        return new Header.LogPosition(generation, end == START ? 0 : end);
    }

    /** The next frame's commits, or null at the end. */
    @Nullable
    ByteReader read() {
        try {
            return readFrame();
        } catch (IOException e) {
            throw DatabaseFile.failed("read", path, e);
        }
    }

    /** Whether anything has been written where the next frame belongs. */
    boolean hasRest() {
        try {
            byte[] header = new byte[FRAME_HEADER];
            file.read(position, header, 0, FRAME_HEADER);
            return !Arrays.equals(header, new byte[FRAME_HEADER]);
        } catch (IOException e) {
            throw DatabaseFile.failed("read", path, e);
        }
    }

    /** Whether a later frame has been begun. The one at the position was then synced, and cannot be torn. */
    boolean hasLaterFrame() {
        try {
            byte[] chunk = new byte[CHUNK + FRAME_HEADER];
            for (long from = position + ALIGNMENT; from < file.size(); from += CHUNK) {
                int last = file.read(from, chunk, 0, chunk.length) - FRAME_HEADER;
                for (int at = 0; at <= last; at += ALIGNMENT) {
                    if (isHeader(chunk, at, from + at)) {
                        return true;
                    }
                }
            }
            return false;
        } catch (IOException e) {
            throw DatabaseFile.failed("read", path, e);
        }
    }

    BasaltException damaged() {
        return ErrorCode.CORRUPT_FILE.error("the log '" + path + "' is damaged or cut short at byte " + position
                + ", and commits after that are missing");
    }

    /**
     * Drops a torn frame, and makes sure that those before it last, so that more can follow. The last of them is written again, since
     * after a failed sync the system may show bytes that it will never store.
     */
    void settle() {
        if (lastRead > 0) {
            try {
                byte[] frame = new byte[(int) (position - lastRead)];
                file.write(lastRead, frame, 0, file.read(lastRead, frame, 0, frame.length));
            } catch (IOException e) {
                throw DatabaseFile.failed("write", path, e);
            }
        }
        dropRest();
    }

    private void dropRest() {
        try {
            file.truncate(position);
            allocated = position;
            file.sync();
        } catch (IOException e) {
            throw database.stop(DatabaseFile.failed("sync", path, e));
        } catch (RuntimeException | Error e) {
            database.stop(e);
            throw e;
        }
    }

    /** If it fails, the frame is not there, or else the database takes no more changes. */
    void append(List<byte[]> commits) {
        database.requireWritable();
        ByteWriter out = new ByteWriter();
        out.skip(FRAME_HEADER);
        commits.forEach(out::putBytes);
        int length = out.size() - FRAME_HEADER;
        out.skip(frameBytes(length) - out.size());
        byte[] frame = out.array();
        LittleEndian.putInt(frame, 0, length);
        LittleEndian.putInt(frame, Integer.BYTES, BlockAddress.checksum(frame, FRAME_HEADER, length));
        LittleEndian.putLong(frame, Long.BYTES, tag(frame, 0, position));
        Header.LogPosition end = new Header.LogPosition(generation, position + out.size());
        try {
            file.write(position, frame, 0, out.size());
        } catch (IOException e) {
            dropRest();
            throw DatabaseFile.failed("write", path, e);
        } catch (RuntimeException | Error e) {
            throw unsure(e);
        }
        try {
            writeAhead(position + out.size(), out.size());
            file.sync();
        } catch (IOException e) {
            throw unsure(database.stop(DatabaseFile.failed("sync", path, e)));
        } catch (RuntimeException | Error e) {
            throw unsure(e);
        }
        position = end.offset();
        database.noteLogEnd(end);
    }

    @Override
    public void close() {
        file.close();
    }

    private void syncWithName() {
        try {
            file.sync();
            database.disk().syncFolderOf(path);
        } catch (IOException e) {
            throw database.stop(DatabaseFile.failed("sync", path, e));
        }
    }

    private BasaltException unsure(Throwable cause) {
        database.stop(cause);
        return ErrorCode.IO.error(
                BasaltException.from(cause).detail()
                        + ". Whether the last commit is stored shows when the database is opened again",
                cause);
    }

    private void writeAhead(long end, int frameBytes) {
        if (end > allocated) {
            int ahead = frameBytes > CHUNK / 4 ? 0 : Math.clamp(end, CHUNK / 4, MOST_AHEAD);
            allocated = end + ahead;
            try {
                file.write(end, new byte[ahead], 0, ahead);
            } catch (IOException | OutOfMemoryError full) {
                // It only saves time.
            }
        }
    }

    private @Nullable ByteReader readFrame() throws IOException {
        long at = position;
        byte[] header = new byte[FRAME_HEADER];
        if (file.read(at, header, 0, FRAME_HEADER) < FRAME_HEADER || !isHeader(header, 0, at)) {
            return null;
        }
        int length = LittleEndian.getInt(header, 0);
        if (length < 0 || frameBytes(length) > file.size() - at) {
            return null;
        }
        byte[] commits = new byte[length + BitUnpacking.PADDING];
        file.read(at + FRAME_HEADER, commits, 0, length);
        if (BlockAddress.checksum(commits, 0, length) != LittleEndian.getInt(header, Integer.BYTES)) {
            return null;
        }
        lastRead = at;
        position = at + frameBytes(length);
        return new ByteReader(commits, 0, length);
    }

    private boolean isHeader(byte[] bytes, int offset, long at) {
        return LittleEndian.getLong(bytes, offset + Long.BYTES) == tag(bytes, offset, at);
    }

    /** The salt keeps stored values from looking like a frame. The result is never 0, so zeros do not either. */
    private long tag(byte[] bytes, int offset, long at) {
        long tag = StableHash.add(
                StableHash.add(StableHash.add(salt, generation), at), LittleEndian.getLong(bytes, offset));
        return tag == 0 ? 1 : tag;
    }

    private byte[] start() {
        ByteWriter out = new ByteWriter();
        out.putLong(MAGIC);
        out.putLong(database.id());
        out.putLong(generation);
        out.putLong(salt);
        out.putInt(BlockAddress.checksum(out.array(), 0, out.size()));
        out.skip(START - out.size());
        return out.toArray();
    }

    private static long frameBytes(int length) {
        return ((long) FRAME_HEADER + length + ALIGNMENT - 1) & -ALIGNMENT;
    }
}
