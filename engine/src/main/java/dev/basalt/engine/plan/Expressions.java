package dev.basalt.engine.plan;

import dev.basalt.engine.data.Supervision;
import dev.basalt.engine.data.Type;
import dev.basalt.engine.data.Value;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Relation;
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
import dev.basalt.engine.plan.Expression.Lambda;
import dev.basalt.engine.plan.Expression.Not;
import dev.basalt.engine.plan.Expression.Or;
import dev.basalt.engine.plan.Expression.When;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Builds, walks and asks about expressions. */
public final class Expressions {
    public static final Expression TRUE = new Constant(Value.TRUE);
    public static final Expression FALSE = new Constant(Value.FALSE);

    private Expressions() {}

    public static Expression nullOf(Type type) {
        return new Constant(Value.nullOf(type));
    }

    public static Expression cast(Expression input, Type type) {
        return input.type().equals(type) ? input : new Cast(input, type, false);
    }

    public static Expression equal(Expression left, Expression right) {
        return new Comparison(Relation.EQUAL, left, right);
    }

    public static Expression isNotNull(Expression input) {
        return new Not(new IsNull(input));
    }

    /** Calls a built-in function, with the casts that its arguments need. */
    public static Expression call(String name, Expression... arguments) {
        List<Argument> known = new ArrayList<>();
        for (Expression argument : arguments) {
            known.add(argument instanceof Constant(Value value) ? Argument.of(value) : Argument.of(argument.type()));
        }
        BoundScalar function = Functions.scalar(name, known);
        List<Expression> converted = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            converted.add(cast(arguments[i], function.signature().parameters().get(i)));
        }
        return new Call(function, converted);
    }

    public static Expression and(Collection<Expression> operands) {
        return switch (operands.size()) {
            case 0 -> TRUE;
            case 1 -> operands.iterator().next();
            default -> new And(List.copyOf(operands));
        };
    }

    public static Expression or(Collection<Expression> operands) {
        return switch (operands.size()) {
            case 0 -> FALSE;
            case 1 -> operands.iterator().next();
            default -> new Or(List.copyOf(operands));
        };
    }

    /** The parts of a condition that must all be true; none for TRUE. */
    public static List<Expression> conjuncts(Expression condition) {
        if (condition instanceof And(List<Expression> operands)) {
            return operands.stream()
                    .flatMap(operand -> conjuncts(operand).stream())
                    .toList();
        }
        return condition.equals(TRUE) ? List.of() : List.of(condition);
    }

    public static List<Expression> children(Expression expression) {
        Supervision.checkpoint();
        return switch (expression) {
            case Column _, Constant _ -> List.of();
            case Call call -> call.arguments();
            case Lambda lambda -> lambda.arguments();
            case Cast cast -> List.of(cast.input());
            case Expression.Try attempt -> List.of(attempt.input());
            case Coalesce coalesce -> coalesce.operands();
            case Comparison comparison -> List.of(comparison.left(), comparison.right());
            case And and -> and.operands();
            case Or or -> or.operands();
            case Not not -> List.of(not.input());
            case IsNull test -> List.of(test.input());
            case InList list -> List.of(list.input());
            case DynamicFilter filter -> List.of(filter.input());
            case Expression.Prefilter filter -> List.of(filter.condition());
            case Case choice -> {
                List<Expression> children = new ArrayList<>();
                for (When branch : choice.branches()) {
                    children.add(branch.condition());
                    children.add(branch.result());
                }
                children.add(choice.otherwise());
                yield children;
            }
        };
    }

    /** The expression with each direct child replaced by one of the same type. */
    public static Expression mapChildren(Expression expression, UnaryOperator<Expression> map) {
        Supervision.checkpoint();
        return switch (expression) {
            case Column _, Constant _ -> expression;
            case Call call -> new Call(call.function(), mapAll(call.arguments(), map));
            case Lambda lambda ->
                new Lambda(lambda.mode(), mapAll(lambda.arguments(), map), lambda.parameters(), lambda.body());
            case Cast cast -> new Cast(map.apply(cast.input()), cast.type(), cast.lenient(), cast.zone());
            case Coalesce coalesce -> new Coalesce(mapAll(coalesce.operands(), map));
            case Comparison(Relation relation, Expression left, Expression right) ->
                new Comparison(relation, map.apply(left), map.apply(right));
            case And and -> new And(mapAll(and.operands(), map));
            case Or or -> new Or(mapAll(or.operands(), map));
            case Expression.Try attempt -> new Expression.Try(map.apply(attempt.input()));
            case Not not -> new Not(map.apply(not.input()));
            case IsNull test -> new IsNull(map.apply(test.input()));
            case InList list -> new InList(map.apply(list.input()), list.values());
            case DynamicFilter filter -> new DynamicFilter(filter.id(), map.apply(filter.input()));
            case Expression.Prefilter filter -> new Expression.Prefilter(map.apply(filter.condition()));
            case Case choice ->
                new Case(
                        choice.branches().stream()
                                .map(branch -> new When(map.apply(branch.condition()), map.apply(branch.result())))
                                .toList(),
                        map.apply(choice.otherwise()));
        };
    }

    public static List<Expression> mapAll(List<? extends Expression> expressions, UnaryOperator<Expression> map) {
        List<Expression> mapped = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            mapped.add(map.apply(expression));
        }
        return List.copyOf(mapped);
    }

    /** Replaces the columns that have an entry, and leaves the others. */
    public static Expression substitute(Expression expression, Map<Column, ? extends Expression> replacements) {
        if (expression instanceof Column column) {
            Expression replacement = replacements.get(column);
            return replacement == null ? column : replacement;
        }
        return mapChildren(expression, child -> substitute(child, replacements));
    }

    /** The columns that an expression reads, in order of first use. */
    public static Set<Column> columns(Expression expression) {
        return columns(List.of(expression));
    }

    public static Set<Column> columns(Collection<? extends Expression> expressions) {
        Set<Column> columns = new LinkedHashSet<>();
        expressions.forEach(expression -> collectColumns(expression, columns));
        return columns;
    }

    /** Whether the expression or any part of it passes the test. */
    public static boolean contains(Expression expression, Predicate<Expression> test) {
        if (test.test(expression)) {
            return true;
        }
        for (Expression child : children(expression)) {
            if (contains(child, test)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isVolatile(Expression expression) {
        return contains(
                expression,
                part -> (part instanceof Call call && call.function().has(Trait.VOLATILE))
                        || (part instanceof Lambda lambda && isVolatile(lambda.body())));
    }

    public static boolean canFail(Expression expression) {
        return canFail(expression, part -> true);
    }

    /** Whether some part that passes the test can fail by itself. */
    static boolean canFail(Expression expression, Predicate<Expression> counts) {
        if (expression instanceof Expression.Prefilter) {
            return false;
        }
        boolean fails = switch (expression) {
            case Call call -> !call.function().has(Trait.NEVER_FAILS);
            case Cast cast -> !function(cast).has(Trait.NEVER_FAILS);
            case Lambda lambda -> lambda.mode() == Lambda.Mode.REDUCE || canFail(lambda.body());
            default -> false;
        };
        if (fails && counts.test(expression)) {
            return true;
        }
        for (Expression child : children(expression)) {
            if (canFail(child, counts)) {
                return true;
            }
        }
        return false;
    }

    public static BoundScalar function(Cast cast) {
        return Casts.resolve(cast.input().type(), cast.type(), cast.lenient(), cast.zone());
    }

    /** Whether the expression is sure to be NULL in a row where all of {@code nulls} are. */
    public static boolean isNullWhen(Expression expression, Set<Column> nulls) {
        return switch (expression) {
            case Column column -> nulls.contains(column);
            case Constant constant -> constant.value().isNull();
            case Call call -> !call.function().has(Trait.SEES_NULLS) && anyNullWhen(call, nulls);
            case Comparison comparison -> !comparison.relation().seesNulls() && anyNullWhen(comparison, nulls);
            case Lambda lambda -> isNullWhen(lambda.arguments().getFirst(), nulls);
            case Cast _, Expression.Try _, Not _, InList _ -> anyNullWhen(expression, nulls);
            case And _, Or _, Coalesce _ -> children(expression).stream().allMatch(child -> isNullWhen(child, nulls));
            case Case _, IsNull _, DynamicFilter _ -> false;
            case Expression.Prefilter filter -> false;
        };
    }

    /** Whether the condition is sure not to be true in a row where all of {@code nulls} are NULL. */
    public static boolean rejectsNulls(Expression condition, Set<Column> nulls) {
        return switch (condition) {
            case And and -> and.operands().stream().anyMatch(operand -> rejectsNulls(operand, nulls));
            case Or or -> or.operands().stream().allMatch(operand -> rejectsNulls(operand, nulls));
            case Not(IsNull(Expression input)) -> isNullWhen(input, nulls);
            case Expression.Prefilter filter -> rejectsNulls(filter.condition(), nulls);
            default -> isNullWhen(condition, nulls);
        };
    }

    private static boolean anyNullWhen(Expression expression, Set<Column> nulls) {
        return children(expression).stream().anyMatch(child -> isNullWhen(child, nulls));
    }

    private static void collectColumns(Expression expression, Set<Column> columns) {
        if (expression instanceof Column column) {
            columns.add(column);
        }
        for (Expression child : children(expression)) {
            collectColumns(child, columns);
        }
    }
}
