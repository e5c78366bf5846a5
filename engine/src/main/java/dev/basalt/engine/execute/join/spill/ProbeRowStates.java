package dev.basalt.engine.execute.join.spill;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Validity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What is known of each probe row between passes, where a partition's build rows are too many even alone (one key may have
 * them all) and are joined a slice at a time. Each pass sees the same batches.
 */
public final class ProbeRowStates {
    private final Reservation memory;
    private final List<long[]> bitmaps = new ArrayList<>();
    private int position;
    private boolean isLastPass;

    ProbeRowStates(Reservation memory) {
        this.memory = memory;
    }

    void startPass(boolean isLast) {
        position = 0;
        isLastPass = isLast;
    }

    public boolean isLastPass() {
        return isLastPass;
    }

    /**
     * Overwrites a batch's bitmap with the one that the previous pass saved, if any. {@code ahead} counts batches from the next
     * one to be saved.
     */
    public void restore(long[] bitmap, int ahead) {
        if (position + ahead < bitmaps.size()) {
            long[] saved = bitmaps.get(position + ahead);
            System.arraycopy(saved, 0, bitmap, 0, saved.length);
        }
    }

    public void save(long[] bitmap, int rows) {
        long[] copy = Arrays.copyOf(bitmap, Validity.words(rows));
        if (position == bitmaps.size()) {
            memory.grow((long) copy.length * Long.BYTES);
            bitmaps.add(copy);
        } else {
            bitmaps.set(position, copy);
        }
        position++;
    }
}
