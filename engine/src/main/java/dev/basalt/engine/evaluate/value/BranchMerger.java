package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;

/** The rows of a batch that have no result yet, and the results of the others, for CASE and COALESCE. */
public final class BranchMerger {
    private final FlatVector result;
    private int[] open = {};
    private int openCount;
    private int[] taken = {};

    /** An expression that runs on some of a batch's rows. */
    public record Branch(Subset subset, Evaluator evaluator) {
        public Branch(Expression expression, ExpressionCompiler compiler) {
            this(compiler.subsetFor(expression), compiler.value(expression));
        }

        public FlatVector evaluate(Batch batch, int[] rows, int count) {
            return evaluator.evaluate(subset.of(batch, rows, count)).flat(count);
        }
    }

    BranchMerger(Type type) {
        result = FlatVector.create(type);
    }

    void begin(int count) {
        result.reset(count);
        open = Selections.ensure(open, count);
        taken = Selections.ensure(taken, count);
        Selections.ascending(open, 0, count);
        openCount = count;
    }

    int[] open() {
        return open;
    }

    int openCount() {
        return openCount;
    }

    /** Removes the given positions from the rows that have no result yet, and returns their rows in the batch. */
    int[] take(int[] indexes, int count) {
        for (int i = 0; i < count; i++) {
            taken[i] = open[indexes[i]];
            open[indexes[i]] = -1;
        }
        int kept = 0;
        for (int i = 0; i < openCount; i++) {
            int row = open[i];
            open[kept] = row;
            kept += ~row >>> 31;
        }
        openCount = kept;
        return taken;
    }

    void put(FlatVector values, int[] rows, int count) {
        result.scatter(values, rows, count);
    }

    /** Gives the rows that are still open the last branch's values. */
    FlatVector finish(Branch last, Batch batch) {
        if (openCount > 0) {
            put(last.evaluate(batch, open, openCount), open, openCount);
        }
        return result;
    }
}
