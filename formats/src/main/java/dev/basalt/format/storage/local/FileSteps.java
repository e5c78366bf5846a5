package dev.basalt.format.storage.local;

import dev.basalt.engine.context.DaemonThreads;
import dev.basalt.engine.error.DiskFaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps by which local files are put in place. A test can fail each, by {@link DiskFaults}. */
final class FileSteps {
    /** A disk takes about so many requests at once. With 1,000 small files, more threads were no quicker. */
    private static final int MOST_THREADS = 16;

    private static final int PATHS_PER_THREAD = 16;

    interface Step {
        void take(Path path) throws IOException;
    }

    private FileSteps() {}

    /** Takes a step that waits for the disk for many paths at once. After a failure, it starts no more, and ends when all have. */
    static void forEach(Collection<Path> paths, Step step) throws IOException {
        Queue<Path> left = new ConcurrentLinkedQueue<>(paths);
        Callable<Boolean> worker = () -> {
            drain(left, step);
            return true;
        };
        int threads = Math.min(paths.size() / PATHS_PER_THREAD, MOST_THREADS);
        if (threads <= 1) {
            drain(left, step);
            return;
        }
        List<Future<Boolean>> outcomes;
        try (ExecutorService pool = Executors.newThreadPerTaskExecutor(new DaemonThreads("basalt-files"))) {
            outcomes = Stream.generate(() -> pool.submit(worker)).limit(threads).toList();
        }
        for (Future<Boolean> outcome : outcomes) {
            if (outcome.state() == Future.State.FAILED) {
                switch (outcome.exceptionNow()) {
                    case IOException failure -> throw failure;
                    case Error error -> throw error;
                    case Throwable unchecked -> throw (RuntimeException) unchecked;
                }
            }
        }
    }

    private static void drain(Queue<Path> left, Step step) throws IOException {
        try {
            for (Path path = left.poll(); path != null; path = left.poll()) {
                step.take(path);
            }
        } finally {
            left.clear();
        }
    }

    /** Takes a step for all entries of a folder before it takes that for the folder. */
    static void forEachFromBelow(List<Path> paths, Step step) throws IOException {
        for (List<Path> level : paths.stream()
                .collect(Collectors.groupingBy(path -> -path.getNameCount(), TreeMap::new, Collectors.toList()))
                .values()) {
            forEach(level, step);
        }
    }

    static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    static void rename(Path from, Path to) throws IOException {
        DiskFaults.beforeStep();
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    static void delete(Path path) throws IOException {
        DiskFaults.beforeStep();
        Files.deleteIfExists(path);
    }

    static void createFolder(Path folder) throws IOException {
        DiskFaults.beforeStep();
        Files.createDirectory(folder);
    }

    /** Makes a folder and those that lead to it, so that they last through a loss of power. */
    static void createFolders(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolders(parent);
            DiskFaults.beforeStep();
            Files.createDirectories(folder);
            syncFolder(parent);
        }
    }

    /** Gives a file a second name. Unlike a rename, this fails if the name is taken. */
    static void link(Path file, Path name) throws IOException {
        DiskFaults.beforeStep();
        Files.createLink(name, file);
    }

    /** A folder and all below it, each folder before its entries. Links are not followed. */
    static List<Path> tree(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.toList();
        } catch (UncheckedIOException e) {
            throw new IOException("a folder cannot be listed", e);
        }
    }

    static void deleteTree(Path root) throws IOException {
        forEachFromBelow(tree(root), Files::delete);
    }

    static void sync(Path file) throws IOException {
        DiskFaults.beforeStep();
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    /** Makes the renames in a folder last through a loss of power. */
    static void syncFolder(Path folder) {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows and many network file systems cannot sync a folder.
        }
    }
}
