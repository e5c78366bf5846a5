package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Windows whose results together are larger than the memory limit. Each row is checked against what its frame must give. */
class GrowingWindowTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        false; string_agg(s) OVER (ORDER BY i ROWS 19 PRECEDING); strlen(x) = least(i + 1, 20) * 1005 - 1 AND ends_with(x, s)
        true;  string_agg(s) OVER (ORDER BY i ROWS 19 PRECEDING); strlen(x) = least(i + 1, 20) * 1005 - 1 AND ends_with(x, s)
        false; list(s) OVER (ROWS 19 PRECEDING); len(x) = least(i + 1, 20) AND x[-1] = s
        false; list(s) OVER (PARTITION BY i // 40 ORDER BY i); len(x) = i % 40 + 1 AND x[-1] = s
        false; list(s ORDER BY i DESC) OVER (ORDER BY i // 2 GROUPS 19 PRECEDING); len(x) = least(i // 2 + 1, 20) * 2
        false; quantile_disc(repeat(s, 20 - 19 * sign(i)), 0) OVER (ORDER BY i); strlen(x) = 20080
        false; max(s, 20) OVER (ORDER BY i ROWS 30 PRECEDING); len(x) = least(i + 1, 20) AND x[1] = s
        false; max(s, 20) OVER (ORDER BY i ROWS i % 2 * 900 + 30 PRECEDING); len(x) = least(i + 1, 20) AND x[1] = s
        false; list(s) FILTER (i % 100 < 50) OVER (ORDER BY i ROWS 39 PRECEDING); (x IS NULL) = (i % 100 >= 89)
        """)
    void resultsComeInPieces(boolean spills, String call, String check) {
        try (Basalt db = Basalt.open()) {
            db.execute("SET threads = 2; SET memory_limit = '16MB'; SET debug_force_spilling = " + spills);
            String rows = "SELECT range AS i, (1000 + range) || repeat('x', 1000) AS s FROM range(1200)";
            assertThat(db.query("SELECT count(*) FILTER (" + check + ") FROM (SELECT i, s, " + call + " AS x FROM ("
                                    + rows + "))")
                            .single(Long.class))
                    .isEqualTo(1200);
        }
    }
}
