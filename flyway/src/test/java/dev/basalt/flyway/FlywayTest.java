package dev.basalt.flyway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import dev.basalt.jdbc.BasaltDataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlywayTest {
    private static final String EVERYTHING = """
        CREATE SEQUENCE ids;
        CREATE TYPE mood AS ENUM ('low', 'high');
        CREATE MACRO twice(n) AS n * 2, (n, m) AS (n + m) * 2;
        CREATE MACRO upto(n) AS TABLE FROM range(n);
        CREATE TABLE authors (id BIGINT PRIMARY KEY DEFAULT nextval('ids'), name VARCHAR, best BIGINT);
        CREATE TABLE "bo""oks" (id BIGINT PRIMARY KEY, author BIGINT REFERENCES authors, size INT CHECK (twice(size) > 0));
        ALTER TABLE authors ADD FOREIGN KEY (best) REFERENCES "bo""oks";
        CREATE INDEX by_name ON authors (name);
        CREATE VIEW names AS SELECT name FROM authors;
        -- Semicolons; in comments /* and ; strings */
        INSERT INTO authors (name) SELECT $$a;'b$$;
        INSERT INTO authors (name) SELECT $x$c;$$d$x$;
        INSERT INTO authors (name) SELECT e'e\\';f';
        INSERT INTO authors (name) SELECT {d: 'g;'}.d;
        """;

    @TempDir
    Path folder;

    @Test
    void migratesAFileOnceAndGoesOnLater() throws IOException {
        script("V1__everything.sql", EVERYTHING);
        assertThat(flyway().load().migrate().migrationsExecuted).isOne();
        assertThat(flyway().load().migrate().migrationsExecuted).isZero();
        assertThat(texts("FROM names ORDER BY 1")).containsExactly("a;'b", "c;$$d", "e';f", "g;");

        script("V2__born.sql", "ALTER TABLE authors ADD born INTEGER; UPDATE authors SET born = ${year}");
        script("R__years.sql", "CREATE OR REPLACE VIEW years AS SELECT DISTINCT born FROM authors");
        Flyway later = Flyway.configure()
                .dataSource(new BasaltDataSource(url()))
                .locations("filesystem:" + folder)
                .placeholders(Map.of("year", "1900"))
                .load();
        assertThat(later.migrate().migrationsExecuted).isEqualTo(2);
        assertThat(texts("FROM years")).containsExactly("1900");
        assertThat(later.info().applied()).hasSize(3).allSatisfy(applied -> {
            assertThat(applied.getState()).isEqualTo(MigrationState.SUCCESS);
            assertThat(applied.getInstalledBy()).isEqualTo("basalt");
            assertThat(applied.getInstalledOn()).isNotNull();
        });

        script("V1__everything.sql", "SELECT 1");
        assertThatThrownBy(later::validate).hasMessageContaining("checksum mismatch");
        assertThat(later.repair().migrationsAligned).hasSize(1);
    }

    @Test
    void aMigrationThatFailsLeavesNothing() throws IOException {
        script("V1__first.sql", "CREATE TABLE a (n INTEGER PRIMARY KEY)");
        script("V2__second.sql", "CREATE TABLE b (n INTEGER);\nINSERT INTO a VALUES (1);\nINSERT INTO a VALUES (1);");
        Flyway flyway = flyway().load();
        assertThatThrownBy(flyway::migrate).isInstanceOf(FlywayException.class).hasMessageContaining("PRIMARY KEY");
        assertThat(flyway.info().all())
                .extracting(MigrationInfo::getState)
                .containsExactly(MigrationState.SUCCESS, MigrationState.PENDING);
        assertThat(texts("SHOW TABLES")).containsExactly("a", "flyway_schema_history");
        assertThat(texts("FROM a")).isEmpty();

        script("V2__second.sql", "CREATE TABLE b (n INTEGER)");
        assertThat(flyway.migrate().targetSchemaVersion).isEqualTo("2");
    }

    @Test
    void cleansItsOwnSchemasOnly() throws IOException {
        script("V1__everything.sql", EVERYTHING);
        Flyway main = flyway().cleanDisabled(false).load();
        // The database is named shop too.
        Flyway shop = flyway().schemas("shop").cleanDisabled(false).load();
        main.migrate();
        shop.migrate();

        main.clean();
        assertThat(texts("""
        SELECT DISTINCT schema_name FROM (FROM duckdb_tables() UNION ALL BY NAME FROM duckdb_views()
        UNION ALL BY NAME FROM duckdb_sequences() UNION ALL BY NAME FROM duckdb_types()
        UNION ALL BY NAME FROM duckdb_functions()) WHERE database_name = 'shop'""")).containsExactly("shop");
        assertThat(main.migrate().migrationsExecuted).isOne();

        shop.clean();
        assertThat(texts("SELECT schema_name FROM duckdb_schemas() WHERE database_name = 'shop'"))
                .containsExactly("main");
        assertThat(texts("FROM names")).hasSize(4);
    }

    @Test
    void aDatabaseThatHasTablesNeedsABaseline() throws IOException {
        try (Basalt db = Basalt.open(folder.resolve("shop.db"))) {
            db.execute("CREATE TABLE a (n INTEGER)");
        }
        script("V1__first.sql", "CREATE TABLE a (n INTEGER)");
        script("V2__second.sql", "INSERT INTO a VALUES (2)");
        assertThatThrownBy(flyway().load()::migrate).hasMessageContaining("non-empty schema");
        assertThat(flyway().baselineOnMigrate(true).load().migrate().migrationsExecuted)
                .isOne();
        assertThat(texts("FROM a")).containsExactly("2");
    }

    @Test
    void threadsThatMigrateAtOnceApplyEachScriptOnce() throws IOException {
        script("V1__table.sql", "CREATE TABLE a (n INTEGER)");
        for (int version = 2; version <= 6; version++) {
            script("V" + version + "__row.sql", "INSERT INTO a VALUES (" + version + ")");
        }
        List<CompletableFuture<Integer>> runs = Stream.generate(() -> flyway().load())
                .limit(3)
                .map(flyway -> CompletableFuture.supplyAsync(
                        () -> flyway.migrate().migrationsExecuted, work -> new Thread(work).start()))
                .toList();
        assertThat(runs.stream().mapToInt(CompletableFuture::join).sum()).isEqualTo(6);
        assertThat(texts("FROM a")).containsExactly("2", "3", "4", "5", "6");
    }

    private FluentConfiguration flyway() {
        return Flyway.configure().dataSource(url(), null, null).locations("filesystem:" + folder);
    }

    private String url() {
        return "jdbc:basalt:file:" + folder.resolve("shop.db");
    }

    private void script(String name, String sql) throws IOException {
        Files.writeString(folder.resolve(name), sql);
    }

    private List<String> texts(String query) {
        try (Basalt db = Basalt.open(folder.resolve("shop.db"))) {
            return db.query(query).list(String.class);
        }
    }
}
