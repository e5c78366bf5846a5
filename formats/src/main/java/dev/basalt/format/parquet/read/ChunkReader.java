package dev.basalt.format.parquet.read;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.format.parquet.footer.ChunkMetadata;
import dev.basalt.format.parquet.footer.PageLocations;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Moves forward through one chunk to the pages that hold wanted rows, and opens them. One instance serves a column's
 * chunks one after another, so that its buffers are reused. In a column that lies in a list, a "row" here is an entry of the levels.
 */
final class ChunkReader {
    private static final byte[] NO_BYTES = {};

    private final ParquetReadState workspace;
    private final Levels levels;
    private final NestedLevels nestedLevels;
    private final RleDecoder codes;
    private final Cursor cursor = new Cursor();

    /** Pages that have been left, but into which views of the current batch point. */
    private final List<byte[]> retired = new ArrayList<>();

    private ChunkMetadata chunk;
    private Pages pages;
    private @Nullable PageLocations locations;
    private byte[] page = NO_BYTES;
    private boolean borrowed;
    private @Nullable PlainValues plain;

    /** The current page has the chunk's rows from {@code firstRow} to before {@code endRow}. */
    private long firstRow;

    private long endRow;
    private byte[] dictionaryPage = NO_BYTES;
    private FlatVector dictionaryValues;
    private @Nullable Dictionary dictionary;

    /** The position of the page that is being worked on, for errors. */
    private long index;

    ChunkReader(ParquetReadState workspace, ChunkMetadata chunk) {
        this.workspace = workspace;
        this.levels = new Levels(workspace);
        this.nestedLevels = new NestedLevels(workspace);
        this.codes = new RleDecoder(workspace);
        this.dictionaryValues = FlatVector.create(chunk.leaf().type());
        this.chunk = chunk;
        this.pages = new Pages(workspace, chunk);
        this.index = chunk.start();
    }

    void start(ChunkMetadata next) {
        pages.release();
        chunk = next;
        pages = new Pages(workspace, next);
        index = next.start();
        locations = null;
        firstRow = 0;
        endRow = 0;
        dictionary = null;
    }

    ChunkMetadata chunk() {
        return chunk;
    }

    long firstRow() {
        return firstRow;
    }

    long endRow() {
        return endRow;
    }

    Levels levels() {
        return levels;
    }

    /** The levels of the current page in full, if the column is nested. */
    NestedLevels nestedLevels() {
        return nestedLevels;
    }

    boolean hasMorePages() {
        return endRow < chunk.rows() && pages.next() < chunk.end();
    }

    /** The chunk's offset index, which is read when first asked for. */
    PageLocations locations() {
        if (locations == null) {
            locations = chunk.indexes().locations(workspace.indexReader(chunk.file()));
        }
        return locations;
    }

    /** The values of the current page, or null where it has {@link #codes} or only NULLs. */
    @Nullable
    PlainValues plain() {
        return plain;
    }

    RleDecoder codes() {
        return codes;
    }

    /** Says that views of this batch point into the current page. */
    void borrowPage() {
        borrowed = true;
    }

    /** Says that no view of an earlier batch is in use. */
    void startBatch() {
        borrowed = false;
        if (!retired.isEmpty()) {
            retired.forEach(workspace.memory::free);
            retired.clear();
        }
    }

    /** Makes the page of this row the current one. The pages on the way are passed by the index, or else by their headers. */
    void seek(long row) {
        if (row < endRow) {
            return;
        }
        if (row - endRow > endRow - firstRow
                && chunk.leaf().repetition() == 0
                && locations().count() > 0) {
            int indexed = locations().pageOf(row);
            endRow = locations().firstRow(indexed);
            openIndexed(indexed);
            if (endRow - firstRow != locations().rows(indexed)) {
                throw mismatchedIndex();
            }
        } else {
            walkTo(row);
        }
    }

    /** Opens a later page by its number in {@link #locations}. Its rows are numbered as if it were the next. */
    void openIndexed(int indexed) {
        pages.skipTo(locations().offset(indexed));
        walkTo(endRow);
    }

    static BasaltException mismatchedIndex() {
        return ErrorCode.CORRUPT_FILE.error("it does not have the rows that the page index gives it");
    }

