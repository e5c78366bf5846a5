package dev.basalt.engine.memory;

import dev.basalt.engine.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** A database's spill files, and the bound on their total size. Safe for any thread. */
public final class TemporaryFiles {
    /** The limit that stands for nine tenths of what is free on the disk. */
    public static final long MOST_OF_DISK = -1;

    private final Set<Entry> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong total = new AtomicLong();
    private volatile long limit = MOST_OF_DISK;
    private volatile String directory = System.getProperty("java.io.tmpdir");

    /** One file, for as long as it is open. */
    public final class Entry implements AutoCloseable {
        private final Path path;
        private final MemoryTag tag;
        private final long mostOfDisk;
        private final AtomicLong size = new AtomicLong();

        private Entry(Path path, MemoryTag tag, long freeBytes) {
            this.path = path;
            this.tag = tag;
            this.mostOfDisk = (freeBytes / 10 + total.get() / 10) * 9;
        }

        public Path path() {
            return path;
        }

        public MemoryTag tag() {
            return tag;
        }

        public long size() {
            return size.get();
        }

        /** Makes room at the file's end, and returns where it starts. */
        public long extend(long bytes) {
            long most = limit == MOST_OF_DISK ? mostOfDisk : limit;
            if (total.addAndGet(bytes) > most) {
                total.addAndGet(-bytes);
                throw ErrorCode.OUT_OF_MEMORY.error(
                        "the spill files would take more than max_temp_directory_size, which is " + most
                                + " bytes; raise that, or memory_limit");
            }
            return size.getAndAdd(bytes);
        }

        @Override
        public void close() {
            total.addAndGet(-size.getAndSet(0));
            open.remove(this);
        }
    }

    /** Where the tables go that do not fit in memory, or empty for nowhere. */
    public String directory() {
        return directory;
    }

    public void setDirectory(String path) {
        directory = path;
    }

    public long limit() {
        return limit;
    }

    public void setLimit(long bytes) {
        limit = bytes;
    }

    /** {@code freeBytes} is what the file's disk has left. */
    public Entry add(Path path, MemoryTag tag, long freeBytes) {
        Entry entry = new Entry(path, tag, freeBytes);
        open.add(entry);
        return entry;
    }

    public List<Entry> entries() {
        return List.copyOf(open);
    }
}
