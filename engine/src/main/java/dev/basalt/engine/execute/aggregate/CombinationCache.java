package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.execute.store.WordPacker;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where the string keys are dictionaries, and their codes fit one word together with the other keys: a hash table from that
 * word to the group. Columns of one join's build side have the same codes, which then count once.
 */
final class CombinationCache implements GroupCache {
    private static final int FEWEST_SLOTS = 1 << 14;
    private static final int MOST_SLOTS = 1 << 17;

    /** For a build side whose rows all get a slot. Missing the processor's cache once costs less than hashing and comparing strings. */
    private static final int MOST_SLOTS_OF_ONE_CODE = 1 << 20;

    private static final int LEAST_ROWS_PER_CODE = 3;

    /**
     * The cache is judged after this many rows. If most of them were misses, it is switched off for a multiple of this many rows.
     */
    private static final int TRIAL_ROWS = 1 << 15;

    private static final int RESTING_ROWS = 1 << 21;

    private static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;
    private static final long FREE = -1;

    private final KeyLayout layout;
    private final Reservation memory;
    private final int affordableSlots;
    private final double expectedRows;
    private final Words widener = new Words();

    /** For each key: its dictionary's id or 0, and the first key that has the same codes. */
    private final long[] shape;

    /** Pairs of a combination and its group's address, or the complement of its position in {@code missed}. */
    private long[] slots = {};

    private int used;

    /** The slots in use, while they are few. A dictionary that changes with every batch then does not have the whole table cleared each time. */
    private final int[] recent = new int[1 << 8];

    private long[] combined = {};
    private int[] missed = {};
    private int[] missedSlots = {};
    private long trialRows;
    private long trialMisses;
    private long resting;

    /** The slots that hold every code, where all keys have the same codes and each will come several times. Otherwise 0. */
    private int slotsForAll;

    private boolean hasLostGroups;

    CombinationCache(KeyLayout layout, double expectedRows, Reservation memory, long mostBytes) {
        this.expectedRows = expectedRows;
        this.memory = memory;
        this.affordableSlots =
                Math.clamp(Long.highestOneBit(mostBytes / (2 * Long.BYTES)), FEWEST_SLOTS, MOST_SLOTS_OF_ONE_CODE);
        this.layout = layout;
        this.shape = new long[2 * layout.parts.size()];
    }

    @Override
    public boolean accepts(Batch keys) {
        resting -= keys.size();
        if (resting > 0 || !layout.hasStrings || layout.parts.size() < 2) {
            return false;
        }
        for (int key = 0; key < keys.width(); key++) {
            Type type = layout.parts.get(key).type();
            if (!(keys.column(key) instanceof DictionaryVector)
                    && !(type.layout().isNarrow() && type.isOwnKey())) {
                return false;
            }
        }
        if (!combine(keys)) {
            return false;
        }
        slotsForAll = hasLostGroups ? 0 : slotsForAllCodes(keys);
        return true;
    }

    private int slotsForAllCodes(Batch keys) {
        for (int key = 0; key < keys.width(); key++) {
            if (shape[2 * key] == 0 || shape[2 * key + 1] != 0) {
                return 0;
            }
        }
        long codes = ((DictionaryVector) keys.column(0)).dictionary().size();
        long wanted = Long.highestOneBit(4 * (codes + keys.size()) - 1);
        return wanted <= affordableSlots && codes * LEAST_ROWS_PER_CODE <= expectedRows ? (int) wanted : 0;
    }

    @Override
    public int find(Batch keys, int[] addresses) {
        int count = keys.size();
        missed = Selections.ensure(missed, count);
        missedSlots = Selections.ensure(missedSlots, count);
        makeRoom(count);
        long[] table = slots;
        long[] words = combined;
        int shift = Long.numberOfLeadingZeros(table.length) + 1;
        int size = 0;
        for (int i = 0; i < count; i++) {
            int slot = (int) (words[i] * MULTIPLIER >>> shift) & -2;
            while (table[slot] != words[i]) {
                if (table[slot] == FREE) {
                    table[slot] = words[i];
                    table[slot + 1] = ~size;
                    missedSlots[size] = slot;
                    missed[size++] = i;
                    break;
                }
                slot = (slot + 2) & (table.length - 1);
            }
            addresses[i] = (int) table[slot + 1];
        }
        if (used + size <= recent.length) {
            System.arraycopy(missedSlots, 0, recent, used, size);
        }
        used += size;
        judge(count, size);
        return size;
    }

    @Override
    public int[] missed() {
        return missed;
    }

