package dev.basalt.engine.disk;

import java.io.IOException;
import java.nio.file.Path;

/** What a database needs of a file system. Tests put a simulated one in its place. */
public interface Disk {
    /** Opening for writing makes the file if there is none. */
    DiskFile open(Path path, boolean writable) throws IOException;

    /** Makes a file that is open to the same users as {@code model}, and opens it for writing. */
    DiskFile createLike(Path model, Path path) throws IOException;

    boolean exists(Path path);

    /** There need not be such a file. */
    void delete(Path path) throws IOException;

    /** Waits until the names in a file's folder would outlast a loss of power. */
    void syncFolderOf(Path path) throws IOException;
}
