package dev.basalt.engine.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.vector.Slice;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SubstringSearchTest {
    @Test
    void bothTwinsFindWhatStringDoes() {
        Random random = new Random(6);
        byte[] alphabet = {0, 1, (byte) 0x80, (byte) 0xFF};
        for (int round = 0; round < 20_000; round++) {
            byte[] bytes = new byte[random.nextInt(200)];
            int letters = 1 + random.nextInt(alphabet.length);
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = alphabet[random.nextInt(letters)];
            }
            int length = random.nextInt(Math.min(bytes.length, 20) + 1);
            Slice needle = new Slice().wrap(bytes, random.nextInt(bytes.length - length + 1), length);
            int to = random.nextBoolean() ? bytes.length : random.nextInt(bytes.length + 1);
            int from = random.nextInt(to + 1);
            int expected = new String(bytes, 0, to, ISO_8859_1).indexOf(new String(needle.toBytes(), ISO_8859_1), from);
            for (Kernels kernels : List.of(Kernels.scalar(), Kernels.fastest())) {
                assertThat(kernels.get(SubstringSearch.class).indexOf(bytes, from, to, needle))
                        .as("round %d", round)
                        .isEqualTo(expected);
            }
        }
    }
}
