package dev.basalt.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TpchAnswersTest {
    private static final List<List<String>> SETTINGS =
            List.of(List.of(), List.of("threads = 1"), List.of("simd = false"), List.of("batch_size = 100"));

    @TestFactory
    Stream<DynamicContainer> answersMatchDuckDb(@TempDir Path cache) throws IOException, SQLException {
        Suite suite = Tpch.suite(new BigDecimal("0.01"), cache);
        assertThat(suite.queries()).hasSize(22);
        return SETTINGS.stream()
                .map(settings -> dynamicContainer(
                        settings.isEmpty() ? "default settings" : String.join(", ", settings),
                        suite.queries().stream()
                                .map(query -> dynamicTest(query.name(), () -> check(suite, query, settings)))));
    }

    private static void check(Suite suite, NamedQuery query, List<String> settings) throws IOException, SQLException {
        try (Engine oracle = Engine.duckdb();
                Engine basalt = Engine.open(Engine.BASALT_URL, settings)) {
            suite.createViews(oracle);
            suite.createViews(basalt);
            assertThat(new Referee(oracle, basalt).fault(query))
                    .as("%s with %s", query.name(), settings)
                    .isEmpty();
        }
    }
}
