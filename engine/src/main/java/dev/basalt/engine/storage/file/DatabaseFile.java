package dev.basalt.engine.storage.file;

import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.disk.Disk;
import dev.basalt.engine.disk.DiskFile;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.LittleEndian;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A database file that this process has open. Blocks are never changed, and space is used again only when no checkpoint that anybody reads
 * has a block in it. Safe for any thread.
 *
 * <p>Processes lock bytes far beyond the file's end. The writer locks one. A reader shares one for the checkpoint that it reads, which
 * <em>pins</em> that checkpoint.
 */
public final class DatabaseFile implements BlockFile, AutoCloseable {
    /** The signature and the two headers each have a page of their own, so that no torn write reaches two of them. */
    private static final int PAGE = 4096;

    private static final int FIRST_BLOCK = 3 * PAGE;
    private static final int WRITER_MARK = 512;
    private static final long WRITER_LOCK = DatabasePaths.WRITER_LOCK;
    private static final long FIRST_PIN = WRITER_LOCK + 1;

    private final Disk disk;
    private final Path path;
    private final DiskFile file;
    private final boolean writable;
    private final DiskFile.@Nullable Lock writerLock;
    private final Object headerLock = new Object();
    private final long id;
    private final long openedLength;
    private final FreeSpace space;

    /** The space that has come free, by the checkpoint at the time. Readers of earlier ones may still need it. */
    private final NavigableMap<Long, List<long[]>> released = new TreeMap<>();

    private final long formerMark;
    private volatile Header header;

    /** What this writer has put at {@link #WRITER_MARK}, or 0 before it has. */
    private volatile long mark;

    private boolean knowsHoles;
    private volatile boolean hasWritten;

    /** Why nothing may be written any more. */
    private volatile @Nullable BasaltException failure;

    private DatabaseFile(Disk disk, Path path, DiskFile file, boolean writable) throws IOException {
        this.disk = disk;
        this.path = path;
        this.file = file;
        this.writable = writable;
        writerLock = writable ? file.tryLock(WRITER_LOCK, 1, false) : null;
        if (writable && writerLock == null) {
            throw ErrorCode.IO.error(
                    "the database file '" + path + "' is open for writing already, in this process or another."
                            + " Only one may write at a time, and others can open it read-only");
        }
        if (writable && isUnmade()) {
            create();
        }
        byte[] start = start();
        id = Signature.check(start, path);
        formerMark = LittleEndian.getLong(start, WRITER_MARK);
        header = readHeader();
        openedLength = FreeSpace.aligned(file.size());
        space = new FreeSpace(openedLength);
    }

