package dev.basalt.engine.bind.macro;

import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.JSON;
import static dev.basalt.engine.type.Type.Kind.LIST;

import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Aggregates that are short for others. */
final class AggregateMacros {
    private AggregateMacros() {}

    static void declare(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "histogram",
                "With a constant list of upper bounds, the count in each bin. Greater values go under the type's greatest.",
                "histogram(x::INTEGER, [2, 4])",
                "{2=2, 4=0, 2147483647=1}")) {
            BuiltInMacros.shorthand(macros, f -> binned(f, "<="), ANY, LIST);
        }
        if (macros.declares(
                "histogram_exact",
                "The count of each value in a constant list. Others go under the type's greatest.",
                "histogram_exact(x::INTEGER, [2, 6])",
                "{2=1, 6=1, 2147483647=1}")) {
            BuiltInMacros.shorthand(macros, f -> binned(f, "="), ANY, LIST);
        }
        if (macros.declares(
                "is_histogram_other_bin",
                "Whether a histogram's key is that of the values in no bin.",
                "is_histogram_other_bin('inf'::DOUBLE)",
                "true")) {
            BuiltInMacros.shorthand(macros, f -> f.sql("$1 = " + otherBin(f.typeOf(0))), ANY);
        }
        if (macros.declares(
                "arg_min_nulls_last",
                "As arg_min_null, but a NULL key counts as the greatest. With a number, it gives a list of so many.",
                "arg_min_nulls_last(x, y)",
                "2")) {
            BuiltInMacros.shorthand(macros, f -> firstBy(f, "ASC NULLS LAST"), ANY, ANY);
            BuiltInMacros.shorthand(macros, f -> firstBy(f, "ASC NULLS LAST"), ANY, ANY, Type.Kind.BIGINT);
        }
        if (macros.declares(
                "arg_max_nulls_last",
                "As arg_max_null, but a NULL key counts as the least. With a number, it gives a list of so many.",
                "arg_max_nulls_last(x, y)",
                "1")) {
            BuiltInMacros.shorthand(macros, f -> firstBy(f, "DESC NULLS LAST"), ANY, ANY);
            BuiltInMacros.shorthand(macros, f -> firstBy(f, "DESC NULLS LAST"), ANY, ANY, Type.Kind.BIGINT);
        }
        if (macros.declares(
                "json_group_structure",
                "The aggregate that gives the json_structure of all values together.",
                "json_group_structure(x::JSON)",
                "\"UBIGINT\"")) {
            BuiltInMacros.shorthand(macros, f -> f.sql("json_structure(to_json(list($1::JSON))) -> 0"), JSON);
        }
    }

    /** The first argument in the row that comes first in this order of the second. */
    private static Expr firstBy(BuiltInMacroCall call, String order) {
        Expr key = call.argument(1);
        if (call.typeOf(1).refinement() instanceof Refinement.Collation(List<String> functions)) {
            for (String function : functions) {
                String language = Refinement.Collation.languageOf(function);
                key = language == null
                        ? call.call(function, key)
                        : call.call("collation_key", key, call.text(language));
            }
        }
        Expr sortKey = call.call("create_sort_key", key, call.text(order));
        // A list around each value keeps those that are NULL.
        return call.arguments().size() == 2
                ? call.aggregate("arg_min_null", call.argument(0), sortKey)
                : call.call(
                        "flatten",
                        call.aggregate(
                                "arg_min", call.call("list_value", call.argument(0)), sortKey, call.argument(2)));
    }

    /** Counts the numbers of the values' bins, and then puts the bounds in their places. */
    private static Expr binned(BuiltInMacroCall call, String test) {
        Type given = call.typeOf(0);
        Type type = given.isDecimal() ? Type.DOUBLE : given;
        Value listed = QueryBinder.constant(
                call.argument(1),
                Type.list(type),
                "the bins of " + call.name(),
                call.binder().block().environment());
        if (listed.isNull() || listed.parts().stream().anyMatch(Value::isNull)) {
            throw ErrorCode.BINDING.error("the bins of " + call.name() + " cannot be NULL");
        }
        List<String> bounds = listed.parts().stream()
                .distinct()
                .sorted(Value::compare)
                .map(bound -> literal(Casts.toText(bound), type))
                .toList();
        StringBuilder bin = new StringBuilder("CASE");
        for (int index = 0; index < bounds.size(); index++) {
            bin.append(" WHEN $1 %s %s THEN %d".formatted(test, bounds.get(index), index));
        }
        String counts = "histogram(%s WHEN $1 IS NOT NULL THEN %d END)".formatted(bin, bounds.size());
        String keys =
                Stream.concat(bounds.stream(), Stream.of(otherBin(type))).collect(Collectors.joining(", ", "[", "]"));
        String size = "%d + map_contains(%s, %d)::INTEGER".formatted(bounds.size(), counts, bounds.size());
        return call.sql("map(%s[:%s], list_transform(range(%s), lambda \"$bin\": coalesce(%s[\"$bin\"::INTEGER], 0)))"
                .formatted(keys, size, size, counts));
    }

    private static String otherBin(Type type) {
        return literal(
                type.isExact()
                        ? new BigDecimal(type.maximum(), type.scale()).toPlainString()
                        : switch (type.kind()) {
                            case VARCHAR, BLOB -> "";
                            case TIME -> "24:00:00";
                            case FLOAT, DOUBLE, DATE, TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS -> "infinity";
                            default ->
                                throw ErrorCode.UNSUPPORTED.error(
                                        "a histogram with bins of " + type + " is not supported");
                        },
                type);
    }

    private static String literal(String text, Type type) {
        return Identifiers.quoteString(text) + "::" + TypeNames.nameOf(type);
    }
}
