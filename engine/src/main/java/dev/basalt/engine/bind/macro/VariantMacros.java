package dev.basalt.engine.bind.macro;

import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;
import static dev.basalt.engine.type.Type.Kind.VARIANT;

import dev.basalt.engine.function.declare.Declarations;

/** The functions of VARIANT values that are short for other calls. */
final class VariantMacros {
    private VariantMacros() {}

    static void declare(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "variant_exists",
                "Whether an object has a key, or each of a list of keys.",
                "variant_exists({'a': 1}::VARIANT, ['a', 'b'])",
                "[true, false]")) {
            byKey(macros, "list_contains(variant_keys($1), %s)");
        }
        if (macros.declares(
                "variant_extract_string",
                "The string under a key, or the JSON of any other value. It also takes a list of keys.",
                "variant_extract_string({'a': [4]}::VARIANT, 'a')",
                "[4]")) {
            byKey(macros, "variant_extract($1, %s)::JSON ->> '$'");
        }
        if (macros.declares(
                "variant_keys",
                "The keys of the value under a key, or under each of a list.",
                "variant_keys({'a': {'b': 1}}::VARIANT, 'a')",
                "[b]")) {
            byKey(macros, "variant_keys(variant_extract($1, %s))");
        }
        if (macros.declares(
                "variant_type",
                "The type of the value under a key, or under each of a list.",
                "variant_type({'a': 1}::VARIANT, 'a')",
                "INT32")) {
            byKey(macros, "variant_type(variant_extract($1, %s))");
        }
        if (macros.declares(
                "variant_array_length",
                "The length of the array under a key, or under each of a list.",
                "variant_array_length({'a': [4]}::VARIANT, 'a')",
                "1")) {
            byKey(macros, "variant_array_length(variant_extract($1, %s))");
        }
        if (macros.declares(
                "variant_group_array",
                "The aggregate that gives the VARIANT array of the values.",
                "variant_group_array(x)",
                "[1, 2, 6]")) {
            BuiltInMacros.shorthand(macros, f -> f.sql("list($1)::VARIANT"), ANY);
        }
        if (macros.declares(
                "variant_group_object",
                "The aggregate that gives the VARIANT object of keys and values.",
                "variant_group_object(x::VARCHAR, y::VARIANT)",
                "{'1': 30, '2': 10, '6': 20}")) {
            BuiltInMacros.shorthand(
                    macros, f -> f.sql("variant_from_entries(list(row($1::VARCHAR, $2::VARIANT)))"), ANY, ANY);
        }
    }

    private static void byKey(Declarations<BuiltInMacro> macros, String form) {
        BuiltInMacros.shorthand(
                macros,
                f -> f.sql(
                        f.typeOf(1).isList()
                                ? "list_transform($2, lambda variant_key: " + form.replace("%s", "variant_key") + ")"
                                : form.replace("%s", "$2")),
                VARIANT,
                VARCHAR);
    }
}