    /** Opening for writing makes the file if there is none. It changes no other before {@link #beginWriting}. */
    public static DatabaseFile open(Disk disk, Path path, boolean writable) {
        try {
            DiskFile file = disk.open(path, writable);
            try {
                return new DatabaseFile(disk, path, file, writable);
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

    /** For ids and salts. A {@code SecureRandom} would take tens of milliseconds to start. */
    public static long randomNumber() {
        return new SplittableRandom().nextLong();
    }

    public Disk disk() {
        return disk;
    }

    public Path path() {
        return path;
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
     * Marks the file as this writer's, once it is known to be sound. A process loses its lock if any of its code opens and closes the file, as
     * a backup does. The mark then shows it that another writer has come.
     */
    public void beginWriting() {
        try {
            long own = randomNumber() | 1;
            putMark(own);
            mark = own;
            // A crash may have come between the two copies of the header, or before their sync.
            byte[] start = start();
            file.sync();
            for (int page = PAGE; page < FIRST_BLOCK; page += PAGE) {
                if (!header.equals(Header.read(start, page))) {
                    file.write(page, header.toBytes(), 0, Header.BYTES);
                    file.sync();
                }
            }
        } catch (IOException e) {
            throw failed("write", path, e);
        }
    }

    public void requireSound() {
        BasaltException cause = failure;
        if (cause != null) {
            throw ErrorCode.IO.error(
                    "the database file '" + path + "' takes no changes until it is opened again, after this: "
                            + cause.detail(),
                    cause);
        }
    }

    /** To be called before anything is written, to the log too. */
    public void requireWritable() {
        requireSound();
        try {
            if (mark != 0 && readMark() != mark) {
                throw stop(ErrorCode.IO.error(
                        "another process has opened '" + path + "' for writing. This one had lost its lock,"
                                + " as happens when other code in it opens the file"));
            }
        } catch (IOException e) {
            throw failed("read", path, e);
        }
        hasWritten = true;
    }

    /** Refuses all further writes, since it is unknown what the disk holds. Returns the cause. */
    public BasaltException stop(BasaltException cause) {
        failure = cause;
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
        }
    }

    @Override
    public byte[] read(BlockAddress address) {
        try {
            if (address.offset() < FIRST_BLOCK || address.offset() > file.size() - address.length()) {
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
        long from = FIRST_BLOCK;
        for (BlockAddress address : used) {
            if (address.offset() < openedLength) {
                release(from, address.offset() - from);
                from = Math.max(from, FreeSpace.aligned(address.offset() + address.length()));
            }
        }
        release(from, openedLength - from);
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
        requireSound();
        try {
            file.sync();
        } catch (IOException e) {
            throw stop(failed("sync", path, e));
        }
    }

    /** Makes a catalog the one that the file opens with. Its blocks have been written. */
    public void checkpoint(BlockAddress catalog, Header.LogPosition log) {
        long length = Math.min(length(), size());
        sync();
        change(old -> new Header(old.sequence(), old.checkpoint() + 1, catalog, log, old.hasLog(), length));
    }

    public void change(UnaryOperator<Header> how) {
        synchronized (headerLock) {
            requireWritable();
            Header next = how.apply(header).next();
            byte[] bytes = next.toBytes();
            try {
                for (int page = PAGE; page < FIRST_BLOCK; page += PAGE) {
                    file.write(page, bytes, 0, bytes.length);
                    file.sync();
                }
            } catch (IOException e) {
                throw stop(failed("write the header of", path, e));
            }
            header = next;
        }
    }

    /** Gives the free space at the end back to the disk. Only one thread at a time may do this or make a checkpoint. */
    public void trim() {
        long length = length();
        if (length >= size()) {
            return;
        }
        if (length < header.length()) {
            change(old -> old.withLength(length));
        }
        requireWritable();
        synchronized (this) {
            try {
                file.truncate(Math.max(length, space.end()));
            } catch (IOException e) {
                throw failed("shorten", path, e);
            }
        }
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
            if (mark != 0 && !hasWritten && readMark() == mark) {
                putMark(formerMark);
            }
            file.tryLock(FIRST_PIN, 1, true);
            writerLock.release();
        } catch (IOException e) {
            // Any mark is as good as another, and the lock ends with the file.
        }
    }

    @Override
    public void close() {
        file.close();
    }

    private synchronized long allocate(int length) {
        reclaim();
        return space.allocate(length);
    }

    private void release(long offset, long length) {
        if (length > 0) {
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
        byte[] start = start();
        return Stream.of(Header.read(start, PAGE), Header.read(start, 2 * PAGE))
                .flatMap(Stream::ofNullable)
                .max(Comparator.comparingLong(Header::sequence))
                .orElseThrow(() -> damaged(path, "neither of its headers matches its checksum"));
    }

    /** The bytes before the first block, with zeros for those that are missing. */
    private byte[] start() throws IOException {
        byte[] start = new byte[FIRST_BLOCK];
        file.read(0, start, 0, start.length);
        return start;
    }

    /** Whether the file is empty, or a crash has come before its signature, which is written last. */
    private boolean isUnmade() throws IOException {
        byte[] start = start();
        byte[] fresh = freshStart();
        return file.size() <= FIRST_BLOCK
                && IntStream.range(0, FIRST_BLOCK).allMatch(at -> start[at] == 0 || start[at] == fresh[at]);
    }

    private void create() throws IOException {
        file.write(0, freshStart(), 0, FIRST_BLOCK);
        file.sync();
        file.write(0, Signature.of(randomNumber()), 0, Signature.BYTES);
        file.sync();
        disk.syncFolderOf(path);
    }

    private static byte[] freshStart() {
        byte[] start = new byte[FIRST_BLOCK];
        byte[] empty = new Header(0, 0, null, new Header.LogPosition(0, 0), false, FIRST_BLOCK).toBytes();
        System.arraycopy(empty, 0, start, PAGE, Header.BYTES);
        System.arraycopy(empty, 0, start, 2 * PAGE, Header.BYTES);
        return start;
    }

    private long readMark() throws IOException {
        byte[] bytes = new byte[Long.BYTES];
        file.read(WRITER_MARK, bytes, 0, bytes.length);
        return LittleEndian.getLong(bytes, 0);
    }

    private void putMark(long value) throws IOException {
        byte[] bytes = new byte[Long.BYTES];
        LittleEndian.putLong(bytes, 0, value);
        file.write(WRITER_MARK, bytes, 0, bytes.length);
    }
}
