package dev.basalt.format.xlsx;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * A workbook's ZIP archive. The sizes in its directory are checked against the limit before anything is unpacked, and no part may unpack
 * to more than it has stated.
 */
final class Archive implements AutoCloseable {
    private static final long DEFAULT_LIMIT = 2L << 30;

    /** What the ZIP library keeps for an entry. */
    private static final int ENTRY_BYTES = 512;

    /** The start of Microsoft's older container. */
    private static final int COMPOUND_FILE = 0xD0CF11E0;

    private final StoredFile file;
    private final StoredChannel channel;
    private final ZipFile zip;

    /** By their names in lower case. */
    private final Map<String, ZipArchiveEntry> entries = new LinkedHashMap<>();

    Archive(StoredFile file, long limit, Reservation memory) {
        this.file = file;
        this.channel = new StoredChannel(file, memory);
        try {
            this.zip = openZip();
            long room = limit;
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                memory.grow(ENTRY_BYTES);
                entries.put(entry.getName().toLowerCase(Locale.ROOT), entry);
                room -= entry.getSize();
                if (entry.getSize() < 0 || room < 0) {
                    throw ErrorCode.LIMIT_EXCEEDED.error(
                            "\"%s\" unpacks to more than %d bytes; the option max_unpacked_size raises this limit"
                                    .formatted(file.name(), limit));
                }
            }
        } catch (RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    static long limit(FormatOptions options) {
        return options.size("max_unpacked_size").orElse(DEFAULT_LIMIT);
    }

    StoredFile file() {
        return file;
    }

    Collection<ZipArchiveEntry> entries() {
        return entries.values();
    }

    boolean has(String part) {
        return entries.containsKey(part.toLowerCase(Locale.ROOT));
    }

    InputStream open(String part) {
        ZipArchiveEntry entry = entries.get(part.toLowerCase(Locale.ROOT));
        if (entry == null) {
            throw file.corrupt("it is not an Excel workbook, since it has no part " + part);
        }
        try {
            return new Checked(entry, zip.getInputStream(entry));
        } catch (IOException e) {
            throw damaged(part, e);
        }
    }

    /** Copies a part as it is stored. */
    void copy(ZipArchiveEntry entry, Bytes into) {
        if (entry.getCompressedSize() > file.size()) {
            throw file.corrupt(entry.getName() + " is larger than the file");
        }
        int at = into.extend(entry.getCompressedSize());
        try (InputStream stored = zip.getRawInputStream(entry)) {
            if (stored == null || stored.readNBytes(into.array(), at, into.size() - at) < into.size() - at) {
                throw new IOException("it is cut short");
            }
        } catch (IOException e) {
            throw damaged(entry.getName(), e);
        }
    }

    BasaltException damaged(String part, Exception cause) {
        return file.corrupt(
                part + " is damaged: " + String.valueOf(cause.getMessage()).replace('\n', ' '));
    }

    @Override
    public void close() {
        ZipFile.closeQuietly(zip);
        channel.close();
    }

    private ZipFile openZip() {
        if (file.size() == 0) {
            throw file.corrupt("it is empty");
        }
        ByteBuffer start = ByteBuffer.allocate(Integer.BYTES);
        if (channel.read(start) == Integer.BYTES && start.getInt(0) == COMPOUND_FILE) {
            throw ErrorCode.UNSUPPORTED.error("\"" + file.name()
                    + "\" has a password, or is in the old .xls format; save it as .xlsx without a password");
        }
        try {
            return ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setIgnoreLocalFileHeader(true)
                    .get();
        } catch (IOException | IllegalArgumentException e) {
            throw file.corrupt(
                    start.get(0) == 'P' && start.get(1) == 'K'
                            ? "the workbook is cut short or damaged"
                            : "it is not an Excel workbook, which is a ZIP archive; if it is text, read_csv reads it");
        }
    }

    /** A part's bytes, which must have the stated length and checksum. */
    private final class Checked extends InputStream {
        private final ZipArchiveEntry entry;
        private final InputStream bytes;
        private final CRC32 checksum = new CRC32();
        private long length;

        Checked(ZipArchiveEntry entry, InputStream bytes) {
            this.entry = entry;
            this.bytes = bytes;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int wanted) throws IOException {
            TaskContext.checkpoint();
            int count = bytes.read(into, offset, wanted);
            if (count > 0) {
                length += count;
                checksum.update(into, offset, count);
            }
            if (length > entry.getSize()) {
                throw file.corrupt(entry.getName() + " unpacks to more than the size that it states");
            }
            if ((count < 0 || length == entry.getSize()) && checksum.getValue() != entry.getCrc()) {
                throw file.corrupt(entry.getName() + " does not match its checksum");
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            bytes.close();
        }
    }
}
