package dev.basalt.engine.execute.spill;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.DiskFaults;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.exchange.Block;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.memory.TemporaryFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A temporary file of blocks, which threads may write and read together. Only its owner can open it, and the system deletes
 * it when it is closed or the process dies: Unix unlinks it as soon as it is open.
 */
final class SpillFile implements AutoCloseable {
    private static final String PREFIX = "basalt-spill-";
    private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

    private final Path directory;
    private final FileChannel channel;
    private final TemporaryFiles.Entry entry;
    private final AtomicLong written = new AtomicLong();

    /** The file counts for the owner of this memory. */
    SpillFile(Path directory, Reservation memory) {
        this.directory = directory;
        try {
            DiskFaults.beforeStep();
            Files.createDirectories(directory);
            if (SWEPT.add(directory)) {
                removeLeftovers(directory);
            }
            FileAttribute<?>[] ownerOnly =
                    directory.getFileSystem().supportedFileAttributeViews().contains("posix")
                            ? new FileAttribute<?>[] {
                                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                            }
                            : new FileAttribute<?>[0];
            Path path = directory.resolve(PREFIX + UUID.randomUUID());
            long free = directory.toFile().getUsableSpace();
            this.channel = FileChannel.open(
                    path,
                    Set.of(
                            StandardOpenOption.CREATE_NEW,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE),
                    ownerOnly);
            // A file system that does not tell its size gives 0.
            this.entry =
                    memory.budget().temporaryFiles().add(path, memory.tag(), free == 0 ? Long.MAX_VALUE / 2 : free);
        } catch (IOException e) {
            throw failure("create", e);
        }
    }

    Extent write(Block block) {
        ByteBuffer bytes = ByteBuffer.wrap(block.bytes());
        long offset = entry.extend(bytes.remaining());
        try {
            while (bytes.hasRemaining()) {
                DiskFaults.beforeStep();
                channel.write(bytes, offset + bytes.position());
            }
        } catch (IOException e) {
            throw failure("write", e);
        }
        written.addAndGet(block.bytes().length);
        return new Extent(offset, block.bytes().length, block.size(), block.rows());
    }

    Block read(Extent extent) {
        ByteBuffer bytes = ByteBuffer.allocate(extent.length());
        try {
            while (bytes.hasRemaining()) {
                DiskFaults.beforeStep();
                if (channel.read(bytes, extent.offset() + bytes.position()) < 0) {
                    throw new IOException("it has been cut short");
                }
            }
        } catch (IOException e) {
            throw failure("read", e);
        }
        return new Block(bytes.array(), extent.size(), extent.rows());
    }

    long length() {
        return written.get();
    }

    @Override
    public void close() {
        entry.close();
        try {
            channel.close();
        } catch (IOException e) {
            // Its contents are no longer wanted, and the descriptor is gone all the same.
        }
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
