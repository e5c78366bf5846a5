package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application lets its users' SQL reach one folder. */
class ConfinementTest {
    @TempDir
    Path root;

    private Basalt db;

    @BeforeEach
    void confine() throws IOException {
        Path open = Files.createDirectories(root.resolve("open/sub")).getParent();
        Path closed = Files.createDirectory(root.resolve("open-not"));
        Files.writeString(open.resolve("sub/a.csv"), "n\n1\n");
        Files.writeString(closed.resolve("hidden.csv"), "n\n2\n");
        Files.createSymbolicLink(open.resolve("door"), closed);
        Files.createSymbolicLink(open.resolve("link.csv"), closed.resolve("hidden.csv"));
        Files.createSymbolicLink(open.resolve("dangling.csv"), closed.resolve("new.csv"));
        db = Basalt.open(
                "",
                Map.of(
                        "lock_configuration",
                        "true",
                        "enable_external_access",
                        "false",
                        "allowed_directories",
                        open.toString()));
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void theAllowedFolderWorks() {
        db.execute(in("COPY (FROM '@/open/sub/../sub/a.csv') TO '@/open/sub/b.csv'"));
        assertThat(db.query(in("SELECT sum(n) FROM '@/open/sub/*.csv'")).single(Long.class))
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM '@/open-not/hidden.csv'",
                "FROM '@/open-not/absent.csv'",
                "FROM '@/open/../open-not/hidden.csv'",
                "FROM '@/open/absent/../../open-not/hidden.csv'",
                "FROM '@/open/link.csv'",
                "FROM '@/open/door/hidden.csv'",
                "FROM '@/open/door/../open-not/hidden.csv'",
                "FROM '@/open/*.csv'",
                "FROM '@/open/d*/*.csv'",
                "FROM '@/open*/*.csv'",
                "FROM '@/open/s*/../../open-not/*.csv'",
                "FROM read_csv('@/open')",
                "FROM read_csv(['@/open/sub/a.csv', '@/open-not/hidden.csv'])",
                "FROM read_csv('/dev/stdin')",
                "FROM glob('@/open-not/*')",
                "FROM glob('@/open-not/absent')",
                "FROM glob('@/open/d*/*')",
                "FROM read_text('@/open/link.csv')",
                "FROM read_blob(['@/open/sub/a.csv', '@/open-not/hidden.csv'])",
                "COPY (SELECT 1) TO '@/open-not/new.csv'",
                "COPY (SELECT 1) TO '@/open/door/new.csv'",
                "COPY (SELECT 1) TO '@/open/dangling.csv'",
                "COPY (SELECT 1 AS a, 2 AS b) TO '@/open/door/new' (FORMAT csv, PARTITION_BY a)",
                "CREATE TABLE t (n INTEGER); COPY t FROM '@/open-not/hidden.csv'",
                "SET enable_external_access = true",
                "RESET allowed_directories",
                "SET lock_configuration = false",
                "SET memory_limit = '1TB'"
            })
    void nothingGetsAround(String sql) {
        assertThatThrownBy(() -> db.execute(in(sql))).hasMessageStartingWith("Permission error");
        assertThat(root.resolve("open-not").toFile().list()).containsExactly("hidden.csv");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"RESET enable_external_access", "SET allowed_directories = ['/']", "SET temp_directory = '/'"})
    void accessCannotBeWidenedEvenWithoutTheLock(String sql) {
        try (Basalt unlocked = Basalt.open("", Map.of("enable_external_access", "false"))) {
            assertThatThrownBy(() -> unlocked.execute(sql)).hasMessageContaining("enable_external_access is off");
            unlocked.execute("SET threads = 1");
        }
    }

    private String in(String sql) {
        return sql.replace("@", root.toString());
    }
}
