package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.PartitionedSource;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Drops the files of a scan that its filters rule out by their partition values or names, before any of them is opened.
 *
 * <pre>{@code Scan(year=2023/a, year=2024/b; year % 2 = 0)   =>   Scan(year=2024/b)}</pre>
 */
public final class PartitionPruning {
    private PartitionPruning() {}

    public static Plan apply(Plan plan) {
        return Plans.rewriteUp(plan, node -> switch (node) {
            case Plan.Scan scan -> prune(scan, scan.filters());
            // Conditions that can fail stay above the scan.
            case Plan.Filter filter
            when filter.input() instanceof Plan.Scan scan ->
                Plans.withInput(filter, prune(scan, Plans.expressions(filter)));
            default -> node;
        });
    }

    private static Plan.Scan prune(Plan.Scan scan, List<Expression> conditions) {
        if (!(scan.source() instanceof PartitionedSource source) || source.partCount() == 0) {
            return scan;
        }
        List<Column> constants = scan.output().stream()
                .filter(column -> source.isConstant(scan.fieldOf(column)))
                .toList();
        List<Expression> decided = conditions.stream()
                .flatMap(condition -> Expressions.conjuncts(condition).stream())
                .filter(condition ->
                        !Expressions.isVolatile(condition) && constants.containsAll(Expressions.columns(condition)))
                .toList();
        if (decided.isEmpty()) {
            return scan;
        }
        Batch parts = new Batch(constants.size()).setSize(source.partCount());
        for (int index = 0; index < constants.size(); index++) {
            FlatVector values = FlatVector.create(constants.get(index).type().layout(), parts.size());
            int field = scan.fieldOf(constants.get(index));
            for (int part = 0; part < parts.size(); part++) {
                values.set(part, source.constant(part, field));
            }
            parts.setColumn(index, values);
        }
        Selector selector = new Selector(Expressions.and(decided), constants, new EvaluationContext(Kernels.scalar()));
        BitSet kept = new BitSet();
        try {
            int count = selector.select(parts);
            Arrays.stream(selector.selection(), 0, count).forEach(kept::set);
        } catch (BasaltException onlyIfReached) {
            return scan;
        }
        List<Expression> open = scan.filters().stream()
                .filter(filter -> !decided.contains(filter))
                .toList();
        return new Plan.Scan(source.only(kept), scan.fields(), scan.output(), open);
    }
}
