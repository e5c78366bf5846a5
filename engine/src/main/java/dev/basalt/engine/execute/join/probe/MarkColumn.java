package dev.basalt.engine.execute.join.probe;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.Validity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes a mark join's three-valued column, on one thread. */
final class MarkColumn {
    private final JoinTable table;
    private final int index;
    private final boolean hasTest;
    private final PairBatch testInput;
    private final Projection test;
    private final ByteVector marks = new ByteVector(new byte[0]);

    /** The probe rows for which the test was never NULL. */
    private long[] certain = {};

    MarkColumn(Plan.Mark mark, JoinTable table, EvaluationContext context) {
        List<Column> tested = List.copyOf(Expressions.columns(mark.test()));
        this.table = table;
        this.index = table.spec().output().indexOf(mark.column());
        this.hasTest = !mark.test().equals(Expressions.TRUE);
        this.testInput = new PairBatch(tested, table, Map.of());
        this.test = new Projection(List.of(mark.test()), tested, context);
    }

    boolean hasTest() {
        return hasTest;
    }

    PairBatch testInput() {
        return testInput;
    }

    long[] certain() {
        return certain;
    }

    void begin(int count) {
        certain = Selections.ensureBits(certain, count);
        Selections.fill(certain, count, true);
    }

    /** Runs the test on pairs, and sets the bits of the probe rows for which it is true. */
    void test(Batch pairs, int[] probeRows, long[] matched) {
        ByteVector outcomes = (ByteVector) test.apply(pairs).flat(0);
        long[] validity = outcomes.validity();
        for (int i = 0; i < pairs.size(); i++) {
            int row = probeRows[i];
            long valid = validity == null ? 1 : Validity.bit(validity, i);
            matched[row >>> 6] |= (outcomes.values()[i] & valid) << row;
            certain[row >>> 6] &= ~((valid ^ 1) << row);
        }
    }

    /** {@code hasKey} tells the probe rows whose key is not NULL. */
    Batch addMark(Batch output, long[] matched, long @Nullable [] hasKey) {
        int count = output.size();
        if (table.spec().nullAware() && !table.isBuildSideEmpty()) {
            // The comparisons that the hash table spared would have been NULL wherever either side is.
            Selections.fill(certain, count, !table.hasNulls((Column)
                    table.spec().keys().getFirst().right()));
            Validity.intersect(certain, hasKey, count);
        }
        marks.reset(count);
        RowFlags.unpack(matched, count, marks.values());
        for (int word = 0; word < Validity.words(count); word++) {
            certain[word] |= matched[word];
        }
        if (Validity.countValid(certain, count) < count) {
            marks.shareValidity(certain);
        }
        if (index >= 0) {
            output.setColumn(index, marks);
        }
        return output;
    }
}
