package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Pushes filters into a materialized CTE, so that it stores no row that all of its readers would reject. Each reader keeps its
 * own filter.
 *
 * <pre>{@code
 * MaterializedCte(d, Filter(a = 1, scan) ... Filter(a = 2, scan))   =>   MaterializedCte(Filter(a IN (1, 2), d), ...)
 * }</pre>
 */
public final class CteFilterPushdown {
    /**
     * The most conditions on one column that are taken from one reader. In a chain of CTEs, the conditions would otherwise grow
     * with each link.
     */
    private static final int MOST_CONDITIONS = 4;

    private static final int MOST_NODES = 100;

    /** For each materialized CTE, and each of its readers so far: the conditions on each single column of the definition. */
    private final Map<Integer, List<Map<Column, List<Expression>>>> readers = new HashMap<>();

    private CteFilterPushdown() {}

    public static Plan apply(Plan plan) {
        return new CteFilterPushdown().rewrite(plan, Expressions.TRUE);
    }

    /** {@code above} is the condition right above the node. */
    private Plan rewrite(Plan plan, Expression above) {
        if (plan instanceof Plan.MaterializedCte share) {
            Plan body = rewrite(share.body(), Expressions.TRUE);
            List<Expression> implied = implied(share);
            Plan definition = implied.isEmpty() ? share.definition() : FilterPushdown.push(share.definition(), implied);
            return new Plan.MaterializedCte(share.id(), rewrite(definition, Expressions.TRUE), body);
        }
        if (plan instanceof Plan.CteScan scan) {
            readers.computeIfAbsent(scan.id(), id -> new ArrayList<>()).add(repeatable(scan, above));
        }
        Expression own = plan instanceof Plan.Filter filter ? filter.condition() : Expressions.TRUE;
        return Plans.mapInputs(plan, input -> rewrite(input, own));
    }

    private List<Expression> implied(Plan.MaterializedCte share) {
        List<Map<Column, List<Expression>>> all = readers.getOrDefault(share.id(), List.of());
        List<Expression> implied = new ArrayList<>();
        for (Column column : share.definition().output()) {
            if (!all.isEmpty() && all.stream().allMatch(reader -> reader.containsKey(column))) {
                List<Expression> alternatives = all.stream()
                        .map(reader -> Expressions.and(reader.getOrDefault(column, List.of())))
                        .toList();
                implied.addAll(Expressions.conjuncts(ConstantFolding.simplify(Expressions.or(alternatives))));
            }
        }
        return implied;
    }

    /** The conditions on one column that are safe to repeat, in the definition's columns. */
    private static Map<Column, List<Expression>> repeatable(Plan.CteScan scan, Expression above) {
        Map<Column, Column> sources = new HashMap<>();
        for (int i = 0; i < scan.output().size(); i++) {
            sources.put(scan.output().get(i), scan.sources().get(i));
        }
        Map<Column, List<Expression>> conditions = new HashMap<>();
        for (Expression condition : Expressions.conjuncts(Expressions.substitute(above, sources))) {
            List<Column> columns = Expressions.firstColumns(condition, 2);
            if (columns.size() == 1
                    && conditions.getOrDefault(columns.getFirst(), List.of()).size() < MOST_CONDITIONS
                    && Expressions.size(condition) <= MOST_NODES
                    && !Expressions.canFail(condition)
                    && !Expressions.isVolatile(condition)) {
                conditions
                        .computeIfAbsent(columns.getFirst(), column -> new ArrayList<>())
                        .add(condition);
            }
        }
        return conditions;
    }
}
