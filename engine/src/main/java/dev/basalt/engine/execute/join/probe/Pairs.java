package dev.basalt.engine.execute.join.probe;

import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.execute.join.range.RangeCursor;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Validity;
import org.jspecify.annotations.Nullable;

/** Turns a batch's hits into pairs of a probe row and a build position, at most a batch of them at a time. */
final class Pairs {
    int count;
    int[] probeRows = {};
    int[] positions = {};

    private final Hits hits;
    private final int @Nullable [] starts;
    private final int batchSize;
    private final @Nullable RangeCursor ranges;
    private int hit;
    private int takenOfHit;

    Pairs(Hits hits, int @Nullable [] starts, @Nullable RangeCursor ranges, int batchSize) {
        this.ranges = ranges;
        this.hits = hits;
        this.starts = starts;
        this.batchSize = batchSize;
        if (starts != null) {
            probeRows = Selections.ensure(probeRows, batchSize);
            positions = Selections.ensure(positions, batchSize);
        }
    }

    void begin(Batch batch) {
        if (ranges != null) {
            ranges.begin(batch);
        }
        hit = 0;
        takenOfHit = 0;
    }

    /** Makes the next pairs, if there are any. */
    boolean next() {
        if (ranges != null) {
            count = ranges.next(probeRows, positions, batchSize);
            return count > 0;
        }
        if (hit == hits.count) {
            return false;
        }
        if (starts == null) {
            probeRows = hits.rows;
            positions = hits.ordinals;
            count = hits.count;
            hit = count;
        } else {
            expand(starts);
        }
        return true;
    }

    /** Leaves out the remaining duplicates of the current probe row if that is marked as settled. */
    void skipSettled(long[] settled) {
        if (ranges != null) {
            ranges.skip(settled);
        } else if (takenOfHit > 0 && Validity.bit(settled, hits.rows[hit]) != 0) {
            hit++;
            takenOfHit = 0;
        }
    }

    void retain(int[] selection, int size) {
        for (int i = 0; size < count && i < size; i++) {
            probeRows[i] = probeRows[selection[i]];
            positions[i] = positions[selection[i]];
        }
        count = size;
    }

    private void expand(int[] first) {
        int[] rows = probeRows;
        int[] indexes = positions;
        int size = 0;
        while (hit < hits.count) {
            int row = hits.rows[hit];
            int ordinal = hits.ordinals[hit];
            int position = first[ordinal] + takenOfHit;
            int left = first[ordinal + 1] - position;
            int taken = Math.min(left, batchSize - size);
            // Four at a time, past the end if need be: most keys have a few duplicates, and a loop would mispredict.
            for (int done = 0; done < taken; done += 4) {
                for (int lane = 0; lane < 4; lane++) {
                    rows[size + done + lane] = row;
                    indexes[size + done + lane] = position + done + lane;
                }
            }
            size += taken;
            if (taken < left) {
                takenOfHit += taken;
                break;
            }
            takenOfHit = 0;
            hit++;
        }
        count = size;
    }
}
