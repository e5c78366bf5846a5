package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Prefetch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's groups: rows of keys and states side by side in one array, found through a {@link GroupIndex}, or
 * directly where the keys have few bits. A group's address is the index of its row's first word.
 */
final class GroupTable {
    static final int HASHED = -1;

    /** So few groups stay in the cache and seldom collide, so they are found a row at a time. They also keep the order of their first rows. */
    private static final int FEW_GROUPS = 1 << 9;

    /** Rows of up to so many words are copied in a loop for each word. */
    private static final int MOST_COPIED_BY_WORD = 4;

    private final KeyLayout layout;
    private final int stride;
    private final StringHeap heap;
    private final Reservation memory;

    private long[] rows = {};
    private int used;

    /** The words from {@code used} up to here are zero, which is every state's first value. */
    private int zeroed;

    private final GroupIndex index;
    private boolean expectsMany;

    /** By key: the group's address plus one. */
    private int @Nullable [] direct;

    private final int directBits;

    private long[] hashes = {};

    /** For each of the keys that were last looked up: 0 if a new group was made of it, and else 1. */
    private byte[] repeats = {};

    /** The keys whose strings are to be compared, and their groups. */
    private int[] unsureKeys = {};

    private int[] unsureGroups = {};

    /** A direct table tells its keys apart by their lowest {@code directBits}. */
    GroupTable(KeyLayout layout, int stride, int directBits, StringHeap heap, Reservation memory) {
        this.directBits = directBits;
        this.layout = layout;
        this.stride = stride;
        this.heap = heap;
        this.memory = memory;
        this.index = new GroupIndex(memory);
        if (directBits != HASHED) {
            direct = memory.ints(1L << directBits);
            Arrays.fill(direct, 0);
        }
    }

    long[] rows() {
        return rows;
    }

    int groups() {
        return used / stride;
    }

    int stride() {
        return stride;
    }

    /** For each key of the last {@link #findOrAdd}: 0 if a new group was made of it, and else 1. */
    byte[] repeats() {
        return repeats;
    }

    KeyRows contents() {
        return new KeyRows(rows, stride, groups(), null);
    }

    /** Empties the table, and sizes its index for about this many groups. */
    void clear(int expectedGroups) {
        dropRows();
        if (direct == null) {
            index.clear(expectedGroups);
            expectsMany = expectedGroups > FEW_GROUPS;
        } else {
            Arrays.fill(direct, 0);
        }
    }

    /** Empties a table whose index holds nothing. */
    void dropRows() {
        used = 0;
        zeroed = 0;
    }

    /** Gives the arrays back; the table is not used again. */
    void free() {
        memory.free(rows);
        index.free();
        if (direct != null) {
            memory.free(direct);
        }
    }

    /** Finds each row's group. A new group is a copy of the row, with zero for the states that the row lacks. */
    void findOrAdd(KeyRows keys, int[] addresses) {
        int count = keys.count();
        if (repeats.length < count) {
            repeats = Scratch.replace(repeats, count);
        }
        Arrays.fill(repeats, 0, count, (byte) 1);
        if (direct != null) {
            makeRoom(Math.min(count, (1 << directBits) - groups()), keys);
            findDirect(direct, keys, addresses);
            return;
        }
        makeRoom(count, keys);
        index.makeRoom(groups(), count);
        hashes = Words.ensure(hashes, count);
        layout.hash(keys.words(), 0, keys.stride(), count, hashes);
        if (groups() <= FEW_GROUPS && !expectsMany) {
            findEach(keys, 0, count, addresses);
            return;
        }
        int added = index.findOrClaim(hashes, count, used, stride, addresses);
        int[] claimed = index.claimed();
        for (int i = 0; i < added; i++) {
            repeats[claimed[i]] = 0;
        }
        addListed(keys, claimed, added);
        // Two keys seldom have the same tag. Each that differs from its tag's group is found again.
        for (int word = 0; word < layout.words; word += word < layout.plainWords ? 1 : 2) {
            verifyWord(keys, word, addresses);
            if (word >= layout.plainWords) {
                verifyStrings(keys, word, addresses);
            }
        }
    }

    /** Makes a new group of every row, without using or updating the index. */
    void addAll(KeyRows keys, int[] addresses) {
        makeRoom(keys.count(), keys);
        int first = used;
        Selections.ascending(addresses, 0, keys.count());
        addListed(keys, addresses, keys.count());
        for (int i = 0; i < keys.count(); i++) {
            addresses[i] = first + i * stride;
        }
    }

