package dev.basalt.engine.execute.join.range;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.execute.join.JoinSpec;
import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's way through the candidates that a {@link RangeIndex} has for a batch's hits. */
public final class RangeCursor {
    private final RangeIndex index;
    private final BoundWords boundWords;
    private final Hits hits;
    private final int[] starts;
    private final long[] probe;

    /** Where one match settles a row, a first round tries only each row's first candidate, which mostly is one. */
    private final boolean triesFirsts;

    private long[][] words = {};
    private long @Nullable [] settled;
    private boolean firstsOnly;
    private int hit;
    private int passed;

    public RangeCursor(RangeIndex index, JoinSpec spec, Hits hits, int[] starts, EvaluationContext context) {
        this.index = index;
        this.boundWords = new BoundWords(spec, index, false, context);
        this.hits = hits;
        this.starts = starts;
        this.probe = new long[index.bounds().size()];
        this.triesFirsts = !spec.kind().outputsRight();
    }

    public void begin(Batch batch) {
        words = boundWords.of(batch);
        settled = null;
        firstsOnly = triesFirsts;
        hit = 0;
        passed = 0;
    }

    /** From now on, leaves out the probe rows whose bits are set. */
    public void skip(long[] settledRows) {
        settled = settledRows;
    }

    /** Writes up to {@code limit} further pairs, and returns how many. None means that there are no more. */
    public int next(int[] rows, int[] positions, int limit) {
        int size = scan(rows, positions, limit);
        if (size == 0 && firstsOnly) {
            firstsOnly = false;
            hit = 0;
            return scan(rows, positions, limit);
        }
        return size;
    }

    private int scan(int[] rows, int[] positions, int limit) {
        int size = 0;
        for (; hit < hits.count; hit++, passed = 0) {
            int row = hits.rows[hit];
            if (settled != null && Validity.bit(settled, row) != 0) {
                continue;
            }
            for (int bound = 0; bound < probe.length; bound++) {
                probe[bound] = words[bound][row];
            }
            int first = starts[hits.ordinals[hit]];
            int end = starts[hits.ordinals[hit] + 1];
            if (probe.length == 1 && !firstsOnly) {
                // The rows are ranked by their one word, so all after the first candidate are candidates.
                int start = index.seek(probe, first + passed, end);
                int taken = Math.clamp(end - (long) start, 0, limit - size);
                Arrays.fill(rows, size, size + taken, row);
                index.copyPositions(Math.min(start, end), taken, positions, size);
                size += taken;
                if (start + taken < end) {
                    passed = start + taken - first;
                    return size;
                }
                continue;
            }
            for (int rank = index.seek(probe, first + passed, end);
                    rank < end;
                    rank = firstsOnly ? end : index.seek(probe, rank + 1, end)) {
                if (size == limit) {
                    passed = rank - first;
                    return size;
                }
                rows[size] = row;
                positions[size++] = index.position(rank);
            }
        }
        return size;
    }
}
