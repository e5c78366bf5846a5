package dev.basalt.engine.execute.join.range;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.execute.join.JoinSpec;
import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.kernel.Selections;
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
    /** In a chain: each hit's first candidate, once they have been found, and the lengths that the search has left. */
    private int[] firsts = {};

    private int[] lengths = {};
    private boolean hasFirsts;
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
        hasFirsts = false;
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
        if (index.isChain() && !hasFirsts) {
            firsts = Selections.ensure(firsts, hits.count);
            lengths = Selections.ensure(lengths, hits.count);
            index.findFirsts(words[0], hits, firsts, lengths);
            hasFirsts = true;
        }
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
            if (index.isChain()) {
                int start = Math.max(firsts[hit], first + passed);
                int wanted = Math.min(end - start, firstsOnly ? 1 : Integer.MAX_VALUE);
                int room = limit - size;
                int taken = index.endOfCandidates(probe, start, start + Math.min(wanted, room)) - start;
                Arrays.fill(rows, size, size + taken, row);
                index.copyPositions(start, taken, positions, size);
                size += taken;
                if (taken == room && room < wanted) {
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
