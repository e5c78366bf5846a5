package dev.basalt.engine.function.nested;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.LIST;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.aggregate.RangeAggregator;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.ListReader;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The functions that make one value of a list's elements. */
public final class ListAggregates {
    /** The aggregates that also have a name with {@code list_} in front. */
    private static final List<String> NAMED = List.of(
            "sum",
            "avg",
            "min",
            "max",
            "count",
            "first",
            "last",
            "any_value",
            "product",
            "bool_and",
            "bool_or",
            "bit_and",
            "bit_or",
            "bit_xor",
            "var_pop",
            "var_samp",
            "stddev_pop",
            "stddev_samp",
            "sem",
            "skewness",
            "kurtosis",
            "kurtosis_pop",
            "median",
            "mad",
            "mode",
            "entropy",
            "histogram",
            "string_agg",
            "approx_count_distinct");

    private interface Measure {
        double of(double products, double leftSquares, double rightSquares, double squaredDistance);
    }

    private ListAggregates() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "list_aggregate list_aggr array_aggregate array_aggr aggregate",
                "The named aggregate of the elements. Further constants are its further arguments.",
                "list_aggregate([1, 2, 6], 'avg')",
                "3.0")) {
            functions.plays(Role.AGGREGATES_LIST);
            functions.addGeneric(List.of(LIST, VARCHAR), ANY, ListAggregates::byName);
            functions.addVariadic(List.of(LIST, VARCHAR, ANY), ANY, ListAggregates::byName);
        }
        for (String name : NAMED) {
            if (functions.declares(
                    "list_".concat(name),
                    "The aggregate of that name.",
                    "list_" + name + "([]) IS NULL",
                    String.valueOf(!name.endsWith("count") && !name.endsWith("distinct") && !name.equals("entropy")))) {
                if (Functions.plays(name, Role.LEAST)) {
                    functions.plays(Role.LEAST_ELEMENT);
                } else if (Functions.plays(name, Role.GREATEST)) {
                    functions.plays(Role.GREATEST_ELEMENT);
                }
                functions.addGeneric(List.of(LIST), ANY, arguments -> bind(name, arguments, 1));
            }
        }
        if (functions.declares(
                "list_dot_product list_inner_product array_dot_product array_inner_product",
                "The sum of the products of two lists' elements.",
                "list_dot_product([1, 2], [3, 4])",
                "11.0")) {
            addMeasure(functions, (products, unused, ignored, other) -> products);
        }
        if (functions.declares(
                "list_negative_dot_product list_negative_inner_product array_negative_dot_product"
                        + " array_negative_inner_product",
                "The same, negated.",
                "list_negative_dot_product([1, 2], [3, 4])",
                "-11.0")) {
            addMeasure(functions, (products, unused, ignored, other) -> -products);
        }
        if (functions.declares(
                "list_distance array_distance <->",
                "The Euclidean distance between two points.",
                "list_distance([0, 0], [3, 4])",
                "5.0")) {
            addMeasure(functions, (unused, ignored, other, squaredDistance) -> Math.sqrt(squaredDistance));
        }
        if (functions.declares(
                "list_cosine_similarity array_cosine_similarity",
                "The cosine of the angle between two vectors.",
                "list_cosine_similarity([1, 0], [3, 4])",
                "0.6")) {
            addMeasure(functions, (products, left, right, unused) -> cosine(products, left, right));
        }
        if (functions.declares(
                "list_cosine_distance array_cosine_distance <=>",
                "1 less the cosine of the angle between two vectors.",
                "list_cosine_distance([1, 0], [3, 4])",
                "0.4")) {
            addMeasure(functions, (products, left, right, unused) -> 1 - cosine(products, left, right));
        }
    }

    private static Implementation<Body> byName(List<Argument> arguments) {
        return bind(
                arguments
                        .get(1)
                        .requireConstant("the name of the aggregate")
                        .asString()
                        .toLowerCase(Locale.ROOT),
                arguments,
                2);
    }

    private static Implementation<Body> bind(String name, List<Argument> arguments, int firstFurther) {
        List<Argument> further = arguments.subList(firstFurther, arguments.size());
        further.forEach(argument -> argument.requireConstant("a further argument of " + name));
        BoundAggregate function = Functions.aggregate(
                name,
                Stream.concat(
                                Stream.of(Argument.of(GenericParameters.list(arguments.getFirst())
                                        .element())),
                                further.stream())
                        .toList());
        List<Type> parameters = new ArrayList<>(function.signature().parameters());
        parameters.set(0, Type.list(parameters.getFirst()));
        parameters.addAll(1, Collections.nCopies(firstFurther - 1, Type.VARCHAR));
        return Implementation.of(
                parameters, function.signature().result(), site -> aggregate(site, function, firstFurther), COSTLY);
    }

    private static ColumnarKernel aggregate(Site site, BoundAggregate function, int firstFurther) {
        Unpacker unpacker = new Unpacker(site.parameter(0));
        RangeAggregator aggregator = new RangeAggregator(function);
        Vector[] inputs = new Vector[function.signature().parameters().size()];
        return (arguments, count) -> {
            ListVector lists = unpacker.list(arguments[0], count);
            inputs[0] = lists.elements();
            for (int i = 1; i < inputs.length; i++) {
                if (inputs[i] == null) {
                    inputs[i] = new ConstantVector(
                            arguments[firstFurther + i - 1].get(site.parameter(firstFurther + i - 1), 0), 1);
                }
            }
            FlatVector result = aggregator.apply(inputs, lists.offsets(), count);
            result.intersectValidity(lists.validity(), count);
            return result;
        };
    }

    private static double cosine(double products, double leftSquares, double rightSquares) {
        return Math.clamp(products / Math.sqrt(leftSquares * rightSquares), -1, 1);
    }

    private static void addMeasure(Declarations<Body> functions, Measure measure) {
        Type vector = Type.list(Type.DOUBLE);
        functions.addGeneric(
                List.of(LIST, LIST),
                DOUBLE,
                arguments -> Implementation.of(
                        List.of(vector, vector),
                        arguments.stream().allMatch(list -> list.type().equals(Type.list(Type.FLOAT)))
                                ? Type.FLOAT
                                : Type.DOUBLE,
                        site -> measure(site, measure),
                        COSTLY));
    }

    private static ColumnarKernel measure(Site site, Measure measure) {
        ListReader left = new ListReader(site.parameter(0));
        ListReader right = new ListReader(site.parameter(1));
        FlatVector result = FlatVector.create(site.signature().result());
        int width = result.layout().width();
        return (arguments, count) -> {
            long[] xs = Reshaping.longs(left.open(arguments[0], count).elements(), left.size());
            long[] ys = Reshaping.longs(right.open(arguments[1], count).elements(), right.size());
            result.reset(count);
            result.intersectValidity(arguments[0].validity(), count);
            result.intersectValidity(arguments[1].validity(), count);
            long[] validity = result.validity();
            Object results = Lanes.array(result);
            for (int row = 0; row < count; row++) {
                if (Validity.isNull(validity, row)) {
                    continue;
                }
                if (left.length(row) != right.length(row) || hasNull(left, row) || hasNull(right, row)) {
                    throw ErrorCode.INVALID_INPUT.error(
                            site.signature().name() + " needs two lists of the same length, without NULLs");
                }
                double products = 0;
                double leftSquares = 0;
                double rightSquares = 0;
                double squaredDistance = 0;
                for (int at = left.start(row), other = right.start(row), end = left.end(row); at < end; at++, other++) {
                    double x = Double.longBitsToDouble(xs[at]);
                    double y = Double.longBitsToDouble(ys[other]);
                    products += x * y;
                    leftSquares += x * x;
                    rightSquares += y * y;
                    squaredDistance += (x - y) * (x - y);
                }
                Lanes.set(
                        width,
                        results,
                        row,
                        Lanes.bits(width, measure.of(products, leftSquares, rightSquares, squaredDistance)));
            }
            return result;
        };
    }

    private static boolean hasNull(ListReader lists, int row) {
        long[] validity = lists.elements().validity();
        for (int at = lists.start(row); validity != null && at < lists.end(row); at++) {
            if (Validity.bit(validity, at) == 0) {
                return true;
            }
        }
        return false;
    }
}
