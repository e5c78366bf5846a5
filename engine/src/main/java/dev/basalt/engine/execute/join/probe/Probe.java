package dev.basalt.engine.execute.join.probe;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.join.JoinSpec;
import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.execute.join.index.KeyWords;
import dev.basalt.engine.execute.join.spill.ProbeRowStates;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Transform;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.kernel.Comparisons;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One task's probe. For each batch it looks up the keys, works through the pairs that they lead to, and ends with the
 * rows whose fate depends on all their pairs: unmatched, semi, anti and mark rows.
 */
public final class Probe implements Transform {
    private static final Batch NO_ROWS = new Batch(0);

    private final JoinTable table;
    private final JoinSpec spec;
    private final JoinKind kind;
    private final KeyWords keyWords;
    private final Comparisons comparisons;
    private final Hits hits = new Hits();
    private final Pairs pairs;

    /**
     * Cuts probe batches smaller where the output is wide. Each probe row may give an output row, which can be far wider than
     * itself.
     */
    private final BatchCutter pieces;

    private final boolean needsRows;
    private final boolean hasUniqueKeys;
    private final @Nullable DictionaryLookup byCodes;

    /** What is left to test of a pair that the index has found, and of one that {@link #byCodes} has. */
    private final @Nullable PairTest afterIndex;

    private final @Nullable PairTest afterCodes;
    private final PairBatch output;
    private final @Nullable MarkColumn marker;
    private final @Nullable ProbeRowStates carry;

    private @Nullable Batch input;
    private @Nullable PairTest residual;
    private long[] matched = {};
    private int[] selection = {};

    public Probe(JoinTable table, @Nullable ProbeRowStates carry, QueryContext context) {
        this.carry = carry;
        this.table = table;
        this.spec = table.spec();
        this.kind = spec.kind();
        this.keyWords = new KeyWords(table.scheme(), spec.probeKeyIndexes(), context.evaluation());
        this.comparisons = context.kernels().get(Comparisons.class);

        this.needsRows = table.needsRows();
        this.hasUniqueKeys = table.positions().starts() == null;
        List<Expression> conditions = table.pairConditions();
        List<Column> tested = List.copyOf(Expressions.columns(conditions));
        int batchRows = Math.min(BatchSizes.rows(context, spec.output()), BatchSizes.rows(context, tested));
        this.pairs = new Pairs(hits, table.positions().starts(), table.newRangeCursor(hits), batchRows);
        this.pieces = BatchCutter.byRows(batchRows < context.options().batchSize() ? batchRows : Integer.MAX_VALUE);
        this.byCodes = DictionaryLookup.of(table, keyWords, context.evaluation());
        this.afterIndex = PairTest.of(conditions, table, context.evaluation());
        this.afterCodes = byCodes == null || table.scheme().isExact()
                ? afterIndex
                : PairTest.of(spec.residual(), table, context.evaluation());
        this.output = new PairBatch(spec.output(), table, spec.twins());
        this.marker = spec.mark() == null ? null : new MarkColumn(spec.mark(), table, context.evaluation());
    }

    @Override
    public void accept(Batch batch) {
        pieces.start(batch);
    }

    @Override
    public @Nullable Batch next() {
        Batch result = nextOfPiece();
        while (result == null) {
            Batch piece = pieces.next();
            if (piece == null) {
                return null;
            }
            begin(piece);
            result = nextOfPiece();
        }
        return result;
    }

    private void begin(Batch batch) {
        input = batch;
        matched = Selections.ensureBits(matched, batch.size());
        Selections.fill(matched, batch.size(), false);
        selection = Selections.ensure(selection, batch.size());
        if (marker != null) {
            marker.begin(batch.size());
        }
        if (carry != null) {
            carry.restore(matched, 0);
            if (marker != null) {
                carry.restore(marker.certain(), 1);
            }
        }
        hits.count = -1;
    }

    private @Nullable Batch nextOfPiece() {
        Batch batch = input;
        if (batch == null) {
            return null;
        }
        if (hits.count < 0) {
            find(batch);
        }
        if (!needsRows) {
            input = null;
            if (kind == JoinKind.SEMI && carry == null) {
                return probeRows(batch, hits.rows, hits.count);
            }
            markProbeRows(hits.rows, hits.count);
        } else if (!kind.outputsLeft() && residual == null) {
            markBuildRowsOfHits();
            input = null;
        } else if (pairs.next()) {
            return processPairs(batch);
        }
        input = null;
        return finishRows(batch);
    }

