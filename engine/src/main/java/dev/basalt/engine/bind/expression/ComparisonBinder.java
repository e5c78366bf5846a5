package dev.basalt.engine.bind.expression;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Coalesce;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Binds comparisons of values and of rows, BETWEEN, and IN with a list. */
public final class ComparisonBinder {
    private interface FieldTest {
        Expression apply(Relation relation, Operand left, Operand right);
    }

    private ComparisonBinder() {}

    static Relation relation(Expr.ComparisonOperator operator) {
        return switch (operator) {
            case EQUAL -> Relation.EQUAL;
            case NOT_EQUAL -> Relation.NOT_EQUAL;
            case LESS -> Relation.LESS;
            case LESS_OR_EQUAL -> Relation.LESS_OR_EQUAL;
            case GREATER -> Relation.GREATER;
            case GREATER_OR_EQUAL -> Relation.GREATER_OR_EQUAL;
            case DISTINCT_FROM -> Relation.DISTINCT;
            case NOT_DISTINCT_FROM -> Relation.NOT_DISTINCT;
        };
    }

    static Expression bind(Expr.Comparison comparison, ExpressionBinder binder) {
        Relation relation = relation(comparison.operator());
        return areRows(comparison.left(), List.of(comparison.right()))
                ? compareRows(relation, fields(comparison.left(), binder), fields(comparison.right(), binder))
                : compare(relation, binder.free(comparison.left()), binder.free(comparison.right()));
    }

    /** Written rows are compared field by field, which gives joins their keys and scans their filters. */
    private static boolean areRows(Expr first, List<Expr> others) {
        return first instanceof Expr.Row row
                && row.fields().size() > 1
                && others.stream().allMatch(Expr.Row.class::isInstance);
    }

    /** The test of a constant list for a value as an IN list, which scans can use; any other call as it is. */
    static Expression asInList(Expression.Call call) {
        if (call.arguments().size() == 2
                && call.arguments().getFirst().type().kind() == Kind.LIST
                && FunctionRegistry.plays(call.function().signature().name(), Role.TESTS_MEMBERSHIP)
                && Operand.of(call.arguments().getFirst()).folded().expression() instanceof Constant(Value list)
                && !list.isNull()) {
            List<Value> values =
                    list.parts().stream().filter(value -> !value.isNull()).toList();
            return values.isEmpty()
                    ? call
                    : new Expression.InList(call.arguments().getLast(), values);
        }
        return call;
    }

    /** The fields of a row, or a single value as a row of one. */
    static List<Operand> fields(Expr expr, ExpressionBinder binder) {
        return expr instanceof Expr.Row row
                ? row.fields().stream().map(binder::repeated).toList()
                : List.of(binder.operand(expr));
    }

    public static Expression compare(Relation relation, Operand left, Operand right) {
        Type type = Operand.comparisonType(List.of(left, right), relation);
        return relation.holds(-1) == relation.holds(1) && Collations.hasCollation(type)
                ? new Comparison(
                        relation, Collations.equalityKey(left.as(type)), Collations.equalityKey(right.as(type)))
                : new Comparison(relation, left.key(type), right.key(type));
    }

    /** As ANY and IN compare a row with those of a subquery: a NULL field is unknown. */
    static Expression compareFields(Relation relation, List<Operand> left, List<Operand> right) {
        return combine(relation, left, right, ComparisonBinder::compare);
    }

    /** As two written rows compare: they are values, in which a NULL field equals NULL and exceeds all else. */
    private static Expression compareRows(Relation relation, List<Operand> left, List<Operand> right) {
        return combine(relation, left, right, ComparisonBinder::compareTotally);
    }

    private static Expression compareTotally(Relation relation, Operand left, Operand right) {
        return switch (relation) {
            case EQUAL, NOT_DISTINCT -> compare(Relation.NOT_DISTINCT, left, right);
            case NOT_EQUAL, DISTINCT -> compare(Relation.DISTINCT, left, right);
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> {
                Expression byNulls = new Comparison(
                        relation, new Expression.IsNull(left.expression()), new Expression.IsNull(right.expression()));
                yield new Coalesce(List.of(compare(relation, left, right), byNulls));
            }
        };
    }

