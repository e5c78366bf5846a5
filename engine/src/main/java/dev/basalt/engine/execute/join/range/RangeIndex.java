package dev.basalt.engine.execute.join.range;

import dev.basalt.engine.evaluate.ImpliedBounds;
import dev.basalt.engine.execute.join.JoinSpec;
import dev.basalt.engine.execute.join.build.BuildPositions;
import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.JoinBound;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds, among the build rows of one key, those that may pass a join's inequalities. The rows are ranked by their first
 * {@linkplain BoundWords word}, and a tree over the ranks holds the greatest of each word below each node. With one or two
 * inequalities, a match therefore costs logarithmic time at worst, and so does finding that there is none.
 *
 * <p>Mostly the rows form a <em>chain</em>: no further word rises where the first does, as with ranges that do not nest. A probe's candidates are then
 * adjacent, so a binary search finds the first, and no tree is needed.
 */
public final class RangeIndex {
    private static final int MAX_BOUNDS = 4;

    /** With fewer rows than this for the key of an average row, testing them all costs about what a search does. */
    private static final int MIN_DUPLICATES = 32;

    private static final int FANOUT_BITS = 2;

    /** What a {@link KeySorter} allocates per row. */
    private static final int SORTER_BYTES = 24;

    /** An inequality's words by position, and its tree. */
    private static final int BOUND_BYTES = 20;

    private final List<JoinBound> bounds;
    private final List<StringRanks> ranks;
    private final int[] starts;
    private final int keys;
    private final Reservation memory;
    private final long[][] byPosition;

    /** By level, inequality and node. The nodes of level 0 are the ranks. */
    private long[][][] greatest = {};

    private int[] positions = {};
    private boolean isChain;

    private RangeIndex(List<JoinBound> bounds, int[] starts, int keys, int rows, Reservation memory) {
        this.bounds = bounds;
        this.ranks = bounds.stream().map(joinBound -> new StringRanks()).toList();
        this.starts = starts;
        this.keys = keys;
        this.memory = memory;
        this.byPosition = bounds.stream().map(unused -> memory.longs(rows)).toArray(long[][]::new);
    }

    /** The inequalities of a join that an index can serve, with those that follow from its other conditions. */
    public static List<JoinBound> boundsOf(JoinSpec spec) {
        Set<Column> probe = Set.copyOf(spec.probeLayout());
        Set<Column> build = Set.copyOf(spec.buildLayout());
        return ImpliedBounds.with(spec.residual())
                .flatMap(condition -> JoinBound.of(condition, probe, build).stream())
                .filter(bound -> !bound.left().type().isNested())
                .limit(MAX_BOUNDS)
                .toList();
    }

    public static int bytesPerRow(List<JoinBound> bounds) {
        return bounds.isEmpty() ? 0 : SORTER_BYTES + Integer.BYTES + BOUND_BYTES * bounds.size();
    }

    /** An index that has yet to be filled and sealed, or null if none would pay. */
    public static @Nullable RangeIndex create(
            List<JoinBound> bounds, BuildPositions positions, int rows, Reservation memory) {
        int[] starts = positions.starts();
        if (bounds.isEmpty() || starts == null) {
            return null;
        }
        long squares = 0;
        for (int key = 0; key < positions.distinct(); key++) {
            long duplicates = (long) starts[key + 1] - starts[key];
            squares += duplicates * duplicates;
        }
        return squares < (long) MIN_DUPLICATES * starts[positions.distinct()]
                ? null
                : new RangeIndex(bounds, starts, positions.distinct(), rows, memory);
    }

    List<JoinBound> bounds() {
        return bounds;
    }

    /** For each inequality; empty unless it compares strings. */
    List<StringRanks> ranks() {
        return ranks;
    }

    /** Takes the words of some rows. Threads may do so together. */
    public void fill(long[][] words, int[] indexes, int count) {
        for (int bound = 0; bound < words.length; bound++) {
            for (int row = 0; row < count; row++) {
                byPosition[bound][indexes[row]] = words[bound][row];
            }
        }
    }

