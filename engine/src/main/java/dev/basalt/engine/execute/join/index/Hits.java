package dev.basalt.engine.execute.join.index;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.Validity;
import org.jspecify.annotations.Nullable;

/** One thread's result of looking a batch up in a {@link KeyIndex}, and the index's scratch space. */
public final class Hits {
    public int count;
    public int[] rows = {};
    public int[] ordinals = {};

    int[] slots = {};
    int[] pending = {};
    long[] loaded = {};

    /** The bits that this thread has added to a {@link BitmapIndex}, unless it adds them to the shared ones. */
    long @Nullable [] ownBits;

    void ensure(int size) {
        rows = Selections.ensure(rows, size);
        ordinals = Selections.ensure(ordinals, size);
    }

    void ensureScratch(int size) {
        slots = Selections.ensure(slots, size);
        pending = Selections.ensure(pending, size);
        loaded = Words.ensure(loaded, size);
    }

    /** Lists the rows that have an ordinal which is not negative. */
    public void list(int[] ordinalsByRow, int size) {
        ensure(size);
        int[] found = rows;
        int[] foundOrdinals = ordinals;
        int kept = 0;
        for (int row = 0; row < size; row++) {
            int ordinal = ordinalsByRow[row];
            found[kept] = row;
            foundOrdinals[kept] = ordinal;
            kept += ~ordinal >>> 31;
        }
        count = kept;
    }

    /** Drops the hits of rows whose bit is clear. */
    public void retain(long @Nullable [] wanted) {
        if (wanted == null) {
            return;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            ordinals[kept] = ordinals[i];
            kept += Validity.bit(wanted, row);
        }
        count = kept;
    }
}
