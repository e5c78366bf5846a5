package dev.basalt.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.format.SqlFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages files that Basalt wrote. {@code -Dbasalt.fuzz.rounds} and {@code -Dbasalt.fuzz.seed} give other runs. */
class MutationTest extends SqlFixture {
    private static final byte[] SYNTAX = "\",;\t\r\n\\{}[]:-.e0/# \0".getBytes(UTF_8);
    private static final List<String> OPTIONS = List.of(
            "",
            ", ignore_errors = true",
            ", sample_size = 2",
            ", buffer_size = 50",
            ", buffer_size = 70, sample_size = 1, ignore_errors = true");

    @ParameterizedTest
    @ValueSource(strings = {"csv", "csv.gz", "csv.zst", "json", "json.gz"})
    void damageGivesRowsOrAnErrorThatNamesTheFile(String extension) throws IOException {
        sql.rows("""
                COPY (SELECT i, i / 7 AS d, nullif(i %% 3, 1) = 0 AS b, DATE '2024-02-25' + i::INTEGER AS day,
                    TIMESTAMP '2024-01-01 10:00:00' AS t, 'é "' || repeat('x,', i) || chr(10) AS s, [i, NULL] AS l, {a: 'x' || i, b: [{c: i}]} AS n
                FROM range(12) r(i)) TO '@/whole.%s'""".formatted(extension));
        byte[] whole = Files.readAllBytes(folder.resolve("whole." + extension));
        String function = extension.startsWith("csv") ? "read_csv" : "read_json";
        Random random = new Random(Integer.getInteger("basalt.fuzz.seed", 1));
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("basalt.fuzz.rounds", 400); round++) {
            sql.write("damaged", mutate(whole, random));
            String options = OPTIONS.get(random.nextInt(OPTIONS.size()));
            List<String> rows;
            try {
                rows = sql.rows("FROM " + function + "('@/damaged'" + options + ")");
            } catch (BasaltException error) {
                assertThat(error).as("round %d", round).hasMessageContaining("/damaged\"");
                refused++;
                continue;
            }
            if (options.equals(", buffer_size = 50")) {
                assertThat(rows).as("round %d", round).isEqualTo(sql.rows("FROM " + function + "('@/damaged')"));
            }
        }
        assertThat(refused).isPositive();
    }

    private static byte[] mutate(byte[] whole, Random random) {
        byte[] bytes = random.nextInt(8) == 0 ? Arrays.copyOf(whole, 1 + random.nextInt(whole.length)) : whole.clone();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int at = random.nextInt(random.nextInt(5) == 0 ? Math.min(bytes.length, 20) : bytes.length);
            int from = random.nextInt(bytes.length);
            switch (random.nextInt(4)) {
                case 0 -> bytes[at] = (byte) random.nextInt();
                case 1 ->
                    System.arraycopy(
                            bytes, from, bytes, at, Math.min(random.nextInt(30), bytes.length - Math.max(at, from)));
                default -> bytes[at] = SYNTAX[random.nextInt(SYNTAX.length)];
            }
        }
        return bytes;
    }
}
