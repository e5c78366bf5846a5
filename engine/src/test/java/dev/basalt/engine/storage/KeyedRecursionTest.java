package dev.basalt.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KeyedRecursionTest {
    /** The table holds 0.4 MB at any time, and 80 MB pass through it. */
    @Test
    void replacedValuesGiveTheirMemoryBack() {
        try (FileSession database = new FileSession().openInMemory()) {
            database.run("SET memory_limit = '20MB'");
            assertThat(database.value("""
                    WITH RECURSIVE r(k, round, text) USING KEY (k) AS (
                        SELECT range, 0, '' FROM range(100)
                        UNION
                        SELECT k, round + 1, repeat('x', 4000) || round FROM r WHERE round < 200)
                    SELECT count(*) FROM r WHERE text = repeat('x', 4000) || 199""")).isEqualTo("100");
        }
    }
}
