package dev.basalt.bench.fuzz;

import dev.basalt.bench.fuzz.FuzzScope.Term;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes one query over the tables {@code t0} to {@code t2}. Every LIMIT follows an order on all columns. */
final class QueryGenerator {
    static final int TABLES = 3;

    /** Past this many reads of tables a query only finishes what it has begun, which bounds its joins' sizes. */
    private static final int TABLE_READS = 4;

    private static final List<String> JOINS = List.of(
            "JOIN", "JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "SEMI JOIN", "ANTI JOIN");

    private static final Pattern TABLE_NAME = Pattern.compile(" (t\\d|w) ");

    private int reads;
    private int aliases;
    private boolean firstTableRead;

    /** Each comparison with all rows of a subquery, the outermost first, and the same in other words. */
    private final SequencedMap<String, String> restatements = new LinkedHashMap<>();

    /**
     * A query, and whether the order of its rows is defined.
     *
     * @param restated the same query with aggregates in the place of IN, ANY and ALL, whose NULLs DuckDB can get wrong
     */
    record Statement(String sql, boolean ordered, String restated) {
        Statement(String sql, boolean ordered) {
            this(sql, ordered, sql);
        }

        boolean readsOneTable() {
            return TABLE_NAME.matcher(sql).results().count() == 1;
        }
    }

    record Source(String sql, FuzzScope scope) {}

    private QueryGenerator() {}

    static Statement generate(Choices choices) {
        QueryGenerator generator = new QueryGenerator();
        if (choices.branch().percent(2)) {
            return generator.statement(new RelationGenerator(generator).pivotOnFoundValues(choices), false);
        }
        List<Family> families = families(choices);
        String body = choices.percent(8)
                ? generator.withCommonTable(families, choices)
                : generator.body(families, FuzzScope.EMPTY, choices);
        boolean ordered = choices.percent(35);
        return generator.statement(body + (ordered ? order(families.size(), choices) : ""), ordered);
    }

    private Statement statement(String sql, boolean ordered) {
        String restated = sql;
        for (Map.Entry<String, String> restatement : restatements.entrySet()) {
            restated = restated.replace(restatement.getKey(), restatement.getValue());
        }
        return new Statement(sql, ordered, restated);
    }

    void restate(String expression, String inOtherWords) {
        restatements.putFirst(expression, inOtherWords);
    }

    boolean hasRoom() {
        return reads < TABLE_READS;
    }

    /** A name that nothing else in the query has. */
    String newName(String prefix) {
        return prefix + aliases++;
    }

    String withoutSubqueries(Supplier<String> expression) {
        int readsBefore = reads;
        reads = TABLE_READS;
        String sql = expression.get();
        reads = readsBefore;
        return sql;
    }

    /** A query whose columns are named {@code c0}, {@code c1} and so on. */
    String query(List<Family> families, FuzzScope outer, Choices parent) {
        Choices choices = parent.branch();
        return body(families, outer, choices) + (choices.percent(20) ? order(families.size(), choices) : "");
    }

    String scalar(Family family, FuzzScope scope, Choices parent) {
        Choices choices = parent.branch();
        if (choices.percent(30)) {
            return "(" + body(List.of(family), scope.nested(), choices) + " ORDER BY 1"
                    + ExpressionGenerator.direction(choices) + " LIMIT 1)";
        }
        Source source = filtered(scope.nested(), choices);
        return "(SELECT " + over(source.scope).aggregate(family, "", choices) + source.sql + ")";
    }

    private String withCommonTable(List<Family> families, Choices parent) {
        Choices choices = parent.branch();
        String definition = query(families, FuzzScope.EMPTY, choices);
        FuzzScope first = derivedScope("p", families, FuzzScope.EMPTY);
        FuzzScope second = derivedScope("q", families, FuzzScope.EMPTY);
        return "WITH w AS %s(%s LIMIT 40) SELECT %s FROM w p %s w q ON %s"
                .formatted(
                        choices.of("", "MATERIALIZED "),
                        "FROM (" + definition + ") ORDER BY ALL",
                        items(families, family -> over(first.plus(second)).of(family, 1, choices)),
                        choices.of("JOIN", "LEFT JOIN", "FULL JOIN"),
                        over(first).link(second, choices));
    }

    private String body(List<Family> families, FuzzScope outer, Choices parent) {
        Choices choices = parent.branch();
        String first = select(families, outer, choices);
        if (!choices.percent(12) || !hasRoom()) {
            return first;
        }
        return first
                + choices.of(" UNION", " UNION", " INTERSECT", " EXCEPT")
                + choices.of(" ALL ", " ")
                + select(families, outer, choices);
    }

    private String select(List<Family> families, FuzzScope outer, Choices parent) {
        Choices choices = parent.branch();
        Source source = filtered(outer, choices);
        ExpressionGenerator expressions = over(source.scope);
        String select = choices.percent(12) ? "SELECT DISTINCT " : "SELECT ";
        int shape = choices.below(10);
        if (shape >= 7) {
            return select + grouped(families, source, choices);
        }
        if (shape == 5 && choices.percent(40)) {
            String key = choices.of(source.scope.columns()).sql();
            return "(SELECT DISTINCT ON (%s) %s%s ORDER BY %s)"
                    .formatted(
                            key,
                            items(families, family -> expressions.of(family, 1, choices)),
                            source.sql,
                            String.join(ExpressionGenerator.direction(choices) + ", ", source.scope.identity()));
        }
        // Two windows could break the ties between equal rows differently, so there is one at most.
        Iterator<Boolean> windowed = Stream.iterate(shape == 6, unused -> false).iterator();
        return select
                + items(
                        families,
                        family -> windowed.next()
                                ? expressions.window(family, choices)
                                : expressions.of(family, 2, choices))
                + source.sql;
    }

    private String grouped(List<Family> families, Source source, Choices parent) {
        Choices choices = parent.branch();
        List<Term> keys = Stream.generate(() -> groupKey(source.scope, choices.branch()))
                .limit(choices.below(4))
                .distinct()
                .toList();
        ExpressionGenerator rows = over(source.scope);
        ExpressionGenerator groups = over(new FuzzScope(keys, List.of(), source.scope.outer()));
        Choices forItems = choices.branch();
        Iterator<Boolean> first = Stream.iterate(true, unused -> false).iterator();
        String items = items(
                families,
                family -> !first.next() && forItems.percent(70) && keys.stream().anyMatch(key -> key.family() == family)
                        ? groups.of(family, 1, forItems)
                        : rows.aggregate(family, "", forItems));
        String list = keys.stream().map(Term::sql).collect(Collectors.joining(", "));
        String form = choices.percent(20) ? choices.of("ROLLUP (%s)", "CUBE (%s)", "GROUPING SETS ((%s), ())") : "%s";
        String having = choices.percent(25)
                ? " HAVING "
                        + (choices.percent(50)
                                ? groups.condition(choices)
                                : rows.aggregate(Family.INTEGER, "", choices) + " > 1")
                : "";
        return items + source.sql + (keys.isEmpty() ? "" : " GROUP BY " + form.formatted(list)) + having;
    }

    private static Term groupKey(FuzzScope scope, Choices choices) {
        Term column = choices.of(scope.columns());
        if (!choices.percent(25)) {
            return column;
        }
        return switch (column.family()) {
            case INTEGER -> new Term("(" + column.sql() + " % 3)", Family.INTEGER);
            case STRING -> new Term("lower(" + column.sql() + ")", Family.STRING);
            default -> new Term("(" + column.sql() + " IS NULL)", Family.BOOLEAN);
        };
    }

    /** The FROM and WHERE clauses. */
    private Source filtered(FuzzScope outer, Choices parent) {
        Choices choices = parent.branch();
        Source source = relation(outer, choices);
        for (int joins = 0; joins < 3 && choices.percent(35) && hasRoom(); joins++) {
            source = join(source, outer, choices);
        }
        Choices forWhere = parent.branch();
        List<String> conditions = new ArrayList<>();
        if (forWhere.percent(70) && !outer.outer().isEmpty()) {
            conditions.add(over(outer).link(source.scope.uncorrelated(), forWhere));
        }
        for (int more = 0; more < 2 && forWhere.percent(40); more++) {
            conditions.add(over(source.scope).condition(forWhere));
        }
        return new Source(
                " FROM " + source.sql + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions)),
                source.scope);
    }

    private Source join(Source left, FuzzScope outer, Choices parent) {
        Choices choices = parent.branch();
        if (choices.percent(10)) {
            Source right = derived(left.scope.nested(), choices);
            return new Source(
                    left.sql + choices.of(" JOIN", " LEFT JOIN") + " LATERAL " + right.sql + " ON true",
                    left.scope.plus(right.scope));
        }
        if (choices.percent(5)) {
            String alias = newName("a");
            return new Source(
                    left.sql + " CROSS JOIN unnest(" + left.scope.uncorrelated().column(Family.LIST, choices) + ") "
                            + alias + "(c0)",
                    left.scope.plus(derivedScope(alias, List.of(Family.INTEGER), outer)));
        }
        if (choices.percent(10)) {
            return new RelationGenerator(this).asOfJoin(left, choices);
        }
        String kind = choices.of(JOINS);
        boolean inner = kind.equals("JOIN");
        Source right = relation(inner ? outer : FuzzScope.EMPTY, choices);
        FuzzScope both = left.scope.plus(right.scope);
        // DuckDB takes neither subqueries nor outer columns in the condition of an outer join.
        int readsBefore = reads;
        reads = TABLE_READS;
        ExpressionGenerator leftSide = over(left.scope.uncorrelated());
        String condition = leftSide.link(right.scope.uncorrelated(), choices)
                + switch (choices.below(8)) {
                    case 4, 5 -> " AND " + leftSide.link(right.scope.uncorrelated(), choices);
                    case 6 -> " AND " + over(inner ? both : both.uncorrelated()).condition(choices);
                    case 7 -> " OR " + leftSide.link(right.scope.uncorrelated(), choices);
                    default -> "";
                };
        reads = readsBefore;
        boolean leftOnly = kind.startsWith("SEMI") || kind.startsWith("ANTI");
        return new Source(left.sql + " " + kind + " " + right.sql + " ON " + condition, leftOnly ? left.scope : both);
    }

    private Source relation(FuzzScope outer, Choices parent) {
        Choices choices = parent.branch();
        if (choices.percent(25) && hasRoom()) {
            return derived(outer, choices);
        }
        if (choices.percent(10) && hasRoom()) {
            return new RelationGenerator(this).any(outer, choices);
        }
        // The first table may be large, and so is read once.
        return table(Math.max(choices.below(TABLES), firstTableRead ? 1 : 0), outer);
    }

    Source table(int table, FuzzScope outer) {
        firstTableRead |= table == 0;
        reads++;
        String alias = newName("a");
        List<Term> columns = new ArrayList<>(List.of(new Term(alias + ".id", Family.INTEGER)));
        FuzzColumn.ALL.forEach(field -> columns.add(new Term(alias + "." + field.name(), field.family())));
        return new Source("t" + table + " " + alias, new FuzzScope(columns, List.of(alias + ".id"), outer.outer()));
    }

    private Source derived(FuzzScope outer, Choices parent) {
        Choices choices = parent.branch();
        List<Family> families = families(choices);
        String alias = newName("a");
        return new Source("(" + query(families, outer, choices) + ") " + alias, derivedScope(alias, families, outer));
    }

    ExpressionGenerator over(FuzzScope scope) {
        return new ExpressionGenerator(scope, this);
    }

    static FuzzScope derivedScope(String alias, List<Family> families, FuzzScope outer) {
        List<Term> columns = IntStream.range(0, families.size())
                .mapToObj(i -> new Term(alias + ".c" + i, families.get(i)))
                .toList();
        return new FuzzScope(columns, columns.stream().map(Term::sql).toList(), outer.outer());
    }

    private static List<Family> families(Choices parent) {
        Choices choices = parent.branch();
        return Stream.generate(() -> Family.any(choices))
                .limit(1 + choices.below(4))
                .toList();
    }

    private static String items(List<Family> families, Function<Family, String> item) {
        return IntStream.range(0, families.size())
                .mapToObj(i -> item.apply(families.get(i)) + " AS c" + i)
                .collect(Collectors.joining(", "));
    }

    private static String order(int columns, Choices parent) {
        Choices choices = parent.branch();
        String limit = choices.of("", " LIMIT 1", " LIMIT 3", " LIMIT 10", " LIMIT 2 OFFSET 2", " OFFSET 1");
        int first = choices.below(columns);
        return IntStream.range(0, columns)
                .mapToObj(i -> ((first + i) % columns + 1) + ExpressionGenerator.direction(choices))
                .collect(Collectors.joining(", ", " ORDER BY ", limit));
    }
}
