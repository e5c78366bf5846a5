package dev.basalt.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB plays both sides, and gives the wrong answers by running another query. */
class RefereeTest {
    private static final String TIED = "FROM (VALUES (1, 'a'), (1, 'b'), (1, 'c'), (2, 'd')) t(k, v)";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT 1                          | SELECT 2
            SELECT 1                          | SELECT 1, 1
            SELECT 1                          | SELECT 1 WHERE false
            SELECT 1                          | VALUES (1), (1)
            SELECT 0                          | SELECT NULL
            SELECT NULL                       | SELECT 0
            SELECT NULL                       | SELECT 'null'
            SELECT 1                          | SELECT '1'
            SELECT 'a'                        | SELECT 'a '
            SELECT 1.5                        | SELECT 1.5::DOUBLE
            SELECT 1.5::DOUBLE                | SELECT 1.5
            SELECT 9007199254740993           | SELECT 9007199254740992
            SELECT 12345678901234567.01       | SELECT 12345678901234567.02
            SELECT 1::DOUBLE                  | SELECT 1.00000001::DOUBLE
            SELECT 'inf'::DOUBLE              | SELECT 1e308
            SELECT 1::DOUBLE                  | SELECT 'nan'::DOUBLE
            SELECT DATE '2020-01-01'          | SELECT DATE '2020-01-02'
            SELECT [1, 2]                     | SELECT [2, 1]
            VALUES (1), (1), (2)              | VALUES (1), (2), (2)
            FROM range(2) t(i) ORDER BY i     | VALUES (1), (0)
            FROM range(9) LIMIT 2             | VALUES (0), (9)
            """)
    void rejects(String query, String answer) throws SQLException {
        assertThat(fault(query, answer)).isPresent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT 1                          | SELECT 1::HUGEINT
            SELECT 1.5                        | SELECT 1.50
            SELECT 0.3::DOUBLE                | SELECT 0.1::DOUBLE + 0.2::DOUBLE
            SELECT 'nan'::DOUBLE              | SELECT 'nan'::DOUBLE
            VALUES (1), (NULL), (2)           | VALUES (NULL), (2), (1)
            FROM range(9) LIMIT 2             | VALUES (7), (3)
            """)
    void accepts(String query, String answer) throws SQLException {
        assertThat(fault(query, answer)).isEmpty();
    }

    @Test
    void tiesAllowOnlyRowsThatTheQueryCanGiveInThatIndex() throws SQLException {
        String query = "SELECT k, v " + TIED + " ORDER BY k LIMIT 2";
        assertThat(fault(query, "VALUES (1, 'c'), (1, 'a')")).isEmpty();
        assertThat(fault(query, "VALUES (1, 'a'), (1, 'a')")).isPresent();
        assertThat(fault(query, "VALUES (1, 'a'), (1, 'd')")).isPresent();
        assertThat(fault(query, "VALUES (1, 'a'), (2, 'd')")).isPresent();
    }

    @Test
    void sortKeysCountEvenWhenNotSelected() throws SQLException {
        String query = "SELECT v " + TIED + " ORDER BY k LIMIT 2";
        assertThat(fault(query, "VALUES ('c'), ('a')")).isEmpty();
        assertThat(fault(query, "VALUES ('a'), ('d')")).isPresent();
    }

    private static Optional<String> fault(String query, String answer) throws SQLException {
        try (Engine duckdb = Engine.duckdb()) {
            return new Referee(duckdb, duckdb)
                    .fault(new NamedQuery("query", query), duckdb.run(query), duckdb.run(answer));
        }
    }
}
