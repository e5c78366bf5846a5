package dev.basalt.engine.optimize.join;

import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a join asks only whether some right row passes one comparison, it is enough to compare with the minimum or maximum of
 * each key's rows.
 *
 * <pre>
 * Semi(l.k = r.k AND l.x > r.y, l, r)  ->  Semi(l.k = k AND l.x > y, l, Aggregate(r, k: r.k, y: min(r.y)))
 * </pre>
 *
 * The comparison may be the test of a mark, as in {@code x > ANY (...)}. A NULL matters there, and so has a group of its own.
 */
public final class JoinExtremes {
    /** A plan that relies on statistics is made again after each write, which takes longer than scanning fewer rows. */
    private static final int LEAST_ROWS_FOR_STATISTICS = 50_000;

    private final Ids ids;
    private final List<Plan.Assignment> inputs = new ArrayList<>();
    private final List<Column> keys = new ArrayList<>();
    private final List<AggregateCall> calls = new ArrayList<>();

    private JoinExtremes(Ids ids) {
        this.ids = ids;
    }

    public static Plan apply(Plan plan, Ids ids) {
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Join join && !join.kind().outputsRight()
                        ? new JoinExtremes(ids).reduce(join)
                        : node);
    }

    private Plan reduce(Plan.Join join) {
        Set<Column> left = join.left().outputSet();
        Set<Column> right = join.right().outputSet();
        List<Expression> kept = new ArrayList<>();
        List<Expression> keyed = new ArrayList<>();
        List<Expression> filters = new ArrayList<>();
        List<Expression> others = new ArrayList<>();
        for (Expression condition : Expressions.conjuncts(Expressions.and(join.conditions()))) {
            Set<Column> read = Expressions.columns(condition);
            if (Expressions.isVolatile(condition)) {
                return join;
            }
            (left.containsAll(read)
                            ? kept
                            : right.containsAll(read)
                                    ? filters
                                    : JoinKey.of(condition, left, right).isPresent() ? keyed : others)
                    .add(condition);
        }
        Plan.Mark mark = join.mark();
        boolean tests = mark != null && !mark.test().equals(Expressions.TRUE);
        if (mark != null && tests) {
            others.add(mark.test());
        }
        if (others.size() != 1
                || filters.stream().anyMatch(Expressions::canFail)
                || !(others.getFirst() instanceof Expression.Comparison comparison)) {
            return join;
        }
        Expression value = rightSide(comparison, left, right);
        // With a key, most rows differ from their first match, which is cheaper than to aggregate.
        boolean differs = comparison.relation() == Relation.NOT_EQUAL && (tests || keyed.isEmpty());
        if (value == null
                || Expressions.canFail(value)
                || !(differs
                        || comparison.relation().holds(-1)
                                != comparison.relation().holds(1))) {
            return join;
        }
        for (Expression condition : keyed) {
            Expression side = JoinKey.of(condition, left, right).orElseThrow().right();
            kept.add(replaced(condition, side, key(side)));
        }
        Column argument = input(value);
        // Statistics may know the extremes of a whole table, but not those of groups.
        boolean isWhole = keys.isEmpty()
                && Plans.scannedRows(join.right()) >= LEAST_ROWS_FOR_STATISTICS
                && ColumnBounds.isNeverNull(join.right(), value);
        if (!isWhole) {
            // Without any other key, this also leaves an empty input empty.
            key(new Expression.IsNull(value));
        }
        Relation toRight = comparison.right().equals(value)
                ? comparison.relation()
                : comparison.relation().mirrored();
        List<Expression> alternatives = new ArrayList<>();
        if (toRight.holds(1)) {
            alternatives.add(replaced(comparison, value, extreme("min", argument)));
        }
        if (toRight.holds(-1)) {
            alternatives.add(replaced(comparison, value, extreme("max", argument)));
        }
        Plan extremes = new Plan.Aggregate(
                new Plan.Project(Plans.filter(join.right(), filters), List.copyOf(inputs)), keys, calls);
        if (isWhole) {
            extremes = new Plan.Filter(
                    extremes, Expressions.isNotNull(calls.getFirst().output()));
        }
        if (mark != null && tests) {
            return Plan.Join.marking(
                    join.left(), extremes, kept, new Plan.Mark(mark.column(), Expressions.or(alternatives)));
        }
        kept.add(Expressions.or(alternatives));
        return join.with(join.left(), extremes, kept);
    }

    /** The operand that reads the right input, if only one does and that reads nothing else. */
    private static @Nullable Expression rightSide(
            Expression.Comparison comparison, Set<Column> left, Set<Column> right) {
        return JoinKey.of(Expressions.equal(comparison.left(), comparison.right()), left, right)
                .map(JoinKey::right)
                .orElse(null);
    }

    private static Expression replaced(Expression comparison, Expression operand, Column by) {
        return Expressions.mapChildren(comparison, side -> side.equals(operand) ? by : side);
    }

    private Column input(Expression value) {
        Column column = ids.column(value instanceof Column own ? own.name() : "value", value.type());
        inputs.add(new Plan.Assignment(column, value));
        return column;
    }

    private Column key(Expression value) {
        keys.add(input(value));
        return keys.getLast();
    }

    private Column extreme(String name, Column argument) {
        Column output = ids.column(name, argument.type());
        calls.add(new AggregateCall(
                output,
                Functions.aggregate(name, List.of(Argument.of(argument.type()))),
                List.of(argument),
                false,
                null));
        return output;
    }
}
