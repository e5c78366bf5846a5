package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.loop.Bodies.lists;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.LIST;
import static dev.basalt.engine.type.Type.Kind.STRUCT;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.kernel.Picker;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The functions of regular expressions. Each takes a string of options as an optional last argument. */
public final class RegularExpressions {
    private RegularExpressions() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "regexp_matches",
                "Whether some part of a string matches. The options are i (ignore case), s (. matches a line break)"
                        + " and l (literal).",
                "regexp_matches('basalt', 's.l')",
                "true")) {
            functions.plays(Role.MATCHES_PATTERN);
            add(
                    functions,
                    List.of(VARCHAR, VARCHAR),
                    BOOLEAN,
                    site -> rows(new RegexCall(site, 2, false)::find).kernel(site));
        }
        if (functions.declares(
                "regexp_full_match",
                "Whether the whole string matches.",
                "regexp_full_match('basalt', 's.l')",
                "false")) {
            functions.plays(Role.MATCHES_PATTERN);
            add(
                    functions,
                    List.of(VARCHAR, VARCHAR),
                    BOOLEAN,
                    site -> rows(new RegexCall(site, 2, false)::matchWhole).kernel(site));
        }
        if (functions.declares(
                "regexp_extract",
                "The first match, or one of its groups; empty if there is none, or with the option k the string"
                        + " itself. With a list of names, a struct of its groups.",
                "regexp_extract('ab12', '([a-z]+)(\\d)', 2)",
                "1")) {
            Body body = site -> rows(new RegexCall(site, 2, false)::extract).kernel(site);
            add(functions, List.of(VARCHAR, VARCHAR), VARCHAR, body);
            add(functions, List.of(VARCHAR, VARCHAR, INTEGER), VARCHAR, body);
            functions.addGeneric(List.of(VARCHAR, VARCHAR, LIST), STRUCT, RegularExpressions::namedGroups);
            functions.addGeneric(List.of(VARCHAR, VARCHAR, LIST, VARCHAR), STRUCT, RegularExpressions::namedGroups);
        }
        if (functions.declares(
                "regexp_extract_all",
                "The list of all matches, or of one group of each.",
                "regexp_extract_all('a1b22', '\\d+')",
                "[1, 22]")) {
            Body body = site -> lists(new RegexCall(site, 3, false)::extractAll).kernel(site);
            for (int arity = 2; arity <= 4; arity++) {
                functions.addList(
                        List.of(VARCHAR, VARCHAR, INTEGER, VARCHAR).subList(0, arity), Type.VARCHAR, body, COSTLY);
            }
        }
        if (functions.declares(
                "regexp_split_to_array string_split_regex str_split_regex",
                "The parts between the matches.",
                "regexp_split_to_array('a1b22c', '\\d+')",
                "[a, b, c]")) {
            Body body = site -> lists(new RegexCall(site, 2, false)::split).kernel(site);
            functions.addList(List.of(VARCHAR, VARCHAR), Type.VARCHAR, body, COSTLY);
            functions.addList(List.of(VARCHAR, VARCHAR, VARCHAR), Type.VARCHAR, body, COSTLY);
        }
        if (functions.declares(
                "regexp_escape", "An expression that matches just this string.", "regexp_escape('a.b')", "a\\.b")) {
            functions.add(List.of(VARCHAR), VARCHAR, rows(RegularExpressions::escape));
        }
        if (functions.declares(
                "regexp_replace",
                "Replaces the first match, or with the option g all. \\1 to \\9 stand for groups.",
                "regexp_replace('basalt', 'a(.)', '\\1', 'g')",
                "bslt")) {
            add(
                    functions,
                    List.of(VARCHAR, VARCHAR, VARCHAR),
                    VARCHAR,
                    site -> rows(new RegexCall(site, 3, true)::replace).kernel(site));
        }
    }

    private static void add(Declarations<Body> functions, List<Kind> parameters, Kind result, Body body) {
        List<Kind> withOptions = new ArrayList<>(parameters);
        withOptions.add(VARCHAR);
        functions.add(parameters, result, body, COSTLY);
        functions.add(withOptions, result, body, COSTLY);
    }

    private static Implementation<Body> namedGroups(List<Argument> arguments) {
        List<String> names = arguments.get(2).requireConstant("the list of names").parts().stream()
                .map(Value::asString)
                .toList();
        if (names.isEmpty()
                || names.contains("")
                || names.stream()
                                .map(name -> name.toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        < names.size()) {
            throw ErrorCode.BINDING.error("the groups need distinct names");
        }
        Type struct = Type.struct(
                names.stream().map(name -> new Type.Member(name, Type.VARCHAR)).toList());
        Type list = Type.list(Type.VARCHAR);
        return Implementation.of(
                List.of(Type.VARCHAR, Type.VARCHAR, list, Type.VARCHAR).subList(0, arguments.size()),
                struct,
                site -> groups(site, list),
                COSTLY);
    }

    /** Finds each row's groups as a list, and deals those out to the fields. */
    private static ColumnarKernel groups(Site site, Type list) {
        RegexCall call = new RegexCall(site, 3, false);
        StructVector result = new StructVector(site.signature().result());
        Picker[] fields = result.type().memberTypes().stream().map(Picker::new).toArray(Picker[]::new);
        ColumnarKernel search = (ColumnarKernel) lists((row, groups) -> call.extractGroups(row, fields.length, groups))
                .kernel(site.retyped(site.signature().parameters(), list));
        return (arguments, count) -> {
            ListVector groups = (ListVector) search.evaluate(arguments, count);
            result.reset(count);
            result.shareValidity(groups.validity());
            for (int field = 0; field < fields.length; field++) {
                fields[field].truncate(0);
                for (int row = 0; row < count; row++) {
                    if (groups.isNull(row)) {
                        fields[field].addNull();
                    } else {
                        fields[field].add(groups.offsets()[row] + field);
                    }
                }
                result.setField(field, fields[field].from(groups.elements(), groups.offsets()[count]));
            }
            return result;
        };
    }

    private static void escape(ArgumentRow row) {
        TextCursor text = row.cursor(0);
        TextBuilder escaped = row.builder();
        while (!text.atEnd()) {
            if (text.skip(0)) {
                escaped.appendAscii("\\x00");
            } else {
                escaped.appendAscii(
                                text.atLetter() || text.atDigit() || text.peek() == '_' || text.peek() >= 0x80
                                        ? ""
                                        : "\\")
                        .appendByte(text.next());
            }
        }
        row.set(escaped);
    }
}
