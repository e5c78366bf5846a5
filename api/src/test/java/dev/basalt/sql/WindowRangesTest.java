package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A window that is computed in ranges of a few rows, or as its rows stream by, gives what it gives with all rows at hand. */
class WindowRangesTest {
    private static final List<String> CALLS = List.of(
            "row_number()",
            "rank()",
            "dense_rank()",
            "percent_rank()",
            "cume_dist()",
            "ntile(7)",
            "sum(x)",
            "count(*)",
            "count(x) FILTER (g > 1)",
            "min(s)",
            "first_value(s)",
            "last_value(s)",
            "first_value(x IGNORE NULLS)",
            "last_value([x] IGNORE NULLS)",
            "last_value(x IGNORE NULLS)",
            "nth_value(x, 3)",
            "arg_max(s, i)",
            "lag(s)",
            "lead(x, 9, -1)",
            "lag(x, g - 2 IGNORE NULLS)",
            "median(x)",
            "sum(DISTINCT x)",
            "rank(ORDER BY x)");
    private static final List<String> PARTITIONS =
            List.of("", "PARTITION BY i // 70", "PARTITION BY i // 3", "PARTITION BY x");
    private static final List<String> ORDERS = List.of("i", "i // 4 DESC", "nullif(i // 30, 2)", "x NULLS FIRST");
    private static final List<String> STARTS =
            List.of("UNBOUNDED PRECEDING", "11 PRECEDING", "g PRECEDING", "CURRENT ROW", "2 FOLLOWING");
    private static final List<String> ENDS =
            List.of("2 PRECEDING", "CURRENT ROW", "g FOLLOWING", "11 FOLLOWING", "UNBOUNDED FOLLOWING");
    private static final List<String> EXCLUSIONS =
            List.of("NO OTHERS", "NO OTHERS", "NO OTHERS", "CURRENT ROW", "GROUP", "TIES");

    private static final String TABLE = """
        CREATE TABLE t AS SELECT i, (hash(i) % 5)::INT AS g, CASE WHEN i % 50 < 30 AND i % 7 > 0 THEN i * 37 % 11 END AS x,
          CASE WHEN i % 5 > 0 THEN 'a rather long string ' || hash(i) % 99 END AS s FROM range(200) t(i)""";

    /** Each branch of the union is a morsel, so threads take turns. */
    @Test
    void callsInTheOrderOfTheInput() throws SQLException {
        Random random = new Random(2);
        String rows = IntStream.range(0, 10)
                .mapToObj(part -> "FROM t WHERE i // 20 = " + part + (part == 4 ? " AND x = -1" : ""))
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
        List<String> calls = CALLS.stream()
                .filter(call -> !call.matches(".*rank.*|cume_dist.*"))
                .toList();
        try (Connection connection = DriverManager.getConnection("jdbc:basalt:");
                Statement statement = connection.createStatement()) {
            statement.execute(TABLE);
            statement.execute("SET threads = 4");
            for (int round = 0; round < Integer.getInteger("basalt.test.rounds", 500); round++) {
                statement.execute("SET batch_size = " + (1 + random.nextInt(30)));
                String query = "SELECT [%s::VARCHAR, %s::VARCHAR] FROM %s"
                        .formatted(inputOrderCall(calls, random), inputOrderCall(calls, random), rows);
                String limit = " LIMIT %d OFFSET %d".formatted(random.nextInt(400), random.nextInt(50));
                assertThat(values(statement, query + limit))
                        .as(query + limit)
                        .isEqualTo(values(
                                statement, query.replace("OVER (", "OVER (ORDER BY i ") + " ORDER BY i" + limit));
            }
        }
    }

    private static String inputOrderCall(List<String> calls, Random random) {
        int start = random.nextInt(STARTS.size());
        return "%s OVER (ROWS BETWEEN %s AND %s EXCLUDE %s)"
                .formatted(
                        pick(calls, random),
                        STARTS.get(start).replace("g ", "3 "),
                        ENDS.get(random.nextInt(Math.max(start - 2, 0), ENDS.size()))
                                .replace("g ", "3 "),
                        pick(EXCLUSIONS.subList(0, 4), random));
    }

    @Test
    void randomCallsAndFrames() throws SQLException {
        Random random = new Random(1);
        try (Connection connection = DriverManager.getConnection("jdbc:basalt:");
                Statement statement = connection.createStatement()) {
            statement.execute(TABLE);
            for (int round = 0; round < Integer.getInteger("basalt.test.rounds", 500); round++) {
                String query = query(random);
                statement.execute("SET debug_force_spilling = false");
                List<String> expected = values(statement, query);
                statement.execute("SET debug_force_spilling = true");
                assertThat(values(statement, query)).as(query).isEqualTo(expected);
            }
        }
    }

    private static String query(Random random) {
        String call = pick(CALLS, random);
        int start = random.nextInt(STARTS.size());
        int end = random.nextInt(Math.max(start - 2, 0), ENDS.size());
        return "SELECT %s OVER (%s ORDER BY %s %s BETWEEN %s AND %s EXCLUDE %s) FROM t ORDER BY i"
                .formatted(
                        call,
                        pick(PARTITIONS, random),
                        pick(ORDERS, random),
                        pick(List.of("ROWS", "RANGE", "GROUPS"), random),
                        STARTS.get(start),
                        ENDS.get(end),
                        call.contains("ORDER BY") ? "NO OTHERS" : pick(EXCLUSIONS, random));
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> values(Statement statement, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
