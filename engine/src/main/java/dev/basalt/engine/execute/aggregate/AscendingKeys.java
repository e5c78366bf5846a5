package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.memory.Reservation;
import java.util.ArrayList;
import java.util.List;

/**
 * Groups one task's rows without hashing, for as long as their one-word keys ascend. A key then belongs to the last group or starts a new
 * one. Finished groups leave the table in pages, none of which spans a gap that another task's morsel may fill.
 */
final class AscendingKeys {
    /** A page is made once the table has so many words, which the core's own cache holds. */
    private static final int PAGE_WORDS = 1 << 14;

    private final GroupTable table;
    private final Reservation memory;
    private final List<KeyRows> pages = new ArrayList<>();
    private long last;
    private boolean isAtGap;

    AscendingKeys(GroupTable table, Reservation memory) {
        this.table = table;
        this.memory = memory;
    }

    void startMorsel() {
        isAtGap = true;
    }

    /** Gives each row its group, or returns false and changes nothing if the keys do not go on ascending. */
    boolean add(KeyRows keys, int[] addresses) {
        long[] words = keys.words();
        if (Long.compareUnsigned(words[0], last) < 0 || !ascend(words, keys.count())) {
            return false;
        }
        int groups = table.groups();
        boolean continues = groups > 0 && words[0] == last;
        if (isAtGap || groups * table.stride() >= PAGE_WORDS) {
            cut(continues ? groups - 1 : groups);
        }
        isAtGap = false;
        table.addRuns(keys, continues, addresses);
        last = words[keys.count() - 1];
        return true;
    }

    boolean hasPages() {
        return !pages.isEmpty();
    }

    /** Empties the table, and gives all groups. No key is there twice. */
    List<KeyRows> finish() {
        cut(table.groups());
        return pages;
    }

    private void cut(int groups) {
        if (groups > 0) {
            long[] page = memory.longs((long) groups * table.stride());
            table.moveFirst(groups, page);
            pages.add(new KeyRows(page, table.stride(), groups, null));
        }
    }

    private static boolean ascend(long[] words, int count) {
        long borrows = 0;
        for (int i = 1; i < count; i++) {
            long key = words[i];
            long before = words[i - 1];
            borrows |= (~key & before) | (~(key ^ before) & (key - before));
        }
        return borrows >= 0;
    }
}
