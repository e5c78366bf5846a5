package dev.basalt.engine.function.aggregate;

import static dev.basalt.engine.function.Trait.COUNT;
import static dev.basalt.engine.function.Trait.IGNORES_DUPLICATES;
import static dev.basalt.engine.function.Trait.MAXIMUM;
import static dev.basalt.engine.function.Trait.MINIMUM;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.Trait.ORDER_SENSITIVE;
import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.DECIMAL;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.HUGEINT;
import static dev.basalt.engine.type.Type.Kind.INTERVAL;
import static dev.basalt.engine.type.Type.Kind.TIME;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMPTZ;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The declarations of the aggregate functions. Their examples read the rows (x, y) that the reference gives. */
public final class Aggregates {
    private Aggregates() {}

    /** The aggregate with a name, if there is one; with {@code null}, all of them. */
    public static List<Declaration<Supplier<Accumulator>>> declarations(@Nullable String name) {
        Declarations<Supplier<Accumulator>> functions = new Declarations<>(name);
        declareTotals(functions);
        declareChoices(functions);
        declareFolds(functions);
        declareStatistics(functions);
        declareRegressions(functions);
        Holistic.declare(functions);
        return functions.found();
    }

    private static void declareTotals(Declarations<Supplier<Accumulator>> functions) {
        if (functions.declares(
                "count count_star", "The number of rows, or of values that are not NULL.", "count(x)", "3")) {
            functions.plays(Role.COUNTS_ROWS, Role.COMPARES_FIRST);
            // StructSplitting gives it arguments for a DISTINCT, whose NULLs count.
            functions.add(List.of(), BIGINT, Count::new, COUNT, SEES_NULLS, NEVER_FAILS);
            functions.addGeneric(
                    List.of(ANY),
                    BIGINT,
                    arguments ->
                            Implementation.of(List.of(first(arguments)), Type.BIGINT, Count::new, COUNT, NEVER_FAILS));
        }
        if (functions.declares("count_if countif", "The number of true values.", "count_if(x > 1)", "2")) {
            functions.add(List.of(BOOLEAN), HUGEINT, () -> exactTotal(Type.BOOLEAN, Type.HUGEINT), NEVER_FAILS);
        }
        if (functions.declares("sum", "The sum, exact for integers and decimals.", "sum(x)", "9")) {
            functions.plays(Role.ADDS_UP);
            functions.add(List.of(BOOLEAN), HUGEINT, () -> exactTotal(Type.BOOLEAN, Type.HUGEINT), NEVER_FAILS);
            for (Kind kind : ImplicitCasts.INTEGERS) {
                functions.addGeneric(
                        List.of(kind),
                        HUGEINT,
                        total(Type.of(kind), Type.HUGEINT).with(Trait.SUM));
            }
            functions.addGeneric(
                    List.of(DECIMAL),
                    DECIMAL,
                    arguments -> total(
                            first(arguments),
                            Type.decimal(Type.MAX_PRECISION, first(arguments).scale())));
            functions.add(List.of(DOUBLE), DOUBLE, () -> new RealSum(false), NEVER_FAILS);
        }
        if (functions.declares("avg mean", "The arithmetic mean.", "avg(x)", "3.0")) {
            functions.plays(Role.ADDS_UP);
            for (Kind kind : ImplicitCasts.INTEGERS) {
                functions.addGeneric(List.of(kind), DOUBLE, total(Type.of(kind), Type.DOUBLE));
            }
            functions.addGeneric(List.of(DECIMAL), DOUBLE, arguments -> total(first(arguments), Type.DOUBLE));
            functions.add(List.of(DOUBLE), DOUBLE, () -> new RealSum(true), NEVER_FAILS);
            functions.addGeneric(List.of(TIMESTAMP), TIMESTAMP, total(Type.TIMESTAMP, Type.TIMESTAMP));
            functions.addGeneric(List.of(TIMESTAMPTZ), TIMESTAMPTZ, total(Type.TIMESTAMPTZ, Type.TIMESTAMPTZ));
            functions.addGeneric(List.of(TIME), TIME, total(Type.TIME, Type.TIME));
            functions.add(List.of(INTERVAL), INTERVAL, IntervalMean::new, NEVER_FAILS);
        }
        if (functions.declares("fsum kahan_sum sumkahan", "The sum, with less rounding error.", "fsum(x)", "9.0")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new CompensatedSum(false), NEVER_FAILS);
        }
        if (functions.declares("favg", "The mean, with less rounding error.", "favg(x)", "3.0")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new CompensatedSum(true), NEVER_FAILS);
        }
    }

    private static void declareChoices(Declarations<Supplier<Accumulator>> functions) {
        if (functions.declares("min", "The least value, or a list of so many.", "min(x)", "1")) {
            functions.plays(Role.LEAST);
            addChoice(functions, type -> extreme(type, false), MINIMUM, IGNORES_DUPLICATES, NEVER_FAILS);
            Holistic.addTop(functions, List.of(ANY, BIGINT), false);
        }
        if (functions.declares(
                "max", "The greatest value, or a list of so many. NaN is greater than any number.", "max(x)", "6")) {
            functions.plays(Role.GREATEST);
            addChoice(functions, type -> extreme(type, true), MAXIMUM, IGNORES_DUPLICATES, NEVER_FAILS);
            Holistic.addTop(functions, List.of(ANY, BIGINT), true);
        }
        if (functions.declares("first arbitrary", "The first value, even if it is NULL.", "first(x)", "1")) {
            functions.plays(Role.FIRST_ROW);
            addChoice(functions, type -> new Pick(type, false), SEES_NULLS, ORDER_SENSITIVE, NEVER_FAILS);
        }
        if (functions.declares("last", "The last value, even if it is NULL.", "last(x)", "6")) {
            functions.plays(Role.LAST_ROW);
            addChoice(functions, type -> new Pick(type, true), SEES_NULLS, ORDER_SENSITIVE, NEVER_FAILS);
        }
        if (functions.declares("any_value", "The first value that is not NULL.", "any_value(x)", "1")) {
            functions.plays(Role.FIRST_NOT_NULL);
            addChoice(functions, type -> new Pick(type, false), ORDER_SENSITIVE, IGNORES_DUPLICATES, NEVER_FAILS);
        }
        if (functions.declares(
                "arg_min argmin min_by",
                "The first argument where the second is least, or a list of so many.",
                "arg_min(x, y)",
                "2")) {
            functions.plays(Role.COMPARES_SECOND);
            addChoiceByKey(functions, false, ORDER_SENSITIVE, IGNORES_DUPLICATES, NEVER_FAILS);
            Holistic.addTop(functions, List.of(ANY, ANY, BIGINT), false);
        }
        if (functions.declares(
                "arg_max argmax max_by",
                "The first argument where the second is greatest, or a list of so many.",
                "arg_max(x, y)",
                "1")) {
            functions.plays(Role.COMPARES_SECOND);
            addChoiceByKey(functions, true, ORDER_SENSITIVE, IGNORES_DUPLICATES, NEVER_FAILS);
            Holistic.addTop(functions, List.of(ANY, ANY, BIGINT), true);
        }
        if (functions.declares(
                "arg_min_null",
                "As arg_min, even where the first argument is NULL.",
                "arg_min_null(nullif(x, 2), y)",
                "NULL")) {
            functions.plays(Role.COMPARES_SECOND);
            addChoiceByKey(functions, false, SEES_NULLS, ORDER_SENSITIVE, IGNORES_DUPLICATES, NEVER_FAILS);
        }
        if (functions.declares(
                "arg_max_null",
                "As arg_max, even where the first argument is NULL.",
                "arg_max_null(nullif(x, 1), y)",
                "NULL")) {
            functions.plays(Role.COMPARES_SECOND);
            addChoiceByKey(functions, true, SEES_NULLS, ORDER_SENSITIVE, IGNORES_DUPLICATES, NEVER_FAILS);
        }
    }

    private static void declareFolds(Declarations<Supplier<Accumulator>> functions) {
        if (functions.declares("bool_and", "Whether every value is true.", "bool_and(x > 1)", "false")) {
            functions.add(
                    List.of(BOOLEAN), BOOLEAN, () -> extreme(Type.BOOLEAN, false), IGNORES_DUPLICATES, NEVER_FAILS);
        }
        if (functions.declares("bool_or", "Whether any value is true.", "bool_or(x > 1)", "true")) {
            functions.add(
                    List.of(BOOLEAN), BOOLEAN, () -> extreme(Type.BOOLEAN, true), IGNORES_DUPLICATES, NEVER_FAILS);
        }
        if (functions.declares("bit_and", "The bits that are set in every value.", "bit_and(x)", "0")) {
            addBitFold(functions, Fold.Operation.AND, IGNORES_DUPLICATES, NEVER_FAILS);
        }
        if (functions.declares("bit_or", "The bits that are set in any value.", "bit_or(x)", "7")) {
            addBitFold(functions, Fold.Operation.OR, IGNORES_DUPLICATES, NEVER_FAILS);
        }
        if (functions.declares("bit_xor", "The bits that are set in an odd number of values.", "bit_xor(x)", "5")) {
            addBitFold(functions, Fold.Operation.XOR, NEVER_FAILS);
        }
        if (functions.declares(
                "bitstring_agg",
                "A bit for each integer from the second argument to the third, which is set if the first has that value.",
                "bitstring_agg(x, 0, 7)",
                "01100010")) {
            functions.addGeneric(List.of(Kind.BIGINT, Kind.BIGINT, Kind.BIGINT), Kind.BIT, BitsOfValues::bind);
        }
        if (functions.declares("product", "The product.", "product(x)", "12.0")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new Fold(Layout.LONG, Fold.Operation.MULTIPLY), NEVER_FAILS);
        }
    }

    private static void declareStatistics(Declarations<Supplier<Accumulator>> functions) {
        if (functions.declares("var_samp variance", "The variance of a sample.", "var_samp(x)", "7.0")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new Variance(true, false));
        }
        if (functions.declares("var_pop", "The variance of a population.", "var_pop(x)", "4.666666666666667")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new Variance(false, false));
        }
        if (functions.declares("stddev_samp stddev", "The standard deviation of a sample.", "stddev_samp(y)", "10.0")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new Variance(true, true));
        }
        if (functions.declares(
                "stddev_pop", "The standard deviation of a population.", "stddev_pop(y)", "8.16496580927726")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new Variance(false, true));
        }
        if (functions.declares(
                "sem",
                "The standard error of the mean, from the variance of a population.",
                "sem(x)",
                "1.247219128924647")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new Moments(Moments.Measure.STANDARD_ERROR), NEVER_FAILS);
        }
        if (functions.declares("skewness", "The skewness of a sample.", "skewness(y)", "0.0")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new Moments(Moments.Measure.SKEWNESS), NEVER_FAILS);
        }
        if (functions.declares(
                "kurtosis",
                "The excess kurtosis of a sample; NULL for fewer than four values.",
                "kurtosis(x)",
                "NULL")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new Moments(Moments.Measure.KURTOSIS), NEVER_FAILS);
        }
        if (functions.declares("kurtosis_pop", "The excess kurtosis of a population.", "kurtosis_pop(y)", "-1.5")) {
            functions.add(List.of(DOUBLE), DOUBLE, () -> new Moments(Moments.Measure.POPULATION_KURTOSIS), NEVER_FAILS);
        }
        if (functions.declares("covar_samp", "The covariance of a sample.", "covar_samp(x, y)", "-5.0")) {
            functions.add(
                    List.of(DOUBLE, DOUBLE), DOUBLE, () -> new Covariance(Covariance.Measure.SAMPLE), NEVER_FAILS);
        }
        if (functions.declares(
                "covar_pop", "The covariance of a population.", "covar_pop(x, y)", "-3.3333333333333335")) {
            functions.add(
                    List.of(DOUBLE, DOUBLE), DOUBLE, () -> new Covariance(Covariance.Measure.POPULATION), NEVER_FAILS);
        }
        if (functions.declares("corr", "Pearson's correlation coefficient.", "corr(y, y)", "1.0")) {
            functions.add(
                    List.of(DOUBLE, DOUBLE), DOUBLE, () -> new Covariance(Covariance.Measure.CORRELATION), NEVER_FAILS);
        }
    }

    private static void declareRegressions(Declarations<Supplier<Accumulator>> functions) {
        if (functions.declares("regr_count", "The number of rows that have both arguments.", "regr_count(y, x)", "3")) {
            functions.add(List.of(DOUBLE, DOUBLE), Kind.UINTEGER, Count::new, NEVER_FAILS);
        }
        declareRegression(
                functions,
                "regr_avgy",
                "The mean of the first argument in the rows that have both.",
                "20.0",
                Covariance.Measure.FIRST_MEAN);
        declareRegression(
                functions,
                "regr_avgx",
                "The mean of the second argument in those rows.",
                "3.0",
                Covariance.Measure.SECOND_MEAN);
        declareRegression(
                functions,
                "regr_syy",
                "The sum of the first argument's squared distances from its mean.",
                "200.0",
                Covariance.Measure.FIRST_SQUARES);
        declareRegression(
                functions, "regr_sxx", "The same of the second argument.", "14.0", Covariance.Measure.SECOND_SQUARES);
        declareRegression(
                functions,
                "regr_sxy",
                "The sum of the products of both arguments' distances from their means.",
                "-10.0",
                Covariance.Measure.SUM_OF_PRODUCTS);
        declareRegression(
                functions,
                "regr_slope",
                "The slope of the line that best predicts the first argument from the second.",
                "-0.7142857142857143",
                Covariance.Measure.SLOPE);
        declareRegression(
                functions,
                "regr_intercept",
                "That line's value at 0.",
                "22.142857142857142",
                Covariance.Measure.INTERCEPT);
        declareRegression(
                functions,
                "regr_r2",
                "The share of the variance that the line explains.",
                "0.03571428571428571",
                Covariance.Measure.DETERMINATION);
    }

    private static void declareRegression(
            Declarations<Supplier<Accumulator>> functions,
            String name,
            String description,
            String result,
            Covariance.Measure measure) {
        if (functions.declares(name, description, name.concat("(y, x)"), result)) {
            functions.add(List.of(DOUBLE, DOUBLE), DOUBLE, () -> new Covariance(measure), NEVER_FAILS);
        }
    }

    private static Type first(List<Argument> arguments) {
        return arguments.getFirst().type();
    }

    private static Implementation<Supplier<Accumulator>> total(Type input, Type result) {
        Set<Trait> traits = input.layout().isNarrow() || result.isFloating() ? Set.of(NEVER_FAILS) : Set.of();
        return new Implementation<>(List.of(input), result, () -> exactTotal(input, result), traits);
    }

    /** A sum if the result is exact, and otherwise a mean. */
    private static Accumulator exactTotal(Type input, Type result) {
        return switch (input.layout()) {
            case BYTE -> new ByteSum(input, result);
            case SHORT -> new ShortSum(input, result);
            case INT -> new IntSum(input, result);
            case LONG -> new LongSum(input, result);
            case WIDE, VIEW -> new WideSum(input, result);
        };
    }

    private static Accumulator extreme(Type type, boolean greatest) {
        Accumulator ofStored = switch (type.layout()) {
            case BYTE -> new ByteExtreme(greatest);
            case SHORT -> new ShortExtreme(greatest);
            case INT -> new IntExtreme(greatest);
            case LONG -> new LongExtreme(greatest);
            case WIDE, VIEW -> new ExtremeByKey(type, null, greatest);
        };
        return type.isFloating() ? new RealExtreme(type, ofStored) : ofStored;
    }

    private static void addChoice(
            Declarations<Supplier<Accumulator>> functions, Function<Type, Accumulator> maker, Trait... traits) {
        functions.addGeneric(List.of(ANY), ANY, arguments -> {
            Type type = first(arguments);
            return Implementation.of(List.of(type), type, () -> maker.apply(type), traits);
        });
    }

    private static void addChoiceByKey(
            Declarations<Supplier<Accumulator>> functions, boolean greatest, Trait... traits) {
        functions.addGeneric(List.of(ANY, ANY), ANY, arguments -> {
            Type value = first(arguments);
            Type key = arguments.get(1).type();
            Supplier<Accumulator> maker = () -> new ExtremeByKey(key, value, greatest);
            return Implementation.of(List.of(value, key), value, maker, traits);
        });
    }

    private static void addBitFold(
            Declarations<Supplier<Accumulator>> functions, Fold.Operation operation, Trait... traits) {
        for (Kind kind : ImplicitCasts.INTEGERS) {
            functions.add(List.of(kind), kind, () -> new Fold(Type.of(kind).layout(), operation), traits);
        }
        functions.add(
                List.of(Kind.UHUGEINT), Kind.UHUGEINT, () -> new Fold(Layout.WIDE, operation, Long.MIN_VALUE), traits);
        functions.add(
                List.of(Kind.BIT), Kind.BIT, () -> new BitFold((left, right) -> (int) operation.apply(left, right)));
    }
}
