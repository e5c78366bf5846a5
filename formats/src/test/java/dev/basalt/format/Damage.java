package dev.basalt.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Damages a binary file again and again. {@code -Dbasalt.fuzz.rounds} and {@code -Dbasalt.fuzz.seed} give other runs. */
public final class Damage {
    private static final byte[] EDGES = {0, 1, 2, 0x7F, -0x80, -1};

    private Damage() {}

    /** Each query, on each damaged copy in the file {@code damaged}, gives rows or a clear error that names the file. */
    public static void check(Sql sql, byte[] whole, List<String> queries) {
        Random random = new Random(Integer.getInteger("basalt.fuzz.seed", 1));
        sql.rows("SET memory_limit = '200MB'");
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("basalt.fuzz.rounds", 400); round++) {
            // A new name, since a file of the same size and time counts as unchanged.
            String name = "damaged" + round;
            Path file = sql.write(name, mutate(whole, random));
            try {
                sql.rows(queries.get(round % queries.size()).replace("damaged", name));
            } catch (BasaltException error) {
                if (error.code() == ErrorCode.INTERNAL) {
                    throw new AssertionError("round " + round, error);
                }
                // The columns may have changed, and the query no longer fit them.
                if (!Set.of(ErrorCode.NAME, ErrorCode.BINDING, ErrorCode.UNSUPPORTED, ErrorCode.CONVERSION)
                        .contains(error.code())) {
                    assertThat(error).as("round %d", round).hasMessageContaining(name);
                }
                refused++;
            }
            assertThat(file.toFile().delete()).isTrue();
        }
        assertThat(refused).isPositive();
    }

    private static byte[] mutate(byte[] whole, Random random) {
        byte[] bytes = random.nextInt(30) == 0 ? Arrays.copyOf(whole, 1 + random.nextInt(whole.length)) : whole.clone();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int at = random.nextInt(bytes.length);
            int from = random.nextInt(bytes.length);
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] = (byte) random.nextInt();
                case 1 -> bytes[at] = EDGES[random.nextInt(EDGES.length)];
                case 2 ->
                    System.arraycopy(
                            bytes, from, bytes, at, Math.min(random.nextInt(12), bytes.length - Math.max(at, from)));
                default -> bytes[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            }
        }
        return bytes;
    }
}
