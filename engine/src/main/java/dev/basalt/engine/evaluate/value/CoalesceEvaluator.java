package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.evaluate.value.BranchMerger.Branch;
import dev.basalt.engine.kernel.Comparisons;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import java.util.List;

/** COALESCE. Each operand sees only the rows in which all earlier ones were NULL. */
public final class CoalesceEvaluator implements Evaluator {
    private final List<Branch> operands;
    private final BranchMerger merger;
    private final Comparisons comparisons;
    private final Gatherer gatherer = new Gatherer();
    private int[] valid = {};

    public CoalesceEvaluator(Expression.Coalesce coalesce, ExpressionCompiler compiler) {
        operands = coalesce.operands().stream()
                .map(operand -> new Branch(operand, compiler))
                .toList();
        merger = new BranchMerger(coalesce.type());
        comparisons = compiler.context().kernels().get(Comparisons.class);
    }

    @Override
    public Vector evaluate(Batch batch) {
        merger.begin(batch.size());
        valid = Selections.ensure(valid, batch.size());
        for (int i = 0; i < operands.size() - 1 && merger.openCount() > 0; i++) {
            int open = merger.openCount();
            FlatVector values = operands.get(i).evaluate(batch, merger.open(), open);
            long[] validity = values.validity();
            int count = open;
            if (validity == null) {
                Selections.ascending(valid, 0, open);
            } else {
                count = comparisons.select(validity, open, valid);
            }
            if (count == batch.size()) {
                return values;
            }
            merger.put(gatherer.gatherFlat(values, valid, count), merger.take(valid, count), count);
        }
        return merger.finish(operands.getLast(), batch);
    }
}
