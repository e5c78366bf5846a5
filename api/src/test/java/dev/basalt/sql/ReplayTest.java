package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runner must notice each way of being wrong, or the SQL files would prove nothing. */
class ReplayTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1;\n--> 2",
                "SELECT 1;",
                "SELECT 1;\n--> 1\n--> 1",
                "SELECT '';\n--> NULL",
                "FROM range(2) ORDER BY 1;\n--> 1\n--> 0",
                "WITH t AS (FROM range(2)) FROM t ORDER BY 1 LIMIT 2;\n--> 1\n--> 0",
                "SELECT 1;\n--! anything",
                "SELECT missing;",
                "SELECT missing;\n--! another message",
                "CREATE TABLE t (a INTEGER);\n--> 0"
            })
    void noticesWrongExpectations(String text) {
        assertThat(failures("-- A comment.\n" + text))
                .singleElement()
                .asString()
                .startsWith("a.sql:2 under ONE_THREAD_PREPARED");
    }

    @Test
    void acceptsAnyOrderWithoutAnOuterOrderBy() {
        assertThat(
                        failures(
                                "SELECT *, '', NULL\nFROM (FROM range(2) ORDER BY 1);\n--> 1 | (empty) | NULL\n--> 0 | (empty) | NULL"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--> 1", "SELECT 1", "SELECT 1\n--> 1\nSELECT 2;", "SELECT 1;\n--> 1\n--! error"})
    void refusesMalformedFiles(String text) {
        assertThatThrownBy(() -> SqlFile.parse("a.sql", text)).hasMessageStartingWith("a.sql:");
    }

    private List<String> failures(String text) {
        return Replay.failures(SqlFile.parse("a.sql", text), Configuration.ONE_THREAD_PREPARED, scratch);
    }
}
