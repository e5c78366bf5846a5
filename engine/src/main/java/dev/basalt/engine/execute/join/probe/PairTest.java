package dev.basalt.engine.execute.join.probe;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Conditions on pairs of a probe row and a build row, with the batch in which their columns are put together. */
record PairTest(Selector selector, PairBatch input) {

    /** Null if there are no conditions. */
    static @Nullable PairTest of(List<Expression> conditions, JoinTable table, EvaluationContext context) {
        if (conditions.isEmpty()) {
            return null;
        }
        List<Column> tested = List.copyOf(Expressions.columns(conditions));
        return new PairTest(
                new Selector(Expressions.and(conditions), tested, context), new PairBatch(tested, table, Map.of()));
    }
}
