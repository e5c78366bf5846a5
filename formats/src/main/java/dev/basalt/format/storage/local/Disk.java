package dev.basalt.format.storage.local;

import dev.basalt.engine.error.DiskFaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The steps by which local files are put in place. A test can fail each, by {@link DiskFaults}. */
final class Disk {
    /** Whether files have modes, owners and change times. */
    static final boolean UNIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    private static final Set<PosixFilePermission> OWNER = PosixFilePermissions.fromString("rwx------");
    private static final Set<PosixFilePermission> GROUP = PosixFilePermissions.fromString("---rwx---");

    private Disk() {}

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

    /** The attributes that keep a new file or folder from other users. */
    static FileAttribute<?>[] ownerOnly(boolean folder) {
        return UNIX
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(folder ? OWNER : PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
    }

    /** Gives a new file or folder the permissions of a model, and its group and owner as far as this process may. */
    static void copyAccess(Path model, Path path) throws IOException {
        if (!UNIX) {
            return;
        }
        PosixFileAttributes wanted = Files.readAttributes(model, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        PosixFileAttributes present = view.readAttributes();
        Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
        permissions.addAll(wanted.permissions());
        if (present.isDirectory()) {
            permissions.addAll(OWNER);
        }
        if (!present.group().equals(wanted.group())) {
            try {
                view.setGroup(wanted.group());
            } catch (FileSystemException notAMember) {
                // What the model's group may do is not meant for another.
                permissions.removeAll(GROUP);
            }
        }
        if (!present.permissions().equals(permissions)) {
            view.setPermissions(permissions);
        }
        if (!present.owner().equals(wanted.owner())) {
            try {
                view.setOwner(wanted.owner());
            } catch (FileSystemException notPrivileged) {
                // Only root may give a file away.
            }
        }
    }
}