    private void walkTo(long row) {
        while (row >= endRow) {
            DecodedPageHeader header = advance(pages);
            if (header.isData()) {
                firstRow = endRow;
                endRow += header.values;
            } else if (dictionary == null && index == chunk.start() && chunk.onlyDictionary()) {
                // It is sure to be needed, and going back for it would take two more reads.
                loadDictionary(pages);
            }
        }
        if (endRow > chunk.rows()) {
            throw ErrorCode.CORRUPT_FILE.error("the column has more values than the row group has rows");
        }
        open(pages.header());
    }

    private DecodedPageHeader advance(Pages walk) {
        try {
            return walk.advance();
        } finally {
            index = walk.start();
        }
    }

    private void open(DecodedPageHeader header) {
        if (borrowed) {
            retired.add(page);
            page = NO_BYTES;
            borrowed = false;
        }
        page = workspace.ensure(page, header.uncompressedBytes);
        pages.load(page);
        cursor.wrap(page, 0, header.uncompressedBytes);
        readLevels(header);
        plain = null;
        if (levels.values() == 0) {
            return;
        }
        Encoding encoding = encoding(header);
        if (encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY) {
            int width = cursor.nextByte();
            codes.start(page, cursor.position(), cursor.end(), width);
        } else {
            page = toPlain(encoding, page, levels.values());
            plain = PlainValues.of(chunk.leaf(), workspace, cursor, levels.values());
        }
    }

    private void readLevels(DecodedPageHeader header) {
        if (chunk.leaf().nested()) {
            nestedLevels.decode(chunk.leaf(), header, cursor, levels);
            return;
        }
        cursor.take(header.repetitionBytes);
        int from = cursor.take(header.definitionBytes);
        if (!chunk.leaf().optional()) {
            levels.setAllValid(header.values);
        } else if (header.type == PageType.DATA_PAGE_V2) {
            levels.decode(page, from, header.definitionBytes, header.values);
        } else if (header.levelEncoding == Encoding.RLE) {
            int length = cursor.nextInt();
            levels.decode(page, cursor.take(length), length, header.values);
        } else if (header.levelEncoding == Encoding.BIT_PACKED) {
            levels.decodeLegacy(page, cursor.take((header.values + 7L) >>> 3), header.values);
        } else {
            throw DecodedPageHeader.malformed();
        }
    }

    private static Encoding encoding(DecodedPageHeader header) {
        if (header.encoding == null) {
            throw ErrorCode.UNSUPPORTED.error("its encoding is unknown");
        }
        return header.encoding;
    }

    /** Moves the cursor to PLAIN values, and returns the array that takes the place of {@code bytes}. */
    private byte[] toPlain(Encoding encoding, byte[] bytes, int count) {
        Transcoder.toPlain(workspace, chunk.leaf(), encoding, cursor, count);
        if (cursor.bytes() != bytes) {
            workspace.memory.free(bytes);
        }
        return cursor.bytes();
    }

    /** The chunk's dictionary, which is read when first asked for, or null if it has none with an entry. */
    @Nullable
    Dictionary dictionary() {
        if (dictionary == null) {
            long before = index;
            Pages first = new Pages(workspace, chunk);
            advance(first);
            loadDictionary(first);
            first.release();
            index = before;
        }
        return dictionary;
    }

    private void loadDictionary(Pages at) {
        DecodedPageHeader header = at.header();
        if (header.type == PageType.DICTIONARY_PAGE && header.values > 0) {
            dictionaryPage = workspace.ensure(dictionaryPage, header.uncompressedBytes);
            at.load(dictionaryPage);
            cursor.wrap(dictionaryPage, 0, header.uncompressedBytes);
            Encoding encoding = header.encoding == Encoding.PLAIN_DICTIONARY ? Encoding.PLAIN : encoding(header);
            dictionaryPage = toPlain(encoding, dictionaryPage, header.values);
            PlainValues values = PlainValues.of(chunk.leaf(), workspace, cursor, header.values);
            dictionaryValues = workspace.reset(dictionaryValues, header.values);
            values.read(0, header.values, dictionaryValues, 0);
            dictionary = new Dictionary(dictionaryValues, header.values);
        }
    }

    /** The error, with the file, column and page that it arose in. */
    BasaltException locate(BasaltException error) {
        if (error.code() == ErrorCode.IO || error.code() == ErrorCode.OUT_OF_MEMORY) {
            return error;
        }
        String message = "\"%s\", column \"%s\", row group %d, page at byte %d: %s"
                .formatted(chunk.file().name(), chunk.leaf().name(), chunk.rowGroup(), index, error.detail());
        return error.code().error(message, error);
    }
}
