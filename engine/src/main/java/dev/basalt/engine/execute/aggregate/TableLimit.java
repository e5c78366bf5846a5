package dev.basalt.engine.execute.aggregate;

/**
 * How many groups a thread's table takes before it is emptied. That is what fits the core's own cache, unless the rows show that a
 * somewhat larger table would hold all of the groups. Missing that cache then costs less than partitioning nearly every row.
 */
final class TableLimit {
    private static final int SMALL_WORDS = 1 << 18;
    private static final int LARGE_WORDS = 1 << 21;
    private static final int LEAST_SMALL_GROUPS = 1 << 14;
    private static final int LEAST_GROUPS = 1 << 8;

    /** With so many rows per group, partitioning the groups is a small part of the work. */
    private static final int GOOD_REDUCTION = 3;

    private final int small;
    private int large;
    private int groups;

    TableLimit(Grouping grouping) {
        small = fitting(grouping, Math.max(SMALL_WORDS, (grouping.stride + 2L) * LEAST_SMALL_GROUPS));
        large = (int) Math.min(fitting(grouping, LARGE_WORDS), grouping.rowsPerThread / GOOD_REDUCTION);
        groups = grouping.isDirect ? Integer.MAX_VALUE : small;
    }

    int groups() {
        return groups;
    }

    /**
     * Whether the table is to be emptied now.
     *
     * @param newShare the share of the latest batch's rows that started a group
     */
    boolean isReached(int held, long rowsHeld, double newShare) {
        if (held < groups) {
            return false;
        }
        if (groups > small) {
            groups = small;
            large = 0;
        } else if (rowsHeld < (long) GOOD_REDUCTION * held && held < large * (1 - newShare)) {
            // Among evenly spread keys, the share of rows that find their group is the share of groups that are known.
            groups = large;
            return false;
        }
        return true;
    }

    /** Each group also has two slots of the index. */
    private static int fitting(Grouping grouping, long words) {
        long room = Math.min(words, grouping.spill.roomPerThread() / Long.BYTES / 8);
        return (int) Math.max(room / (grouping.stride + 2), LEAST_GROUPS);
    }
}
