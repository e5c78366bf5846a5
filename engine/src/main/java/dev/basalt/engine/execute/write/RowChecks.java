package dev.basalt.engine.execute.write;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Rule;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the constraints that concern one row alone, NOT NULL and CHECK, on one thread. */
final class RowChecks {
    private final List<Rule.Check> checks = new ArrayList<>();
    private final List<Column> layout;
    private final EvaluationContext context;

    /** Finds the rows that break any of them. Absent if there are none. */
    private final @Nullable Selector offenders;

    RowChecks(List<Rule> rules, List<Column> layout, EvaluationContext context) {
        this.layout = layout;
        this.context = context;
        List<Expression> violations = new ArrayList<>();
        for (Rule rule : rules) {
            if (rule instanceof Rule.Check check) {
                checks.add(check);
                violations.add(check.violated());
            }
        }
        this.offenders = checks.isEmpty() ? null : new Selector(Expressions.or(violations), layout, context);
    }

    void check(Batch batch, Zone zone) {
        if (offenders == null || offenders.select(batch) == 0) {
            return;
        }
        Batch row = batch.copy(offenders.selection()[0], 1);
        for (Rule.Check check : checks) {
            if (new Selector(check.violated(), layout, context).select(row) > 0) {
                throw ErrorCode.CONSTRAINT.error(Rule.describe(
                        check.message(),
                        check.shown().stream().map(Column::name).toList(),
                        check.shown().stream()
                                .map(column ->
                                        row.column(layout.indexOf(column)).get(column.type(), 0))
                                .toList(),
                        zone));
            }
        }
        throw new IllegalStateException("a row breaks a constraint, but no single one");
    }
}
