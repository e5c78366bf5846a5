package dev.basalt.engine.bind.macro;

import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.INTERVAL;
import static dev.basalt.engine.type.Type.Kind.JSON;
import static dev.basalt.engine.type.Type.Kind.LIST;
import static dev.basalt.engine.type.Type.Kind.MAP;
import static dev.basalt.engine.type.Type.Kind.STRUCT;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.bind.expression.JsonStructures;
import dev.basalt.engine.bind.expression.LambdaBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.StructBinder;
import dev.basalt.engine.bind.query.UnnestBinder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The declarations of the {@link BuiltInMacro}s. An overload is chosen by the number of its positional arguments alone. */
public final class BuiltInMacros {
    private BuiltInMacros() {}

    /** The form with a name, if there is one; with {@code null}, all of them. */
    public static List<Declaration<BuiltInMacro>> declarations(@Nullable String name) {
        Declarations<BuiltInMacro> macros = new Declarations<>(name);
        declareStructs(macros);
        declareLambdas(macros);
        declareLists(macros);
        declareClock(macros);
        SessionMacros.declare(macros);
        TypeMacros.declare(macros);
        VariantMacros.declare(macros);
        AggregateMacros.declare(macros);
        declareJson(macros);
        declareOthers(macros);
        RandomMacros.declare(macros);
        CompatibilityMacros.declare(macros);
        SyntaxMacros.declare(macros);
        return macros.found();
    }

