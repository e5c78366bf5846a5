package dev.basalt.engine.evaluate;

import dev.basalt.engine.evaluate.dictionary.DayCodes;
import dev.basalt.engine.evaluate.dictionary.DictionaryMapper;
import dev.basalt.engine.evaluate.predicate.BooleanPredicate;
import dev.basalt.engine.evaluate.predicate.ComparisonPredicate;
import dev.basalt.engine.evaluate.predicate.DictionaryPredicate;
import dev.basalt.engine.evaluate.predicate.DynamicPredicate;
import dev.basalt.engine.evaluate.predicate.InListPredicate;
import dev.basalt.engine.evaluate.predicate.JunctionPredicate;
import dev.basalt.engine.evaluate.predicate.NullPredicate;
import dev.basalt.engine.evaluate.predicate.Predicate;
import dev.basalt.engine.evaluate.predicate.PrefilterPredicate;
import dev.basalt.engine.evaluate.predicate.RangePredicate;
import dev.basalt.engine.evaluate.predicate.Truth.Wanted;
import dev.basalt.engine.evaluate.value.CallEvaluator;
import dev.basalt.engine.evaluate.value.CaseEvaluator;
import dev.basalt.engine.evaluate.value.CoalesceEvaluator;
import dev.basalt.engine.evaluate.value.ConcatenationEvaluator;
import dev.basalt.engine.evaluate.value.LabelEvaluator;
import dev.basalt.engine.evaluate.value.LambdaEvaluator;
import dev.basalt.engine.evaluate.value.ParameterEvaluator;
import dev.basalt.engine.evaluate.value.TruthEvaluator;
import dev.basalt.engine.evaluate.value.TryEvaluator;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnList;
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
import dev.basalt.engine.plan.SharedExpression;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compiles expressions for batches whose columns are in a given order. The largest parts that read a single column are
 * put behind a {@link DictionaryMapper}, so that they run once per distinct value where the column is a dictionary.
 */
public final class ExpressionCompiler {
    /**
     * Some evaluators keep a batch as wide as their input. If they would leave more columns than this unread, they get a batch of
     * only the columns that they read.
     */
    private static final int MOST_UNREAD_COLUMNS = 64;

    private final ColumnList layout;
    private final EvaluationContext context;
    private final Mapping mapping;
    private final @Nullable CommonSubexpressions commonParts;

    /** Present inside an expression that has shared parts. */
    private final @Nullable SharedScope scope;

    /** Each evaluator that picks rows has a compiler of its own, and uses its subsets one after another. */
    private @Nullable Batch subsetRows;

    /** {@code layout} is that of the whole batch, with the numbers of its rows. */
    private record SharedScope(SharedValues values, ColumnList layout, Mapping mapping) {}

    /** Which {@link DictionaryMapper}s a compiler makes: none, those inside another, or those that lie in no other. */
    private enum Mapping {
        NONE,
        NESTED,
        OUTERMOST
    }

    ExpressionCompiler(List<Column> layout, EvaluationContext context) {
        this(ColumnList.of(layout), context, Mapping.OUTERMOST, null, null);
    }

    private ExpressionCompiler(
            ColumnList layout,
            EvaluationContext context,
            Mapping mapping,
            @Nullable CommonSubexpressions commonParts,
            @Nullable SharedScope scope) {
        this.layout = layout;
        this.context = context;
        this.mapping = mapping;
        this.commonParts = commonParts;
        this.scope = scope;
    }

    /** A compiler whose evaluators compute the common parts once per batch. */
    ExpressionCompiler sharing(CommonSubexpressions parts) {
        return new ExpressionCompiler(layout, context, mapping, parts, scope);
    }

    /** A compiler for parts that see only some of the batch's rows, and so can share nothing. */
    ExpressionCompiler conditional() {
        return new ExpressionCompiler(layout, context, mapping, null, scope);
    }

    public EvaluationContext context() {
        return context;
    }

    /** Picks rows from the columns that an expression reads. */
    public Subset subsetFor(Expression expression) {
        if (subsetRows == null) {
            subsetRows = new Batch(layout.size());
        }
        return new Subset(reads(expression).stream().mapToInt(this::index).toArray(), subsetRows);
    }

    public Evaluator value(Expression expression) {
        if (scope == null && hasSharedPart(expression)) {
            SharedValues values =
                    commonParts == null ? new SharedValues(layout.size()) : commonParts.sharedValues(layout.size());
            Evaluator evaluator = within(values).value(expression);
            return batch -> evaluator.evaluate(enter(values, batch));
        }
        if (commonParts != null && commonParts.isCommon(expression)) {
            return commonParts.share(expression, () -> unsharedValue(expression));
        }
        return unsharedValue(expression);
    }

