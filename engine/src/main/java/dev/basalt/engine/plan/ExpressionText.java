package dev.basalt.engine.plan;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.Expression.And;
import dev.basalt.engine.plan.Expression.Call;
import dev.basalt.engine.plan.Expression.Case;
import dev.basalt.engine.plan.Expression.Cast;
import dev.basalt.engine.plan.Expression.Coalesce;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expression.DynamicFilter;
import dev.basalt.engine.plan.Expression.InList;
import dev.basalt.engine.plan.Expression.IsNull;
import dev.basalt.engine.plan.Expression.Not;
import dev.basalt.engine.plan.Expression.Or;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Expressions as plans show them: close to SQL, with long lists cut short. */
public final class ExpressionText {
    private static final int LISTED_VALUES = 5;

    /** A shared expression that is larger than this when written out shows only its first columns. */
    private static final int MOST_SHOWN_NODES = 200;

    private ExpressionText() {}

    public static String of(Expression expression) {
        TaskContext.checkpoint();
        return switch (expression) {
            case SharedExpression shared ->
                Expressions.size(shared) <= MOST_SHOWN_NODES
                        ? "(" + of(shared.input()) + ")"
                        : "(shared expression of " + list(Expressions.firstColumns(shared, LISTED_VALUES)) + ")";
            case Expression.Parameter parameter -> "$" + parameter.number();
            case Column column -> column.name();
            case Constant constant -> constant.value().toString();
            case Call call
            when isOperator(call) ->
                join(call.arguments(), " " + call.function().signature().name() + " ");
            case Call call -> call.function().signature().name() + "(" + list(call.arguments()) + ")";
            case Cast cast -> (cast.lenient() ? "TRY_CAST(" : "CAST(") + of(cast.input()) + " AS " + cast.type() + ")";
            case Case choice ->
                choice.branches().stream()
                        .map(when -> "WHEN " + of(when.condition()) + " THEN " + of(when.result()))
                        .collect(Collectors.joining(" ", "CASE ", " ELSE " + of(choice.otherwise()) + " END"));
            case Expression.Lambda lambda ->
                lambda.mode().name().toLowerCase(Locale.ROOT) + "("
                        + of(lambda.arguments().getFirst()) + ", lambda "
                        + lambda.parameters().getFirst().name() + ": " + of(lambda.body()) + ")";
            case Expression.Try attempt -> "TRY(" + of(attempt.input()) + ")";
            case Coalesce coalesce -> "coalesce(" + list(coalesce.operands()) + ")";
            case Comparison comparison ->
                join(
                        List.of(comparison.left(), comparison.right()),
                        " " + comparison.relation().symbol() + " ");
            case And and -> join(and.operands(), " AND ");
            case Or or -> join(or.operands(), " OR ");
            case Not(IsNull(Expression input)) -> operand(input) + " IS NOT NULL";
            case Not not -> "NOT (" + of(not.input()) + ")";
            case IsNull test -> operand(test.input()) + " IS NULL";
            case InList list -> operand(list.input()) + " IN (" + values(list.values()) + ")";
            case Expression.Prefilter filter -> "prefilter(" + of(filter.condition()) + ")";
            case DynamicFilter filter -> "dynamic filter " + filter.id() + " on " + of(filter.input());
        };
    }

    public static String list(List<? extends Expression> expressions) {
        return expressions.stream().map(ExpressionText::of).collect(Collectors.joining(", "));
    }

    private static String join(List<Expression> operands, String separator) {
        return operands.stream().map(ExpressionText::operand).collect(Collectors.joining(separator));
    }

    private static String operand(Expression expression) {
        boolean binds = expression instanceof And
                || expression instanceof Or
                || (expression instanceof Call call && isOperator(call));
        return binds ? "(" + of(expression) + ")" : of(expression);
    }

    static boolean isOperator(Call call) {
        return call.arguments().size() == 2
                && !Character.isLetter(call.function().signature().name().charAt(0));
    }

    private static String values(List<Value> values) {
        String first = values.stream().limit(LISTED_VALUES).map(Value::toString).collect(Collectors.joining(", "));
        return values.size() <= LISTED_VALUES ? first : first + " and " + (values.size() - LISTED_VALUES) + " more";
    }
}
