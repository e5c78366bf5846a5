package dev.basalt.format.parquet.read;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.parquet.codec.Decompression;
import dev.basalt.format.parquet.footer.ChunkMetadata;
import dev.basalt.format.storage.StoredFile;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/** Walks through the pages of a chunk by their headers, and reads the body of a page only when asked. */
final class Pages {
    /** Enough for a header and, where pages are small, for several bodies too. */
    private static final int READ_AHEAD = 1 << 12;

    /** Small pages that are wanted one after another are read together, in ever larger amounts up to this. */
    private static final int LONGEST_READ_AHEAD = 1 << 16;

    /** Statistics of long strings can make a header this long, but no writer goes beyond it. */
    private static final int LONGEST_HEADER = 1 << 26;

    private static final int LEAST_SHARED_BYTES = 1 << 14;

    private record Key(StoredFile file, long position) {}

    private final ParquetReadState workspace;
    private final ChunkMetadata chunk;
    private final Cursor cursor = new Cursor();
    private final DecodedPageHeader header = new DecodedPageHeader();
    private byte[] window = {};
    private long windowStart;
    private int windowLength;
    private long start;
    private long body;
    private long next;

    /** The bytes of the small pages that were loaded last, with none passed over between them. */
    private int streak;

    private boolean loaded;

    Pages(ParquetReadState workspace, ChunkMetadata chunk) {
        this.workspace = workspace;
        this.chunk = chunk;
        this.start = chunk.start();
        this.next = chunk.start();
    }

    /** The position in the file of the current page's header. */
    long start() {
        return start;
    }

    DecodedPageHeader header() {
        return header;
    }

    /** The position of the page that {@link #advance} moves to. */
    long next() {
        return next;
    }

    /** Makes a later page the next. */
    void skipTo(long position) {
        streak = position == next ? streak : 0;
        next = position;
    }

    /** Moves to the next page. */
    DecodedPageHeader advance() {
        streak = loaded && next - start <= LONGEST_READ_AHEAD / 4
                ? (int) Math.min(streak + (next - start), LONGEST_READ_AHEAD)
                : 0;
        loaded = false;
        start = next;
        long left = chunk.end() - start;
        if (left <= 0) {
            throw ErrorCode.CORRUPT_FILE.error("the column has fewer values than the row group has rows");
        }
        int wanted = Math.max(READ_AHEAD, streak);
        while (!decodeHeader()) {
            long held = windowStart + windowLength - start;
            if (held >= Math.min(left, LONGEST_HEADER)) {
                throw DecodedPageHeader.malformed();
            }
            windowLength = (int) Math.min(left, wanted);
            windowStart = start;
            window = workspace.ensure(window, windowLength);
            workspace.read(chunk.file(), start, window, 0, windowLength);
            wanted = Math.min(4 * wanted, LONGEST_HEADER);
        }
        body = windowStart + cursor.position();
        next = body + header.compressedBytes;
        checkSizes();
        return header;
    }

    /** Decodes the header from the window, unless it does not lie whole in there or is damaged. */
    private boolean decodeHeader() {
        if (start >= windowStart + windowLength) {
            return false;
        }
        try {
            header.decode(cursor.wrap(window, (int) (start - windowStart), windowLength));
            return true;
        } catch (BasaltException incomplete) {
            return false;
        }
    }

    private void checkSizes() {
        long levels = (long) header.definitionBytes + header.repetitionBytes;
        if (header.type == null
                || (header.definitionBytes | header.repetitionBytes) < 0
                || levels > Math.min(header.compressedBytes, header.uncompressedBytes)
                || (header.values < 0 && header.type != PageType.INDEX_PAGE)) {
            throw DecodedPageHeader.malformed();
        }
        if (next > chunk.end()) {
            throw ErrorCode.CORRUPT_FILE.error("it reaches past the end of its column");
        }
        if (header.uncompressedBytes > Decompression.largestOutput(codec(), header.compressedBytes)) {
            throw ErrorCode.CORRUPT_FILE.error("its header claims %d bytes from %d stored ones"
                    .formatted(header.uncompressedBytes, header.compressedBytes));
        }
    }

    private CompressionCodec codec() {
        return header.compressed ? chunk.codec() : CompressionCodec.UNCOMPRESSED;
    }

    /** Puts the current page, checked and decompressed, at the start of {@code into}. A page can be loaded once. */
    void load(byte[] into) {
        int size = header.uncompressedBytes;
        // A page that hardly shrank is mostly literals, and copying it would save nothing.
        if (size < LEAST_SHARED_BYTES
                || header.compressedBytes > size - size / 8
                || !workspace.sharedPages.wants(chunk.leaf().name())) {
            read(into);
            return;
        }
        Key key = new Key(chunk.file(), start);
        if (!workspace.sharedPages.take(key, into, size)) {
            read(into);
            workspace.verify();
            workspace.sharedPages.offer(key, chunk.leaf().name(), into, size);
        }
    }

    private void read(byte[] into) {
        loaded = true;
        int length = header.compressedBytes;
        int size = header.uncompressedBytes;
        byte[] stored = window;
        int offset = (int) (body - windowStart);
        if (next > windowStart + windowLength) {
            boolean direct = codec() == CompressionCodec.UNCOMPRESSED && length == size;
            // The next header comes with this read.
            int ahead = direct ? 0 : (int) Math.min(chunk.end() - next, READ_AHEAD);
            stored = direct ? into : workspace.stored((long) length + ahead);
            int held = windowLength - offset;
            System.arraycopy(window, offset, stored, 0, held);
            workspace.read(chunk.file(), body + held, stored, held, length - held + ahead);
            window = workspace.ensure(window, ahead);
            System.arraycopy(stored, length, window, 0, ahead);
            windowStart = next;
            windowLength = ahead;
            offset = 0;
        }
        if (header.hasChecksum) {
            CRC32 checksum = new CRC32();
            checksum.update(stored, offset, length);
            if ((int) checksum.getValue() != header.checksum) {
                throw ErrorCode.CORRUPT_FILE.error("its checksum does not match its data");
            }
        }
        if (stored != into) {
            int levels = header.definitionBytes + header.repetitionBytes;
            System.arraycopy(stored, offset, into, 0, levels);
            if (size > levels) {
                boolean text = chunk.leaf().width() == 0
                        && (!header.isData()
                                || (header.encoding != Encoding.PLAIN_DICTIONARY
                                        && header.encoding != Encoding.RLE_DICTIONARY));
                Decompression.decompress(
                        codec(), stored, offset + levels, length - levels, into, levels, size - levels, text);
            }
        }
    }

    void release() {
        workspace.memory.free(window);
    }
}