    /** Makes a new group of each run of equal one-word keys, without the index. The first run joins the last group if it {@code continues} that. */
    void addRuns(KeyRows keys, boolean continues, int[] addresses) {
        makeRoom(keys.count(), keys);
        long[] words = keys.words();
        long[] own = rows;
        int step = stride;
        int address = continues ? used - step : used;
        long before = words[0];
        for (int i = 0; i < keys.count(); i++) {
            long key = words[i];
            address += step & -(int) Branchless.nonZero(key ^ before);
            own[address] = key;
            addresses[i] = address;
            before = key;
        }
        used = address + step;
    }

    /** Moves the first groups out of a table whose index holds nothing. */
    void moveFirst(int groups, long[] into) {
        int words = groups * stride;
        System.arraycopy(rows, 0, into, 0, words);
        System.arraycopy(rows, words, rows, 0, used - words);
        used -= words;
        zeroed = used;
    }

    /** Copies the groups of a direct table that have the keys from {@code from} up to {@code to}, and returns how many there are. */
    int copyRange(int from, int to, int[] listed, long[] into) {
        int[] byKey = Objects.requireNonNull(direct);
        int count = 0;
        for (int key = from; key < to; key++) {
            listed[count] = byKey[key] - 1;
            count += -byKey[key] >>> 31;
        }
        for (int word = 0; word < stride; word++) {
            for (int i = 0; i < count; i++) {
                into[i * stride + word] = rows[listed[i] + word];
            }
        }
        return count;
    }

    private void findDirect(int[] byKey, KeyRows keys, int[] addresses) {
        long[] words = keys.words();
        int keyStride = keys.stride();
        int count = keys.count();
        int mask = (1 << directBits) - 1;
        int all = 0;
        for (int i = 0; i < count; i++) {
            int address = byKey[(int) words[i * keyStride] & mask] - 1;
            addresses[i] = address;
            all |= address;
        }
        if (all < 0) {
            addDirect(byKey, keys, addresses);
        }
    }

    /** Makes the groups that {@link #findDirect} has not found. It does not branch on whether a key is new, which the processor could not predict. */
    private void addDirect(int[] byKey, KeyRows keys, int[] addresses) {
        unsureKeys = Selections.ensure(unsureKeys, keys.count());
        int[] listed = unsureKeys;
        int missed = 0;
        for (int i = 0; i < keys.count(); i++) {
            listed[missed] = i;
            missed += addresses[i] >>> 31;
        }
        long[] words = keys.words();
        int mask = (1 << directBits) - 1;
        unsureGroups = Selections.ensure(unsureGroups, missed);
        int[] firsts = unsureGroups;
        int next = used;
        int added = 0;
        int lastKey = -1;
        int entry = 0;
        for (int index = 0; index < missed; index++) {
            int row = listed[index];
            int key = (int) words[row * keys.stride()] & mask;
            // In a run of one key, each row would wait for the store of the row before.
            if (key != lastKey) {
                int isNew = (byKey[key] - 1) >> 31;
                entry = byKey[key] | ((next + 1) & isNew);
                byKey[key] = entry;
                repeats[row] = (byte) (1 + isNew);
                firsts[added] = row;
                added -= isNew;
                next += stride & isNew;
                lastKey = key;
            }
            addresses[row] = entry - 1;
        }
        addListed(keys, firsts, added);
    }

    private void verifyWord(KeyRows keys, int word, int[] addresses) {
        long[] words = keys.words();
        int keyStride = keys.stride();
        for (int i = 0; i < keys.count(); i++) {
            if (rows[addresses[i] + word] != words[i * keyStride + word]) {
                findEach(keys, i, i + 1, addresses);
            }
        }
    }

    /** Compares the rest of the strings whose heads are at {@code word}, and are known to be equal. */
    private void verifyStrings(KeyRows keys, int word, int[] addresses) {
        int unsure = listUnsure(keys, word, addresses);
        long[] words = keys.words();
        byte[][][] borrowed = keys.buffers();
        byte[][] theirs = borrowed == null ? heap.buffers().array() : borrowed[(word - layout.plainWords) / 2];
        Prefetch.listed(rows, 1, word, unsureGroups, 0, unsure, heap.buffers().array());
        Prefetch.listed(words, keys.stride(), word, unsureKeys, 0, unsure, theirs);
        for (int i = 0; i < unsure; i++) {
            int at = unsureKeys[i] * keys.stride() + word;
            if (!Views.equalTails(
                    words[at], rows[unsureGroups[i] + word + 1], heap.buffers().array(), words[at + 1], theirs)) {
                findEach(keys, unsureKeys[i], unsureKeys[i] + 1, addresses);
            }
        }
    }

