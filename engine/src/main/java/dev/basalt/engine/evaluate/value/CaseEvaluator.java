package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.evaluate.predicate.Predicate;
import dev.basalt.engine.evaluate.predicate.Truth;
import dev.basalt.engine.evaluate.value.BranchMerger.Branch;
import dev.basalt.engine.kernel.Comparisons;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Vector;
import java.util.List;

/** CASE. Each condition sees only the rows that earlier ones left, and each result only the rows that chose it. */
public final class CaseEvaluator implements Evaluator {
    private final List<When> branches;
    private final Branch otherwise;
    private final BranchMerger merger;
    private final Comparisons comparisons;
    private int[] selection = {};

    private record When(Subset subset, Predicate condition, Branch result) {}

    public CaseEvaluator(Expression.Case choice, ExpressionCompiler compiler) {
        branches = choice.branches().stream()
                .map(when -> new When(
                        compiler.subsetFor(when.condition()),
                        compiler.predicate(when.condition(), Truth.Wanted.TRUE),
                        new Branch(when.result(), compiler)))
                .toList();
        otherwise = new Branch(choice.otherwise(), compiler);
        merger = new BranchMerger(choice.type());
        comparisons = compiler.context().kernels().get(Comparisons.class);
    }

    @Override
    public Vector evaluate(Batch batch) {
        merger.begin(batch.size());
        selection = Selections.ensure(selection, batch.size());
        for (When branch : branches) {
            Batch open = branch.subset.of(batch, merger.open(), merger.openCount());
            int count = comparisons.select(branch.condition.test(open).isTrue, open.size(), selection);
            if (count == batch.size()) {
                return branch.result.evaluator().evaluate(batch);
            }
            if (count > 0) {
                int[] rows = merger.take(selection, count);
                merger.put(branch.result.evaluate(batch, rows, count), rows, count);
            }
            if (merger.openCount() == 0) {
                break;
            }
        }
        return merger.openCount() == batch.size()
                ? otherwise.evaluator().evaluate(batch)
                : merger.finish(otherwise, batch);
    }
}
