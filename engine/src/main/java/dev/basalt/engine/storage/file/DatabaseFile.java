package dev.basalt.engine.storage.file;

import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.disk.Disk;
import dev.basalt.engine.disk.DiskFile;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.vector.LittleEndian;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A database file that this process has open. Blocks are never changed, and space is used again only when no checkpoint that anybody reads
 * has a block in it. Safe for any thread.
 *
 * <p>Processes lock bytes far beyond the file's end. The writer has a {@link WriterLock}. A reader shares one for the checkpoint that it reads, which
 * <em>pins</em> that checkpoint.
 */
public final class DatabaseFile implements BlockFile, AutoCloseable {
    private static final long FIRST_PIN = DatabasePaths.WRITER_LOCK + 64;

    /** A reader may meet each copy of the header just while it is being written. */
    private static final int HEADER_READS = 3;

    /** The log's salt, a position in it, and a checksum. */
    private static final int LOG_END_BYTES = 28;

    /** A file of some size ends with so many spare bytes. On a full disk, they take the commit and the checkpoint that make room. */
    private static final int SPARE_BYTES = 64 << 10;

    private static final int LEAST_WITH_SPARE = 8 * SPARE_BYTES;

    private final Disk disk;
    private final Path path;
    private final DiskFile file;
    private final boolean writable;
    private final @Nullable WriterLock writerLock;

    /** It is held for each sync too, since the system reports a failure to just one of the threads that sync at once. */
    private final Object headerLock = new Object();

    private final long id;
    private final long openedSize;
    private final long openedLength;
    private final FreeSpace space;

    /** The space that has come free, by the checkpoint at the time. Readers of earlier ones may still need it. */
    private final NavigableMap<Long, List<long[]>> released = new TreeMap<>();

    private volatile Header header;

    /** Whether the disk has had no room for the second copy of the header. Nothing else is written before that. */
    private volatile boolean lacksSecondHeader;

    private volatile long releasedBytes;
    private boolean knowsHoles;
    private volatile boolean hasWritten;

    /** Why nothing may be written any more. */
    private volatile @Nullable Throwable failure;

    private DatabaseFile(Disk disk, Path path, DiskFile file, boolean writable, boolean existed) throws IOException {
        this.disk = disk;
        this.path = path;
        this.file = file;
        this.writable = writable;
        writerLock = writable ? WriterLock.take(file, path) : null;
        if (writable && FileStart.isUnmade(file)) {
            if (existed && (disk.exists(logPath(0)) || disk.exists(logPath(1)))) {
                throw damaged(path, "it is empty, but has a log. Delete it to make a new database");
            }
            FileStart.create(file, randomNumber());
            disk.syncFolderOf(path);
        }
        id = FileSignature.check(FileStart.read(file, 0, FileSignature.BYTES), path);
        header = readHeader();
        openedSize = file.size();
        openedLength = FreeSpace.aligned(openedSize);
        space = new FreeSpace(openedLength);
    }

    /** Opening for writing makes the file if there is none. Until {@link #beginWriting}, any other only gets blocks at its end. */
    public static DatabaseFile open(Disk disk, Path path, boolean writable) {
        try {
            boolean existed = disk.exists(path);
            DiskFile file = disk.open(path, writable);
            try {
                return new DatabaseFile(disk, path, file, writable, existed);
            } catch (IOException | RuntimeException | Error e) {
                file.close();
                throw e;
            }
        } catch (IOException e) {
            throw failed("open", path, e);
        }
    }

    public static BasaltException damaged(Path path, String how) {
        return ErrorCode.CORRUPT_FILE.error("the database file '" + path + "' is damaged: " + how);
    }

