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
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** The steps by which local files are put in place. A test can fail each, by {@link DiskFaults}. */
final class FileSteps {
    private static final int SYNCS_AT_ONCE = 16;

    private FileSteps() {}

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
        for (Path path : tree(root).reversed()) {
            Files.delete(path);
        }
    }

    static void sync(Path file) throws IOException {
        DiskFaults.beforeStep();
        force(file);
    }

    private static void force(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    /** Syncs files side by side. A sync mostly waits for the disk, which can serve many with one write of its journal. */
    static void syncAll(List<Path> files) throws IOException {
        for (int i = 0; i < files.size(); i++) {
            DiskFaults.beforeStep();
        }
        forEach(files, FileSteps::force);
    }

    static void syncFolders(List<Path> folders) throws IOException {
        forEach(folders, FileSteps::syncFolder);
    }

    private interface Step {
        void run(Path path) throws IOException;
    }

    private static void forEach(List<Path> paths, Step step) throws IOException {
        if (paths.size() < SYNCS_AT_ONCE) {
            for (Path path : paths) {
                step.run(path);
            }
            return;
        }
        Queue<Future<?>> syncs = new ArrayDeque<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(SYNCS_AT_ONCE, new DaemonThreads("basalt-sync"))) {
            for (Path path : paths) {
                syncs.add(threads.submit(() -> {
                    step.run(path);
                    return path;
                }));
            }
            for (Future<?> sync : syncs) {
                sync.get();
            }
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof IOException cause ? cause : new IOException(failed.getCause());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IOException("the thread was interrupted", interrupted);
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
