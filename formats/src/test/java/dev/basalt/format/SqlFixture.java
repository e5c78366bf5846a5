package dev.basalt.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.BasaltException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder and a database. */
public abstract class SqlFixture {
    @TempDir
    protected Path folder;

    protected Sql sql;

    @BeforeEach
    final void connect() {
        sql = new Sql(folder);
    }

    @AfterEach
    final void disconnect() {
        sql.close();
    }

    /** Checks a case of the form {@code text ==> options ==> table}, or with {@code ! part of an error} for the table. */
    protected final void check(String function, String line) {
        String[] parts = line.split(" ?==> ?", -1);
        sql.write("f", parts[0].translateEscapes());
        String from = function + "('@/f'" + (parts.length == 3 ? ", " + parts[1] : "") + ")";
        String expected = parts[parts.length - 1];
        if (expected.startsWith("! ")) {
            assertThatThrownBy(() -> sql.table(from))
                    .isInstanceOf(BasaltException.class)
                    .hasMessageContaining(expected.substring(2));
        } else {
            assertThat(sql.table(from).replace("\n", "\\n").replace("\r", "\\r"))
                    .isEqualTo(expected);
        }
    }

    protected static List<String> cases(Class<?> test, String resource) throws IOException {
        try (InputStream text = test.getResourceAsStream(resource)) {
            return new String(text.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("-- "))
                    .toList();
        }
    }
}
