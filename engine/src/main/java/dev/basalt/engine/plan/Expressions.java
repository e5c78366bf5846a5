package dev.basalt.engine.plan;

import dev.basalt.engine.context.TaskContext;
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
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds, walks and asks about expressions. */
public final class Expressions {
    public static final Expression TRUE = new Constant(Value.TRUE);
    public static final Expression FALSE = new Constant(Value.FALSE);

    /** An expression of up to this many nodes is repeated rather than shared, which lets every rule see into it. */
    private static final int MOST_REPEATED_NODES = 48;

    private static final int MOST_NESTED_FIELDS = 8;

    private Expressions() {}

    /** The expression in a form that may stand in many positions, at a cost that does not depend on its size. */
    public static Expression share(Expression expression) {
        return isLarge(expression) ? new SharedExpression(expression) : expression;
    }

    /** Whether {@link #share} would change the expression. */
    public static boolean isLarge(Expression expression) {
        return nodesLeft(expression, MOST_REPEATED_NODES) < 0;
    }

    /** The number of nodes with all shared parts written out, or {@code Integer.MAX_VALUE} if that is less. */
    public static int size(Expression expression) {
        if (expression instanceof SharedExpression shared) {
            return shared.size();
        }
        long size = expression instanceof Lambda lambda ? 1L + size(lambda.body()) : 1;
        for (Expression child : children(expression)) {
            size += size(child);
        }
        return (int) Math.min(size, Integer.MAX_VALUE);
    }

    /** The expression with its shared parts written out, which makes it as large as its {@link #size}. */
    public static Expression unshared(Expression expression) {
        return expression instanceof SharedExpression shared
                ? unshared(shared.input())
                : mapChildren(expression, Expressions::unshared);
    }

    /**
     * Makes a recursive rewrite that does each shared part once, however many expressions it is applied to.
     *
     * @param rule rewrites an expression, given the whole rewrite to use on its parts
     */
    public static UnaryOperator<Expression> rewriter(
            BiFunction<Expression, UnaryOperator<Expression>, Expression> rule) {
        return new UnaryOperator<>() {
            private final Map<Expression, Expression> done = new HashMap<>();

            @Override
            public Expression apply(Expression expression) {
                TaskContext.checkpoint();
                if (!(expression instanceof SharedExpression)) {
                    return rule.apply(expression, this);
                }
                Expression result = done.get(expression);
                if (result == null) {
                    result = rule.apply(expression, this);
                    done.put(expression, result);
                }
                return result;
            }
        };
    }

    public static Expression nullOf(Type type) {
        return new Constant(Value.nullOf(type));
    }

    public static Expression cast(Expression input, Type type) {
        return input.type().equals(type) ? input : new Cast(input, type, false);
    }

    public static Expression cast(Expression input, Type type, Zone zone) {
        return input.type().equals(type) ? input : new Cast(input, type, false, zone);
    }

    public static Expression equal(Expression left, Expression right) {
        return new Comparison(Relation.EQUAL, left, right);
    }

    /** The expression, but NULL in the rows where it would fail. */
    public static Expression attempt(Expression expression) {
        return canFail(expression) ? new Expression.Try(expression) : expression;
    }

    public static Expression isNotNull(Expression input) {
        return new Not(new IsNull(input));
    }

    /** Calls a built-in function, with the casts that its arguments need. */
    public static Expression call(String name, Expression... arguments) {
        return call(known -> Functions.scalar(name, known), Expressions::cast, arguments);
    }

    /** As {@link #call(String, Expression...)}, for code that has a zone, and may run outside of planning. */
    public static Expression call(Zone zone, String name, Expression... arguments) {
        return call(known -> Functions.scalar(name, known, zone), (input, type) -> cast(input, type, zone), arguments);
    }

