package dev.basalt.engine.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NullAwareJoinsTest {
    private final SqlSession session = new SqlSession();

    @AfterEach
    void close() {
        session.close();
    }

    /** The larger the last number, the fewer NULLs there are. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    a, b                | true                   | 9
    a, b                | true                   | 900
    a, b                | false                  | 9
    a, b + 1, c         | r.id % 3 = l.id % 3    | 9
    a, b, c             | r.id < l.id            | 40
    a, b, c, d          | true                   | 5
    a, b, c, d          | r.id < l.id            | 40
    a, id % 2, c, d, b  | true                   | 12
    a, id               | true                   | 9
    a                   | r.id % 2 = l.id % 2    | 90
    """)
    void giveTheMarksOfANestedLoop(String keys, String condition, int rowsPerNull) {
        for (String table : List.of("l", "r")) {
            session.run("""
    CREATE TABLE %1$s AS SELECT i AS id,
        CASE WHEN hash(i, '%1$sa') %% %2$d > 0 THEN hash(i, '%1$s1') %% 40 END AS a, CASE WHEN hash(i, '%1$sb') %% %2$d > 0 THEN (hash(i, '%1$s2') %% 9)::INT END AS b,
        CASE WHEN hash(i, '%1$sc') %% %2$d > 0 THEN 'x' || hash(i, '%1$s3') %% 5 END AS c, CASE WHEN hash(i, '%1$sd') %% %2$d > 0 THEN (hash(i, '%1$s4') %% 3)::DOUBLE END AS d
    FROM range(%3$d) t(i)""".formatted(table, rowsPerNull, table.equals("l") ? 3000 : 120));
        }
        String query = "SELECT (%1$s) IN (SELECT %1$s FROM r WHERE %2$s) FROM l ORDER BY id".formatted(keys, condition);
        List<String> marks = session.run(query);
        session.run("SET disabled_optimizers = 'all'");
        assertThat(marks).isEqualTo(session.run(query));
    }

    /** A nested loop would test 40 billion pairs. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    (a, b) NOT IN (SELECT a, b + 1 FROM t)                                   | 199998
    (a, b, b + 1, b + 2) NOT IN (SELECT a, b + 1, b, b FROM t)               | 200000
    a NOT IN (SELECT b FROM t u WHERE u.b % 2 = 1 - t.b % 2)             | 199999
    """)
    void largeInputsWithNullsFinish(String filter, String expected) {
        session.run("CREATE TABLE t AS SELECT nullif(i, 7) AS a, i AS b FROM range(200000) t(i)");
        assertThat(session.run("SELECT count(*) FROM t WHERE " + filter)).containsExactly(expected);
    }
}
