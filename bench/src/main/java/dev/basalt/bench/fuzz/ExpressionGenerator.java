package dev.basalt.bench.fuzz;

import dev.basalt.bench.fuzz.FuzzScope.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes expressions over a scope. Every one has a single right value, whatever the order of the rows. */
record ExpressionGenerator(FuzzScope scope, QueryGenerator queries) {
    /** Braces with a colon or nothing in them are a struct or JSON. */
    private static final Pattern HOLE = Pattern.compile("\\{([^}:]+)}");

    private static final String RELATION = "{=|<|>=|<>|<=|>|IS DISTINCT FROM|IS NOT DISTINCT FROM}";

    /** Forms for any family, which {@code X} stands for. */
    private static final List<String> CONDITIONALS = List.of(
            "coalesce({X}, {X})",
            "CASE WHEN {B} THEN {X} {ELSE NULL |}END",
            "CASE WHEN {B} THEN {X} WHEN {B} THEN {x} ELSE {X} END",
            "nullif({X}, {X})",
            "{least|greatest}({X}, {X})");

    private static final List<String> TESTS = List.of(
            "({X} " + RELATION + " {x})",
            "({X} " + RELATION + " {X})",
            "({X} IS {NULL|NOT NULL})",
            "({X} {IN|NOT IN} ({x*}))",
            "({X} {IN|NOT IN} ({X}, {x}))",
            "({X} {BETWEEN|NOT BETWEEN} {x} AND {x})");

    String of(Family family, int depth, Choices parent) {
        Choices choices = parent.branch();
        int choice = depth <= 0 ? 0 : choices.below(10);
        if (choice < (family == Family.BOOLEAN ? 1 : 4)) {
            return scope.column(family, choices);
        } else if (choice == 9 && queries.hasRoom()) {
            return family == Family.BOOLEAN ? subqueryTest(depth, choices) : queries.scalar(family, scope, choices);
        } else if (choice == 8) {
            return fill(choices.of(CONDITIONALS), family, depth - 1, choices);
        } else if (choice == 7 && choices.percent(30)) {
            return queries.withoutSubqueries(() -> lambda(family, depth - 1, choices));
        } else if (family == Family.BOOLEAN && choice < 6) {
            return fill(choices.of(TESTS), Family.any(choices), depth - 1, choices);
        }
        return fill(family.form(choices), family, depth - 1, choices);
    }

    String condition(Choices parent) {
        Choices choices = parent.branch();
        return choices.percent(25) && queries.hasRoom() ? subqueryTest(2, choices) : of(Family.BOOLEAN, 3, choices);
    }

    /** Compares a value of this scope with one of another, mostly for equality. */
    String link(FuzzScope other, Choices parent) {
        Choices choices = parent.branch();
        Family family = other.columns().isEmpty() || choices.percent(50)
                ? Family.INTEGER
                : choices.of(other.columns()).family();
        int depth = choices.percent(20) ? 1 : 0;
        return of(family, depth, choices)
                + choices.of(" = ", " = ", " = ", " = ", " IS NOT DISTINCT FROM ", " < ", " <> ")
                + other.column(family, choices);
    }

    /** An aggregate call. Its arguments are uncorrelated, or it would belong to the outer query. */
    String aggregate(Family family, String over, Choices parent) {
        Choices choices = parent.branch();
        String distinct = choices.percent(20) ? "DISTINCT " : "";
        String tail = (choices.percent(15) ? " FILTER (WHERE {B})" : "") + over;
        List<String> forms = new ArrayList<>(List.of("min({X})" + tail, "max(" + distinct + "{X})" + tail));
        switch (family) {
            case INTEGER ->
                forms.addAll(List.of(
                        "count(*)" + tail,
                        "count(" + distinct + "{" + Family.any(choices).initial() + "})" + tail,
                        "sum(" + distinct + "{I})" + tail));
            case NUMERIC -> forms.add("sum(" + distinct + "{N})" + tail);
            case REAL -> forms.add("round(avg(" + distinct + "{I} % 1000)" + tail + ", 6)");
            case LIST -> forms.add("list_sort(list(" + distinct + "{I})" + tail + ")");
            case BOOLEAN -> forms.add("{bool_and|bool_or}({B})" + tail);
            default -> {}
        }
        return new ExpressionGenerator(scope.uncorrelated(), queries).fill(choices.of(forms), family, 1, choices);
    }

