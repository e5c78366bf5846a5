package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What keeps statements away from database files: confinement, and the checks of the readers and writers of other files. */
class DatabaseFileGuardsTest {
    @TempDir
    Path folder;

    @Test
    void confinementCoversAttach() throws IOException {
        Files.createDirectories(folder.resolve("in"));
        Files.createDirectories(folder.resolve("out"));
        Basalt.open(folder.resolve("out/old.db")).close();
        Files.createSymbolicLink(folder.resolve("in/link.db"), folder.resolve("out/old.db"));
        Files.createSymbolicLink(folder.resolve("in/dangling.db"), folder.resolve("out/new.db"));
        Files.createSymbolicLink(folder.resolve("in/door"), folder.resolve("out"));
        Files.createSymbolicLink(folder.resolve("in/logged.db.wal2"), folder.resolve("out/log"));
        try (Basalt db = Basalt.open("", confinedTo("in"))) {
            for (String path : List.of(
                    "out/old.db",
                    "out/new.db",
                    "out",
                    "out/no/a.db",
                    "in/../out/new.db",
                    "in/no/../../out/new.db",
                    "in/link.db",
                    "in/dangling.db",
                    "in/door/new.db",
                    "in/door/../new.db",
                    "in/logged.db")) {
                for (String attach : List.of("ATTACH '%s' AS a", "ATTACH 'duckdb:%s' AS a (READ_ONLY)")) {
                    assertThatThrownBy(() -> db.execute(attach.formatted(folder + "/" + path)), path)
                            .hasMessageContaining("outside allowed_directories");
                }
            }
            run(db, "ATTACH '$/in/a.db'; CREATE TABLE a.t AS SELECT 1; DETACH a; ATTACH ':memory:' AS m; DETACH m");
        }
        assertThat(folder.resolve("out").toFile().list()).containsExactly("old.db");
    }

    @Test
    void aConfinedConnectionUsesWhatIsAttachedButCannotDetachIt() {
        String location = "file:" + folder.resolve("own.db");
        try (Basalt confined = Basalt.open(location, confinedTo("in"));
                Basalt free = Basalt.open(location)) {
            run(free, "ATTACH '$/other.db'");
            confined.execute(
                    "CREATE TABLE t AS FROM range(3); CREATE TABLE other.t AS FROM t; CHECKPOINT; CHECKPOINT other");
            for (String sql : List.of("DETACH other", "ATTACH OR REPLACE ':memory:' AS other")) {
                assertThatThrownBy(() -> confined.execute(sql)).hasMessageContaining("\"other\" reaches outside");
            }
            assertThat(free.execute("FROM t, other.t AS u")).isEqualTo(9);
            free.execute("DETACH other");
        }
    }

    @Test
    void noStatementOpensOrReplacesAnOpenDatabase() throws IOException {
        Path file = folder.resolve("data.csv");
        try (Basalt db = Basalt.open(file)) {
            db.execute("CREATE TABLE data AS SELECT 1 AS i, 2 AS p");
            Files.createSymbolicLink(folder.resolve("link"), file);
            Files.createLink(folder.resolve("hard"), file);
            for (String name : List.of("data.csv", "data.csv.wal", "data.csv.wal2", "link", "hard")) {
                for (String sql : List.of(
                        "FROM read_csv('$/%s')",
                        "FROM read_parquet('$/%s')",
                        "FROM read_json('$/%s')",
                        "COPY main.data TO '$/%s' (FORMAT csv)")) {
                    assertThatThrownBy(() -> run(db, sql.formatted(name)), sql + name)
                            .hasMessageContainingAll(name, "open database");
                }
            }
            assertThatThrownBy(() -> run(db, "EXPORT DATABASE '$'"))
                    .hasMessageContainingAll("data.csv", "open database");
            assertThatThrownBy(() -> run(db, "COPY main.data TO '$' (FORMAT csv, PARTITION_BY p, OVERWRITE)"))
                    .hasMessageContaining("open database");
            run(db, "COPY main.data TO '$/plain.csv'");
            assertThat(run(db, "FROM read_csv('$/*')")).isEqualTo(1);
            assertThat(run(db, "FROM read_csv('$')")).isEqualTo(1);
            assertThat(run(db, "FROM read_csv('$/**')")).isEqualTo(1);
            db.execute("INSERT INTO main.data VALUES (3, 4)");
        }
        try (Basalt db = Basalt.open(file)) {
            assertThat(db.execute("FROM main.data")).isEqualTo(2);
        }
    }

    private Map<String, String> confinedTo(String name) {
        return Map.of("allowed_directories", folder.resolve(name).toString(), "enable_external_access", "false");
    }

    private long run(Basalt db, String sql) {
        return db.execute(sql.replace("$", folder.toString()));
    }
}
