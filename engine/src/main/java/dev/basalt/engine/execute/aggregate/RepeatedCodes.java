package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.DictionaryVector;
import java.util.Arrays;

/**
 * Drops the rows that bring a group a dictionary's string which it has just had, for an aggregate that ignores duplicates. Comparing two
 * codes is much quicker than comparing two strings.
 */
final class RepeatedCodes {
    private static final int SLOTS = 1 << 8;
    private static final int RESTING_BATCHES = 15;

    /** By a code's low bits: the last such code of this batch above its group's address, or -1. */
    private long[] recent = {};

    private int resting;

    /** Whether {@link #drop} is likely to pay for this batch. */
    boolean suits(DictionaryVector values) {
        if (resting > 0) {
            resting--;
            return false;
        }
        return values.layout() == Layout.VIEW;
    }

    /** Narrows a selection in place, and returns its new size. */
    int drop(DictionaryVector values, int[] addresses, int[] selection, int count) {
        recent = Words.ensure(recent, SLOTS);
        long[] last = recent;
        Arrays.fill(last, -1);
        int[] codes = values.codes();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            long pair = (long) codes[row] << Integer.SIZE | addresses[row];
            int slot = codes[row] & (SLOTS - 1);
            selection[kept] = row;
            kept += (int) Branchless.nonZero(last[slot] ^ pair);
            last[slot] = pair;
        }
        resting = kept > count / 2 ? RESTING_BATCHES : 0;
        return kept;
    }
}