    private void find(Batch batch) {
        if (byCodes != null && byCodes.find(batch, hits)) {
            residual = afterCodes;
        } else {
            table.index().find(keyWords.of(batch), batch.size(), needsRows, hits);
            residual = afterIndex;
        }
        hits.retain(keyWords.matchable(batch));
        pairs.begin(batch, kind.outputsRight() ? null : matched);
    }

    private Batch processPairs(Batch batch) {
        if (residual != null) {
            int passed = residual.selector().select(pairBatch(residual.input(), batch));
            pairs.retain(residual.selector().selection(), passed);
        }
        if (pairs.count == 0) {
            return NO_ROWS;
        }
        if (marker != null && marker.hasTest()) {
            marker.test(pairBatch(marker.testInput(), batch), pairs.probeRows, matched);
        } else if (kind == JoinKind.SINGLE && (!hasUniqueKeys || carry != null)) {
            markOnce();
        } else if (kind.keepsUnmatchedLeft() || kind == JoinKind.SEMI) {
            markProbeRows(pairs.probeRows, pairs.count);
        }
        if (spec.kind().tracksRight()) {
            markBuildRows();
        }
        if (!spec.outputsPairs()) {
            pairs.skipSettled(matched);
            return NO_ROWS;
        }
        if (hasUniqueKeys && kind.padsRight() && carry == null) {
            input = null;
            return padInPlace(batch);
        }
        return pairBatch(output, batch);
    }

    private Batch pairBatch(PairBatch target, Batch batch) {
        boolean isEveryRow = hasUniqueKeys && pairs.count == batch.size();
        return target.probe(batch, isEveryRow ? null : pairs.probeRows, pairs.count)
                .build(pairs.positions, null);
    }

    /** With at most one match per row, an outer join keeps the probe columns as they are. */
    private Batch padInPlace(Batch batch) {
        if (pairs.count == batch.size()) {
            return pairBatch(output, batch);
        }
        Arrays.fill(selection, 0, batch.size(), 0);
        for (int i = 0; i < pairs.count; i++) {
            selection[pairs.probeRows[i]] = pairs.positions[i];
        }
        return output.probe(batch, null, batch.size()).build(selection, matched);
    }

    private @Nullable Batch finishRows(Batch batch) {
        int count = batch.size();
        if (carry != null) {
            carry.save(matched, count);
            if (marker != null) {
                carry.save(marker.certain(), count);
            }
            if (!carry.isLastPass()) {
                return null;
            }
        }
        if (marker != null) {
            return marker.addMark(probeRows(batch, selection, count), matched, keyWords.matchable(batch));
        }
        if (kind.keepsUnmatchedLeft()) {
            Selections.invert(matched, count, matched);
        } else if (kind != JoinKind.SEMI) {
            return null;
        }
        return probeRows(batch, selection, comparisons.select(matched, count, selection));
    }

    private Batch probeRows(Batch batch, int[] rows, int count) {
        return count == 0
                ? NO_ROWS
                : output.probe(batch, count == batch.size() ? null : rows, count)
                        .nullBuild();
    }

    private void markProbeRows(int[] rows, int count) {
        long[] bits = matched;
        for (int i = 0; i < count; i++) {
            bits[rows[i] >>> 6] |= 1L << rows[i];
        }
    }

    private void markOnce() {
        for (int i = 0; i < pairs.count; i++) {
            int row = pairs.probeRows[i];
            if (Validity.bit(matched, row) != 0) {
                throw ErrorCode.CARDINALITY.error("more than one row returned by a subquery used as an expression");
            }
            matched[row >>> 6] |= 1L << row;
        }
    }

    private void markBuildRows() {
        byte[] flags = table.matched();
        for (int i = 0; i < pairs.count; i++) {
            // Writing only what changes keeps the cache line shared between the threads' caches.
            if (flags[pairs.positions[i]] == 0) {
                flags[pairs.positions[i]] = 1;
            }
        }
    }

    /** Without a residual condition a key's duplicates match together, so no pairs are needed. */
    private void markBuildRowsOfHits() {
        byte[] flags = table.matched();
        int[] starts = table.positions().starts();
        for (int i = 0; i < hits.count; i++) {
            int ordinal = hits.ordinals[i];
            int first = starts == null ? ordinal : starts[ordinal];
            if (flags[first] == 0) {
                Arrays.fill(flags, first, starts == null ? first + 1 : starts[ordinal + 1], (byte) 1);
            }
        }
    }
}
