package dev.basalt.format.parquet.read;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.format.parquet.footer.ChunkMetadata;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes one column's vectors. The wanted rows of a batch are taken page by page: their values, without the NULLs, are
 * put side by side, as codes for as long as the pages have codes. They are spread over the rows at the end.
 */
final class ColumnChunkReader {
    private static final int ROWS_PER_RARE_NULL = 64;

    private final ParquetReadState workspace;
    private final ChunkReader pages;
    private final boolean keepDictionaries;
    private final Type type;
    private final ConstantVector allNull;
    private @Nullable DictionaryVector encoded;
    private @Nullable FixedBinaryVector blobs;
    private byte[] blobBytes = {};
    private FlatVector values;
    private FlatVector spread;
    private int[] codes = {};
    private long[] validity = {};

    // The state of the batch that is being read.
    private int wanted;
    private int rowsDone;
    private int valuesDone;

    /** Whether the values so far are in {@link #values} rather than in {@link #codes}. */
    private boolean flat;

    /** Whether {@link #validity} covers the rows so far. It is not kept before a page with NULLs is met. */
    private boolean tracksNulls;

    ColumnChunkReader(ParquetReadState workspace, ChunkMetadata chunk, boolean keepDictionaries) {
        this.workspace = workspace;
        this.pages = new ChunkReader(workspace, chunk);
        this.keepDictionaries = keepDictionaries;
        this.type = chunk.leaf().type();
        this.allNull = new ConstantVector(Value.nullOf(type), 1);
        this.values = FlatVector.create(type);
        this.spread = FlatVector.create(type);
    }

    ChunkReader pages() {
        return pages;
    }

    void start(ChunkMetadata chunk) {
        pages.start(chunk);
    }

    @Nullable
    Dictionary completeDictionary() {
        try {
            return pages.chunk().onlyDictionary() ? pages.dictionary() : null;
        } catch (BasaltException e) {
            throw pages.locate(e);
        }
    }

    /** How many rows from this one on lie in its page. The vector that was read last no longer holds. */
    int rowsInPage(long row) {
        pages.startBatch();
        try {
            pages.seek(row);
        } catch (BasaltException e) {
            throw pages.locate(e);
        }
        return (int) (pages.endRow() - row);
    }

    /** Reads rows of the batch that starts at the chunk's row {@code start}: those listed, or the first ones. */
    Vector read(long start, int @Nullable [] rows, int count) {
        pages.startBatch();
        wanted = count;
        rowsDone = 0;
        valuesDone = 0;
        flat = false;
        tracksNulls = false;
        try {
            if (rows == null) {
                return readRange(start);
            }
            return rows[count - 1] - rows[0] == count - 1 ? readRange(start + rows[0]) : readSelection(start, rows);
        } catch (BasaltException e) {
            throw pages.locate(e);
        }
    }

    private Vector readRange(long start) {
        while (rowsDone < wanted) {
            long row = start + rowsDone;
            pages.seek(row);
            int first = (int) (row - pages.firstRow());
            int count = (int) Math.min(wanted - rowsDone, pages.endRow() - row);
            Levels levels = pages.levels();
            if (levels.hasNulls()) {
                levels.copy(first, count, trackNulls(), rowsDone);
                int firstValue = levels.valuesBefore(first);
                append(null, 0, levels.valuesBefore(first + count) - firstValue, firstValue);
            } else if (count == wanted && isFixedBlob() && pages.plain() instanceof FixedValues fixed) {
                FixedBinaryVector vector = blobs();
                fixed.lend(first, count, vector);
                return vector;
            } else {
                markValid(count);
                append(null, 0, count, first);
            }
            rowsDone += count;
        }
        return finish();
    }