    public Predicate predicate(Expression expression, Wanted wanted) {
        if (scope == null && hasSharedPart(expression)) {
            SharedValues values =
                    commonParts == null ? new SharedValues(layout.size()) : commonParts.sharedValues(layout.size());
            Predicate predicate = within(values).predicate(expression, wanted);
            return batch -> predicate.test(enter(values, batch));
        }
        Narrowing narrowing = narrowing(expression);
        if (narrowing != null) {
            Predicate predicate = narrowing.compiler.predicate(expression, wanted);
            return batch -> predicate.test(narrowing.pick(batch));
        }
        Column column = expression instanceof Condition ? mappableColumn(expression) : null;
        if (column == null || isNullTest(expression) || expression instanceof Expression.Prefilter) {
            return directPredicate(expression, wanted);
        }
        boolean keepsNulls = Expressions.isNullWhen(expression, Set.of(column));
        int index = index(column);
        Predicate plain = insideMapper(keepsNulls).directPredicate(expression, wanted);
        Predicate flat = withSharedCalls(expression)
                .map(shared -> forFlatColumns().predicate(shared, wanted))
                .orElse(null);
        return new DictionaryPredicate(
                index,
                flat == null
                        ? plain
                        : batch -> (batch.column(index) instanceof DictionaryVector ? plain : flat).test(batch),
                keepsNulls,
                DayCodes.serves(expression, column),
                context);
    }

    /** A compiler for a batch of only some columns, and the means to make that batch. */
    private record Narrowing(ExpressionCompiler compiler, Batch picked, int[] indexes) {
        Batch pick(Batch batch) {
            return picked.pick(batch, indexes);
        }
    }

    /** Null unless the batch is far wider than what the expression reads, and its evaluator would keep batches of that width. */
    private @Nullable Narrowing narrowing(Expression expression) {
        if (layout.size() <= MOST_UNREAD_COLUMNS || !(picksRows(expression) || mappableColumn(expression) != null)) {
            return null;
        }
        ColumnList read = ColumnList.of(List.copyOf(reads(expression)));
        return layout.size() - read.size() <= MOST_UNREAD_COLUMNS
                ? null
                : new Narrowing(
                        new ExpressionCompiler(read, context, mapping, null, scope),
                        new Batch(read.size()),
                        read.stream().mapToInt(this::index).toArray());
    }

    private static boolean picksRows(Expression expression) {
        return expression instanceof Case
                || expression instanceof Coalesce
                || expression instanceof Expression.Try
                || expression instanceof And
                || expression instanceof Or;
    }

    private ExpressionCompiler within(SharedValues values) {
        ColumnList numbered = layout.plus(List.of(SharedValues.ROW));
        return new ExpressionCompiler(
                numbered, context, mapping, commonParts, new SharedScope(values, numbered, mapping));
    }

    /**
     * Adds row numbers to a batch. Each call starts a new batch and clears the shared values, unless {@code CommonSubexpressions}
     * does that.
     */
    private Batch enter(SharedValues values, Batch batch) {
        if (commonParts == null) {
            values.forget();
        }
        return values.enter(batch);
    }

    private Evaluator sharedValue(SharedExpression expression) {
        SharedScope whole = Objects.requireNonNull(scope);
        return whole.values.reader(
                expression,
                index(SharedValues.ROW),
                new ExpressionCompiler(whole.layout, context, whole.mapping, null, whole));
    }

    /** The columns that an expression's evaluator reads. Of a shared part, that is only the numbers of the rows. */
    private static Set<Column> reads(Expression expression) {
        Set<Column> columns = new LinkedHashSet<>();
        addReads(expression, columns);
        return columns;
    }

    private static void addReads(Expression expression, Set<Column> columns) {
        switch (expression) {
            case Column column -> columns.add(column);
            case SharedExpression shared -> columns.add(SharedValues.ROW);
            default -> Expressions.children(expression).forEach(child -> addReads(child, columns));
        }
    }

    private static boolean hasSharedPart(Expression expression) {
        if (expression instanceof SharedExpression) {
            return true;
        }
        for (Expression child : Expressions.children(expression)) {
            if (hasSharedPart(child)) {
                return true;
            }
        }
        return false;
    }

