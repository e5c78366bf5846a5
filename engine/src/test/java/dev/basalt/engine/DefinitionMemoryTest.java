package dev.basalt.engine;

import static dev.basalt.engine.PlanningGrowthTest.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Rows;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Definitions and plans count against memory_limit for as long as they exist. */
class DefinitionMemoryTest {
    private static final String TEXT = "x".repeat(100_000);

    private final SqlSession session = new SqlSession();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        CREATE OR REPLACE VIEW d# AS SELECT 'TEXT'   | DROP VIEW d#
        CREATE OR REPLACE MACRO d#() AS 'TEXT'       | DROP MACRO d#
        CREATE OR REPLACE TYPE d# AS ENUM ('TEXT')   | DROP TYPE d#
        CREATE OR REPLACE TABLE d# (e ENUM ('TEXT')) | DROP TABLE d#
        PREPARE d# AS SELECT 'TEXT'                  | DEALLOCATE d#
        """)
    void definitionIsChargedUntilItIsDropped(String pattern, String drop) {
        String create = pattern.replace("TEXT", TEXT);
        session.run("SET memory_limit = '2MB'");
        session.run(create.replace("#", ""));
        long one = session.reservedBytes();
        assertThat(one).isGreaterThan(TEXT.length());
        session.run(create.replace("#", ""));
        assertThat(session.reservedBytes()).isEqualTo(one);
        session.run(drop.replace("#", ""));
        assertThat(session.reservedBytes()).isZero();

        assertThatThrownBy(() -> IntStream.range(0, 20).forEach(i -> session.run(create.replace("#", "" + i))))
                .hasMessageContaining("memory_limit");
        long full = session.reservedBytes();
        session.run(drop.replace("#", "0"));
        assertThat(session.reservedBytes()).isLessThan(full);
    }

    @Test
    void labelsCountOnceWhileAnyTableHasThem() {
        session.run("CREATE TYPE e AS ENUM (SELECT 'label ' || range FROM range(10000))");
        long labels = session.reservedBytes();
        session.run("CREATE TABLE t (a e, b e[])");
        session.run("ALTER TABLE t RENAME TO u");
        session.run("DROP TYPE e");
        assertThat(session.reservedBytes())
                .isBetween(labels - 1000, labels + 10_000)
                .isGreaterThan(500_000);
        session.run("DROP TABLE u");
        assertThat(session.reservedBytes()).isZero();
    }

    @Test
    void planIsChargedUntilItsResultIsClosed() {
        String sql = "SELECT count(*) FROM range(1) WHERE range IN (" + list(10_000, "#") + ")";
        try (Rows rows = session.start(sql, new Cancellation())) {
            assertThat(rows.next()).isNotNull();
            assertThat(session.reservedBytes()).isGreaterThan(1 << 20);
        }
        assertThat(session.reservedBytes()).isZero();
    }

    @Test
    void planThatDoesNotFitIsRefused() {
        session.run("CREATE VIEW v0 AS SELECT 1 AS a");
        for (int i = 0; i < 12; i++) {
            session.run("CREATE VIEW v%d AS FROM v%d UNION ALL FROM v%d".formatted(i + 1, i, i));
        }
        session.run("SET memory_limit = '2MB'");
        long before = session.reservedBytes();
        for (String sql : List.of(
                "VALUES " + list(50_000, "(#)"),
                "FROM v12",
                "CREATE TYPE e AS ENUM (SELECT range::VARCHAR FROM range(100000000))")) {
            assertThatThrownBy(() -> session.run(sql)).hasMessageContaining("memory_limit");
        }
        assertThat(session.reservedBytes()).isEqualTo(before);
        assertThat(session.run("FROM v1")).containsExactly("1", "1");
    }
}
