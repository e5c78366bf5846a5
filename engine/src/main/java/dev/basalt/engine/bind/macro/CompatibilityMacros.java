package dev.basalt.engine.bind.macro;

import static dev.basalt.engine.bind.macro.BuiltInMacros.shorthand;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.LIST;
import static dev.basalt.engine.type.Type.Kind.STRUCT;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DuckDB's less common functions that are short for others, and those that it has for the sake of PostgreSQL's tools. */
final class CompatibilityMacros {
    private CompatibilityMacros() {}

    static void declare(Declarations<BuiltInMacro> macros) {
        declareValues(macros);
        declareText(macros);
        declareTypes(macros);
        declareAggregates(macros);
        declarePostgres(macros);
    }

    private static void declareValues(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "struct_position struct_indexof",
                "The place of a tuple's first field with a value, or NULL.",
                "struct_position((4, 5), 5)",
                "2")) {
            shorthand(macros, f -> f.sql(position(f)), STRUCT, ANY);
        }
        if (macros.declares(
                "struct_contains struct_has",
                "Whether a tuple has a field with a value.",
                "struct_contains((4, 5), 6)",
                "false")) {
            shorthand(
                    macros,
                    f -> f.sql("CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN " + position(f) + " IS NOT NULL END"),
                    STRUCT,
                    ANY);
        }
        if (macros.declares(
                "constant_or_null", "The first argument, unless another is NULL.", "constant_or_null(4, 5)", "4")) {
            BuiltInMacros.addVariadic(
                    macros,
                    f -> f.binder()
                            .bind(f.sql(IntStream.rangeClosed(2, f.arguments().size())
                                    .mapToObj(number -> "$" + number + " IS NOT NULL")
                                    .collect(Collectors.joining(" AND ", "CASE WHEN ", " THEN $1 END")))),
                    ANY,
                    ANY);
        }
        if (macros.declares(
                "assert_true",
                "Ends the statement, perhaps with a message, unless a condition is true.",
                "assert_true(4 < 5) IS NULL",
                "true")) {
            shorthand(macros, f -> f.sql("CASE WHEN $1 THEN NULL ELSE error('Assertion failed') END"), BOOLEAN);
            shorthand(
                    macros,
                    f -> f.sql(
                            "CASE WHEN $1 THEN NULL ELSE error(coalesce('Assertion: ' || $2, 'Assertion failed')) END"),
                    BOOLEAN,
                    VARCHAR);
        }
    }

    private static void declareText(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "not_like_escape", "The opposite of like_escape.", "not_like_escape('5%', '5!%', '!')", "false")) {
            shorthand(macros, f -> f.sql("NOT like_escape($1, $2, $3)"), VARCHAR, VARCHAR, VARCHAR);
        }
        if (macros.declares(
                "not_ilike_escape", "The opposite of ilike_escape.", "not_ilike_escape('A%', 'a!%', '!')", "false")) {
            shorthand(macros, f -> f.sql("NOT ilike_escape($1, $2, $3)"), VARCHAR, VARCHAR, VARCHAR);
        }
        if (macros.declares(
                "array_to_string_comma_default",
                "As array_to_string, with a comma if no separator is given.",
                "array_to_string_comma_default([4, 5])",
                "4,5")) {
            shorthand(macros, f -> f.call("array_to_string", f.argument(0), separator(f)), LIST);
            shorthand(macros, f -> f.sql("array_to_string($1, $2)"), LIST, VARCHAR);
        }
        if (macros.declares(
                "hive_partition_component",
                "The name of a partition's folder, from a column's name and value.",
                "hive_partition_component('city', 'a/b')",
                "city=a%2Fb")) {
            shorthand(
                    macros,
                    f -> f.sql(
                            "url_encode($1) || '=' || coalesce(regexp_replace(url_encode($2::VARCHAR),"
                                    + " '^__HIVE_DEFAULT_PARTITION__\\z', '%5F_HIVE_DEFAULT_PARTITION__'), '__HIVE_DEFAULT_PARTITION__')"),
                    VARCHAR,
                    ANY);
        }
    }

    private static void declareTypes(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "can_cast_implicitly",
                "Whether the first argument's type becomes the second's without a cast.",
                "can_cast_implicitly(4, 5::BIGINT)",
                "true")) {
            BuiltInMacros.add(
                    macros, f -> new Expression.Constant(Value.of(widens(f.typeOf(0), f.typeOf(1)))), ANY, ANY);
        }
        if (macros.declares(
                "replace_type",
                "A value whose parts of the second argument's type are cast to the third's.",
                "replace_type({'a': [4]}, 0, 0.0)",
                "{'a': [4.0]}")) {
            BuiltInMacros.add(
                    macros,
                    f -> f.binder().bind(f.argument(0), replaced(f.typeOf(0), f.typeOf(1), f.typeOf(2))),
                    ANY,
                    ANY,
                    ANY);
        }
    }

    private static void declareAggregates(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "decimal_average",
                "The aggregate that gives the mean of decimals in their own type. Halves round to an even digit.",
                "decimal_average(x::DECIMAL(4, 1))",
                "3.0")) {
            shorthand(
                    macros,
                    f -> {
                        Type given = f.typeOf(0);
                        if (!given.isExact()) {
                            throw ErrorCode.BINDING.error("decimal_average takes a DECIMAL, not " + given);
                        }
                        Type type = ImplicitCasts.asDecimal(given);
                        return f.sql("decimal_division(sum($1), count($1)::DECIMAL(19, 0), %d)::%s"
                                .formatted(type.scale(), type));
                    },
                    ANY);
        }
        if (macros.declares(
                "lttb",
                "The aggregate that picks so many points of a line that best keep its shape. Give it ORDER BY x.",
                "lttb(x, y, 2 ORDER BY x)",
                "[{'x': 1.0, 'y': 30.0}, {'x': 6.0, 'y': 20.0}]")) {
            shorthand(
                    macros,
                    f -> {
                        Type x = f.typeOf(0);
                        return f.sql(
                                "lttb(list(CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN {x: $1::%s, y: $2::%s} END), $3)"
                                        .formatted(
                                                x.isTimestamp() ? x : x.equals(Type.DATE) ? Type.TIMESTAMP : real(x),
                                                real(f.typeOf(1))));
                    },
                    ANY,
                    DOUBLE,
                    BIGINT);
        }
    }

    private static void declarePostgres(Declarations<BuiltInMacro> macros) {
        if (macros.declares("pg_typeof", "The name of a type in small letters.", "pg_typeof(4)", "integer")) {
            shorthand(macros, f -> f.sql("lower(typeof($1))"), ANY);
        }
        if (macros.declares("pg_sleep", "As sleep_ms, in seconds.", "pg_sleep(0.001) IS NULL", "true")) {
            shorthand(macros, f -> f.sql("sleep_ms(($1 * 1000)::BIGINT)"), DOUBLE);
        }
        if (macros.declares(
                "has_table_privilege has_any_column_privilege has_column_privilege has_database_privilege has_foreign_data_wrapper_privilege"
                        + " has_function_privilege has_language_privilege has_schema_privilege has_sequence_privilege has_server_privilege"
                        + " has_tablespace_privilege pg_has_role",
                "Always true, since there are no privileges.",
                "has_table_privilege('t', 'SELECT')",
                "true")) {
            BuiltInMacros.addVariadic(macros, f -> Expressions.TRUE, ANY, ANY);
        }
        if (macros.declares(
                "inet_client_addr inet_client_port inet_server_addr inet_server_port",
                "Always NULL, since no connection goes over a network.",
                "inet_client_addr() IS NULL",
                "true")) {
            BuiltInMacros.add(macros, f -> Expressions.nullOf(Type.NULL));
        }
    }

    private static Expr separator(BuiltInMacroCall call) {
        List<Expr.NamedArgument> named = call.namedArguments();
        if (named.size() > 1 || named.stream().anyMatch(argument -> !Names.same(argument.name(), "sep"))) {
            throw ErrorCode.BINDING.error("the only named argument of " + call.name() + " is sep");
        }
        return named.isEmpty() ? call.text(",") : named.getFirst().value();
    }

    /** The text of the position of {@code $2} in the tuple {@code $1}. A field that cannot be compared with it does not match. */
    private static String position(BuiltInMacroCall call) {
        Type tuple = call.typeOf(0);
        if (!tuple.isTuple() && !tuple.equals(Type.NULL)) {
            throw ErrorCode.BINDING.error(call.name() + " takes a tuple, not " + tuple);
        }
        Argument sought = Argument.of(call.typeOf(1));
        return IntStream.rangeClosed(1, tuple.members().size())
                .filter(place -> Coercion.common(List.of(Argument.of(tuple.member(place - 1)), sought))
                        .isPresent())
                .mapToObj(place -> " WHEN $1[%d] IS NOT DISTINCT FROM $2 THEN %d".formatted(place, place))
                .collect(Collectors.joining("", "CASE WHEN $1 IS NULL THEN NULL::INTEGER", " END"));
    }

    private static boolean widens(Type from, Type to) {
        if (from.equals(Type.NULL) || from.equals(to)) {
            return true;
        }
        if (to.kind() == Type.Kind.UNION) {
            return from.kind() == Type.Kind.UNION
                    ? from.alternatives().stream()
                            .allMatch(own -> to.indexOf(own.name()) >= 0
                                    && widens(own.type(), to.member(to.indexOf(own.name()))))
                    : to.alternatives().stream().anyMatch(member -> widens(from, member.type()));
        }
        if (from.isNested() && from.kind() == to.kind()) {
            boolean byName = from.kind() == STRUCT && !from.isTuple() && !to.isTuple();
            return from.members().size() == to.members().size()
                    && IntStream.range(0, from.members().size()).allMatch(index -> {
                        int twin = byName ? to.indexOf(from.members().get(index).name()) : index;
                        return twin >= 0 && widens(from.member(index), to.member(twin));
                    });
        }
        return from.kind() == to.kind()
                || (from.kind() == VARCHAR && to.equals(Type.JSON))
                || ImplicitCasts.widens(from, to.kind());
    }

    private static Type replaced(Type type, Type old, Type replacement) {
        if (withoutCollation(type).equals(withoutCollation(old))) {
            return replacement;
        }
        Type mapped = type.isNested() ? type.mapMembers(member -> replaced(member, old, replacement)) : type;
        // A union's tag is no part of its value.
        return type.kind() == Type.Kind.UNION ? Type.union(mapped.alternatives()) : mapped;
    }

    private static Type withoutCollation(Type type) {
        return type.refinement() instanceof Refinement.Collation
                ? type.plain()
                : type.mapMembers(CompatibilityMacros::withoutCollation);
    }

    private static Type real(Type number) {
        return number.equals(Type.FLOAT) ? number : Type.DOUBLE;
    }
}
