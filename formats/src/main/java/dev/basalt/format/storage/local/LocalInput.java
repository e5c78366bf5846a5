package dev.basalt.format.storage.local;

import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.disk.FilePermissions;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** A local file that is checked after reads, so that no reader gets bytes of a version other than the listed one. */
final class LocalInput implements Storage.Input {
    /** The change time gives away a file that was rewritten with its old size and modification time. */
    private static final String ATTRIBUTES =
            (FilePermissions.UNIX ? "unix:ctime," : "") + "size,lastModifiedTime,fileKey,isRegularFile,isDirectory";

    private final StoredFile file;
    private final Path path;
    private final FileChannel channel;
    private final Map<String, Object> attributes;

    private LocalInput(StoredFile file, Path path, Map<String, Object> attributes) throws IOException {
        this.file = file;
        this.path = path;
        this.attributes = attributes;
        DatabasePaths.requireReadable(path);
        this.channel = FileChannel.open(path);
    }

    static LocalInput open(StoredFile file) throws IOException {
        Path location = Path.of(file.location());
        Path stored = location;
        Map<String, Object> attributes = attributes(stored);
        if (attributes.isEmpty() || !describe(file.name(), location, attributes).equals(file)) {
            stored = new LocalView().locate(location).orElseThrow(file::changed);
            attributes = Files.readAttributes(stored, ATTRIBUTES);
            if (!describe(file.name(), location, attributes).equals(file)) {
                throw file.changed();
            }
        }
        return new LocalInput(file, stored, attributes);
    }

    /** The present version of the file at a location, whose bytes a {@link LocalView} has found at {@code stored}. */
    static StoredFile describe(String name, Path location, Path stored) throws IOException {
        return describe(name, location, Files.readAttributes(stored, ATTRIBUTES));
    }

    private static StoredFile describe(String name, Path location, Map<String, Object> attributes) throws IOException {
        if (!Objects.equals(attributes.get("isRegularFile"), true)) {
            throw new IOException(
                    Objects.equals(attributes.get("isDirectory"), true)
                            ? "it is a folder"
                            : "it is not a regular file");
        }
        return new StoredFile(
                name,
                location.toAbsolutePath().toString(),
                (Long) Objects.requireNonNull(attributes.get("size")),
                nanos(Objects.requireNonNull(attributes.get("lastModifiedTime"))),
                attributes.get("fileKey") + " " + nanos(attributes.getOrDefault("ctime", FileTime.fromMillis(0))));
    }

    private static long nanos(Object time) {
        return ((FileTime) time).to(TimeUnit.NANOSECONDS);
    }

    /** Empty if the file is gone. */
    private static Map<String, Object> attributes(Path path) throws IOException {
        try {
            return Files.readAttributes(path, ATTRIBUTES);
        } catch (NoSuchFileException gone) {
            return Map.of();
        }
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        readUnverified(position, into, offset, length);
        verify();
    }

    @Override
    public void readUnverified(long position, byte[] into, int offset, int length) {
        try {
            for (int done = 0; done < length; ) {
                ByteBuffer piece =
                        ByteBuffer.wrap(into, offset + done, Math.min(length - done, LocalStorage.LARGEST_TRANSFER));
                int read = channel.read(piece, position + done);
                if (read < 0) {
                    throw file.changed();
                }
                done += read;
            }
        } catch (IOException e) {
            throw LocalStorage.failure("read", file.name(), e);
        }
    }

    @Override
    public void verify() {
        try {
            // A writer sets the times before it changes a byte.
            if (!attributes(path).equals(attributes)) {
                throw file.changed();
            }
        } catch (IOException e) {
            throw LocalStorage.failure("read", file.name(), e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw LocalStorage.failure("close", file.name(), e);
        }
    }
}
