package dev.basalt.bench.fuzz;

import dev.basalt.bench.fuzz.FuzzScope.Term;
import dev.basalt.bench.fuzz.QueryGenerator.Source;
import java.util.List;

/** Writes the items of FROM that have a syntax of their own: PIVOT, UNPIVOT, recursions, {@code json_each} and ASOF joins. */
record RelationGenerator(QueryGenerator queries) {
    Source any(FuzzScope outer, Choices parent) {
        Choices choices = parent.branch();
        return switch (choices.below(6)) {
            case 0, 1 -> pivot(outer, choices);
            case 2 -> unpivot(outer, choices);
            case 3 -> members(outer, choices);
            default -> recursion(outer, choices);
        };
    }

    /** A whole statement, because its columns depend on the rows. */
    String pivotOnFoundValues(Choices parent) {
        Choices choices = parent.branch();
        Family key = choices.of(List.of(Family.INTEGER, Family.BOOLEAN, Family.TIME));
        Family cell = Family.any(choices);
        return "PIVOT (FROM (%s) ORDER BY ALL LIMIT 20) ON c1 USING %s GROUP BY c0"
                .formatted(query(List.of(Family.any(choices), key, cell), choices), aggregate(cell, choices));
    }

    /** The right side has one row for each pair of keys, or else the nearest would not be defined. */
    Source asOfJoin(Source left, Choices parent) {
        Choices choices = parent.branch();
        Term equal = choices.of(left.scope().columns());
        Term nearest = choices.of(left.scope().columns());
        List<Family> families = List.of(nearest.family(), equal.family(), Family.any(choices));
        boolean keyed = choices.percent(60);
        String alias = queries.newName("a");
        String sql = "%s ASOF %sJOIN (SELECT c0, %s AS c1, max(c2) AS c2 FROM (%s) GROUP BY ALL) %s ON %s %s %s.c0%s"
                .formatted(
                        left.sql(),
                        choices.of("", "LEFT "),
                        keyed ? "c1" : "min(c1)",
                        query(families, choices),
                        alias,
                        nearest.sql(),
                        choices.of(">=", ">", "<=", "<"),
                        alias,
                        keyed ? " AND " + equal.sql() + " = " + alias + ".c1" : "");
        return new Source(sql, left.scope().plus(QueryGenerator.derivedScope(alias, families, FuzzScope.EMPTY)));
    }

    private Source pivot(FuzzScope outer, Choices choices) {
        Family group = Family.any(choices);
        Family cell = Family.any(choices);
        boolean byText = choices.percent(40);
        String values = byText ? choices.of("'a', 'ab'", "'', 'abcdefghijklm'") : choices.of("0, 1", "2, NULL");
        String source = query(List.of(group, byText ? Family.STRING : Family.INTEGER, cell), choices);
        String form = choices.of(
                "PIVOT (%1$s) ON c1 IN (%2$s) USING %3$s GROUP BY c0",
                "FROM (%1$s) PIVOT (%3$s FOR c1 IN (%2$s) GROUP BY c0)");
        return derived(form.formatted(source, values, aggregate(cell, choices)), List.of(group, cell, cell), outer);
    }

    private Source unpivot(FuzzScope outer, Choices choices) {
        Family kept = Family.any(choices);
        Family value = Family.any(choices);
        String form = choices.of(
                "UNPIVOT (%s) ON c1, c2 INTO NAME k VALUE v", "FROM (%s) UNPIVOT INCLUDE NULLS (v FOR k IN (c2, c1))");
        return derived(
                form.formatted(query(List.of(kept, value, value), choices)),
                List.of(kept, Family.STRING, value),
                outer);
    }

    private Source members(FuzzScope outer, Choices choices) {
        String sql = "SELECT m.fullkey, m.value, m.type FROM (%s) d, %s(d.c0) m"
                .formatted(query(List.of(Family.JSON), choices), choices.of("json_each", "json_tree"));
        return derived(sql, List.of(Family.STRING, Family.JSON, Family.STRING), outer);
    }

    /** The first column counts the steps. They are few, since each may join a table. */
    private Source recursion(FuzzScope outer, Choices choices) {
        List<Family> families = List.of(Family.INTEGER, Family.any(choices), Family.any(choices));
        String name = queries.newName("r");
        String start = "SELECT 0, c0::%s, c1::%s FROM (FROM (%s) ORDER BY ALL LIMIT 4)"
                .formatted(
                        families.get(1).widestType(),
                        families.get(2).widestType(),
                        query(families.subList(1, 3), choices));
        FuzzScope previous = QueryGenerator.derivedScope(name, families, FuzzScope.EMPTY);
        Source joined =
                choices.percent(60) ? joinedTo(new Source(name, previous), choices) : new Source(name, previous);
        ExpressionGenerator rows = queries.over(joined.scope());
        String step = queries.withoutSubqueries(() -> "SELECT %1$s.c0 + 1, %2$s, %3$s FROM %4$s WHERE %1$s.c0 < 2%5$s"
                .formatted(
                        name,
                        rows.of(families.get(1), 1, choices),
                        rows.of(families.get(2), 1, choices),
                        joined.sql(),
                        choices.percent(30) ? " AND " + rows.condition(choices) : ""));
        String sql = "WITH RECURSIVE %1$s(c0, c1, c2)%5$s AS (%2$s UNION %3$s%4$s) FROM %1$s ORDER BY ALL LIMIT 40"
                .formatted(
                        name,
                        start,
                        choices.of("ALL ", ""),
                        step,
                        choices.of("", "", " USING KEY (c1, max(c0), min(c2))"));
        return derived(sql, families, outer);
    }

    private Source joinedTo(Source left, Choices parent) {
        Choices choices = parent.branch();
        Source table = queries.table(1 + choices.below(QueryGenerator.TABLES - 1), FuzzScope.EMPTY);
        String condition =
                queries.withoutSubqueries(() -> queries.over(left.scope()).link(table.scope(), choices));
        return new Source(
                left.sql() + choices.of(" JOIN ", " LEFT JOIN ") + table.sql() + " ON " + condition,
                left.scope().plus(table.scope()));
    }

    private String query(List<Family> families, Choices choices) {
        return queries.query(families, FuzzScope.EMPTY, choices);
    }

    private Source derived(String query, List<Family> families, FuzzScope outer) {
        String alias = queries.newName("a");
        return new Source(
                "(" + query + ") " + alias + "(c0, c1, c2)", QueryGenerator.derivedScope(alias, families, outer));
    }

    private static String aggregate(Family cell, Choices choices) {
        return (cell == Family.INTEGER ? choices.of("sum", "count", "min") : choices.of("min", "max")) + "(c2)";
    }
}
