package dev.basalt.engine.function.aggregate;

import static dev.basalt.engine.function.Trait.IGNORES_DUPLICATES;
import static dev.basalt.engine.function.Trait.ORDER_SENSITIVE;
import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.INTERVAL;
import static dev.basalt.engine.type.Type.Kind.LIST;
import static dev.basalt.engine.type.Type.Kind.TIME;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.aggregate.Quantiles.Method;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The declarations of the aggregates whose states grow with their rows. */
final class Holistic {
    private static final int MOST_WANTED = 1_000_000;

    private Holistic() {}

    static void declare(Declarations<Supplier<Accumulator>> functions) {
        if (functions.declares(
                "list array_agg", "The list of the values, with NULLs.", "list(x ORDER BY y)", "[2, 6, 1]")) {
            addAny(functions, Type::list, ListOf::new, SEES_NULLS, ORDER_SENSITIVE);
        }
        if (functions.declares(
                "string_agg group_concat listagg",
                "Joins the values as text, with a constant separator or a comma.",
                "string_agg(x, '-')",
                "1-2-6")) {
            functions.addGeneric(List.of(ANY), VARCHAR, Holistic::concatenation);
            functions.addGeneric(List.of(ANY, VARCHAR), VARCHAR, Holistic::concatenation);
        }
        declareQuantiles(functions);
        declareCounts(functions);
    }

    /** The overload of an extreme whose last argument is a number of rows, and whose key comes before that. */
    static void addTop(Declarations<Supplier<Accumulator>> functions, List<Kind> parameters, boolean greatest) {
        functions.addGeneric(parameters, LIST, arguments -> {
            Type value = arguments.getFirst().type();
            Type key = arguments.get(arguments.size() - 2).type();
            int wanted = wanted(arguments.getLast());
            return Implementation.of(
                    types(value, arguments),
                    Type.list(value),
                    () -> new TopValues(value, key, greatest, wanted),
                    ORDER_SENSITIVE);
        });
    }

    private static void declareQuantiles(Declarations<Supplier<Accumulator>> functions) {
        if (functions.declares(
                "median",
                "The middle value. For numbers and times, it lies halfway between two middle ones.",
                "median(x)",
                "2.0")) {
            functions.addGeneric(
                    List.of(ANY),
                    ANY,
                    arguments -> quantile(
                            arguments,
                            isContinuous(arguments.getFirst().type()) ? Method.CONTINUOUS : Method.DISCRETE));
        }
        if (functions.declares(
                "quantile_cont",
                "The interpolated quantile at a constant fraction, or a list of them.",
                "quantile_cont(x, [0.25, 0.75])",
                "[1.5, 4.0]")) {
            functions.plays(Role.QUANTILE);
            functions.addGeneric(List.of(ANY, ANY), ANY, arguments -> quantile(arguments, Method.CONTINUOUS));
        }
        if (functions.declares(
                "quantile_disc quantile",
                "The least value that reaches a fraction of the values, or a list of them.",
                "quantile_disc(x, 0.75)",
                "6")) {
            functions.plays(Role.QUANTILE);
            functions.addGeneric(List.of(ANY, ANY), ANY, arguments -> quantile(arguments, Method.DISCRETE));
        }
        if (functions.declares(
                "reservoir_quantile",
                "The value at or just below a quantile. It is exact, and ignores the size of a sample.",
                "reservoir_quantile(x, 0.75)",
                "2")) {
            functions.addVariadic(List.of(ANY, ANY), ANY, arguments -> quantile(arguments, Method.LOWER));
        }
        if (functions.declares(
                "approx_quantile",
                "An estimate of quantile_cont in the values' type, from at most 16 KiB per group.",
                "approx_quantile(x, 0.5)",
                "2")) {
            functions.addGeneric(List.of(ANY, ANY), ANY, Holistic::digest);
        }
        if (functions.declares("mad", "The median distance from the median.", "mad(x)", "1.0")) {
            functions.addGeneric(List.of(ANY), ANY, arguments -> {
                Type type = narrow(continuous(arguments.getFirst().type()));
                return Implementation.of(
                        List.of(type), type.isNumeric() ? type : Type.INTERVAL, () -> new MedianDeviation(type));
            });
        }
    }

    private static void declareCounts(Declarations<Supplier<Accumulator>> functions) {
        if (functions.declares("mode", "The most frequent value; of several, the first.", "mode(x % 2)", "0")) {
            functions.plays(Role.MODE);
            addAny(
                    functions,
                    type -> type,
                    type -> new Frequencies(type, Frequencies.Answer.MODE, 1),
                    ORDER_SENSITIVE,
                    Trait.TAKES_COUNTS);
        }
        if (functions.declares("entropy", "The entropy of the values, in bits.", "entropy(x)", "1.584962500721156")) {
            addAny(
                    functions,
                    unused -> Type.DOUBLE,
                    type -> new Frequencies(type, Frequencies.Answer.ENTROPY, 0),
                    Trait.TAKES_COUNTS);
        }
        if (functions.declares(
                "histogram", "The map from each value, in order, to its count.", "histogram(x % 2)", "{0=2, 1=1}")) {
            addAny(
                    functions,
                    type -> Type.map(type, Type.UBIGINT),
                    type -> new Frequencies(type, Frequencies.Answer.HISTOGRAM, Integer.MAX_VALUE),
                    Trait.TAKES_COUNTS);
        }
        if (functions.declares(
                "approx_top_k",
                "A list of so many of the most frequent values. It is exact.",
                "approx_top_k(x % 2, 1)",
                "[0]")) {
            functions.addGeneric(List.of(ANY, BIGINT), LIST, arguments -> {
                Type type = arguments.getFirst().type();
                int wanted = wanted(arguments.getLast());
                return Implementation.of(
                        types(type, arguments),
                        Type.list(type),
                        () -> new Frequencies(type, Frequencies.Answer.TOP, wanted),
                        Trait.TAKES_COUNTS);
            });
        }
        if (functions.declares(
                "approx_count_distinct",
                "An estimate of the number of distinct values: exact up to 64, and then with a standard error of 1.6%.",
                "approx_count_distinct(x)",
                "3")) {
            functions.plays(Role.COMPARES_FIRST);
            addAny(functions, unused -> Type.BIGINT, DistinctCount::new, IGNORES_DUPLICATES);
        }
    }

