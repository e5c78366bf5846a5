package dev.basalt.engine.evaluate;

import dev.basalt.engine.data.ConstantVector;
import dev.basalt.engine.data.Value;
import dev.basalt.engine.evaluate.Truth.Wanted;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.And;
import dev.basalt.engine.plan.Expression.Call;
import dev.basalt.engine.plan.Expression.Case;
import dev.basalt.engine.plan.Expression.Cast;
import dev.basalt.engine.plan.Expression.Coalesce;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Condition;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expression.DynamicFilter;
import dev.basalt.engine.plan.Expression.InList;
import dev.basalt.engine.plan.Expression.IsNull;
import dev.basalt.engine.plan.Expression.Not;
import dev.basalt.engine.plan.Expression.Or;
import dev.basalt.engine.plan.Expressions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compiles expressions for batches whose columns are in a given order. The largest parts that read a single column are
 * put behind a {@link DictionaryMapper}, so that they run once per distinct value where the column is a dictionary.
 */
final class ExpressionCompiler {
    private final Map<Column, Integer> places;
    private final EvaluationContext context;
    private final boolean mapsDictionaries;
    private final @Nullable CommonParts commonParts;

    ExpressionCompiler(List<Column> layout, EvaluationContext context) {
        this(placesOf(layout), context, true, null);
    }

    private ExpressionCompiler(
            Map<Column, Integer> places,
            EvaluationContext context,
            boolean mapsDictionaries,
            @Nullable CommonParts commonParts) {
        this.places = places;
        this.context = context;
        this.mapsDictionaries = mapsDictionaries;
        this.commonParts = commonParts;
    }

    /** A compiler whose evaluators compute the common parts once per batch. */
    ExpressionCompiler sharing(CommonParts parts) {
        return new ExpressionCompiler(places, context, mapsDictionaries, parts);
    }

    /** A compiler for parts that see only some of the batch's rows, and so can share nothing. */
    ExpressionCompiler conditional() {
        return new ExpressionCompiler(places, context, mapsDictionaries, null);
    }

    EvaluationContext context() {
        return context;
    }

    /** Picks rows from the columns that an expression reads. */
    Subset subsetFor(Expression expression) {
        return new Subset(
                Expressions.columns(expression).stream().mapToInt(this::place).toArray());
    }

    Evaluator value(Expression expression) {
        if (commonParts != null && commonParts.isCommon(expression)) {
            return commonParts.share(expression, () -> unsharedValue(expression));
        }
        return unsharedValue(expression);
    }

    Predicate predicate(Expression expression, Wanted wanted) {
        Column column = expression instanceof Condition ? mappableColumn(expression) : null;
        if (column == null || isNullTest(expression) || expression instanceof Expression.Prefilter) {
            return directPredicate(expression, wanted);
        }
        boolean keepsNulls = Expressions.isNullWhen(expression, Set.of(column));
        return new DictionaryPredicate(
                place(column), insideMapper(keepsNulls).directPredicate(expression, wanted), keepsNulls, context);
    }

    private Evaluator unsharedValue(Expression expression) {
        Column column = mappableColumn(expression);
        if (column == null || isNullTest(expression) || isFreeCast(expression)) {
            return directValue(expression);
        }
        boolean keepsNulls = Expressions.isNullWhen(expression, Set.of(column));
        return new DictionaryMapper(
                place(column), insideMapper(keepsNulls).directValue(expression), keepsNulls, context);
    }

    /** An expression that makes values of NULLs is not mapped where it meets one, but its parts may still be. */
    private ExpressionCompiler insideMapper(boolean keepsNulls) {
        return new ExpressionCompiler(places, context, !keepsNulls, null);
    }

    private Evaluator directValue(Expression expression) {
        return switch (expression) {
            case Column column -> {
                int place = place(column);
                yield batch -> batch.column(place);
            }
            case Constant(Value value) -> {
                ConstantVector constant = new ConstantVector(value, 1);
                yield batch -> constant.extend(batch.size());
            }
            case Call call -> call(call.function(), call.arguments());
            case Cast cast -> call(Expressions.function(cast), List.of(cast.input()));
            case Expression.Lambda lambda -> new LambdaEvaluator(lambda, this);
            case Expression.Try attempt -> new TryEvaluator(attempt.input(), conditional());
            case Case choice when LabelEvaluator.serves(choice) -> new LabelEvaluator(choice, conditional());
            case Case choice -> new CaseEvaluator(choice, conditional());
            case Coalesce coalesce -> new CoalesceEvaluator(coalesce, conditional());
            case Condition condition -> new TruthEvaluator(directPredicate(condition, Wanted.BOTH));
        };
    }

    private Predicate directPredicate(Expression expression, Wanted wanted) {
        if (!(expression instanceof Condition condition)) {
            return new BooleanPredicate(value(expression));
        }
        return switch (condition) {
            case Comparison comparison -> {
                Optional<RangePredicate.Range> range = RangePredicate.Range.of(comparison);
                yield range.isPresent()
                        ? new RangePredicate(range.get(), this)
                        : new ComparisonPredicate(comparison, this);
            }
            case And and -> new Junction(and.operands(), false, wanted, conditional());
            case Or or -> new Junction(or.operands(), true, wanted, conditional());
            case Not not -> {
                Predicate input = predicate(not.input(), wanted.negated());
                yield batch -> input.test(batch).negate();
            }
            case IsNull test -> new NullPredicate(value(test.input()));
            case InList list -> new InListPredicate(list, this);
            case DynamicFilter filter -> new DynamicPredicate(filter, this);
            case Expression.Prefilter filter ->
                new PrefilterPredicate(conditional().predicate(filter.condition(), Wanted.TRUE));
        };
    }

    private Evaluator call(BoundScalar function, List<Expression> arguments) {
        if (function.has(Trait.KEEPS_STORAGE)) {
            return value(arguments.getFirst());
        }
        List<Optional<Value>> constants = arguments.stream()
                .map(argument ->
                        argument instanceof Constant(Value value) ? Optional.of(value) : Optional.<Value>empty())
                .toList();
        return new CallEvaluator(function, arguments.stream().map(this::value).toList(), constants, context.kernels());
    }

    private @Nullable Column mappableColumn(Expression expression) {
        if (!mapsDictionaries || expression instanceof Column || Expressions.isVolatile(expression)) {
            return null;
        }
        Set<Column> columns = Expressions.columns(expression);
        return columns.size() == 1 ? columns.iterator().next() : null;
    }

    private static boolean isNullTest(Expression expression) {
        Expression test = expression instanceof Not not ? not.input() : expression;
        return test instanceof IsNull(Expression input) && input instanceof Column;
    }

    private static boolean isFreeCast(Expression expression) {
        return expression instanceof Cast cast && Expressions.function(cast).has(Trait.KEEPS_STORAGE);
    }

    private int place(Column column) {
        Integer place = places.get(column);
        if (place == null) {
            throw new IllegalStateException(column + " is not among " + places.keySet());
        }
        return place;
    }

    private static Map<Column, Integer> placesOf(List<Column> layout) {
        Map<Column, Integer> places = new HashMap<>();
        for (int place = 0; place < layout.size(); place++) {
            places.put(layout.get(place), place);
        }
        return places;
    }
}
