package dev.basalt.format.parquet.read;

import dev.basalt.engine.vector.RowFlags;
import java.util.Arrays;

/** Which rows of a page have a value, and where among the page's values that is. */
final class Levels {
    private final ParquetReadState workspace;
    private final RleDecoder runs;
    private long[] bits = {};

    /** The number of values before each word of {@link #bits}. */
    private int[] before = {};

    private int rows;
    private int values;

    Levels(ParquetReadState workspace) {
        this.workspace = workspace;
        this.runs = new RleDecoder(workspace);
    }

    void setAllValid(int count) {
        rows = count;
        values = count;
    }

    /** Decodes the definition levels of a page. One run of ones takes no work for its rows. */
    void decode(byte[] bytes, int from, int length, int count) {
        setAllValid(count);
        runs.start(bytes, from, from + length, 1);
        if (!runs.startsWithOnes(count)) {
            runs.readBits(count, cleared());
            countValues();
        }
    }

    /** Decodes levels in the deprecated BIT_PACKED encoding, which fills a byte from its highest bit. */
    void decodeLegacy(byte[] bytes, int from, int count) {
        setAllValid(count);
        long[] words = cleared();
        for (int row = 0; row < count; row++) {
            words[row >>> 6] |= (long) (bytes[from + (row >>> 3)] >>> (~row & 7) & 1) << row;
        }
        countValues();
    }

    /** Takes levels that have been decoded. The rows with the greatest have a value. */
    void set(int[] definitions, int count, int greatest) {
        setAllValid(count);
        long[] words = cleared();
        for (int row = 0; row < count; row++) {
            words[row >>> 6] |= (long) ((greatest - 1 - definitions[row]) >>> 31) << row;
        }
        countValues();
    }

    int values() {
        return values;
    }

    boolean hasNulls() {
        return values < rows;
    }

    /** The number of values in the rows before this one, on a page that has NULLs. */
    int valuesBefore(int row) {
        return before[row >>> 6] + Long.bitCount(bits[row >>> 6] & ~(-1L << row));
    }

    /** Sets the bits of {@code validity} from {@code at} on for those of the page's rows that have a value. */
    void copy(int first, int count, long[] validity, int at) {
        for (int done = 0; done < count; done += Long.SIZE) {
            Bitmaps.or(validity, at + done, Bitmaps.get(bits, first + done), Math.min(count - done, Long.SIZE));
        }
    }

    /**
     * As {@link #copy}, for the rows {@code wanted[from + i] + shift}. Lists the positions of their values in
     * {@code positions}, and returns how many there are.
     */
    int select(int[] wanted, int from, int count, int shift, long[] validity, int at, int[] positions) {
        int found = 0;
        for (int done = 0; done < count; done += Long.SIZE) {
            int size = Math.min(count - done, Long.SIZE);
            long valid = 0;
            for (int i = 0; i < size; i++) {
                int row = wanted[from + done + i] + shift;
                long word = bits[row >>> 6];
                long bit = word >>> row & 1;
                valid |= bit << i;
                positions[found] = before[row >>> 6] + Long.bitCount(word & ~(-1L << row));
                found += (int) bit;
            }
            Bitmaps.or(validity, at + done, valid, size);
        }
        return found;
    }

    /**
     * As {@link #select} for all rows of a batch, but it gives each row a position: a NULL has that of the value before it, or else
     * of the first.
     */
    void align(int[] wanted, int count, int shift, long[] validity, int[] positions) {
        byte[] flags = RowFlags.borrow(count);
        for (int i = 0; i < count; i++) {
            int row = wanted[i] + shift;
            long upToRow = bits[row >>> 6] << ~row;
            flags[i] = (byte) (upToRow >>> 63);
            positions[i] = Math.max(before[row >>> 6] + Long.bitCount(upToRow) - 1, 0);
        }
        RowFlags.packValidity(flags, 0, count, validity);
    }

    private long[] cleared() {
        bits = workspace.ensure(bits, Bitmaps.words(rows));
        Arrays.fill(bits, 0, Bitmaps.words(rows), 0);
        return bits;
    }

    private void countValues() {
        before = workspace.ensure(before, Bitmaps.words(rows));
        values = 0;
        for (int word = 0; word < Bitmaps.words(rows); word++) {
            before[word] = values;
            values += Long.bitCount(bits[word]);
        }
    }
}
