package dev.basalt.engine.storage;

import dev.basalt.engine.disk.Disk;
import dev.basalt.engine.disk.DiskFile;
import dev.basalt.engine.disk.Disks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A folder in memory that holds back all that has not been synced: writes, truncations, and new and deleted names. An {@link Image} of it
 * gives what a crash at that moment may leave.
 */
final class SimulatedDisk implements Disk, AutoCloseable {
    private static final int SECTOR = 512;

    enum Call {
        READ,
        CREATE,
        WRITE,
        TRUNCATE,
        DELETE,
        SYNC,
        SYNC_FOLDER
    }

    /** What becomes of the changes that have not been synced. */
    enum Crash {
        /** Only the process ends. They stay, and are still not synced. */
        KILL,
        DROP_ALL,
        /** Each is there whole or not at all, whatever their order. */
        DROP_SOME,
        /** A write may also lack some sectors, and a sector its start or its end. */
        TEAR
    }

    /** It is told of each call before that has any effect. A write that it fails is done by half. */
    interface Observer {
        void before(Call call, String file) throws IOException;
    }

    /** A write, or without bytes a truncation. */
    private record Change(int position, byte[] bytes) {}

    /** A name that comes, or without a file goes. */
    private record Naming(String name, Node node) {}

    private record Stored(byte[] synced, List<Change> pending) {}

    private record Range(Object owner, long from, long to, boolean shared) {}

    private static final class Node {
        final List<Change> pending = new ArrayList<>();
        final List<Range> locks = new ArrayList<>();
        final Bytes shown;
        byte[] synced;

        Node(byte[] synced) {
            this.synced = synced;
            this.shown = new Bytes(synced);
        }

        void add(Change change) {
            pending.add(change);
            shown.apply(change);
        }
    }

    private static final class Bytes {
        byte[] array;
        int size;

        Bytes(byte[] start) {
            array = start.clone();
            size = start.length;
        }

        void apply(Change change) {
            if (change.bytes == null) {
                Arrays.fill(array, Math.min(change.position, size), size, (byte) 0);
                size = Math.min(change.position, size);
            } else {
                put(change.position, change.bytes, 0, change.bytes.length);
            }
        }

        void put(int position, byte[] bytes, int from, int to) {
            size = Math.max(size, position + to);
            if (size > array.length) {
                array = Arrays.copyOf(array, 2 * size);
            }
            System.arraycopy(bytes, from, array, position + from, to - from);
        }

        byte[] toArray() {
            return Arrays.copyOf(array, size);
        }
    }

    /** The disk at one moment. */
    final class Image {
        private final Map<String, Node> named = new TreeMap<>(syncedNames);
        private final List<Naming> namings = List.copyOf(pendingNames);
        private final Map<Node, Stored> files = new HashMap<>();

        private Image() {
            Stream.concat(named.values().stream(), namings.stream().map(Naming::node))
                    .filter(Objects::nonNull)
                    .forEach(node -> files.put(node, new Stored(node.synced, List.copyOf(node.pending))));
        }

        SimulatedDisk after(Crash crash, Random random) {
            SimulatedDisk disk = new SimulatedDisk();
            Map<Node, Node> copies = new HashMap<>();
            Function<Node, Node> copy = node ->
                    node == null ? null : copies.computeIfAbsent(node, unused -> after(files.get(node), crash, random));
            named.forEach((name, node) -> disk.name(name, copy.apply(node)));
            disk.syncNames();
            for (Naming naming : namings) {
                if (lasts(crash, random)) {
                    disk.name(naming.name, copy.apply(naming.node));
                }
            }
            if (crash != Crash.KILL) {
                disk.syncNames();
            }
            return disk;
        }

        private static Node after(Stored file, Crash crash, Random random) {
            if (crash == Crash.KILL) {
                Node node = new Node(file.synced);
                file.pending.forEach(node::add);
                return node;
            }
            Bytes bytes = new Bytes(file.synced);
            for (Change change : file.pending) {
                if (crash == Crash.TEAR && change.bytes != null && random.nextBoolean()) {
                    tear(change, bytes, random);
                } else if (lasts(crash, random)) {
                    bytes.apply(change);
                }
            }
            return new Node(bytes.toArray());
        }

        private static void tear(Change write, Bytes into, Random random) {
            for (int from = 0, to; from < write.bytes.length; from = to) {
                to = Math.min(write.bytes.length, from + SECTOR - (write.position + from) % SECTOR);
                int cut = from + random.nextInt(to - from);
                switch (random.nextInt(4)) {
                    case 0 -> into.put(write.position, write.bytes, from, to);
                    case 1 -> into.put(write.position, write.bytes, from, cut);
                    case 2 -> into.put(write.position, write.bytes, cut, to);
                    default -> {}
                }
            }
        }

        private static boolean lasts(Crash crash, Random random) {
            return crash == Crash.KILL || (crash != Crash.DROP_ALL && random.nextBoolean());
        }
    }

    /** It exists, and stays empty. */
    private final Path folder;

    private final Map<String, Node> names = new TreeMap<>();
    private final Map<String, Node> syncedNames = new TreeMap<>();
    private final List<Naming> pendingNames = new ArrayList<>();
    private volatile Observer observer = (call, file) -> {};
    private long capacity = Long.MAX_VALUE;
    private int openFiles;

