package dev.basalt.engine.plan;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.Set;

/**
 * A condition that can fail is guarded by whatever removes rows before it: an earlier condition, a join or an unnest. It may
 * not move below a guard, though its {@link Expression.Prefilter} may. The exceptions are here: comparisons that pair the rows
 * of two tables, without which a join would give far more rows.
 */
public final class Guards {
    private Guards() {}

    /** Whether a condition on the plan's rows must stay after its guards. */
    public static boolean mustWait(Expression condition, Plan plan) {
        return Expressions.canFail(condition) && !isJoinConditionIn(plan, condition);
    }

    /** Whether a condition compares the sides of a cross product, or of any inner join if it can fail only by overflow. */
    public static boolean isJoinCondition(Plan.Join join, Expression condition) {
        return comparesSides(join, condition) && (join.conditions().isEmpty() || failsOnlyByOverflow(condition));
    }

    /** Whether a condition compares something of one input with something of the other. */
    public static boolean comparesSides(Plan.Join join, Expression condition) {
        return condition instanceof Expression.Comparison comparison
                && JoinKey.of(
                                Expressions.equal(comparison.left(), comparison.right()),
                                join.left().outputSet(),
                                join.right().outputSet())
                        .isPresent();
    }

    /** Whether an expression fails only where a number, time or string outgrows its type, and not on input that makes no sense. */
    public static boolean failsOnlyByOverflow(Expression expression) {
        return !Expressions.canFail(expression, part -> switch (part) {
            case Expression.Call call -> !takesAnyInput(call);
            case Expression.Cast cast -> !takesAnyInput(cast.input().type(), cast.type());
            default -> true;
        });
    }

    /** True of arithmetic, of functions of times, and of cheap functions from text to text. Those that parse text are costly or give another type. */
    private static boolean takesAnyInput(Expression.Call call) {
        List<Type> inputs = call.arguments().stream()
                .filter(argument -> !(argument instanceof Expression.Constant))
                .map(Expression::type)
                .toList();
        if (inputs.stream().allMatch(Type.VARCHAR::equals)) {
            return call.type().equals(Type.VARCHAR) && !call.function().has(Trait.COSTLY);
        }
        return inputs.stream().allMatch(type -> isTime(type) || (type.isNumeric() && ExpressionText.isOperator(call)));
    }

    private static boolean takesAnyInput(Type from, Type to) {
        return (isTime(from) && isTime(to))
                || (from.isDecimal() && to.isDecimal())
                || ImplicitCasts.widens(from, to.kind());
    }

    private static boolean isTime(Type type) {
        return type.isTimestamp() || type.equals(Type.DATE) || type.equals(Type.INTERVAL);
    }

    private static boolean isJoinConditionIn(Plan plan, Expression condition) {
        Set<Column> columns = Expressions.columns(condition);
        if (!(condition instanceof Expression.Comparison) || columns.size() < 2) {
            return false;
        }
        return switch (plan) {
            case Plan.Filter filter -> isJoinConditionIn(filter.input(), condition);
            case Plan.Project project ->
                columns.stream().allMatch(column -> project.definition(column) instanceof Column)
                        && isJoinConditionIn(
                                project.input(),
                                Expressions.substitution(project::definition).apply(condition));
            case Plan.Join join -> {
                for (Plan side : List.of(join.left(), join.right())) {
                    if (side.outputSet().containsAll(columns)) {
                        yield isJoinConditionIn(side, condition);
                    }
                }
                yield join.kind() == JoinKind.INNER && isJoinCondition(join, condition);
            }
            default -> false;
        };
    }
}