    private Vector readSelection(long start, int[] rows) {
        while (rowsDone < wanted) {
            pages.seek(start + rows[rowsDone]);
            int shift = (int) (start - pages.firstRow());
            long beyond = pages.endRow() - start;
            int stop = rows[wanted - 1] < beyond ? wanted : Arrays.binarySearch(rows, rowsDone, wanted, (int) beyond);
            int count = (stop < 0 ? ~stop : stop) - rowsDone;
            Levels levels = pages.levels();
            if (levels.hasNulls() && count == wanted && levels.values() > 0 && canRepeatValues()) {
                return readAligned(levels, rows, shift);
            } else if (levels.hasNulls()) {
                int[] positions = workspace.positions(count);
                append(positions, 0, levels.select(rows, rowsDone, count, shift, trackNulls(), rowsDone, positions), 0);
            } else {
                markValid(count);
                append(rows, rowsDone, count, shift);
            }
            rowsDone += count;
        }
        return finish();
    }

    private boolean canRepeatValues() {
        return pages.plain() == null || (pages.plain() instanceof FixedValues fixed && fixed.takesAnyBits());
    }

    /** Reads a neighbour's value for each NULL, so that none has to be spread. All rows lie in the current page. */
    private Vector readAligned(Levels levels, int[] rows, int shift) {
        int[] positions = workspace.positions(wanted);
        levels.align(rows, wanted, shift, trackNulls(), positions);
        int valid = Validity.countValid(validity, wanted);
        if (valid == 0) {
            return allNull.extend(wanted);
        }
        append(positions, 0, wanted, 0);
        long[] nulls = valid < wanted ? validity : null;
        if (flat) {
            values.shareValidity(nulls);
            return values;
        }
        return encode(nulls);
    }

    private long[] trackNulls() {
        if (!tracksNulls) {
            tracksNulls = true;
            validity = workspace.ensure(validity, Bitmaps.words(wanted));
            Arrays.fill(validity, 0);
            Bitmaps.setRange(validity, 0, rowsDone);
        }
        return validity;
    }

    private void markValid(int count) {
        if (tracksNulls) {
            Bitmaps.setRange(validity, rowsDone, count);
        }
    }

    /** Adds the page's values numbered {@code positions[from + i] + shift}, or without positions {@code i + shift}. */
    private void append(int @Nullable [] positions, int from, int count, int shift) {
        if (count == 0) {
            return;
        }
        PlainValues plain = pages.plain();
        if (plain == null) {
            appendCodes(positions, from, count, shift);
        } else {
            if (!flat) {
                flat = true;
                values = workspace.reset(values, wanted);
                decodeCodes(valuesDone, 0);
            }
            if (positions == null) {
                plain.read(shift, count, values, valuesDone);
            } else {
                plain.select(positions, from, count, shift, values, valuesDone);
            }
            if (type.layout() == Layout.VIEW) {
                pages.borrowPage();
            }
        }
        valuesDone += count;
    }

    private void appendCodes(int @Nullable [] positions, int from, int count, int shift) {
        int size = dictionary().size();
        codes = workspace.ensure(codes, wanted + RleDecoder.OVERRUN);
        int at = flat ? 0 : valuesDone;
        RleDecoder runs = pages.codes();
        if (positions == null) {
            runs.read(shift, count, codes, at);
        } else {
            runs.select(positions, from, count, shift, codes, at);
        }
        if (1L << runs.width() > size) {
            checkCodes(codes, at, at + count, size - 1);
        }
        if (flat) {
            decodeCodes(count, valuesDone);
        }
    }

    private static void checkCodes(int[] codes, int from, int to, int greatest) {
        int signs = 0;
        for (int i = from; i < to; i++) {
            signs |= codes[i] | (greatest - codes[i]);
        }
        if (signs < 0) {
            throw ErrorCode.CORRUPT_FILE.error(
                    "a code in it is beyond the dictionary's " + (greatest + 1) + " entries");
        }
    }

    /** Turns the first codes into values, for a batch that has pages of both kinds. */
    private void decodeCodes(int count, int at) {
        if (count > 0) {
            spread = workspace.reset(spread, count);
            spread.gatherValues(dictionary().values(), codes, count);
            values.copy(spread, 0, at, count);
        }
    }

    private Dictionary dictionary() {
        Dictionary dictionary = pages.dictionary();
        if (dictionary == null) {
            throw ErrorCode.CORRUPT_FILE.error("it has codes, but the column has no dictionary");
        }
        return dictionary;
    }