    private Evaluator unsharedValue(Expression expression) {
        Narrowing narrowing = narrowing(expression);
        if (narrowing != null) {
            Evaluator evaluator = narrowing.compiler.value(expression);
            return batch -> evaluator.evaluate(narrowing.pick(batch));
        }
        Column column = mappableColumn(expression);
        if (column == null || isNullTest(expression) || isFreeCast(expression)) {
            return directValue(expression);
        }
        boolean keepsNulls = Expressions.isNullWhen(expression, Set.of(column));
        int index = index(column);
        Evaluator plain = insideMapper(keepsNulls).directValue(expression);
        Evaluator flat =
                withSharedCalls(expression).map(forFlatColumns()::value).orElse(null);
        return new DictionaryMapper(
                        index,
                        flat == null
                                ? plain
                                : batch -> (batch.column(index) instanceof DictionaryVector ? plain : flat)
                                        .evaluate(batch),
                        keepsNulls,
                        context)
                .byDay(DayCodes.serves(expression, column));
    }

    /**
     * A compiler for the expression inside a {@link DictionaryMapper}. If it can turn NULL into a value, the mapper runs it row
     * by row on batches with NULLs, so its parts may get mappers of their own.
     */
    private ExpressionCompiler insideMapper(boolean keepsNulls) {
        return new ExpressionCompiler(layout, context, keepsNulls ? Mapping.NONE : Mapping.NESTED, null, scope);
    }

    /** A form of a mapper's expression that computes repeated calls once. It serves where the column is flat, and its parts need no mappers. A batch has one column of row numbers, so there is none inside another expression with shared parts. */
    private Optional<Expression> withSharedCalls(Expression expression) {
        return mapping == Mapping.OUTERMOST && scope == null ? RepeatedCalls.share(expression) : Optional.empty();
    }

    private ExpressionCompiler forFlatColumns() {
        return new ExpressionCompiler(layout, context, Mapping.NONE, null, null);
    }

    private Evaluator directValue(Expression expression) {
        return switch (expression) {
            case Column column -> {
                int index = index(column);
                yield batch -> batch.column(index);
            }
            case Constant(Value value) -> {
                ConstantVector constant = new ConstantVector(value, 1);
                yield batch -> constant.extend(batch.size());
            }
            case Expression.Parameter parameter
            when context.hasParameters() -> new ParameterEvaluator(parameter.number(), context);
            case Expression.Parameter parameter ->
                directValue(new Constant(parameter.planned().pin(parameter.number())));
            case SharedExpression shared -> sharedValue(shared);
            case Call call
            when call.function().has(Trait.CONCATENATION)
                    && call.arguments().stream().anyMatch(this::continuesChain) ->
                new ConcatenationEvaluator(chain(call, new ArrayList<>()));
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
            case And and -> new JunctionPredicate(and.operands(), false, wanted, conditional());
            case Or or -> new JunctionPredicate(or.operands(), true, wanted, conditional());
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

    /** Whether an operand of a concatenation is one too, and gains nothing by being computed on its own. */
    private boolean continuesChain(Expression operand) {
        return operand instanceof Call call
                && call.function().has(Trait.CONCATENATION)
                && (commonParts == null || !commonParts.isCommon(operand));
    }

    private List<Evaluator> chain(Call call, List<Evaluator> operands) {
        for (Expression operand : call.arguments()) {
            if (continuesChain(operand)) {
                chain((Call) operand, operands);
            } else {
                operands.add(value(operand));
            }
        }
        return operands;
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
        // What is mapped is kept, and a parameter may have another value by then.
        if (mapping == Mapping.NONE || expression instanceof Column || context.hasParameters()) {
            return null;
        }
        List<Column> columns = Expressions.firstColumns(expression, 2);
        return columns.size() == 1
                        && !Expressions.isVolatile(expression)
                        && (scope == null || !hasSharedPart(expression))
                ? columns.getFirst()
                : null;
    }

    private static boolean isNullTest(Expression expression) {
        Expression test = expression instanceof Not not ? not.input() : expression;
        return test instanceof IsNull(Expression input) && input instanceof Column;
    }

    private static boolean isFreeCast(Expression expression) {
        return expression instanceof Cast cast && Expressions.function(cast).has(Trait.KEEPS_STORAGE);
    }

    private int index(Column column) {
        int index = layout.indexOf(column);
        if (index < 0) {
            throw new IllegalStateException(column + " is not among " + layout);
        }
        return index;
    }
}
