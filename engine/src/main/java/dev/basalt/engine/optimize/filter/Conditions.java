package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.And;
import dev.basalt.engine.plan.Expression.Cast;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Condition;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expression.InList;
import dev.basalt.engine.plan.Expression.Not;
import dev.basalt.engine.plan.Expression.Or;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rewrites of one condition whose parts are simplified. All keep its three-valued meaning, NULL included. */
final class Conditions {
    private Conditions() {}

    static Expression simplify(Condition condition) {
        return switch (condition) {
            case Comparison comparison -> comparison(comparison);
            case InList list -> inList(list);
            case And and -> and(and.operands());
            case Or or -> or(or.operands());
            case Not not -> not(not.input());
            default -> condition;
        };
    }

    /** Puts a constant on the right, and converts it rather than the column. */
    private static Expression comparison(Comparison comparison) {
        Relation relation = comparison.relation();
        if (comparison.left() instanceof Constant && !(comparison.right() instanceof Constant)) {
            return comparison(new Comparison(
                    relation.mirrored(), /* left= */ comparison.right(), /* right= */ comparison.left()));
        }
        if (comparison.right() instanceof Constant(Value value)) {
            if (value.isNull() && !relation.seesNulls()) {
                return Expressions.nullOf(Type.BOOLEAN);
            }
            if (comparison.left() instanceof Expression.Call call && !value.isNull()) {
                return call.function().has(Trait.MULTIPLICATION)
                        ? withoutFactor(comparison, call, value)
                        : withoutOffset(comparison, call, value);
            }
            if (comparison.left() instanceof Cast cast && isLossless(cast)) {
                Value narrow = beforeCast(value, cast);
                return narrow == null
                        ? comparison
                        : comparison(new Comparison(relation, cast.input(), new Constant(narrow)));
            }
        }
        return comparison;
    }

    /** {@code a + 5 < 7} becomes {@code a < 2}, which statistics and indexes can answer. As in DuckDB, the sum can then no longer overflow. */
    private static Expression withoutOffset(Comparison comparison, Expression.Call call, Value value) {
        boolean adds = call.function().has(Trait.ADDITION);
        if (!(adds || call.function().has(Trait.SUBTRACTION))
                || !call.arguments().stream()
                        .allMatch(argument -> argument.type().equals(value.type()))) {
            return comparison;
        }
        int constant = adds && call.arguments().getFirst() instanceof Constant ? 0 : 1;
        if (!(call.arguments().get(constant) instanceof Constant offset)) {
            return comparison;
        }
        Value moved =
                Constants.evaluate(new Expression.Try(Expressions.call(adds ? "-" : "+", new Constant(value), offset)));
        return moved.isNull() || !moved.type().equals(value.type())
                ? comparison
                : comparison(
                        new Comparison(comparison.relation(), call.arguments().get(1 - constant), new Constant(moved)));
    }

    /** As {@link #withoutOffset}: {@code a * 2 < 66} becomes {@code a < 33}, if the factor is positive and leaves no remainder. */
    private static Expression withoutFactor(Comparison comparison, Expression.Call call, Value value) {
        int constant = call.arguments().getFirst() instanceof Constant ? 0 : 1;
        Expression other = call.arguments().get(1 - constant);
        if (!(call.arguments().get(constant) instanceof Constant(Value factor))
                || !other.type().equals(value.type())
                || !factor.type().equals(value.type())
                || !value.type().layout().isNarrow()
                || factor.isNull()
                || factor.bits() <= 0
                || value.bits() % factor.bits() != 0) {
            return comparison;
        }
        return comparison(new Comparison(
                comparison.relation(), other, new Constant(Value.ofBits(value.type(), value.bits() / factor.bits()))));
    }

    /**
     * A member that the input's own type cannot hold exactly equals none of its values, and is dropped. One member always stays, so
     * that the input is still read: a type that was detected from a sample may turn out to be wider.
     */
    private static Expression inList(InList list) {
        if (list.input() instanceof Cast cast && isLossless(cast)) {
            List<Value> narrowed = new ArrayList<>();
            for (Value value : list.values()) {
                Value narrow = beforeCast(value, cast);
                if (narrow != null) {
                    narrowed.add(narrow);
                }
            }
            if (!narrowed.stream().allMatch(Value::isNull)) {
                return inList(new InList(cast.input(), List.copyOf(narrowed)));
            }
        }
        return list.values().size() == 1
                ? comparison(new Comparison(
                        Relation.EQUAL, list.input(), new Constant(list.values().getFirst())))
                : list;
    }

