package dev.basalt.engine.disk;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The machine's own files. On Unix, closing any descriptor of a file drops all of the process's locks on it, so all users of a file share its descriptors. */
public final class LocalDisk implements Disk {
    public static final LocalDisk INSTANCE = new LocalDisk();

    private static final boolean SYNCS_FOLDERS =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    /** By their identities. It is the lock for all that opens, locks or closes a file. */
    private final Map<Object, Shared> open = new HashMap<>();

    private static final class Shared {
        final Map<Boolean, LocalFile> byWritable = new HashMap<>();
        final Map<List<Long>, Held> sharedLocks = new HashMap<>();
        int users;
    }

    private static final class Held {
        final DiskFile.Lock lock;
        int users;

        Held(DiskFile.Lock lock) {
            this.lock = lock;
        }
    }

    private LocalDisk() {}

    /** Whether this is a database file or a log that is open in this process, under any name. Nothing else should then open or replace it. */
    public boolean isOpen(Path path) {
        synchronized (open) {
            try {
                return !open.isEmpty() && open.containsKey(identityOf(path));
            } catch (IOException noSuchFile) {
                return false;
            }
        }
    }

    /** Whether another process has locked a byte for itself. False for a file that is open here, or that cannot be asked. */
    boolean isLockedElsewhere(Path path, long position) {
        synchronized (open) {
            if (isOpen(path)) {
                return false;
            }
            try (LocalFile file = new LocalFile(path, Set.of(StandardOpenOption.READ))) {
                return file.tryLock(position, 1, true) == null;
            } catch (IOException unknown) {
                return false;
            }
        }
    }

    @Override
    public DiskFile open(Path path, boolean writable) throws IOException {
        synchronized (open) {
            Shared known = Files.exists(path) ? open.get(identityOf(path)) : null;
            Shared shared = known == null ? new Shared() : known;
            LocalFile file = shared.byWritable.get(writable);
            if (file == null) {
                file = new LocalFile(
                        path,
                        writable
                                ? Set.of(StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.CREATE)
                                : Set.of(StandardOpenOption.READ));
                shared.byWritable.put(writable, file);
            }
            if (known == null) {
                try {
                    open.put(identityOf(path), shared);
                } catch (IOException e) {
                    file.close();
                    throw e;
                }
            }
            shared.users++;
            return new Handle(shared, file);
        }
    }

    @Override
    public DiskFile createLike(Path model, Path path) throws IOException {
        FilePermissions.copy(model, Files.createFile(path, FilePermissions.ownerOnly(false)));
        return open(path, true);
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public void delete(Path path) throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public void syncFolderOf(Path path) throws IOException {
        if (SYNCS_FOLDERS) {
            try (LocalFile folder =
                    new LocalFile(path.toAbsolutePath().resolveSibling(""), Set.of(StandardOpenOption.READ))) {
                folder.sync();
            }
        }
    }

    private static Object identityOf(Path path) throws IOException {
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }

    private final class Handle implements DiskFile {
        private final Shared shared;
        private final LocalFile file;
        private final Set<Lock> locks = new HashSet<>();
        private volatile boolean closed;

        Handle(Shared shared, LocalFile file) {
            this.shared = shared;
            this.file = file;
        }

        @Override
        public long size() throws IOException {
            return file().size();
        }

        @Override
        public int read(long position, byte[] into, int offset, int length) throws IOException {
            return file().read(position, into, offset, length);
        }

        @Override
        public void write(long position, byte[] bytes, int offset, int length) throws IOException {
            file().write(position, bytes, offset, length);
        }

        @Override
        public void truncate(long size) throws IOException {
            file().truncate(size);
        }

        @Override
        public void sync() throws IOException {
            file().sync();
        }

        /** Java refuses a second lock on the same bytes even if both are shared, so those are counted here. */
        @Override
        public @Nullable Lock tryLock(long position, long length, boolean isShared) throws IOException {
            synchronized (open) {
                List<Long> range = List.of(position, length);
                Held known = isShared ? shared.sharedLocks.get(range) : null;
                Lock taken = known != null ? known.lock : file().tryLock(position, length, isShared);
                if (taken == null) {
                    return null;
                }
                Held held = isShared
                        ? shared.sharedLocks.computeIfAbsent(range, unused -> new Held(taken))
                        : new Held(taken);
                held.users++;
                Lock lock = new Lock() {
                    @Override
                    public void release() throws IOException {
                        synchronized (open) {
                            if (locks.remove(this) && --held.users == 0) {
                                shared.sharedLocks.remove(range, held);
                                held.lock.release();
                            }
                        }
                    }
                };
                locks.add(lock);
                return lock;
            }
        }

        @Override
        public void close() {
            synchronized (open) {
                if (closed) {
                    return;
                }
                closed = true;
                for (Lock lock : List.copyOf(locks)) {
                    try {
                        lock.release();
                    } catch (IOException e) {
                        // It ends with the last descriptor.
                    }
                }
                if (--shared.users == 0) {
                    open.values().remove(shared);
                    shared.byWritable.values().forEach(LocalFile::close);
                }
            }
        }

        private LocalFile file() throws IOException {
            if (closed) {
                throw new ClosedChannelException();
            }
            return file;
        }
    }
}