    SimulatedDisk() {
        try {
            folder = Files.createTempDirectory("basalt-simulated").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Disks.mount(folder, this);
    }

    /** One that has these files. */
    SimulatedDisk(Map<String, byte[]> files) {
        this();
        files.forEach((name, bytes) -> name(name, new Node(bytes)));
        syncNames();
    }

    /** Where the tests keep their database. */
    Path database() {
        return folder.resolve("a.db");
    }

    void observe(Observer next) {
        observer = next;
    }

    synchronized Image image() {
        return new Image();
    }

    /** A copy of each file, as a program would read it now. */
    synchronized Map<String, byte[]> files() {
        Map<String, byte[]> files = new TreeMap<>();
        names.forEach((name, node) -> files.put(name, node.shown.toArray()));
        return files;
    }

    synchronized long usedBytes() {
        return names.values().stream().mapToLong(node -> node.shown.size).sum();
    }

    synchronized void setCapacity(long bytes) {
        capacity = bytes;
    }

    synchronized int openFiles() {
        return openFiles;
    }

    /** As when other code in the process closes a descriptor of each file. */
    synchronized void loseLocks() {
        names.values().forEach(node -> node.locks.clear());
    }

    @Override
    public DiskFile createLike(Path model, Path path) throws IOException {
        return open(path, true);
    }

    @Override
    public DiskFile open(Path path, boolean writable) throws IOException {
        String name = path.getFileName().toString();
        if (writable && !exists(path)) {
            observer.before(Call.CREATE, name);
        }
        synchronized (this) {
            if (!names.containsKey(name)) {
                if (!writable) {
                    throw new NoSuchFileException(name);
                }
                name(name, new Node(new byte[0]));
            }
            openFiles++;
            return new Handle(name, names.get(name), writable);
        }
    }

    @Override
    public synchronized boolean exists(Path path) {
        return names.containsKey(path.getFileName().toString());
    }

    @Override
    public void delete(Path path) throws IOException {
        if (exists(path)) {
            observer.before(Call.DELETE, path.getFileName().toString());
            name(path.getFileName().toString(), null);
        }
    }

    @Override
    public void syncFolderOf(Path path) throws IOException {
        observer.before(Call.SYNC_FOLDER, path.getFileName().toString());
        syncNames();
    }

    @Override
    public void close() {
        Disks.mount(folder, null);
        try {
            Files.delete(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void name(String name, Node node) {
        names.compute(name, (unused, old) -> node);
        pendingNames.add(new Naming(name, node));
    }

    private synchronized void syncNames() {
        syncedNames.clear();
        syncedNames.putAll(names);
        pendingNames.clear();
    }

    private final class Handle implements DiskFile {
        private final String name;
        private final Node node;
        private final boolean writable;
        private volatile boolean closed;

        Handle(String name, Node node, boolean writable) {
            this.name = name;
            this.node = node;
            this.writable = writable;
        }

        @Override
        public long size() throws IOException {
            requireOpen();
            synchronized (SimulatedDisk.this) {
                return node.shown.size;
            }
        }

        @Override
        public int read(long position, byte[] into, int offset, int length) throws IOException {
            before(Call.READ);
            synchronized (SimulatedDisk.this) {
                int count = Math.clamp(node.shown.size - position, 0, length);
                System.arraycopy(node.shown.array, count == 0 ? 0 : (int) position, into, offset, count);
                return count;
            }
        }

        @Override
        public void write(long position, byte[] bytes, int offset, int length) throws IOException {
            try {
                before(Call.WRITE);
            } catch (IOException e) {
                put(position, bytes, offset, closed ? 0 : length / 2);
                throw e;
            }
            put(position, bytes, offset, length);
        }

        @Override
        public void truncate(long size) throws IOException {
            before(Call.TRUNCATE);
            synchronized (SimulatedDisk.this) {
                node.add(new Change(Math.toIntExact(size), null));
            }
        }

        /** As on Linux, what a failed sync has not stored still shows, and no later sync stores it. */
        @Override
        public void sync() throws IOException {
            try {
                before(Call.SYNC);
            } catch (IOException e) {
                synchronized (SimulatedDisk.this) {
                    node.pending.removeIf(change -> change.bytes != null);
                }
                throw e;
            }
            synchronized (SimulatedDisk.this) {
                Bytes bytes = new Bytes(node.synced);
                node.pending.forEach(bytes::apply);
                node.pending.clear();
                node.synced = Arrays.copyOf(bytes.array, node.shown.size);
            }
        }

        @Override
        public Lock tryLock(long position, long length, boolean shared) throws IOException {
            requireOpen();
            synchronized (SimulatedDisk.this) {
                Range range = new Range(this, position, position + length, shared);
                if (node.locks.stream()
                        .anyMatch(held -> held.from < range.to && range.from < held.to && !(shared && held.shared))) {
                    return null;
                }
                node.locks.add(range);
                return () -> {
                    synchronized (SimulatedDisk.this) {
                        node.locks.remove(range);
                    }
                };
            }
        }

        @Override
        public void close() {
            synchronized (SimulatedDisk.this) {
                openFiles -= closed ? 0 : 1;
                closed = true;
                node.locks.removeIf(held -> held.owner == this);
            }
        }

        private void put(long position, byte[] bytes, int offset, int length) throws IOException {
            synchronized (SimulatedDisk.this) {
                long room = Math.max(capacity - usedBytes(), 0);
                int fitting = position + length - node.shown.size <= room
                        ? length
                        : Math.clamp(node.shown.size + room - position, 0, length);
                if (fitting > 0) {
                    node.add(
                            new Change(Math.toIntExact(position), Arrays.copyOfRange(bytes, offset, offset + fitting)));
                }
                if (fitting < length) {
                    throw new IOException("No space left on device");
                }
            }
        }

        private void before(Call call) throws IOException {
            requireOpen();
            if (!writable && call != Call.READ) {
                throw new AssertionError("a reader changes " + name);
            }
            observer.before(call, name);
        }

        private void requireOpen() throws IOException {
            if (closed) {
                throw new ClosedChannelException();
            }
        }
    }
}
