package dev.basalt.engine.optimize.unnest;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import java.util.LinkedHashSet;
import java.util.Set;

/** The columns of a join's left input that its right input reads. */
record Correlation(Set<Column> columns) {
    static Correlation of(Join join) {
        Set<Column> columns = new LinkedHashSet<>(Plans.outerColumns(join.right()));
        if (!columns.isEmpty()) {
            columns.retainAll(join.left().outputSet());
        }
        return new Correlation(columns);
    }

    boolean isIn(Expression expression) {
        return Expressions.contains(expression, part -> part instanceof Column column && columns.contains(column));
    }

    /** Whether the node itself reads an outer column, whatever its inputs do. */
    boolean isInNode(Plan node) {
        return Plans.expressions(node).stream().anyMatch(this::isIn);
    }

    boolean isIn(Plan plan) {
        return Plans.contains(plan, this::isInNode);
    }
}