    private Vector finish() {
        if (valuesDone == 0) {
            return allNull.extend(wanted);
        }
        long[] valid = valuesDone < wanted ? validity : null;
        if (!flat) {
            return finishCodes(valid);
        }
        FlatVector result = values;
        if (valid != null) {
            spread = workspace.reset(spread, wanted);
            spread.gatherValues(values, sources(valid), wanted);
            spread.shareValidity(valid);
            result = spread;
        }
        return isFixedBlob() ? pack((ViewVector) result) : result;
    }

    private Vector finishCodes(long @Nullable [] valid) {
        if (valid != null && wanted - valuesDone < wanted / ROWS_PER_RARE_NULL) {
            spreadRuns(valid);
        } else if (valid != null) {
            spreadCodes(valid);
        }
        return encode(valid);
    }

    private Vector encode(long @Nullable [] valid) {
        Dictionary dictionary = dictionary();
        if (encoded == null) {
            encoded = new DictionaryVector(dictionary);
        }
        encoded.share(dictionary, codes);
        encoded.shareValidity(valid);
        return keepDictionaries ? encoded : encoded.flat(wanted);
    }

    /** Moves the codes to their rows. It starts from the end, so that no code is overwritten before it has moved. */
    private void spreadCodes(long[] valid) {
        int[] all = codes;
        byte[] flags = RowFlags.borrow(wanted);
        RowFlags.unpack(valid, wanted, flags);
        all[valuesDone] = 0;
        for (int row = wanted - 1, left = valuesDone; row >= 0; row--) {
            left -= flags[row];
            all[row] = all[left];
        }
    }

    /** As {@link #spreadCodes}, but it moves all the codes between two NULLs at once. */
    private void spreadRuns(long[] valid) {
        int nulls = wanted - valuesDone;
        int end = wanted;
        for (int word = (wanted - 1) >>> 6; nulls > 0; word--) {
            long missing = ~valid[word] & -1L >>> Math.max((word + 1 << 6) - wanted, 0);
            for (; missing != 0; missing ^= Long.highestOneBit(missing), nulls--) {
                int row = (word << 6) + Long.SIZE - 1 - Long.numberOfLeadingZeros(missing);
                System.arraycopy(codes, row + 1 - nulls, codes, row + 1, end - row - 1);
                codes[row] = 0;
                end = row;
            }
        }
    }

    /** For each row the position of its value, and for a NULL that of the first value. */
    private int[] sources(long[] valid) {
        int[] sources = workspace.positions(wanted);
        byte[] flags = RowFlags.borrow(wanted);
        RowFlags.unpack(valid, wanted, flags);
        for (int row = 0, next = 0; row < wanted; row++) {
            sources[row] = next & -flags[row];
            next += flags[row];
        }
        return sources;
    }

    private boolean isFixedBlob() {
        return type.kind() == Type.Kind.BLOB && pages.chunk().leaf().width() > 0;
    }

    private FixedBinaryVector blobs() {
        int width = pages.chunk().leaf().width();
        if (blobs == null || blobs.width() != width) {
            blobs = new FixedBinaryVector(width);
        }
        return blobs;
    }

    private FixedBinaryVector pack(ViewVector views) {
        FixedBinaryVector vector = blobs();
        int width = vector.width();
        blobBytes = workspace.ensure(blobBytes, (long) wanted * width);
        byte[][] buffers = views.buffers();
        for (int row = 0; row < wanted; row++) {
            long tail = views.tail(row);
            if (width <= Views.MAX_INLINE) {
                LittleEndian.putInt(blobBytes, row * width, (int) (views.head(row) >>> 32));
                LittleEndian.putLong(blobBytes, row * width + Integer.BYTES, tail);
            } else {
                System.arraycopy(buffers[Views.buffer(tail)], Views.offset(tail), blobBytes, row * width, width);
            }
        }
        vector.wrap(blobBytes, 0, wanted);
        vector.shareValidity(views.validity());
        return vector;
    }
}
