package dev.basalt.engine.storage.log;

import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.disk.DiskFile;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.BitUnpacking;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.file.Header;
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

    /** A frame's length, the checksum of its commits, and a checksum of those two, its position and the salt. */
    private static final int FRAME_HEADER = 12;

    private static final int ALIGNMENT = 8;
    private static final int CHUNK = 64 << 10;

    /** Zeros are written ahead, up to so many. A sync then seldom has to record a new length, which would double its time. */
    private static final int MOST_AHEAD = 1 << 20;

    private final DatabaseFile database;
    private final Path path;
    private final DiskFile file;
    private final long generation;
    private final long salt;
    private long position = START;
    private long allocated;

    private LogFile(DatabaseFile database, DiskFile file, long generation, long salt) {
        this.database = database;
        this.path = pathOf(database, generation);
        this.file = file;
        this.generation = generation;
        this.salt = salt;
    }

    /** Two names take turns, so that commits go on in one while a checkpoint makes the other needless. */
    static Path pathOf(DatabaseFile database, long generation) {
        return DatabasePaths.logsOf(database.path()).get(Math.floorMod(generation, 2));
    }

    static LogFile create(DatabaseFile database, long generation) {
        Path path = pathOf(database, generation);
        database.requireWritable();
        try {
            // A link of that name must not lead the writes to another file.
            database.disk().delete(path);
            LogFile log =
                    new LogFile(database, database.disk().open(path, true), generation, DatabaseFile.randomNumber());
            try {
                log.file.write(0, log.start(), 0, START);
                log.allocated = START;
                log.file.sync();
                database.disk().syncFolderOf(path);
                return log;
            } catch (IOException | RuntimeException | Error e) {
                log.close();
                throw e;
            }
        } catch (IOException e) {
            throw DatabaseFile.failed("write", path, e);
        }
    }

    /** Null if the file is missing, or is not this generation of this database's log. */
    static @Nullable LogFile open(DatabaseFile database, Header.LogPosition from) {
        Path path = pathOf(database, from.generation());
        try {
            if (!database.disk().exists(path)) {
                return null;
            }
            DiskFile file = database.disk().open(path, database.isWritable());
            LogFile found = null;
            try {
                byte[] start = new byte[START];
                file.read(0, start, 0, START);
                LogFile log =
                        new LogFile(database, file, from.generation(), LittleEndian.getLong(start, 3 * Long.BYTES));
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

    /** After the last frame that has been read or written. */
    Header.LogPosition position() {
        return new Header.LogPosition(generation, position == START ? 0 : position);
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
                    if ((LittleEndian.getLong(chunk, at) | LittleEndian.getInt(chunk, at + Long.BYTES)) != 0
                            && isHeader(chunk, at, from + at)) {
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
        return ErrorCode.CORRUPT_FILE.error(
                "the log '" + path + "' is damaged at byte " + position + ", and has commits after that");
    }

    /** Drops a torn frame, and makes sure that those before it last, so that more can be appended. */
    void dropRest() {
        try {
            file.truncate(position);
            allocated = position;
            file.sync();
        } catch (IOException e) {
            throw database.stop(DatabaseFile.failed("sync", path, e));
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
        LittleEndian.putInt(frame, Long.BYTES, headerChecksum(frame, 0, position));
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
        } catch (IOException | RuntimeException | Error e) {
            throw unsure(e);
        }
        position += out.size();
    }

    @Override
    public void close() {
        file.close();
    }

    private BasaltException unsure(Throwable cause) {
        return database.stop(ErrorCode.IO.error(
                "cannot sync '" + path + "': " + cause.getMessage()
                        + ". Whether the last commit is stored shows when the database is opened again",
                cause));
    }

    private void writeAhead(long end, int frameBytes) {
        if (end > allocated) {
            int ahead = frameBytes > CHUNK / 4 ? 0 : Math.clamp(end, CHUNK / 4, MOST_AHEAD);
            allocated = end + ahead;
            try {
                file.write(end, new byte[ahead], 0, ahead);
            } catch (IOException full) {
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
        position += frameBytes(length);
        return new ByteReader(commits, 0, length);
    }

    private boolean isHeader(byte[] bytes, int offset, long at) {
        return LittleEndian.getInt(bytes, offset + Long.BYTES) == headerChecksum(bytes, offset, at);
    }

    /** The salt keeps stored values from looking like a frame. The result is never 0, so zeros do not either. */
    private int headerChecksum(byte[] bytes, int offset, long at) {
        byte[] covered = new byte[3 * Long.BYTES];
        LittleEndian.putLong(covered, 0, salt);
        LittleEndian.putLong(covered, Long.BYTES, at);
        LittleEndian.putLong(covered, 2 * Long.BYTES, LittleEndian.getLong(bytes, offset));
        int checksum = BlockAddress.checksum(covered, 0, covered.length);
        return checksum == 0 ? 1 : checksum;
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
