package dev.basalt.format.storage.local;

import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Standard input, and the pipes that a shell makes for {@code <(command)}. A pipe can be read only once, but a
 * reader samples it first and may start over. So it is copied to a private temporary file, for the life of the process.
 */
final class Pipes {
    private static final Pattern NAMES = Pattern.compile("/dev/stdin|/(dev|proc/self)/fd/\\d+");
    private static final String VERSION =
            "a pipe of process " + ProcessHandle.current().pid();

    /** Not channels, which an interrupted reader would close for all the others. */
    private static final Map<String, RandomAccessFile> COPIES = new ConcurrentHashMap<>();

    private Pipes() {}

    static boolean isDescriptor(Path path) {
        return NAMES.matcher(path.toString()).matches();
    }

    static boolean isPipe(Path path) {
        return isDescriptor(path) && !Files.isRegularFile(path);
    }

    static boolean isSpooled(StoredFile file) {
        return file.version().equals(VERSION);
    }

    static synchronized StoredFile spool(String name) throws IOException {
        RandomAccessFile copy = COPIES.get(name);
        if (copy == null) {
            Path path = Files.createTempFile("basalt-", ".pipe");
            try (InputStream pipe = Files.newInputStream(Path.of(name));
                    OutputStream spool = Files.newOutputStream(path)) {
                copy = new RandomAccessFile(path.toFile(), "r");
                // Systems that have these paths keep an open file without its name, and free it however the process
                // ends.
                Files.delete(path);
                pipe.transferTo(spool);
            } catch (IOException e) {
                try (RandomAccessFile randomAccessFile = copy) {
                    Files.deleteIfExists(path);
                }
                throw e;
            }
            COPIES.put(name, copy);
        }
        return new StoredFile(name, name, copy.length(), 0, VERSION);
    }

    static Storage.Input open(StoredFile file) {
        RandomAccessFile copy = Objects.requireNonNull(COPIES.get(file.location()));
        return new Storage.Input() {
            @Override
            public void read(long position, byte[] into, int offset, int length) {
                synchronized (copy) {
                    try {
                        copy.seek(position);
                        copy.readFully(into, offset, length);
                    } catch (IOException e) {
                        throw LocalStorage.failure("read", file.name(), e);
                    }
                }
            }

            @Override
            public void close() {}
        };
    }
}