    private static void addAny(
            Declarations<Supplier<Accumulator>> functions,
            UnaryOperator<Type> result,
            Function<Type, Accumulator> maker,
            Trait... traits) {
        functions.addGeneric(List.of(ANY), ANY, arguments -> {
            Type type = arguments.getFirst().type();
            return Implementation.of(List.of(type), result.apply(type), () -> maker.apply(type), traits);
        });
    }

    private static Implementation<Supplier<Accumulator>> concatenation(List<Argument> arguments) {
        Value separator =
                arguments.size() == 1 ? Value.of(",") : arguments.getLast().constant();
        if (separator == null) {
            throw ErrorCode.BINDING.error("the separator of string_agg must be a constant");
        }
        return Implementation.of(
                Collections.nCopies(arguments.size(), Type.VARCHAR),
                Type.VARCHAR,
                () -> new Concatenation(separator.bytes()),
                ORDER_SENSITIVE);
    }

    private static Implementation<Supplier<Accumulator>> quantile(List<Argument> arguments, Method method) {
        Type type = method == Method.CONTINUOUS
                ? continuous(arguments.getFirst().type())
                : arguments.getFirst().type();
        if (type.has(Kind.VARIANT)) {
            // Quantiles compare the stored bytes, which are not in the order of a VARIANT's values.
            throw ErrorCode.UNSUPPORTED.error(
                    "a discrete quantile takes no VARIANT; cast it to the type of its values");
        }
        double[] fractions = arguments.size() == 1 ? new double[] {0.5} : fractions(arguments.get(1), -1);
        boolean asList = arguments.size() > 1 && arguments.get(1).type().kind() == LIST;
        return Implementation.of(types(type, arguments), asList ? Type.list(type) : type, () -> {
            Quantiles quantiles = new Quantiles(type, method, fractions, asList);
            return type.layout().isNarrow() ? new NarrowQuantile(type, quantiles) : new WideQuantile(type, quantiles);
        });
    }

    private static Implementation<Supplier<Accumulator>> digest(List<Argument> arguments) {
        Type type = narrow(arguments.getFirst().type());
        double[] fractions = fractions(arguments.getLast(), 0);
        boolean asList = arguments.getLast().type().kind() == LIST;
        return Implementation.of(
                types(type, arguments), asList ? Type.list(type) : type, () -> new Digest(type, fractions, asList));
    }

    private static boolean isContinuous(Type type) {
        return type.isNumeric()
                || isTakenAsDouble(type)
                || type.isTimestamp()
                || type.kind() == DATE
                || type.kind() == TIME
                || type.kind() == INTERVAL;
    }

    private static boolean isTakenAsDouble(Type type) {
        return type.isInteger() || type.equals(Type.UHUGEINT) || type.equals(Type.VARIANT);
    }

    /** The type in which values are interpolated. */
    private static Type continuous(Type type) {
        if (!isContinuous(type) && !type.equals(Type.NULL)) {
            throw ErrorCode.BINDING.error("values of type " + type + " cannot be interpolated");
        }
        return isTakenAsDouble(type) || type.equals(Type.NULL)
                ? Type.DOUBLE
                : type.kind() == DATE ? Type.TIMESTAMP : type;
    }

    /** The type itself, or DOUBLE for a number of more than 64 bits. */
    private static Type narrow(Type type) {
        if (continuous(type).kind() == INTERVAL) {
            throw ErrorCode.UNSUPPORTED.error("this aggregate of intervals is not supported");
        }
        return type.layout().isNarrow() ? type : Type.DOUBLE;
    }

    private static double[] fractions(Argument argument, int least) {
        Value given = argument.requireConstant("the fraction of a quantile");
        List<Value> values = given.type().kind() == LIST ? given.parts() : List.of(given);
        if (!values.stream()
                .allMatch(value -> !value.isNull()
                        && value.type().isNumeric()
                        && value.asDouble() >= least
                        && value.asDouble() <= 1)) {
            throw ErrorCode.BINDING.error(
                    "the fraction of a quantile must be a number from " + least + " to 1, not " + given);
        }
        return values.stream().mapToDouble(Value::asDouble).toArray();
    }

    private static int wanted(Argument argument) {
        long wanted = argument.requireConstant("the number of values").bits();
        if (wanted < 1 || wanted > MOST_WANTED) {
            throw ErrorCode.INVALID_INPUT.error("the number of values must be from 1 to " + MOST_WANTED);
        }
        return (int) wanted;
    }

    /** The first parameter has this type, and the others those of their arguments. */
    private static List<Type> types(Type first, List<Argument> arguments) {
        return Stream.concat(Stream.of(first), arguments.stream().skip(1).map(Argument::type))
                .toList();
    }
}
