package dev.basalt.format.parquet.write;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.parquet.footer.Physical;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of one chunk that are not NULL, numbered in their order. */
abstract sealed class Values permits Numbers, ByteStrings {
    /** A reader decodes a dictionary whole, however few rows it wants. */
    static final int DICTIONARY_BYTES = 1 << 22;

    static final long HASH_MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    final StoredType stored;
    final Reservation memory;
    int size;

    /** The code of each value, and the first value of each code, once there is a dictionary. */
    int[] codes = {};

    int[] entries = {};

    /** The dictionary's size, or 0 without one. */
    int distinct;

    Values(StoredType stored, Reservation memory) {
        this.stored = stored;
        this.memory = memory;
    }

    static Values of(StoredType stored, String name, Reservation memory) {
        return stored.width() > 0 && stored.width() <= Long.BYTES
                ? new Numbers(stored, memory)
                : new ByteStrings(stored, name, memory);
    }

    /** Adds the listed rows, or the first ones. The bytes of long strings are borrowed. */
    abstract void append(FlatVector vector, int @Nullable [] rows, int count);

    /** Gives the values codes in the order in which they first occur, unless there are too many distinct ones. */
    final void buildDictionary(long mostEntries) {
        int limit =
                (int) Math.min(Math.min(mostEntries, size), DICTIONARY_BYTES / Math.max(stored.width(), Integer.BYTES));
        if (limit == 0 || stored.physical() == Physical.BOOLEAN) {
            return;
        }
        int bits = Integer.SIZE + 1 - Integer.numberOfLeadingZeros(limit);
        int[] slots = memory.ints(1L << bits);
        Arrays.fill(slots, -1);
        codes = memory.ints(size);
        entries = memory.ints(limit);
        distinct = assignCodes(slots, bits, limit);
        memory.free(slots);
    }

    /** Fills the codes and entries by way of an open-addressing table of codes. Returns their number, or 0 past the limit. */
    abstract int assignCodes(int[] slots, int bits, int limit);

    /** How many values from {@code from} on fill {@code bytes} in the PLAIN encoding, but at most {@code count}. */
    abstract int filling(int from, int count, int bytes);

    /** Writes as PLAIN the values in a range, or those in a range of a list. */
    abstract void addPlain(int @Nullable [] listed, int from, int to, Bytes into);

    /** The bounds of a range that is not empty. */
    abstract MinMax bounds(int from, int to);

    /** Compares bounds in the order that the format defines for the type. */
    abstract int compare(byte[] left, byte[] right);
}
