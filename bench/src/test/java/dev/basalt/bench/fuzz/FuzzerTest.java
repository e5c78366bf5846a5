package dev.basalt.bench.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FuzzerTest {
    @Test
    void findsNoFaultAndComparesMostQueries() throws IOException, SQLException {
        StringWriter report = new StringWriter();
        boolean passed = new Fuzzer("jdbc:basalt:", 10_000, new PrintWriter(report)).run(0, 300);
        assertThat(passed).withFailMessage(report::toString).isTrue();
        assertThat(report.toString()).containsPattern("300 queries: (1[5-9]\\d|[23]\\d\\d) agreed");
    }

    @Test
    void reportsADifferenceInRows(@TempDir Path folder) throws SQLException {
        FuzzTable table = FuzzTable.random("t1", 5, new Random(1));
        try (Arena arena = Arena.open("jdbc:basalt:", List.of(table), folder)) {
            assertThat(arena.judge(new QueryGenerator.Statement("SELECT count(*) FROM t1", false), List.of())
                            .outcome())
                    .isEqualTo(Arena.Outcome.AGREED);
            assertThat(arena.judge(new QueryGenerator.Statement("SELECT random() FROM t1", false), List.of())
                            .outcome())
                    .isEqualTo(Arena.Outcome.WRONG_ANSWER);
        }
    }

    @Test
    void aSeedGivesOneQueryAndItsSimplestFormIsMinimal() {
        Set<Long> simplified = new HashSet<>();
        Choices choices = new Choices(7, simplified);
        String sql = QueryGenerator.generate(choices).sql();
        assertThat(QueryGenerator.generate(new Choices(7, Set.of())).sql()).isEqualTo(sql);
        while (simplified.addAll(choices.made())) {
            choices = new Choices(7, simplified);
            sql = QueryGenerator.generate(choices).sql();
        }
        assertThat(sql).isEqualTo("SELECT a0.id AS c0 FROM t0 a0");
    }
}
