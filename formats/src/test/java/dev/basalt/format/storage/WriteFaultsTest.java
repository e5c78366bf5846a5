package dev.basalt.format.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.DiskFaults;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Database;
import dev.basalt.engine.session.Session;
import dev.basalt.format.Sql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails each step of a COPY in turn, as a broken or full disk would. */
class WriteFaultsTest {
    @TempDir
    Path folder;

    @AfterEach
    void mendDisk() {
        DiskFaults.inject(() -> {});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FORMAT parquet, ROW_GROUP_SIZE 5000",
                "FORMAT csv",
                "FORMAT json",
                "FORMAT csv, COMPRESSION gzip",
                "FORMAT parquet, PARTITION_BY p, OVERWRITE",
                "FORMAT csv, PARTITION_BY p, OVERWRITE"
            })
    void theOldFilesStayAsTheyWere(String options) throws IOException {
        String copy = "COPY (SELECT i %% 3 AS p, md5(i::VARCHAR) AS s FROM range(%d) t(i)) TO '" + folder.resolve("out")
                + "' (" + options + ")";
        try (Database database = new Database()) {
            Session session = database.connect();
            session.execute(copy.formatted(10), List.of(), new Cancellation());
            Map<Path, String> before = contents();
            int failing = 1;
            while (failsAt(failing, session, copy.formatted(12_000))) {
                assertThat(contents()).isEqualTo(before);
                assertThat(database.memory().reserved()).isZero();
                failing++;
            }
            assertThat(failing).isGreaterThan(3);
            String format = options.split("[ ,]", -1)[1];
            try (Sql sql = new Sql(folder)) {
                assertThat(sql.rows("SELECT count(*) FROM read_" + format + "('@/out')"))
                        .containsExactly("12000");
            }
        }
    }

    private static boolean failsAt(int step, Session session, String sql) {
        AtomicInteger count = new AtomicInteger();
        DiskFaults.inject(() -> {
            if (count.incrementAndGet() == step) {
                throw new IOException("No space left on device");
            }
        });
        try {
            session.execute(sql, List.of(), new Cancellation());
            // Only a step that clears up after the commit may fail unnoticed.
            if (count.get() >= step) {
                assertThat(sql).contains("PARTITION_BY");
            }
            return false;
        } catch (BasaltException e) {
            assertThat(e).hasMessageContainingAll("cannot write", "out", "No space left");
            return true;
        }
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new HashMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                contents.put(path, Files.isDirectory(path) ? "" : Files.readString(path, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }
}