    @Override
    public void learn(int[] missedAddresses, int missedCount, int count, int[] addresses) {
        for (int i = 0; i < missedCount; i++) {
            slots[missedSlots[i] + 1] = missedAddresses[i];
        }
        for (int i = 0; i < count; i++) {
            int pending = addresses[i] >> 31;
            addresses[i] = (missedAddresses[~addresses[i] & pending] & pending) | (addresses[i] & ~pending);
        }
    }

    @Override
    public void clear() {
        hasLostGroups |= used > 0;
        if (used > recent.length) {
            Arrays.fill(slots, FREE);
        } else {
            for (int i = 0; i < used; i++) {
                slots[recent[i]] = FREE;
            }
        }
        used = 0;
    }

    /** Packs each row's keys into a word that is never negative. False if they do not fit. */
    private boolean combine(Batch keys) {
        int count = keys.size();
        combined = Words.ensure(combined, count);
        Arrays.fill(combined, 0, count, 0);
        int bits = 0;
        for (int key = 0; key < keys.width() && bits < Long.SIZE; key++) {
            KeyLayout.Part part = layout.parts.get(key);
            Vector column = keys.column(key);
            long[] validity = column.validity();
            if (validity != null && part.nullFlag() == null && Validity.countValid(validity, count) < count) {
                return false;
            }
            if (column instanceof DictionaryVector coded) {
                int twin = firstWithCodesOf(coded, keys);
                noteShape(key, coded.dictionary().id(), twin);
                bits += twin == key ? addCodes(coded, bits, count) : 0;
            } else {
                noteShape(key, 0, key);
                if (!addValues(widener.of(column.flat(count), count), part, validity, bits, count)) {
                    return false;
                }
                bits += Long.bitCount(part.value().mask());
            }
            if (part.nullFlag() != null) {
                for (int i = 0; validity != null && i < count; i++) {
                    combined[i] |= (long) (Validity.bit(validity, i) ^ 1) << bits;
                }
                bits++;
            }
        }
        resting = bits < Long.SIZE ? 0 : TRIAL_ROWS;
        return bits < Long.SIZE;
    }

    private static int firstWithCodesOf(DictionaryVector coded, Batch keys) {
        int key = 0;
        while (!(keys.column(key) instanceof DictionaryVector other
                && other.dictionary().size() == coded.dictionary().size()
                && Arrays.equals(other.codes(), 0, keys.size(), coded.codes(), 0, keys.size()))) {
            key++;
        }
        return key;
    }

    private void noteShape(int key, long dictionary, int twin) {
        if (shape[2 * key] != dictionary || shape[2 * key + 1] != twin) {
            shape[2 * key] = dictionary;
            shape[2 * key + 1] = twin;
            clear();
        }
    }

    private int addCodes(DictionaryVector coded, int shift, int count) {
        long[] into = combined;
        int[] codes = coded.codes();
        for (int i = 0; i < count; i++) {
            into[i] |= (long) codes[i] << shift;
        }
        return WordPacker.bitsFor(coded.dictionary().size());
    }

    /** False if a value is outside its statistics, which the encoder will then report. */
    private boolean addValues(long[] values, KeyLayout.Part part, long @Nullable [] validity, int shift, int count) {
        long[] into = combined;
        long base = part.base();
        long seen = 0;
        for (int i = 0; i < count; i++) {
            long value = (values[i] - base) & (validity == null ? -1 : -Validity.bit(validity, i));
            seen |= value;
            into[i] |= value << shift;
        }
        return (seen & ~part.value().mask()) == 0;
    }

    /** Keeps the table at most half full. Making room empties the table, which costs one more lookup per combination. */
    private void makeRoom(int count) {
        if (4L * (used + count) > slots.length) {
            int mostSlots = Math.min(affordableSlots, MOST_SLOTS);
            // The first table is small, since few of a build side's rows may match.
            int wanted = Math.max(
                    slotsForAll > 0 && used > 0
                            ? 2 * slotsForAll
                            : Math.clamp(2L * slots.length, 2 * FEWEST_SLOTS, 2 * mostSlots),
                    Integer.highestOneBit(8 * count));
            if (wanted > slots.length) {
                slots = Scratch.replace(slots, wanted, memory);
            }
            Arrays.fill(slots, FREE);
            used = 0;
        }
    }

    private void judge(int rows, int misses) {
        trialRows += rows;
        trialMisses += misses;
        if (trialRows >= TRIAL_ROWS) {
            resting = slotsForAll == 0 && 3 * trialMisses > 2 * trialRows ? RESTING_ROWS : 0;
            trialRows = 0;
            trialMisses = 0;
        }
    }
}
