package dev.basalt.engine.execute.join.probe;

import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.execute.join.range.RangeCursor;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns a batch's hits into pairs of a probe row and a build position, at most a batch of them at a time. */
final class Pairs {
    int count;
    int[] probeRows = {};
    int[] positions = {};

    private static final int FIRST_ROUND = 4;
    private static final int ROUND_GROWTH = 8;

    /** A longer run of duplicates is written by loops that vectorize. */
    private static final int LONG_RUN = 64;

    private final Hits hits;
    private final int @Nullable [] starts;
    private final int batchSize;
    private final @Nullable RangeCursor ranges;
    private int hit;
    private int takenOfHit;

    /** Present where one match settles a probe row: the rows that are settled. Duplicates are then tried in rounds, the first of them short. */
    private long @Nullable [] settled;

    /** The duplicates of each hit that earlier rounds have tried, and how many this round tries. */
    private int tried;

    private int perRound;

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

    /** {@code settledRows} is given if a probe row needs no further pair once its bit is set there. */
    void begin(Batch batch, long @Nullable [] settledRows) {
        settled = settledRows;
        tried = 0;
        perRound = settledRows == null ? Integer.MAX_VALUE : FIRST_ROUND;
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
        if (hit == hits.count && starts != null && settled != null) {
            startRound(starts, settled);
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
    void skipSettled(long[] rows) {
        if (ranges != null) {
            ranges.skip(rows);
        } else if (takenOfHit > 0 && Validity.bit(rows, hits.rows[hit]) != 0) {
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

    /** Keeps the hits that are not settled and have more duplicates. */
    private void startRound(int[] first, long[] settledRows) {
        tried = (int) Math.min((long) tried + perRound, Integer.MAX_VALUE);
        perRound = (int) Math.min((long) perRound * ROUND_GROWTH, Integer.MAX_VALUE);
        int kept = 0;
        for (int i = 0; i < hits.count; i++) {
            int row = hits.rows[i];
            int ordinal = hits.ordinals[i];
            hits.rows[kept] = row;
            hits.ordinals[kept] = ordinal;
            kept += (tried - (first[ordinal + 1] - first[ordinal])) >>> 31 & (Validity.bit(settledRows, row) ^ 1);
        }
        hits.count = kept;
        hit = 0;
    }

    private void expand(int[] first) {
        int[] rows = probeRows;
        int[] indexes = positions;
        int size = 0;
        while (hit < hits.count) {
            int row = hits.rows[hit];
            int ordinal = hits.ordinals[hit];
            int position = first[ordinal] + tried + takenOfHit;
            int left = Math.min(first[ordinal + 1] - position, perRound - takenOfHit);
            int taken = Math.min(left, batchSize - size);
            if (taken >= LONG_RUN) {
                Arrays.fill(rows, size, size + taken, row);
                fillAscending(indexes, size, taken, position);
            } else {
                // Four at a time, past the end if need be: most keys have a few duplicates, and a loop would
                // mispredict.
                for (int done = 0; done < taken; done += 4) {
                    for (int lane = 0; lane < 4; lane++) {
                        rows[size + done + lane] = row;
                        indexes[size + done + lane] = position + done + lane;
                    }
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

    /** Each block is the one before plus a constant, which vectorizes where a plain count does not. */
    private static void fillAscending(int[] into, int at, int count, int first) {
        for (int i = 0; i < LONG_RUN; i++) {
            into[at + i] = first + i;
        }
        for (int i = at + LONG_RUN; i < at + count; i++) {
            into[i] = into[i - LONG_RUN] + LONG_RUN;
        }
    }
}
