package dev.basalt.bench;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A kind of statement that tools write ever larger.
 *
 * @param size the smaller of the two sizes at which it is timed
 * @param statement for a size; it may read {@code t(a, b)} and {@code wide(c0, c1, ...)}, which has that many columns
 */
record PlanningShape(String name, int size, IntFunction<String> statement) {
    static final List<PlanningShape> ALL = List.of(
            explained("named columns", 1000, n -> "SELECT " + list(n, "c#") + " FROM wide"),
            explained("aliases", 1000, n -> "SELECT " + list(n, "a + # AS x#") + " FROM t ORDER BY " + list(n, "x#")),
            explained(
                    "CTEs",
                    100,
                    n -> "WITH " + list(n, "w# AS (SELECT a + # AS a FROM t)") + " "
                            + join(n, "FROM w#", " UNION ALL ")),
            explained(
                    "shared CTEs",
                    100,
                    n -> "WITH " + list(n, "w# AS (SELECT a + # AS a FROM t)") + " "
                            + join(n, "FROM w# UNION ALL FROM w#", " UNION ALL ")),
            explained(
                    "chained CTEs",
                    100,
                    n -> "WITH w0 AS (FROM t), " + list(n, "w@ AS (SELECT a + 1 AS a, b FROM w#)") + " FROM w" + n),
            explained(
                    "filtered CTEs",
                    100,
                    n -> "WITH w0 AS (FROM t), "
                            + list(n, "w@ AS (SELECT a + 1 AS a, b FROM w# WHERE a > # AND b <> #)") + " FROM w" + n),
            explained("joins", 40, n -> "SELECT count(*) FROM t t0 " + join(n, "JOIN t t@ ON t#.b = t@.a", " ")),
            explained(
                    "left joins",
                    40,
                    n -> "SELECT " + list(n, "t@.b") + " FROM t t0 " + join(n, "LEFT JOIN t t@ ON t0.a = t@.a", " ")),
            explained("joins by USING", 40, n -> "SELECT count(*) FROM t t0 " + join(n, "JOIN t t@ USING (a)", " ")),
            explained(
                    "joins by WHERE",
                    40,
                    n -> "SELECT count(*) FROM t t0, " + list(n, "t t@") + " WHERE " + join(n, "t#.b = t@.a", " AND ")),
            explained(
                    "windows",
                    100,
                    n -> "SELECT " + list(n, "sum(a) OVER (PARTITION BY b + # ORDER BY a)") + " FROM t"),
            explained("window calls", 100, n -> "SELECT " + list(n, "sum(a + #) OVER (PARTITION BY b)") + " FROM t"),
            run(
                    "CASE aliases",
                    100,
                    n -> "SELECT a AS x0, " + list(n, "CASE WHEN x# > # THEN x# - 1 ELSE x# + b END AS x@")
                            + " FROM t"),
            run("NULLIFs", 22, n -> "SELECT " + "nullif(".repeat(n) + "a" + join(n, ", #)", "") + " FROM t"),
            run(
                    "CASE operands",
                    10,
                    n -> "SELECT " + "CASE ".repeat(n) + "a" + join(n, " WHEN # THEN 1 WHEN b THEN 2 ELSE 3 END", "")
                            + " FROM t"),
            run("macro arguments", 6, n -> "SELECT " + "twice(".repeat(n) + "a" + ")".repeat(n) + " FROM t"),
            run("expressions", 1000, n -> "SELECT " + list(n, "CASE WHEN c# > 0 THEN c# + 1 END") + " FROM wide"),
            explained("conditions", 1000, n -> "FROM wide WHERE " + join(n, "c# > #", " AND ")),
            explained(
                    "GROUP BY",
                    1000,
                    n -> "SELECT " + list(n, "c#") + ", count(*) FROM wide GROUP BY " + list(n, "c#")),
            explained("ORDER BY", 1000, n -> "FROM wide ORDER BY " + list(n, "c#")),
            explained("DISTINCT", 1000, n -> "SELECT DISTINCT * FROM wide"),
            explained("aggregates", 1000, n -> "SELECT " + list(n, "sum(c# + 1), count(c#)") + " FROM wide"),
            explained("UNION branches", 1000, n -> join(n, "SELECT a + # FROM t", " UNION ALL ")),
            explained("UNION BY NAME", 1000, n -> "FROM wide UNION ALL BY NAME FROM wide"),
            explained("subqueries", 100, n -> "SELECT " + list(n, "(SELECT max(a) + # FROM t)") + " FROM t"),
            explained(
                    "correlated",
                    100,
                    n -> "SELECT " + list(n, "(SELECT max(a) + # FROM t u WHERE u.b = t.b)") + " FROM t"),
            run("VALUES", 1000, n -> "VALUES " + list(n, "(#, 'v#')")),
            explained("EXCLUDE", 1000, n -> "SELECT * EXCLUDE (" + list(n / 2, "c#") + ") FROM wide"),
            explained("COLUMNS", 1000, n -> "SELECT max(COLUMNS(*)) FROM wide"),
            explained("wide USING", 1000, n -> "FROM wide x JOIN wide y USING (" + list(n, "c#") + ")"),
            explained("PIVOT", 1000, n -> "PIVOT t ON a IN (" + list(n, "#") + ") USING sum(b)"),
            explained("UNPIVOT", 1000, n -> "UNPIVOT wide ON COLUMNS(*)"),
            explained("SUMMARIZE", 100, n -> "FROM (SUMMARIZE wide)"),
            run("DESCRIBE", 1000, n -> "DESCRIBE wide"),
            run("CREATE TABLE", 1000, n -> "CREATE OR REPLACE TABLE made (" + list(n, "c# INTEGER DEFAULT #") + ")"),
            run("INSERT", 1000, n -> "INSERT INTO wide (" + list(n, "c#") + ") VALUES (" + list(n, "#") + ")"),
            run("UPDATE", 1000, n -> "UPDATE wide SET " + list(n, "c# = #")));

    /** The statements that make what a statement of this size reads. */
    static List<String> setUp(int size) {
        return List.of(
                "CREATE TABLE t AS SELECT range::INTEGER AS a, range::INTEGER AS b FROM range(3)",
                "CREATE TABLE wide (" + list(size, "c# INTEGER") + ")",
                "CREATE MACRO twice(x) AS greatest(x, x - 1)");
    }

    /** Is planned and shown, but does not run. */
    private static PlanningShape explained(String name, int size, IntFunction<String> query) {
        return new PlanningShape(name, size, n -> "EXPLAIN " + query.apply(n));
    }

    /** Runs on a few rows, which also compiles its expressions. */
    private static PlanningShape run(String name, int size, IntFunction<String> statement) {
        return new PlanningShape(name, size, statement);
    }

    private static String list(int count, String pattern) {
        return join(count, pattern, ", ");
    }

    /** Repeats a pattern, in which {@code #} counts from 0 and {@code @} from 1. */
    private static String join(int count, String pattern, String separator) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("#", String.valueOf(i)).replace("@", String.valueOf(i + 1)))
                .collect(Collectors.joining(separator));
    }
}