    private static boolean isLossless(Cast cast) {
        return cast.input().type().kind() != Type.Kind.NULL
                && Casts.isLossless(cast.input().type(), cast.type());
    }

    /** The input that a lossless cast turns into this value, if there is one. */
    private static @Nullable Value beforeCast(Value value, Cast cast) {
        Value narrow =
                Constants.evaluate(new Cast(new Constant(value), cast.input().type(), true));
        if (value.isNull()) {
            return narrow;
        }
        return narrow.isNull()
                        || Value.compare(value, Constants.evaluate(new Cast(new Constant(narrow), cast.type(), false)))
                                != 0
                ? null
                : narrow;
    }

    private static Expression not(Expression input) {
        return switch (input) {
            case Not not -> not.input();
            case Comparison comparison ->
                new Comparison(comparison.relation().negated(), comparison.left(), comparison.right());
            case Or or -> and(Expressions.mapAll(or.operands(), Conditions::not));
            case Constant(Value value) -> value.isNull() ? input : new Constant(Value.of(!value.isTrue()));
            default -> new Not(input);
        };
    }

    private static Expression and(List<Expression> operands) {
        List<Expression> parts = withoutRepeats(operands.stream()
                .flatMap(operand -> Expressions.conjuncts(operand).stream())
                .toList());
        return parts.contains(Expressions.FALSE) ? Expressions.FALSE : Expressions.and(parts);
    }

    private static Expression or(List<Expression> operands) {
        List<Expression> parts = withoutRepeats(operands.stream()
                .flatMap(operand -> (operand instanceof Or or ? or.operands() : List.of(operand)).stream())
                .filter(operand -> !operand.equals(Expressions.FALSE))
                .toList());
        if (parts.contains(Expressions.TRUE)) {
            return Expressions.TRUE;
        }
        parts = gatherLists(parts);
        return parts.size() < 2 ? Expressions.or(parts) : factor(parts);
    }

    /** {@code a = 1 OR b OR a IN (2, 3)} becomes {@code a IN (1, 2, 3) OR b}. */
    private static List<Expression> gatherLists(List<Expression> parts) {
        Map<Expression, List<Value>> lists = new LinkedHashMap<>();
        List<Expression> kept = new ArrayList<>();
        for (Expression part : parts) {
            InList list = asList(part);
            if (list == null || !lists.containsKey(list.input())) {
                kept.add(part);
            }
            if (list != null) {
                lists.computeIfAbsent(list.input(), expression -> new ArrayList<>())
                        .addAll(list.values());
            }
        }
        kept.replaceAll(part -> {
            InList list = asList(part);
            return list == null
                    ? part
                    : inList(new InList(list.input(), List.copyOf(lists.getOrDefault(list.input(), List.of()))));
        });
        return kept;
    }

    private static @Nullable InList asList(Expression part) {
        InList list = switch (part) {
            case InList given -> given;
            case Comparison(Relation relation, Expression input, Constant(Value value))
            when relation == Relation.EQUAL -> new InList(input, List.of(value));
            default -> null;
        };
        return list == null || Expressions.isVolatile(list.input()) ? null : list;
    }

    /**
     * {@code (a AND b) OR (a AND c)} becomes {@code a AND (b OR c)}, which can expose an equality for a join to use as its key.
     */
    private static Expression factor(List<Expression> parts) {
        Set<Expression> common = new LinkedHashSet<>(Expressions.conjuncts(parts.getFirst()));
        common.removeIf(part -> Expressions.isVolatile(part) || Expressions.canFail(part));
        parts.forEach(part -> common.retainAll(new HashSet<>(Expressions.conjuncts(part))));
        if (common.isEmpty()) {
            return Expressions.or(parts);
        }
        List<Expression> rests = Expressions.mapAll(
                parts,
                part -> Expressions.and(Expressions.conjuncts(part).stream()
                        .filter(own -> !common.contains(own))
                        .toList()));
        List<Expression> factors = new ArrayList<>(common);
        factors.add(or(rests));
        return and(factors);
    }

    private static List<Expression> withoutRepeats(List<Expression> parts) {
        Set<Expression> seen = new LinkedHashSet<>();
        return parts.stream()
                .filter(part -> seen.add(part) || Expressions.isVolatile(part))
                .toList();
    }
}