    /** Rows are equal if all their fields are, and are ordered by the first fields that differ. */
    private static Expression combine(Relation relation, List<Operand> left, List<Operand> right, FieldTest test) {
        if (left.size() != right.size() || left.isEmpty()) {
            throw ErrorCode.BINDING.error(
                    "cannot compare a row of %d values with one of %d".formatted(left.size(), right.size()));
        }
        List<Expression> pairs = new ArrayList<>();
        for (int index = 0; index < left.size(); index++) {
            pairs.add(test.apply(relation, left.get(index), right.get(index)));
        }
        return switch (relation) {
            case EQUAL, NOT_DISTINCT -> Expressions.and(pairs);
            case NOT_EQUAL, DISTINCT -> Expressions.or(pairs);
            case LESS, LESS_OR_EQUAL -> lexicographic(Relation.LESS, left, right, pairs.getLast(), test);
            case GREATER, GREATER_OR_EQUAL -> lexicographic(Relation.GREATER, left, right, pairs.getLast(), test);
        };
    }

    static Expression between(Expr.Between between, ExpressionBinder binder) {
        if (areRows(between.operand(), List.of(between.low(), between.high()))) {
            List<Operand> row = fields(between.operand(), binder);
            return new Expression.And(List.of(
                    compareRows(Relation.GREATER_OR_EQUAL, row, fields(between.low(), binder)),
                    compareRows(Relation.LESS_OR_EQUAL, row, fields(between.high(), binder))));
        }
        Operand input = binder.repeated(between.operand());
        Operand low = binder.free(between.low());
        Operand high = binder.free(between.high());
        Type type = Operand.comparisonType(List.of(input, low, high), Relation.LESS_OR_EQUAL);
        return new Expression.And(List.of(
                new Comparison(Relation.GREATER_OR_EQUAL, input.key(type), low.key(type)),
                new Comparison(Relation.LESS_OR_EQUAL, input.key(type), high.key(type))));
    }

    static Expression in(Expr.InList in, ExpressionBinder binder) {
        if (areRows(in.operand(), in.values())) {
            List<Operand> row = fields(in.operand(), binder);
            return Expressions.or(in.values().stream()
                    .map(member -> compareRows(Relation.EQUAL, row, fields(member, binder)))
                    .toList());
        }
        List<Operand> all = new ArrayList<>();
        all.add(binder.operand(in.operand()));
        all.addAll(binder.operands(in.values()));
        Type type = Operand.comparisonType(all, Relation.EQUAL);
        Expression input = all.getFirst().key(type);
        List<Value> values = new ArrayList<>();
        List<Expression> others = new ArrayList<>();
        for (Operand member : all.subList(1, all.size())) {
            Expression converted = Operand.of(member.key(type)).folded().expression();
            if (converted instanceof Constant(Value value)) {
                values.add(value);
            } else {
                others.add(converted);
            }
        }
        Expression repeated = others.isEmpty()
                ? input
                : Expressions.share(binder.block().deferred().once(input));
        List<Expression> alternatives = new ArrayList<>();
        if (!values.isEmpty()) {
            alternatives.add(new Expression.InList(repeated, List.copyOf(values)));
        }
        others.forEach(other -> alternatives.add(Expressions.equal(repeated, other)));
        return Expressions.or(alternatives);
    }

    private static Expression lexicographic(
            Relation strict, List<Operand> left, List<Operand> right, Expression last, FieldTest test) {
        List<Expression> ahead = new ArrayList<>();
        List<Expression> tied = new ArrayList<>();
        for (int index = 0; index < left.size() - 1; index++) {
            ahead.add(test.apply(strict, left.get(index), right.get(index)));
            tied.add(test.apply(Relation.EQUAL, left.get(index), right.get(index)));
        }
        ahead.add(last);
        return Expressions.lexicographic(ahead, tied);
    }
}
