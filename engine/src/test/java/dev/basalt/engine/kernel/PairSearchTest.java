package dev.basalt.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairSearchTest {
    @Test
    void bothTwinsFindTheFirstPair() {
        Random random = new Random(7);
        for (int round = 0; round < 5000; round++) {
            byte[] bytes = new byte[1 + random.nextInt(400)];
            random.nextBytes(bytes);
            byte[] firsts = masks(random);
            byte[] seconds = masks(random);
            int to = random.nextBoolean() ? bytes.length - 1 : random.nextInt(bytes.length);
            int from = random.nextInt(to + 1);
            int expected = IntStream.range(from, to)
                    .filter(at -> (firsts[bytes[at] & 0xFF] & seconds[bytes[at + 1] & 0xFF]) != 0)
                    .findFirst()
                    .orElse(to);
            for (Kernels kernels : List.of(Kernels.scalar(), Kernels.fastest())) {
                assertThat(kernels.get(PairSearch.class).next(bytes, from, to, firsts, seconds))
                        .as("round %d", round)
                        .isEqualTo(expected);
            }
        }
    }

    private static byte[] masks(Random random) {
        byte[] masks = new byte[256];
        for (int left = random.nextInt(200); left > 0; left--) {
            masks[random.nextInt(256)] = (byte) (1 << random.nextInt(8));
        }
        return masks;
    }
}