    public void seal() {
        int rows = starts[keys];
        positions = memory.ints(rows);
        try (Reservation sorting = memory.sibling()) {
            sorting.grow((long) rows * SORTER_BYTES);
            int sorted = Math.min(bounds.size(), 2);
            int[] order = new KeySorter(
                            List.of(KeySorter.Key.ascending(Type.BIGINT), new KeySorter.Key(Type.BIGINT, true, false))
                                    .subList(0, sorted))
                    .sortEach(
                            Arrays.stream(byPosition, 0, sorted)
                                    .map(LongVector::new)
                                    .toArray(Vector[]::new),
                            starts,
                            keys);
            System.arraycopy(order, 0, positions, 0, rows);
        }
        int height = Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(rows), FANOUT_BITS);
        greatest = new long[height][bounds.size()][];
        for (int bound = 0; bound < bounds.size(); bound++) {
            long[] ranked = memory.longs(rows);
            for (int rank = 0; rank < rows; rank++) {
                ranked[rank] = byPosition[bound][positions[rank]];
            }
            memory.free(byPosition[bound]);
            byPosition[bound] = ranked;
            greatest[0][bound] = ranked;
        }
        isChain = Arrays.stream(byPosition).skip(1).allMatch(this::neverRises);
        for (int bound = 0; bound < bounds.size() && !isChain; bound++) {
            for (int level = 1; level < height; level++) {
                greatest[level][bound] =
                        parents(greatest[level - 1][bound], ((rows - 1) >> (level - 1) * FANOUT_BITS) + 1);
            }
        }
    }

    boolean isChain() {
        return isChain;
    }

    /**
     * For each hit, the first rank of its key whose first word is at least the probe's. The searches take their steps together, so that
     * their cache misses overlap.
     */
    void findFirsts(long[] probes, Hits hits, int[] firsts, int[] lengths) {
        long[] words = byPosition[0];
        int longest = 0;
        for (int hit = 0; hit < hits.count; hit++) {
            firsts[hit] = starts[hits.ordinals[hit]];
            lengths[hit] = starts[hits.ordinals[hit] + 1] - firsts[hit];
            longest = Math.max(longest, lengths[hit]);
        }
        for (; longest > 1; longest -= longest >>> 1) {
            for (int hit = 0; hit < hits.count; hit++) {
                int half = lengths[hit] >>> 1;
                firsts[hit] += half & -(int) Branchless.less(words[firsts[hit] + half], probes[hits.rows[hit]]);
                lengths[hit] -= half;
            }
        }
        for (int hit = 0; hit < hits.count; hit++) {
            firsts[hit] += (int) Branchless.less(words[firsts[hit]], probes[hits.rows[hit]]);
        }
    }

    /** In a chain, where the candidates end that start at {@code from}. It looks no further than {@code end}. */
    int endOfCandidates(long[] probe, int from, int end) {
        int rank = probe.length == 1 ? end : from;
        while (rank < end && reaches(byPosition, rank, probe)) {
            rank++;
        }
        return rank;
    }

    int position(int rank) {
        return positions[rank];
    }

    void copyPositions(int rank, int count, int[] into, int at) {
        System.arraycopy(positions, rank, into, at, count);
    }

    /** The first rank from {@code from} on whose words are all at least the probe's, or one of at least {@code end}. */
    int seek(long[] probe, int from, int end) {
        int rank = from;
        int level = 0;
        while (rank < end) {
            if (!reaches(greatest[level], rank >> level * FANOUT_BITS, probe)) {
                rank += 1 << level * FANOUT_BITS;
                level = Math.min(greatest.length - 1, Integer.numberOfTrailingZeros(rank) / FANOUT_BITS);
            } else if (level-- == 0) {
                break;
            }
        }
        return rank;
    }

    private static boolean reaches(long[][] level, int node, long[] probe) {
        boolean all = true;
        for (int bound = 0; bound < probe.length; bound++) {
            all &= level[bound][node] >= probe[bound];
        }
        return all;
    }

    private boolean neverRises(long[] ranked) {
        for (int key = 0; key < keys; key++) {
            for (int rank = starts[key] + 1; rank < starts[key + 1]; rank++) {
                if (ranked[rank] > ranked[rank - 1]) {
                    return false;
                }
            }
        }
        return true;
    }

    private long[] parents(long[] children, int count) {
        long[] parents = memory.longs(((count - 1) >> FANOUT_BITS) + 1L);
        Arrays.fill(parents, Long.MIN_VALUE);
        for (int child = 0; child < count; child++) {
            parents[child >> FANOUT_BITS] = Math.max(parents[child >> FANOUT_BITS], children[child]);
        }
        return parents;
    }
}