    private static Expression call(
            Function<List<Argument>, BoundScalar> resolver,
            BiFunction<Expression, Type, Expression> caster,
            Expression[] arguments) {
        List<Argument> known = new ArrayList<>();
        for (Expression argument : arguments) {
            known.add(argument instanceof Constant(Value value) ? Argument.of(value) : Argument.of(argument.type()));
        }
        BoundScalar function = resolver.apply(known);
        List<Expression> converted = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            converted.add(
                    caster.apply(arguments[i], function.signature().parameters().get(i)));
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
        TaskContext.checkpoint();
        return switch (expression) {
            case Column column -> List.of();
            case Constant constant -> List.of();
            case Expression.Parameter parameter -> List.of();
            case Call call -> call.arguments();
            case Lambda lambda -> lambda.arguments();
            case Cast cast -> List.of(cast.input());
            case SharedExpression shared -> List.of(shared.input());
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

    /** The expression with each direct child replaced by one of the same type. To recurse, use a {@link #rewriter}. */
    public static Expression mapChildren(Expression expression, UnaryOperator<Expression> map) {
        TaskContext.checkpoint();
        return switch (expression) {
            case Column column -> expression;
            case Constant constant -> expression;
            case Expression.Parameter parameter -> expression;
            case Call call -> new Call(call.function(), mapAll(call.arguments(), map));
            case Lambda lambda ->
                new Lambda(lambda.mode(), mapAll(lambda.arguments(), map), lambda.parameters(), lambda.body());
            case Cast cast -> new Cast(map.apply(cast.input()), cast.type(), cast.lenient(), cast.zone());
            case SharedExpression shared -> share(map.apply(shared.input()));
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
        return substitution(replacements::get).apply(expression);
    }

    /** Replaces the columns for which the function gives an expression. */
    public static UnaryOperator<Expression> substitution(
            Function<Column, ? extends @Nullable Expression> replacements) {
        return rewriter((expression, parts) -> {
            if (expression instanceof Column column) {
                Expression replacement = replacements.apply(column);
                return replacement == null ? column : replacement;
            }
            return mapChildren(expression, parts);
        });
    }

    /** The columns that an expression reads, in order of first use. */
    public static Set<Column> columns(Expression expression) {
        return columns(List.of(expression));
    }

    public static Set<Column> columns(Collection<? extends Expression> expressions) {
        Set<Column> columns = new LinkedHashSet<>();
        Set<Expression> seen = new HashSet<>();
        expressions.forEach(expression -> collectColumns(expression, columns, seen));
        return columns;
    }

    /** The first of an expression's {@link #columns}, no more than {@code most}. It is quick for a small number. */
    public static List<Column> firstColumns(Expression expression, int most) {
        List<Column> columns = new ArrayList<>();
        addFirstColumns(expression, most, columns);
        return columns;
    }

    /** Gives each part of the expressions to an action, and the parts of a shared one only once. */
    public static void forEachPart(Collection<? extends Expression> expressions, Consumer<Expression> action) {
        Set<Expression> seen = new HashSet<>();
        for (Expression expression : expressions) {
            contains(
                    expression,
                    part -> {
                        action.accept(part);
                        return false;
                    },
                    seen);
        }
    }

    /** Whether the expression or any part of it passes the test. */
    public static boolean contains(Expression expression, Predicate<Expression> test) {
        return contains(expression, test, new HashSet<>());
    }

    /** Whether it may call a function with a trait. A lambda counts, whatever it calls. */
    public static boolean mayCall(Expression expression, Trait trait) {
        return contains(
                expression,
                part -> part instanceof Expression.Lambda
                        || (part instanceof Call call && call.function().has(trait)));
    }

    private static boolean contains(Expression expression, Predicate<Expression> test, Set<Expression> seen) {
        if (expression instanceof SharedExpression && !seen.add(expression)) {
            return false;
        }
        if (test.test(expression)) {
            return true;
        }
        for (Expression child : children(expression)) {
            if (contains(child, test, seen)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isVolatile(Expression expression) {
        if (expression instanceof SharedExpression shared) {
            return shared.isVolatile();
        }
        if ((expression instanceof Call call && call.function().has(Trait.VOLATILE))
                || (expression instanceof Lambda lambda && isVolatile(lambda.body()))) {
            return true;
        }
        for (Expression child : children(expression)) {
            if (isVolatile(child)) {
                return true;
            }
        }
        return false;
    }

    public static boolean canFail(Expression expression) {
        return canFail(expression, part -> true);
    }

    /** Whether some part that passes the test can fail by itself. All parts of a shared expression count as passing. */
    static boolean canFail(Expression expression, Predicate<Expression> counts) {
        if (expression instanceof Expression.Prefilter) {
            return false;
        }
        if (expression instanceof SharedExpression shared) {
            return shared.canFail();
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
            case Cast cast -> anyNullWhen(expression, nulls);
            case Expression.Try unused -> anyNullWhen(expression, nulls);
            case Not not -> anyNullWhen(expression, nulls);
            case InList inList -> anyNullWhen(expression, nulls);
            case And and -> children(expression).stream().allMatch(child -> isNullWhen(child, nulls));
            case Or or -> children(expression).stream().allMatch(child -> isNullWhen(child, nulls));
            case Coalesce coalesce -> children(expression).stream().allMatch(child -> isNullWhen(child, nulls));
            case Expression.Parameter parameter -> false;
            case Case unused -> false;
            case IsNull isNull -> false;
            case DynamicFilter dynamicFilter -> false;
            case Expression.Prefilter filter -> false;
            case SharedExpression shared -> false;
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

    private static void collectColumns(Expression expression, Set<Column> columns, Set<Expression> seen) {
        if (expression instanceof Column column) {
            columns.add(column);
        } else if (expression instanceof SharedExpression shared && shared.keepsAllColumns()) {
            columns.addAll(shared.firstColumns());
        } else if (!(expression instanceof SharedExpression) || seen.add(expression)) {
            for (Expression child : children(expression)) {
                collectColumns(child, columns, seen);
            }
        }
    }

    private static void addFirstColumns(Expression expression, int most, List<Column> columns) {
        if (expression instanceof Column column && !columns.contains(column)) {
            columns.add(column);
        }
        List<? extends Expression> parts =
                expression instanceof SharedExpression shared ? shared.firstColumns() : children(expression);
        for (int index = 0; index < parts.size() && columns.size() < most; index++) {
            addFirstColumns(parts.get(index), most, columns);
        }
    }

    /** What is left of a number after one is taken for each node, or a negative number. A shared part is one node, and a lambda's body counts. */
    private static int nodesLeft(Expression expression, int number) {
        int left = number - 1;
        if (expression instanceof Lambda lambda && left >= 0) {
            // A lambda with shared parts is shared whole, or each body that has a copy of it would compute them anew.
            boolean shares = contains(lambda, SharedExpression.class::isInstance)
                    || contains(lambda.body(), SharedExpression.class::isInstance);
            left = shares ? -1 : nodesLeft(lambda.body(), left);
        }
        List<Expression> children = expression instanceof SharedExpression ? List.of() : children(expression);
        for (int index = 0; index < children.size() && left >= 0; index++) {
            left = nodesLeft(children.get(index), left);
        }
        return left;
    }

    /**
     * The condition that one row comes before another, by the first of their fields that differ. It splits long rows in halves,
     * since a level for each field would be too deep.
     *
     * @param ahead for each field, that it puts the first row ahead
     * @param tied for each field but the last, that it is the same in both
     */
    public static Expression lexicographic(List<Expression> ahead, List<Expression> tied) {
        if (ahead.size() == 1) {
            return ahead.getFirst();
        }
        int split = ahead.size() <= MOST_NESTED_FIELDS ? 1 : ahead.size() / 2;
        List<Expression> later = new ArrayList<>(tied.subList(0, split));
        later.add(lexicographic(ahead.subList(split, ahead.size()), tied.subList(split, tied.size())));
        return or(List.of(lexicographic(ahead.subList(0, split), tied.subList(0, split - 1)), and(later)));
    }
}
