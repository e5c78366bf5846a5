package dev.basalt.format.storage.local;

import dev.basalt.engine.error.DiskFaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** The steps by which local files are put in place. A test can fail each, by {@link DiskFaults}. */
final class FileSteps {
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