    /** A window call. Those that depend on the order of peers get an order without ties. */
    String window(Family family, Choices parent) {
        Choices choices = parent.branch();
        String partition = choices.percent(60) ? "PARTITION BY " + of(Family.any(choices), 1, choices) + " " : "";
        String order = "ORDER BY " + scope.column(Family.any(choices), choices) + direction(choices);
        String total = order + ", " + String.join(", ", scope.identity());
        String frame = fill(
                " BETWEEN {UNBOUNDED PRECEDING|CURRENT ROW|1 PRECEDING|3 PRECEDING} AND"
                        + " {CURRENT ROW|UNBOUNDED FOLLOWING|2 FOLLOWING|0 FOLLOWING}"
                        + "{||| EXCLUDE CURRENT ROW| EXCLUDE GROUP| EXCLUDE TIES}",
                family,
                0,
                choices);
        String over = " OVER (" + partition;
        return switch (choices.below(family == Family.INTEGER ? 9 : 7)) {
            case 0 -> aggregate(family, over + ")", choices);
            case 1 -> aggregate(family, over + order + ")", choices);
            case 2 -> aggregate(family, over + total + " ROWS" + frame + ")", choices);
            case 3 -> aggregate(family, over + order + " GROUPS" + frame + ")", choices);
            case 4 ->
                aggregate(
                        family,
                        over + "ORDER BY " + scope.column(Family.INTEGER, choices) + " % 50 + 100" + direction(choices)
                                + " RANGE" + frame + ")",
                        choices);
            case 5 -> fill("{lag|lead}({X}{|, 2|, 0}{| IGNORE NULLS})", family, 1, choices) + over + total + ")";
            case 6 ->
                fill(
                                choices.of("{first_value|last_value}({X}", "nth_value({X}, 2") + "{| IGNORE NULLS})",
                                family,
                                1,
                                choices)
                        + over + total + " ROWS" + frame + ")";
            case 7 -> choices.of("rank()", "dense_rank()") + over + order + ")";
            default -> choices.of("row_number()", "ntile(3)") + over + total + ")";
        };
    }

    static String direction(Choices choices) {
        return choices.of("", " DESC") + choices.of("", " NULLS FIRST");
    }

    /** A call whose lambda has any expression for its body, which may read the row and the parameters of outer lambdas. */
    private String lambda(Family family, int depth, Choices choices) {
        boolean ofText = choices.percent(25);
        String list = fill(ofText ? "string_split({S}, 'b')" : "({L})", family, depth, choices);
        String element = queries.newName("e");
        String index = queries.newName("n");
        List<Term> parameters =
                List.of(new Term(element, ofText ? Family.STRING : Family.INTEGER), new Term(index, Family.INTEGER));
        ExpressionGenerator inside = new ExpressionGenerator(scope.withParameters(parameters), queries);
        String head = list + ", lambda " + element + ", " + index + ": ";
        int bodyDepth = Math.max(depth, 1);
        Function<Family, String> body = gives -> inside.of(gives, bodyDepth, choices);
        if (family == Family.LIST) {
            return switch (choices.below(ofText ? 2 : 3)) {
                case 0 -> "list_transform(" + head + body.apply(Family.INTEGER) + ")";
                case 1 ->
                    "[%s FOR %s, %s IN %s IF %s]"
                            .formatted(body.apply(Family.INTEGER), element, index, list, body.apply(Family.BOOLEAN));
                default -> "list_filter(" + head + body.apply(Family.BOOLEAN) + ")";
            };
        }
        if (family == parameters.getFirst().family() && choices.percent(50)) {
            String sum = queries.newName("s");
            return "list_reduce(%s::%s[], lambda %s, %s, %s: %s, %s)"
                    .formatted(
                            list,
                            family.widestType(),
                            sum,
                            element,
                            index,
                            sum + (ofText ? " || " : " + ") + "(" + body.apply(family) + ")",
                            ofText ? "''" : "0::HUGEINT");
        }
        return "list_transform(" + head + body.apply(family) + ")[" + choices.of("1", "2", "-1") + "]";
    }

    private String subqueryTest(int depth, Choices choices) {
        Family family = Family.any(choices);
        String subquery = "(" + queries.query(List.of(family), scope.nested(), choices) + ")";
        int form = choices.below(4);
        if (form == 0) {
            return choices.of("(EXISTS ", "(NOT EXISTS ") + subquery + ")";
        }
        String value = fill("{X}", family, depth - 1, choices);
        boolean all = choices.percent(50);
        String relation = form == 1 ? choices.of("=", "<", ">=", "<>") : all ? "<>" : "=";
        String operator = form == 1 ? relation + (all ? " ALL" : " ANY") : all ? "NOT IN" : "IN";
        String test = "(" + value + " " + operator + " " + subquery + ")";
        queries.restate(
                test,
                "(SELECT CASE WHEN bool_or(t = %s) THEN %1$s WHEN bool_or(t IS NULL) THEN NULL ELSE %s END FROM (SELECT %s %s q.c0 AS t FROM %s q))"
                        .formatted(!all, all, value, relation, subquery));
        return test;
    }

    private String fill(String form, Family own, int depth, Choices parent) {
        Choices choices = parent.branch();
        return HOLE.matcher(form)
                .replaceAll(hole -> Matcher.quoteReplacement(fillHole(hole.group(1), own, depth, choices)));
    }

    private String fillHole(String hole, Family own, int depth, Choices parent) {
        Choices choices = parent.branch();
        if (hole.contains("|")) {
            return choices.of(hole.split("\\|", -1));
        }
        char initial = hole.charAt(0);
        Family family = Character.toUpperCase(initial) == 'X' ? own : Family.withInitial(initial);
        if (Character.isUpperCase(initial)) {
            // The parentheses keep a cast that follows from binding to the last part alone.
            String operand = of(family, depth, choices);
            return operand.endsWith("END") ? "(" + operand + ")" : operand;
        }
        int count = hole.endsWith("*") ? choices.of(List.of(1, 2, 3, 6, 20)) : 1;
        return Stream.generate(() -> FuzzColumn.constant(family, choices.branch()))
                .limit(count)
                .collect(Collectors.joining(", "));
    }
}