    public static BasaltException failed(String action, Path path, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException missing -> "there is no such file or folder";
            case AccessDeniedException denied -> "permission is denied";
            default -> Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        };
        return ErrorCode.IO.error("cannot " + action + " '" + path + "': " + reason, cause);
    }

    /** For ids and salts, and never 0. A {@code SecureRandom} would take tens of milliseconds to start. */
    public static long randomNumber() {
        return new SplittableRandom().nextLong() | 1;
    }

    public Disk disk() {
        return disk;
    }

    public Path path() {
        return path;
    }

    /** Two names take turns, so that commits go on in one while a checkpoint makes the other needless. */
    public Path logPath(long generation) {
        return DatabasePaths.logsOf(path).get(Math.floorMod(generation, 2));
    }

    public long id() {
        return id;
    }

    public boolean isWritable() {
        return writable;
    }

    /** The header as this process has last written it, or found it when it opened the file. */
    public Header header() {
        return header;
    }

    /** The header as it is in the file now. */
    public Header readHeader() {
        try {
            Header newest = newestHeader();
            // The writer shortens the file after it has written a header that says so.
            if (file.size() >= newest.length()) {
                return newest;
            }
            long size = file.size();
            Header again = newestHeader();
            if (size < again.length() && again.equals(newest)) {
                throw damaged(path, "it has been cut short, to " + size + " of " + again.length() + " bytes");
            }
            return again;
        } catch (IOException e) {
            throw failed("read", path, e);
        }
    }

    /** Keeps the writer from using a checkpoint's space again. Null if it may have begun to, and the header must be read anew. */
    public DiskFile.@Nullable Lock pin(long checkpoint) {
        try {
            return file.tryLock(FIRST_PIN + checkpoint, 1, true);
        } catch (IOException e) {
            throw failed("lock", path, e);
        }
    }

    /**
     * Marks the file as this writer's, once it is known to be sound, and makes sure that what has been read of it would outlast a loss of
     * power. The writer before may have ended ahead of a sync, or after one that failed. The system then still shows bytes that it will
     * never store, unless they are written again.
     */
    public void beginWriting() {
        try {
            Objects.requireNonNull(writerLock).putMark();
            if (header.sequence() == 0) {
                file.write(0, FileSignature.of(id), 0, FileSignature.BYTES);
            }
            boolean isFirstNewest = header.equals(headerAt(FileStart.FIRST_HEADER));
            if (!isFirstNewest || !header.equals(headerAt(FileStart.SECOND_HEADER))) {
                file.sync();
            }
            file.write(
                    isFirstNewest ? FileStart.SECOND_HEADER : FileStart.FIRST_HEADER,
                    header.toBytes(),
                    0,
                    Header.BYTES);
            file.sync();
        } catch (IOException e) {
            throw failed("write", path, e);
        }
    }

    /** Closes a file that could not be recovered, and leaves it as it was found. */
    public void abandon() {
        try {
            if (hasWritten && writerLock != null && writerLock.renew()) {
                file.truncate(openedSize);
            }
        } catch (IOException e) {
            // Nothing refers to the blocks that the recovery has added.
        } finally {
            hasWritten = false;
            endWriting();
            close();
        }
    }

    /**
     * Notes how far the log has been synced, so that it cannot lose its end unnoticed. The note itself needs no sync: an older one is as
     * true.
     */
    public void noteLogEnd(Header.LogPosition end) {
        try {
            byte[] bytes = new byte[LOG_END_BYTES];
            LittleEndian.putLong(bytes, 0, header.logSalt());
            LittleEndian.putLong(bytes, Long.BYTES, end.generation());
            LittleEndian.putLong(bytes, 2 * Long.BYTES, end.offset());
            LittleEndian.putInt(bytes, 3 * Long.BYTES, BlockAddress.checksum(bytes, 0, 3 * Long.BYTES));
            file.write(FileStart.LOG_END, bytes, 0, bytes.length);
        } catch (IOException | OutOfMemoryError e) {
            // The commit is durable without it.
        }
    }

    /** A position that the log of a header is known to reach. */
    public Header.LogPosition logEnd(Header of) {
        try {
            byte[] bytes = FileStart.read(file, FileStart.LOG_END, LOG_END_BYTES);
            ByteReader in = new ByteReader(bytes);
            long salt = in.getLong();
            Header.LogPosition end = new Header.LogPosition(in.getLong(), in.getLong());
            return salt == of.logSalt() && in.getInt() == BlockAddress.checksum(bytes, 0, 3 * Long.BYTES)
                    ? end
                    : of.log();
        } catch (IOException e) {
            throw failed("read", path, e);
        }
    }

    public boolean isSound() {
        return failure == null;
    }

    public void requireSound() {
        Throwable cause = failure;
        if (cause != null) {
            throw ErrorCode.IO.error(
                    "the database file '" + path + "' takes no changes until it is opened again, after this: "
                            + BasaltException.from(cause).detail(),
                    cause);
        }
    }

    /** To be called before anything is written, a log too, and before a log is deleted. */
    public void requireWritable() {
        requireSound();
        try {
            if (!Objects.requireNonNull(writerLock).renew()) {
                throw stop(ErrorCode.IO.error(
                        "another process has opened '" + path + "' for writing. This one had lost its lock,"
                                + " as happens when other code in it opens the file"));
            }
        } catch (IOException e) {
            throw failed("lock", path, e);
        }
        hasWritten = true;
        if (lacksSecondHeader) {
            synchronized (headerLock) {
                try {
                    writeHeader(FileStart.SECOND_HEADER, header);
                    lacksSecondHeader = false;
                } catch (IOException e) {
                    throw failed("write", path, e);
                }
            }
        }
    }

    /** Refuses all further writes, since it is unknown what the disk holds. Returns the cause. */
    public <T extends Throwable> T stop(T cause) {
        if (failure == null) {
            failure = cause;
        }
        return cause;
    }

    @Override
    public BlockAddress write(byte[] bytes) {
        requireWritable();

        BlockAddress address = BlockAddress.of(allocate(bytes.length), bytes);
        try {
            file.write(address.offset(), bytes, 0, bytes.length);
            return address;
        } catch (IOException e) {
            free(address);
            throw failed("write", path, e);
        } catch (RuntimeException | Error e) {
            free(address);
            throw e;
        }
    }

    @Override
    public byte[] read(BlockAddress address) {
        try {
            if (address.offset() < FileStart.BYTES
                    || address.length() < 0
                    || address.offset() > file.size() - address.length()) {
                throw damaged(path, "it ends before the block at byte " + address.offset());
            }
            byte[] bytes = new byte[address.length()];
            if (file.read(address.offset(), bytes, 0, bytes.length) < bytes.length || !address.holds(bytes)) {
                throw damaged(path, "the block at byte " + address.offset() + " does not match its checksum");
            }
            return bytes;
        } catch (IOException e) {
            throw failed("read", path, e);
        }
    }

    @Override
    public synchronized void free(BlockAddress address) {
        if (writable && (knowsHoles || address.offset() >= openedLength)) {
            release(address.offset(), address.length());
        }
    }

    /** The file keeps no list of its holes. Until it is told all blocks that are in use, in their order, it only grows. */
    public synchronized void findHoles(Iterable<BlockAddress> used) {
        if (knowsHoles) {
            return;
        }
        knowsHoles = true;
        long from = FileStart.BYTES;
        for (BlockAddress address : used) {
            if (address.offset() < openedLength) {
                release(from, address.offset() - from);
                from = Math.max(from, FreeSpace.aligned(address.offset() + address.length()));
            }
        }
        release(from, openedLength - from);
    }

    /** The sum of all space that has come free since it was opened. */
    public long releasedBytes() {
        return releasedBytes;
    }

    /** Where the last block ends. */
    public synchronized long length() {
        reclaim();
        return space.end();
    }

    /** The bytes before that which new blocks can have. */
    public synchronized long freeBytes() {
        reclaim();
        return space.free();
    }

    public void sync() {
        synchronized (headerLock) {
            requireSound();
            try {
                file.sync();
            } catch (IOException e) {
                throw stop(failed("sync", path, e));
            }
        }
    }

    /** Makes a catalog the one that the file opens with. Its blocks have been written. */
    public void checkpoint(BlockAddress catalog, Header.LogPosition log) {
        synchronized (headerLock) {
            long length = Math.min(length(), size());
            sync();
            change(old -> old.withCheckpoint(catalog, log).withLength(length));
        }
    }

    /** If it fails, the file has the old header, or else takes no more changes. */
    public void change(UnaryOperator<Header> how) {
        synchronized (headerLock) {
            requireWritable();
            Header next = how.apply(header).next();
            try {
                writeHeader(FileStart.FIRST_HEADER, next);
                header = next;
                lacksSecondHeader = !tryToWriteSecondHeader();
            } catch (IOException e) {
                throw mayHaveFirstHeader(next) ? stop(failed("write", path, e)) : failed("write", path, e);
            } catch (RuntimeException | Error e) {
                stop(e);
                throw e;
            }
        }
    }

    /** Gives the free space at the end back to the disk, apart from the spare bytes. */
    public void trim() {
        int spare = length() < LEAST_WITH_SPARE ? 0 : SPARE_BYTES;
        if (!trimLeaving(spare) && size() < length() + spare) {
            requireWritable();
            synchronized (this) {
                long end = Math.max(size(), space.end());
                int missing = Math.clamp(space.end() + spare - end, 0, spare);
                try {
                    file.write(end, new byte[missing], 0, missing);
                } catch (IOException full) {
                    // The next checkpoint tries again.
                }
            }
        }
    }

    /** Makes room for the log, with half of the spare bytes if it can, so that a checkpoint has the rest. Returns whether it has made any. */
    public boolean trimForLog() {
        return trimLeaving(SPARE_BYTES / 2) || trimLeaving(0);
    }

    public long size() {
        try {
            return file.size();
        } catch (IOException e) {
            throw failed("read", path, e);
        }
    }

    /** Lets another writer come, while this process goes on reading any checkpoint. A file that has only been read is left as it was found. */
    public void endWriting() {
        if (writerLock == null) {
            return;
        }
        stop(ErrorCode.IO.error("it has been closed"));
        try {
            try {
                file.tryLock(FIRST_PIN, 1, true);
            } finally {
                writerLock.release(!hasWritten);
            }
        } catch (IOException e) {
            // Any mark is as good as another, and the lock ends with the file.
        }
    }

    @Override
    public void close() {
        file.close();
    }

    private boolean trimLeaving(int spare) {
        synchronized (headerLock) {
            long length = length();
            if (length + spare >= size()) {
                return false;
            }
            if (length < header.length()) {
                change(old -> old.withLength(length));
            }
            requireWritable();
            synchronized (this) {
                try {
                    file.truncate(Math.max(length, space.end()) + spare);
                } catch (IOException e) {
                    throw failed("shorten", path, e);
                }
            }
            return true;
        }
    }

    private synchronized long allocate(int length) {
        reclaim();
        return space.allocate(length);
    }

    private synchronized void release(long offset, long length) {
        if (length > 0) {
            releasedBytes = releasedBytes + length;
            released.computeIfAbsent(header.checkpoint(), unused -> new ArrayList<>())
                    .add(new long[] {offset, length});
        }
    }

    private void reclaim() {
        while (!released.isEmpty() && !isPinnedBefore(released.firstKey())) {
            released.pollFirstEntry().getValue().forEach(hole -> space.free(hole[0], hole[1]));
        }
    }

    private boolean isPinnedBefore(long checkpoint) {
        try {
            DiskFile.Lock probe = checkpoint == 0 ? () -> {} : file.tryLock(FIRST_PIN, checkpoint, false);
            if (probe != null) {
                probe.release();
            }
            return probe == null;
        } catch (IOException e) {
            throw failed("lock", path, e);
        }
    }

    private Header newestHeader() throws IOException {
        for (int reads = 0; reads < HEADER_READS; reads++) {
            Header first = headerAt(FileStart.FIRST_HEADER);
            Header second = headerAt(FileStart.SECOND_HEADER);
            Header newest = first == null || (second != null && second.sequence() > first.sequence()) ? second : first;
            if (newest != null) {
                requireKnown(newest.features());
                return newest;
            }
        }
        throw damaged(path, "neither of its headers matches its checksum");
    }

    private void requireKnown(Header.Features features) {
        if (features.toRead() != 0 || (writable && features.toWrite() != 0)) {
            throw ErrorCode.UNSUPPORTED.error("the database file '" + path + "' uses features of a newer Basalt"
                    + (features.toRead() == 0 ? ". This one can open it only read-only" : ""));
        }
    }

    private @Nullable Header headerAt(int position) throws IOException {
        return Header.read(FileStart.read(file, position, Header.BYTES));
    }

    private void writeHeader(int position, Header copy) throws IOException {
        file.write(position, copy.toBytes(), 0, Header.BYTES);
        sync();
    }

    private boolean mayHaveFirstHeader(Header copy) {
        try {
            return copy.equals(headerAt(FileStart.FIRST_HEADER));
        } catch (IOException | OutOfMemoryError e) {
            return true;
        }
    }

    private boolean tryToWriteSecondHeader() {
        try {
            writeHeader(FileStart.SECOND_HEADER, header);
            return true;
        } catch (IOException full) {
            return false;
        }
    }
}
