package dev.basalt.engine.disk;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.DiskFaults;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.TemporaryFiles;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A spill file, which threads may write and read together. Only its owner can open it, and the system deletes it when it is closed or the
 * process dies: Unix unlinks it as soon as it is open.
 */
public final class TemporaryFile implements AutoCloseable {
    private static final String PREFIX = "basalt-spill-";
    private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

    private final Path directory;
    private final LocalFile file;
    private final TemporaryFiles.Entry entry;

    public TemporaryFile(Path directory, TemporaryFiles all, MemoryTag tag) {
        this.directory = directory;
        try {
            DiskFaults.beforeStep();
            Files.createDirectories(directory);
            if (SWEPT.add(directory)) {
                removeLeftovers(directory);
            }
            Path path = directory.resolve(PREFIX + UUID.randomUUID());
            long free = directory.toFile().getUsableSpace();
            this.file = new LocalFile(
                    path,
                    Set.of(
                            StandardOpenOption.CREATE_NEW,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE),
                    FilePermissions.ownerOnly(false));
            // A file system that does not tell its size gives 0.
            this.entry = all.add(path, tag, free == 0 ? Long.MAX_VALUE / 2 : free);
        } catch (IOException e) {
            throw failure("create", e);
        }
    }

    public long size() {
        return entry.size();
    }

    /** Makes room at the end, as far as {@code max_temp_directory_size} allows, and returns where it starts. */
    public long extend(long bytes) {
        return entry.extend(bytes);
    }

    /** The file has room there. */
    public void write(long position, byte[] bytes) {
        try {
            DiskFaults.beforeStep();
            file.write(position, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw failure("write", e);
        }
    }

    public byte[] read(long position, int length) {
        byte[] bytes = new byte[length];
        try {
            DiskFaults.beforeStep();
            if (file.read(position, bytes, 0, length) < length) {
                throw new IOException("it has been cut short");
            }
        } catch (IOException e) {
            throw failure("read", e);
        }
        return bytes;
    }

    @Override
    public void close() {
        entry.close();
        file.close();
    }

    /** A file that still has a name was left by a process killed while opening it, or is about to lose the name anyway. */
    private static void removeLeftovers(Path directory) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, PREFIX + "*")) {
            for (Path file : files) {
                deleteIfAllowed(file);
            }
        } catch (IOException | DirectoryIteratorException e) {
            // A folder may let us write to it but not list it.
        }
    }

    private static void deleteIfAllowed(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            // It is another user's, or open on Windows.
        }
    }

    private BasaltException failure(String action, IOException cause) {
        return ErrorCode.IO.error(
                "cannot %s a spill file in temp_directory '%s': %s"
                        .formatted(action, directory, Objects.requireNonNullElse(cause.getMessage(), cause.toString())),
                cause);
    }
}
