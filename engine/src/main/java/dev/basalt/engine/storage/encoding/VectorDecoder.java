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
    /** A dictionary is decoded whole once a batch wants a row for so many of its values, since a scan has many more batches. */
    private static final int VALUES_PER_ROW = 128;

    private final Unpacking work;
    private final ValueDecoder values;
    private byte[] stored = {};

    /** Where the bitmap of valid rows is, or -1 if all are. */
    private int validity = -1;

    private long[] valid = {};

    /** Absent unless the values are those of a dictionary. */
    private @Nullable Integers codes;

    private int dictionarySize;
    private @Nullable Dictionary dictionary;
    private @Nullable DictionaryVector coded;

    /** The rows that were decoded one by one, without the dictionary. */
    private long rowsLookedUp;

    private int[] lookedUp = {};
    private @Nullable Gatherer gatherer;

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
        int flags = in.getByte();
        if ((flags & ~(VectorEncoder.HAS_NULLS | VectorEncoder.DICTIONARY)) != 0) {
            throw ByteReader.malformed("a vector has the unknown encoding " + flags);
        }
        stored = in.array();
        validity = (flags & VectorEncoder.HAS_NULLS) == 0 ? -1 : in.skip((long) Validity.words(count) * Long.BYTES);
        dictionary = null;
        rowsLookedUp = 0;
        if ((flags & VectorEncoder.DICTIONARY) == 0) {
            codes = null;
            values.open(in, count);
        } else {
            dictionarySize = in.getNumber(count);
            values.open(in, dictionarySize);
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

    /** As {@link Integers#between}, for a type whose stored integers are in its order. The bit of a NULL is clear. */
    public boolean between(int from, int count, long low, long high, long[] bits) {
        if (codes != null || !values.between(from, count, low, high, bits)) {
            return false;
        }
        if (validity >= 0) {
            valid = Selections.ensureBits(valid, count);
            copyValidity(from, count);
            Validity.intersect(bits, valid, count);
        }
        return true;
    }

    private Vector readCoded(Integers all, int from, int @Nullable [] rows, int count) {
        boolean isWorthIt = (long) count * VALUES_PER_ROW >= dictionarySize || 8 * rowsLookedUp >= dictionarySize;
        Dictionary whole = isWorthIt && rowsLookedUp + count > 1 ? dictionary() : dictionary;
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
        int[] distinct = Arrays.copyOf(lookedUp, count);
        Arrays.sort(distinct);
        int size = 1;
        for (int i = 1; i < count; i++) {
            distinct[size] = distinct[i];
            size += distinct[i] == distinct[size - 1] ? 0 : 1;
        }
        for (int i = 0; i < count; i++) {
            lookedUp[i] = Arrays.binarySearch(distinct, 0, size, lookedUp[i]);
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
