package dev.basalt.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the parts of the suite. The whole needs a download, and has a table of 1.9 million rows at any scale. */
class TpcdsTest {
    @TempDir
    Path folder;

    @Test
    void everyReturnBelongsToASale() throws IOException, SQLException {
        try (Engine duckdb = Engine.duckdb()) {
            Tpcds.write(Table.WEB_SALES, Session.getDefaultSession().withScale(0.001), folder, duckdb);
            new Suite(folder, List.of()).createViews(duckdb);
            assertThat(duckdb.run("""
                SELECT count(*) > 0 AND count(*) = count(ws_order_number)
                FROM web_returns LEFT JOIN web_sales ON wr_order_number = ws_order_number AND wr_item_sk = ws_item_sk\
                """).column(0)).containsExactly(true);
            assertThat(duckdb.run("SELECT DISTINCT typeof(ws_net_paid) FROM web_sales")
                            .column(0))
                    .containsExactly("DECIMAL(7,2)");
        }
    }

    @Test
    void queriesAreNumberedAndTranslated() throws IOException {
        for (int number = 3; number <= TpcdsQueries.COUNT; number++) {
            Files.writeString(folder.resolve("q" + number + ".sql"), "SELECT " + number);
        }
        Files.writeString(folder.resolve("q1.sql"), "SELECT c_last_review_date AS `a b` FROM (FROM t) at, u\n");
        Files.writeString(folder.resolve("q2a.sql"), "SELECT 'a'");
        Files.writeString(folder.resolve("q2b.sql"), "SELECT 'b'");
        assertThat(TpcdsQueries.read(folder))
                .hasSize(99)
                .startsWith(
                        new NamedQuery("q01", "SELECT c_last_review_date_sk AS \"a b\" FROM (FROM t) \"at\", u"),
                        new NamedQuery("q02", "SELECT 'a'"))
                .endsWith(new NamedQuery("q99", "SELECT 99"));
    }

    @Test
    void missingQueryIsNamed() {
        assertThatThrownBy(() -> TpcdsQueries.read(folder)).hasMessageContaining("q1.sql is missing");
    }
}
