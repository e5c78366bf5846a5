package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ValidityHolder;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes any rows of the vectors that a {@link VectorEncoder} has written, one vector after another and on one thread. The array must go on
 * for {@link BitUnpacking#PADDING} bytes after a vector.
 */
public final class VectorDecoder {
    /** A dictionary is decoded whole if it has no more than so many values for each row that is likely to be wanted. Set by ClickBench's queries. */
    private static final int VALUES_PER_ROW = 2;

    /** The share of rows that a read wants is taken of at least so many, since a few neighbours say nothing about the rest. */
    private static final int LEAST_SPAN = 1024;

    private static final int ENTRIES_PER_TEST = 4096;

    private final Unpacking work;
    private final ValueDecoder values;
    private @Nullable StringDecoder skipped;
    private byte[] stored = {};

    /** Where the bitmap of valid rows is, or -1 if all are. */
    private int validity = -1;

    private long[] valid = {};

    /** Absent unless the values are those of a dictionary. */
    private @Nullable Integers codes;

    private int rowCount;
    private int dictionarySize;
    private @Nullable Dictionary dictionary;
    private @Nullable DictionaryVector coded;

    /** The rows that were decoded one by one, without the dictionary. */
    private long rowsLookedUp;

    private int[] lookedUp = {};
    private @Nullable Gatherer gatherer;

    /** A bit for each code that is looked up, how many are set before each word, and those codes in order. */
    private long[] listed = {};

    private int[] listedBefore = {};
    private int[] distinct = {};

    /** The text that the dictionary's values were last searched for, and those of them that may contain it. */
    private byte @Nullable [] searchedText;

    private long[] markedValues = {};
    private int markedCount;

    private @Nullable CodeRange codeRange;

    /** The codes whose values lie from {@code low} to {@code high}. They are those from {@code first} to {@code last}, if they are {@code adjacent}. */
    private record CodeRange(long low, long high, int first, int last, boolean adjacent) {}

    public VectorDecoder(Type type, Unpacking work) {
        this.work = work;
        this.values = ValueDecoder.of(type, work);
    }

    /** A copy of the vector of {@code count} rows that follows. */
    public static FlatVector readWhole(Type type, ByteReader in, int count) {
        return Scratch.briefly(() -> {
            VectorDecoder decoder = new VectorDecoder(type, new Unpacking(Kernels.scalar()));
            decoder.open(in, count);
            FlatVector copy = FlatVector.create(type.layout(), count);
            copy.copy(decoder.read(0, null, count).flat(count), 0, 0, count);
            return copy;
        });
    }

    /** Moves to the vector of {@code count} rows that follows, and passes over it. It decodes nothing. */
    public void open(ByteReader in, int count) {
        open(in, count, values);
    }

    /**
     * As {@link #open}, for a decoder of integers and a vector of strings. Each of its {@linkplain #entries entries} stands for one of the
     * substitutes, or without those for its length in bytes.
     */
    public void openStrings(ByteReader in, int count, @Nullable ByteReader substitutes) {
        if (skipped == null) {
            skipped = new StringDecoder(work);
        }
        open(in, count, skipped);
        ((IntegerDecoder) values)
                .open(substitutes == null ? skipped.lengths(entries()) : Integers.open(substitutes, entries(), work));
    }

    /** How many values are stored: those of the dictionary, or else one for each row. */
    public int entries() {
        return codes == null ? rowCount : dictionarySize;
    }

    /** As {@link #read}, for {@linkplain #entries entries} in the place of rows. None is NULL. */
    public FlatVector readEntries(int from, int @Nullable [] wanted, int count) {
        return values.read(from, wanted, count).flat(count);
    }

    private void open(ByteReader in, int count, ValueDecoder entries) {
        int flags = in.getByte();
        if ((flags & ~(VectorEncoder.HAS_NULLS | VectorEncoder.DICTIONARY)) != 0) {
            throw ByteReader.malformed("a vector has the unknown encoding " + flags);
        }
        stored = in.array();
        validity = (flags & VectorEncoder.HAS_NULLS) == 0 ? -1 : in.skip((long) Validity.words(count) * Long.BYTES);
        dictionary = null;
        searchedText = null;
        codeRange = null;
        rowsLookedUp = 0;
        rowCount = count;
        if ((flags & VectorEncoder.DICTIONARY) == 0) {
            codes = null;
            entries.open(in, count);
        } else {
            dictionarySize = in.getNumber(count);
            entries.open(in, dictionarySize);
            codes = Integers.open(in, count, work);
        }
    }

    /**
     * Decodes {@code count} rows, which hold until the next call.
     *
     * @param rows the wanted ones in ascending order, counted from {@code from}; or null for those from {@code from} on
     */
    public Vector read(int from, int @Nullable [] rows, int count) {
        Vector vector = codes == null ? values.read(from, rows, count) : readCoded(codes, from, rows, count);
        if (validity >= 0) {
            valid = Selections.ensureBits(valid, count);
            if (rows == null) {
                copyValidity(from, count);
            } else {
                gatherValidity(from, rows, count);
            }
            ((ValidityHolder) vector).shareValidity(valid);
        }
        return vector;
    }

    /** Every value, if they are stored as a dictionary. */
    public @Nullable Dictionary dictionary() {
        if (codes != null && dictionary == null) {
            dictionary = new Dictionary(values.read(0, null, dictionarySize).flat(dictionarySize), dictionarySize);
        }
        return dictionary;
    }

    /** As {@link Integers#between} or its negation, for a type whose stored integers are in its order. The bit of a NULL is clear. */
    public boolean between(int from, int count, long low, long high, boolean negated, long[] bits) {
        if (codes == null
                ? !values.between(from, count, low, high, bits)
                : !codesBetween(codes, from, count, low, high, bits)) {
            return false;
        }
        if (negated) {
            Selections.invert(bits, count, bits);
        }
        if (validity >= 0) {
            valid = Selections.ensureBits(valid, count);
            copyValidity(from, count);
            Validity.intersect(bits, valid, count);
        }
        return true;
    }

    /**
     * Marks the strings that are NULL or may contain a text, if that is quicker than decoding the {@code wanted} ones among these rows.
     *
     * @return false if it has done nothing
     */
    public boolean mayContain(int from, int count, int wanted, byte[] text, long[] bits) {
        if (codes == null
                ? !values.mayContain(from, count, wanted, text, bits)
                : !marksByCode(codes, from, count, wanted, text, bits)) {
            return false;
        }
        if (validity >= 0) {
            valid = Selections.ensureBits(valid, count);
            copyValidity(from, count);
            for (int word = 0; word < Validity.words(count); word++) {
                bits[word] |= ~valid[word];
            }
        }
        return true;
    }

    /** Tests the stored codes, if those of the values in the range are adjacent, as the code of a single value is. */
    private boolean codesBetween(Integers all, int from, int count, long low, long high, long[] bits) {
        if (codeRange == null || codeRange.low != low || codeRange.high != high) {
            codeRange = findCodes(low, high);
        }
        if (codeRange.adjacent && codeRange.first > codeRange.last) {
            Selections.fill(bits, count, false);
            return true;
        }
        return codeRange.adjacent && all.between(from, count, codeRange.first, codeRange.last, bits);
    }

    private CodeRange findCodes(long low, long high) {
        markedValues = Selections.ensureBits(markedValues, ENTRIES_PER_TEST);
        int first = Integer.MAX_VALUE;
        int last = -1;
        int found = 0;
        for (int from = 0; from < dictionarySize; from += ENTRIES_PER_TEST) {
            int count = Math.min(ENTRIES_PER_TEST, dictionarySize - from);
            boolean isTested = values.between(from, count, low, high, markedValues);
            for (int word = 0; isTested && word < Validity.words(count); word++) {
                long marks = Validity.word(markedValues, word, count);
                if (marks != 0) {
                    first = Math.min(first, from + word * Long.SIZE + Long.numberOfTrailingZeros(marks));
                    last = from + (word + 1) * Long.SIZE - 1 - Long.numberOfLeadingZeros(marks);
                    found += Long.bitCount(marks);
                }
            }
            if (!isTested || (found > 0 && found <= last - first)) {
                return new CodeRange(low, high, first, last, false);
            }
        }
        return new CodeRange(low, high, first, last, true);
    }

    /** Searches the dictionary's values once, unless they are decoded already, or so few of the rows are wanted that most never will be. */
    private boolean marksByCode(Integers all, int from, int count, int wanted, byte[] text, long[] bits) {
        if (dictionary != null) {
            return false;
        }
        if (!Arrays.equals(searchedText, text)) {
            markedValues = Selections.ensureBits(markedValues, dictionarySize);
            int likelyRows = (int) Math.min((long) wanted * (rowCount - from) / count, dictionarySize);
            if (!values.mayContain(0, dictionarySize, likelyRows, text, markedValues)) {
                return false;
            }
            searchedText = text;
            markedCount = Validity.countValid(markedValues, dictionarySize);
        }
        if (markedCount == 0) {
            Selections.fill(bits, count, false);
            return true;
        }
        if (markedCount * VALUES_PER_ROW > dictionarySize) {
            return false;
        }
        lookedUp = Selections.ensure(lookedUp, count);
        all.read(from, null, count, lookedUp);
        byte[] flags = RowFlags.borrow(count);
        for (int i = 0; i < count; i++) {
            flags[i] = (byte) (markedValues[lookedUp[i] >>> 6] >>> lookedUp[i]);
        }
        RowFlags.pack(flags, count, bits);
        return true;
    }

    private Vector readCoded(Integers all, int from, int @Nullable [] rows, int count) {
        int first = rows == null ? 0 : rows[0];
        int span = rows == null ? count : rows[count - 1] - first + 1;
        long likelyRows = rowsLookedUp + (long) count * (rowCount - from - first) / Math.max(span, LEAST_SPAN);
        Dictionary whole =
                likelyRows * VALUES_PER_ROW >= dictionarySize && rowsLookedUp + count > 1 ? dictionary() : dictionary;
        if (whole == null) {
            rowsLookedUp += count;
            lookedUp = Selections.ensure(lookedUp, count);
            all.read(from, rows, count, lookedUp);
            return count <= 1 ? values.read(0, lookedUp, count) : lookUp(count);
        }
        if (coded == null) {
            coded = new DictionaryVector(whole);
        }
        all.read(from, rows, count, coded.reset(whole, count));
        return coded;
    }

    /** Decodes just the values whose codes are listed. */
    private Vector lookUp(int count) {
        int words = Validity.words(dictionarySize);
        listed = Selections.ensureBits(listed, dictionarySize);
        Selections.fill(listed, dictionarySize, false);
        for (int i = 0; i < count; i++) {
            listed[lookedUp[i] >>> 6] |= 1L << lookedUp[i];
        }
        distinct = Selections.ensure(distinct, count);
        listedBefore = Selections.ensure(listedBefore, words);
        int size = 0;
        for (int word = 0; word < words; word++) {
            listedBefore[word] = size;
            for (long bits = listed[word]; bits != 0; bits &= bits - 1) {
                distinct[size++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        for (int i = 0; i < count; i++) {
            int code = lookedUp[i];
            lookedUp[i] = listedBefore[code >>> 6] + Long.bitCount(listed[code >>> 6] & ~(-1L << code));
        }
        if (gatherer == null) {
            gatherer = new Gatherer();
        }
        return gatherer.gather(values.read(0, distinct, size), lookedUp, count);
    }

    private void copyValidity(int from, int count) {
        int at = validity + (from >>> 3);
        int shift = from & 7;
        for (int word = 0; word < Validity.words(count); word++, at += Long.BYTES) {
            valid[word] = LittleEndian.getLong(stored, at) >>> shift | (stored[at + Long.BYTES] & 0xFFL) << 1 << ~shift;
        }
    }

    private void gatherValidity(int from, int[] rows, int count) {
        byte[] flags = RowFlags.borrow(count);
        for (int i = 0; i < count; i++) {
            int row = from + rows[i];
            flags[i] = (byte) (stored[validity + (row >>> 3)] >>> (row & 7));
        }
        RowFlags.packValidity(flags, 0, count, valid);
    }
}
