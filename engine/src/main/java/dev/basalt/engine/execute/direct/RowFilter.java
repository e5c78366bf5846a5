package dev.basalt.engine.execute.direct;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows of a small batch that pass some conditions. Dynamic filters may be left out, and are. */
final class RowFilter {
    /** Absent if all rows pass. */
    private final @Nullable Selector selector;

    private final RowBuffer passed;

    RowFilter(List<Expression> conditions, List<Column> layout, EvaluationContext context) {
        List<Expression> needed = conditions.stream()
                .filter(condition -> !Expressions.contains(condition, Expression.DynamicFilter.class::isInstance))
                .toList();
        this.selector = needed.isEmpty() ? null : new Selector(Expressions.and(needed), layout, context);
        this.passed = new RowBuffer(layout);
    }

    Batch apply(Batch rows) {
        if (selector == null || rows.size() == 0) {
            return rows;
        }
        int count = selector.select(rows);
        return count == rows.size() ? rows : passed.gather(rows, selector.selection(), count);
    }
}