    private static void declareStructs(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "struct_pack",
                "The struct of named arguments or columns, also written in braces.",
                "struct_pack(a := 1, b := 'x')",
                "{'a': 1, 'b': x}")) {
            macros.plays(Role.NAMES_FIELDS);
            add(macros, StructBinder::pack);
            addVariadic(macros, StructBinder::pack, ANY);
        }
        if (macros.declares(
                "struct_insert",
                "A struct with the named arguments as further fields.",
                "struct_insert({'a': 1}, b := 2)",
                "{'a': 1, 'b': 2}")) {
            add(macros, call -> StructBinder.extend(call, false), STRUCT);
        }
        if (macros.declares(
                "struct_update",
                "As struct_insert, but replaces the fields that are there.",
                "struct_update({'a': 1}, a := 2)",
                "{'a': 2}")) {
            add(macros, call -> StructBinder.extend(call, true), STRUCT);
        }
        if (macros.declares(
                "struct_concat",
                "The struct of all the arguments' fields.",
                "struct_concat({'a': 1}, {'b': 2})",
                "{'a': 1, 'b': 2}")) {
            addVariadic(macros, call -> StructBinder.extend(call, false), STRUCT);
        }
        if (macros.declares("struct_keys", "The list of the fields' names.", "struct_keys({'a': 1})", "[a]")) {
            add(macros, StructBinder::keys, STRUCT);
        }
        if (macros.declares("struct_values", "The tuple of the fields.", "struct_values({'a': 1, 'b': 2})", "(1, 2)")) {
            add(macros, StructBinder::values, STRUCT);
        }
        if (macros.declares(
                "map_contains_value", "Whether a map has a value.", "map_contains_value(MAP {'a': 1}, 1)", "true")) {
            shorthand(
                    macros, f -> f.call("list_contains", f.call("map_values", f.argument(0)), f.argument(1)), MAP, ANY);
        }
        if (macros.declares(
                "map_contains_entry",
                "Whether a map has a key with a value.",
                "map_contains_entry(MAP {'a': 1}, 'a', 2)",
                "false")) {
            shorthand(
                    macros,
                    f -> f.call(
                            "list_contains",
                            f.call("map_entries", f.argument(0)),
                            f.call("row", f.argument(1), f.argument(2))),
                    MAP,
                    ANY,
                    ANY);
        }
    }

    private static void declareLambdas(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "list_transform list_apply array_transform array_apply apply",
                "The results of a lambda of each element and perhaps its place.",
                "list_transform([4, 5], lambda x, i: x * i)",
                "[4, 10]")) {
            add(macros, LambdaBinder::transform, LIST, ANY);
        }
        if (macros.declares(
                "list_filter array_filter filter",
                "The elements for which a lambda is true.",
                "list_filter([4, 5], lambda x: x > 4)",
                "[5]")) {
            add(macros, LambdaBinder::filter, LIST, ANY);
        }
        if (macros.declares(
                "list_reduce array_reduce reduce",
                "Combines the elements with a lambda of the result so far, the next element and perhaps its place. A"
                        + " third argument is the result to start with.",
                "list_reduce([4, 5, 6], lambda s, x: s + x)",
                "15")) {
            add(macros, LambdaBinder::reduce, LIST, ANY);
            add(macros, LambdaBinder::reduce, LIST, ANY, ANY);
        }
        if (macros.declares(
                "invoke",
                "The result of a lambda of the further arguments.",
                "invoke(lambda x, y: x * y, 4, 5)",
                "20")) {
            addVariadic(macros, LambdaBinder::invoke, ANY, ANY);
        }
    }

    private static void declareLists(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "unnest unlist",
                "A row for each element of a list, or a column for each field of a struct: see"
                        + " [UNNEST](sql.md#unnest).",
                "unnest([4])",
                "4")) {
            macros.plays(Role.RESERVED, Role.UNNESTS);
            add(macros, UnnestBinder::bind, ANY);
        }
        if (macros.declares(
                "generate_subscripts",
                "A row for each place in a list. The second argument must be 1.",
                "generate_subscripts([4], 1)",
                "1")) {
            shorthand(
                    macros,
                    f -> f.call(
                            "unnest",
                            f.call(
                                    "generate_series",
                                    f.number(1),
                                    f.call("array_length", f.argument(0), f.argument(1)))),
                    LIST,
                    BIGINT);
        }
        if (macros.declares(
                "list_append array_append array_push_back",
                "A list with one more element at the end.",
                "list_append([4], 5)",
                "[4, 5]")) {
            shorthand(
                    macros, f -> f.call("list_concat", f.argument(0), f.call("list_value", f.argument(1))), LIST, ANY);
        }
        if (macros.declares(
                "list_prepend array_prepend",
                "A list with one more element at the start.",
                "list_prepend(3, [4])",
                "[3, 4]")) {
            shorthand(
                    macros, f -> f.call("list_concat", f.call("list_value", f.argument(0)), f.argument(1)), ANY, LIST);
        }
        if (macros.declares(
                "array_push_front", "As list_prepend, with the list first.", "array_push_front([4], 3)", "[3, 4]")) {
            shorthand(macros, f -> f.call("list_prepend", f.argument(1), f.argument(0)), LIST, ANY);
        }
        if (macros.declares("array_pop_back", "A list without its last element.", "array_pop_back([4, 5])", "[4]")) {
            shorthand(macros, f -> f.call("list_slice", f.argument(0), f.number(1), f.number(-2)), LIST);
        }
        if (macros.declares("array_pop_front", "A list without its first element.", "array_pop_front([4, 5])", "[5]")) {
            shorthand(macros, f -> f.call("list_slice", f.argument(0), f.number(2), f.number(-1)), LIST);
        }
        if (macros.declares(
                "list_reverse array_reverse", "The elements in reverse order.", "list_reverse([4, 5])", "[5, 4]")) {
            shorthand(macros, f -> f.call("list_slice", f.argument(0), f.number(-1), f.number(1), f.number(-1)), LIST);
        }
        if (macros.declares(
                "array_to_string",
                "Joins the elements as text, with a constant separator.",
                "array_to_string([4, NULL, 5], '-')",
                "4-5")) {
            shorthand(
                    macros,
                    f -> f.call(
                            "if",
                            new Expr.Comparison(
                                    Expr.ComparisonOperator.EQUAL,
                                    f.call("len", f.argument(0)),
                                    f.number(0),
                                    f.position()),
                            f.text(""),
                            f.call("list_aggregate", f.argument(0), f.text("string_agg"), f.argument(1))),
                    LIST,
                    VARCHAR);
        }
        if (macros.declares(
                "list_unique array_unique",
                "The number of distinct elements, without NULL.",
                "list_unique([4, NULL, 4])",
                "1")) {
            shorthand(macros, f -> f.call("cardinality", f.call("list_distinct", f.argument(0))), LIST);
        }
    }

    private static void declareClock(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "now current_timestamp get_current_timestamp transaction_timestamp",
                "The instant at which the statement began.",
                "now() > DATE '2024-01-01'",
                "true")) {
            add(macros, call -> now(call, Type.TIMESTAMPTZ));
        }
        if (macros.declares(
                "current_date today",
                "The date of now(), in the session's time zone.",
                "today() = now()::DATE",
                "true")) {
            add(macros, call -> now(call, Type.DATE));
        }
        if (macros.declares(
                "current_localtimestamp localtimestamp",
                "The local timestamp of now().",
                "localtimestamp = now()::TIMESTAMP",
                "true")) {
            add(macros, call -> now(call, Type.TIMESTAMP));
        }
        if (macros.declares(
                "current_localtime localtime",
                "The local time of now().",
                "localtime = localtimestamp::TIME",
                "true")) {
            add(macros, call -> now(call, Type.TIME));
        }
        if (macros.declares(
                "current_time get_current_time",
                "The time of now(), with the offset of the session's time zone.",
                "current_time = now()::TIMETZ",
                "true")) {
            add(macros, call -> now(call, Type.TIMETZ));
        }
        if (macros.declares("ago", "now() less an interval.", "ago(INTERVAL 1 DAY) < now()", "true")) {
            shorthand(macros, f -> f.call("-", f.call("now"), f.cast(f.argument(0), "INTERVAL")), INTERVAL);
        }
        if (macros.declares("age", "With one argument, the age at the start of today.", "age(today())", "00:00:00")) {
            shorthand(macros, f -> f.call("age", f.call("today"), f.argument(0)), TIMESTAMP);
        }
    }

    private static void declareJson(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "from_json json_transform",
                "JSON as the type that a constant structure describes, with NULL for what does not fit.",
                "from_json('{\"a\": [4]}', '{\"a\": [\"DOUBLE\"], \"b\": \"DATE\"}')",
                "{'a': [4.0], 'b': NULL}")) {
            add(macros, call -> JsonStructures.transform(call, true), JSON, VARCHAR);
        }
        if (macros.declares(
                "from_json_strict json_transform_strict",
                "As from_json, but fails on what does not fit.",
                "from_json_strict('[4]', '[\"INTEGER\"]')",
                "[4]")) {
            add(macros, call -> JsonStructures.transform(call, false), JSON, VARCHAR);
        }
        if (macros.declares(
                "json_group_array",
                "The aggregate that gives the JSON array of the values.",
                "json_group_array(x)",
                "[1,2,6]")) {
            shorthand(macros, f -> f.call("to_json", f.aggregate("list", f.argument(0))), ANY);
        }
        if (macros.declares(
                "json_group_object",
                "The aggregate that gives the JSON object of keys and values.",
                "json_group_object(x, y)",
                "{\"1\":30,\"2\":10,\"6\":20}")) {
            shorthand(
                    macros,
                    f -> {
                        Expr object = f.cast(
                                f.call("json_object", f.cast(f.argument(0), "VARCHAR"), f.argument(1)), "VARCHAR");
                        Expr members = f.aggregate(
                                "string_agg", new Expr.Slice(object, f.number(2), f.number(-2), null, f.position()));
                        return f.cast(f.call("||", f.call("||", f.text("{"), members), f.text("}")), "JSON");
                    },
                    ANY,
                    ANY);
        }
    }

    private static void declareOthers(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "try",
                "The value of an expression, or NULL where it fails on its input.",
                "try('x'::INTEGER)",
                "NULL")) {
            macros.plays(Role.RESERVED);
            add(macros, BuiltInMacros::attempt, ANY);
        }
        if (macros.declares(
                "regexp_split_to_table",
                "A row for each part between the matches of a regular expression.",
                "regexp_split_to_table('a', ',')",
                "a")) {
            shorthand(
                    macros,
                    f -> f.call("unnest", f.call("regexp_split_to_array", f.argument(0), f.argument(1))),
                    VARCHAR,
                    VARCHAR);
        }
        if (macros.declares(
                "geomean geometric_mean",
                "The aggregate that gives the geometric mean.",
                "geomean(x)",
                "2.2894284851066637")) {
            shorthand(macros, f -> f.call("exp", f.aggregate("avg", f.call("ln", f.argument(0)))), DOUBLE);
        }
        if (macros.declares(
                "weighted_avg wavg",
                "The aggregate that gives the mean of the first argument, weighted by the second.",
                "weighted_avg(y, x)",
                "18.88888888888889")) {
            shorthand(
                    macros,
                    f -> f.call(
                            "/",
                            f.aggregate("sum", f.call("*", f.argument(0), f.argument(1))),
                            f.aggregate(
                                    "sum",
                                    f.call(
                                            "if",
                                            new Expr.IsNull(f.argument(0), false, f.position()),
                                            f.number(0),
                                            f.argument(1)))),
                    DOUBLE,
                    DOUBLE);
        }
        if (macros.declares(
                "days_in_month", "The number of days in a date's month.", "days_in_month(DATE '2024-02-10')", "29")) {
            shorthand(macros, f -> f.call("day", f.call("last_day", f.argument(0))), DATE);
        }
        if (macros.declares(
                "switch", "A map's value for a key, or else a third argument.", "switch(3, MAP {1: 'a'}, 'z')", "z")) {
            shorthand(macros, f -> f.sql("$2[$1]"), ANY, MAP);
            shorthand(macros, f -> f.sql("CASE WHEN map_contains($2, $1) THEN $2[$1] ELSE $3 END"), ANY, MAP, ANY);
        }
        if (macros.declares("pg_size_pretty", "The same as format_bytes.", "pg_size_pretty(1024)", "1.0 KiB")) {
            shorthand(macros, f -> f.call("format_bytes", f.argument(0)), BIGINT);
        }
        if (macros.declares("fdiv", "The quotient, rounded down.", "fdiv(-7, 2)", "-4.0")) {
            shorthand(macros, f -> f.call("floor", f.call("/", f.argument(0), f.argument(1))), DOUBLE, DOUBLE);
        }
        if (macros.declares("fmod", "The remainder of fdiv.", "fmod(-7, 2)", "1.0")) {
            shorthand(
                    macros,
                    f -> f.call(
                            "-",
                            f.argument(0),
                            f.call("*", f.argument(1), f.call("fdiv", f.argument(0), f.argument(1)))),
                    DOUBLE,
                    DOUBLE);
        }
    }

    private static Expression attempt(BuiltInMacroCall call) {
        Expression input = call.binder().bind(call.argument(0));
        if (Expressions.isVolatile(input)) {
            throw ErrorCode.BINDING.error("TRY cannot hold a volatile function");
        }
        return new Expression.Try(input);
    }

    private static Expression now(BuiltInMacroCall call, Type type) {
        return Operand.convert(call.binder().context().now(call.binder().leavesParametersOpen()), type);
    }

    static void add(Declarations<BuiltInMacro> macros, BuiltInMacro form, Kind... parameters) {
        macros.add(List.of(parameters), ANY, form);
    }

    static void addVariadic(Declarations<BuiltInMacro> macros, BuiltInMacro form, Kind... parameters) {
        macros.addVariadic(List.of(parameters), ANY, Implementation.of(List.of(), Type.NULL, form));
    }

    static void shorthand(
            Declarations<BuiltInMacro> macros, Function<BuiltInMacroCall, Expr> meaning, Kind... parameters) {
        add(macros, call -> call.binder().bind(meaning.apply(call)), parameters);
    }
}