    /** Lists the keys that made no new group and whose string is long, or is short and differs from their group's. */
    private int listUnsure(KeyRows keys, int word, int[] addresses) {
        unsureKeys = Selections.ensure(unsureKeys, keys.count());
        unsureGroups = Selections.ensure(unsureGroups, keys.count());
        long[] words = keys.words();
        int unsure = 0;
        for (int i = 0; i < keys.count(); i++) {
            int at = i * keys.stride() + word;
            int isLong = (Views.MAX_INLINE - Views.length(words[at])) >>> 31;
            unsureKeys[unsure] = i;
            unsureGroups[unsure] = addresses[i];
            unsure += repeats[i] & (isLong | (int) Branchless.nonZero(words[at + 1] ^ rows[addresses[i] + word + 1]));
        }
        return unsure;
    }

    private void findEach(KeyRows keys, int from, int to, int[] addresses) {
        long[] slots = index.slots();
        long[] words = keys.words();
        int keyStride = keys.stride();
        int shift = index.shift();
        int mask = index.mask();
        boolean oneWord = layout.words == 1;
        for (int i = from; i < to; i++) {
            long hash = hashes[i];
            int at = i * keyStride;
            int slot = (int) (hash >>> shift);
            while (true) {
                long entry = slots[slot];
                int address = (int) entry - 1;
                if (entry == 0) {
                    address = add(keys, i);
                    slots[slot] = (hash & GroupIndex.TAG) | (address + 1);
                } else if (((entry ^ hash) & GroupIndex.TAG) != 0
                        || rows[address] != words[at]
                        || !(oneWord || restEquals(address, keys, at))) {
                    slot = (slot + 1) & mask;
                    continue;
                }
                addresses[i] = address;
                break;
            }
        }
    }

    @Inlined
    private boolean restEquals(int address, KeyRows keys, int at) {
        long[] words = keys.words();
        int word = 1;
        for (; word < layout.plainWords; word++) {
            if (rows[address + word] != words[at + word]) {
                return false;
            }
        }
        for (int string = 0; word < layout.words; word += 2, string++) {
            long head = rows[address + word];
            byte[][] own = heap.buffers().array();
            byte[][][] others = keys.buffers();
            if (head != words[at + word]
                    || !Views.equalTails(
                            head,
                            rows[address + word + 1],
                            own,
                            words[at + word + 1],
                            others == null ? own : others[string])) {
                return false;
            }
        }
        return true;
    }

    @Inlined
    private int add(KeyRows keys, int key) {
        int address = used;
        used += stride;
        repeats[key] = 0;
        Words.copyRow(keys.words(), key * keys.stride(), rows, address, keys.stride());
        if (layout.hasStrings) {
            keepStrings(keys, address);
        }
        return address;
    }

    private void addListed(KeyRows keys, int[] listed, int count) {
        int first = used;
        used += count * stride;
        long[] words = keys.words();
        long[] own = rows;
        int keyStride = keys.stride();
        if (keyStride > MOST_COPIED_BY_WORD) {
            for (int i = 0; i < count; i++) {
                System.arraycopy(words, listed[i] * keyStride, own, first + i * stride, keyStride);
            }
        } else {
            for (int word = 0; word < keyStride; word++) {
                for (int i = 0; i < count; i++) {
                    own[first + word + i * stride] = words[listed[i] * keyStride + word];
                }
            }
        }
        if (layout.hasStrings) {
            keepStrings(keys, first);
        }
    }

    /** Copies the borrowed strings of the groups from an address on. */
    private void keepStrings(KeyRows keys, int first) {
        byte[][][] borrowed = keys.buffers();
        for (int string = 0; borrowed != null && string < borrowed.length; string++) {
            for (int view = first + layout.plainWords + 2 * string; view < used; view += stride) {
                rows[view + 1] = heap.keep(rows[view], rows[view + 1], borrowed[string]);
            }
        }
    }

    private void makeRoom(int moreGroups, KeyRows keys) {
        long needed = used + (long) moreGroups * stride;
        if (needed > rows.length) {
            long[] grown = memory.longs(Math.max(needed, 2L * rows.length));
            System.arraycopy(rows, 0, grown, 0, used);
            memory.free(rows);
            rows = grown;
            zeroed = used;
        }
        if (keys.stride() < stride && zeroed < needed) {
            Arrays.fill(rows, Math.max(zeroed, used), (int) needed, 0);
            zeroed = (int) needed;
        }
    }
}
