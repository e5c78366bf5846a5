package dev.basalt.engine.disk;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;

/** Who may read and write the files that Basalt makes. */
public final class FilePermissions {
    /** Whether files have modes, owners and change times. */
    public static final boolean UNIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    private static final Set<PosixFilePermission> OWNER = PosixFilePermissions.fromString("rwx------");
    private static final Set<PosixFilePermission> GROUP = PosixFilePermissions.fromString("---rwx---");

    private FilePermissions() {}

    /** The attributes that keep a new file or folder from other users. */
    public static FileAttribute<?>[] ownerOnly(boolean folder) {
        return UNIX
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(folder ? OWNER : PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
    }

    /** Gives a new file or folder the permissions of a model, and its group and owner as far as this process may. */
    public static void copy(Path model, Path path) throws IOException {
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
