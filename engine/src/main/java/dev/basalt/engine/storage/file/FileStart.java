package dev.basalt.engine.storage.file;

import dev.basalt.engine.disk.DiskFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The pages before the first block. Each part has a page of its own, so that no torn write reaches two of them. */
final class FileStart {
    private static final int PAGE = 4096;

    static final int FIRST_HEADER = PAGE;
    static final int SECOND_HEADER = 2 * PAGE;
    static final int WRITER_MARK = 3 * PAGE;
    static final int LOG_END = WRITER_MARK + 64;
    static final int BYTES = 4 * PAGE;

    private FileStart() {}

    /** The bytes at a position, with zeros for those that are missing. */
    static byte[] read(DiskFile file, long position, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.read(position, bytes, 0, length);
        return bytes;
    }

    /** Whether the file is empty, or a crash has come before its signature was whole, which is written last. */
    static boolean isUnmade(DiskFile file) throws IOException {
        if (file.size() > BYTES) {
            return false;
        }
        byte[] start = read(file, 0, BYTES);
        byte[] fresh = fresh();
        return IntStream.range(0, BYTES).allMatch(at -> start[at] == 0 || start[at] == fresh[at])
                || (Arrays.equals(start, FileSignature.BYTES, BYTES, fresh, FileSignature.BYTES, BYTES)
                        && FileSignature.isTorn(start));
    }

    static void create(DiskFile file, long id) throws IOException {
        file.write(0, fresh(), 0, BYTES);
        file.sync();
        file.write(0, FileSignature.of(id), 0, FileSignature.BYTES);
        file.sync();
    }

    private static byte[] fresh() {
        byte[] start = new byte[BYTES];
        byte[] empty = Header.first(BYTES).toBytes();
        System.arraycopy(empty, 0, start, FIRST_HEADER, Header.BYTES);
        System.arraycopy(empty, 0, start, SECOND_HEADER, Header.BYTES);
        return start;
    }
}
