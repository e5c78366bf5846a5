package dev.basalt.engine.execute.direct;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import java.util.function.UnaryOperator;

/** Compiles a filter or a projection for small batches on one thread. A result lasts until the next call. */
public final class RowWise {
    private RowWise() {}

    public static boolean serves(Plan node) {
        return node instanceof Plan.Filter || node instanceof Plan.Project;
    }

    public static UnaryOperator<Batch> compile(Plan.Unary node, EvaluationContext context) {
        List<Expression> expressions = Plans.expressions(node);
        List<Column> layout = node.input().output();
        return node instanceof Plan.Filter
                ? new RowFilter(expressions, layout, context)::apply
                : new Projection(expressions, layout, context)::apply;
    }
}
