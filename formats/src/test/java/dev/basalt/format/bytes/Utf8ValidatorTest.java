package dev.basalt.format.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8ValidatorTest {
    private static final int[] EDGES = {0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF};
    private static final int[] SUSPECTS = {
        0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xE0, 0xED, 0xF0, 0xF4, 0xF5, 0xFF, 'a'
    };

    @Test
    void agreesWithTheJdkAtEveryAlignment() {
        Random random = new Random(3);
        for (int round = 0; round < 60_000; round++) {
            StringBuilder text = new StringBuilder();
            int rarity = 1 + random.nextInt(30);
            for (int left = random.nextInt(70); left > 0; left--) {
                int other = round % 2 == 0 ? 0x80 + random.nextInt(0x780) : EDGES[random.nextInt(EDGES.length)];
                text.appendCodePoint(random.nextInt(rarity) == 0 ? other : 'x');
            }
            byte[] bytes = (text + "é".repeat(8)).getBytes(UTF_8);
            int to = bytes.length - 16 + random.nextInt(2);
            int from = Math.min(to, random.nextInt(2));
            if (random.nextBoolean()) {
                bytes[random.nextInt(bytes.length)] = (byte) SUSPECTS[random.nextInt(SUSPECTS.length)];
            }
            byte[] range = Arrays.copyOfRange(bytes, from, to);
            boolean valid = Arrays.equals(range, new String(range, UTF_8).getBytes(UTF_8));
            assertThat(Utf8Validator.isValid(bytes, from, to))
                    .as(() -> HexFormat.of().formatHex(range))
                    .isEqualTo(valid);
        }
    }

    @Test
    void findsAFaultAnywhereInALongText() {
        for (String start : new String[] {"", "x", "x".repeat(100)}) {
            byte[] sound = (start + "яж é".repeat(900) + "€" + " ".repeat(8)).getBytes(UTF_8);
            int to = sound.length - 8;
            assertThat(Utf8Validator.isValid(sound, 0, to)).isTrue();
            for (int at = 0; at < to; at++) {
                for (int suspect : new int[] {0x80, 0xC1, 0xC2, 0xE0, 'a'}) {
                    byte[] bytes = sound.clone();
                    bytes[at] = (byte) suspect;
                    boolean valid = Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
                    assertThat(Utf8Validator.isValid(bytes, 0, to))
                            .as("%x at %d", suspect, at)
                            .isEqualTo(valid);
                }
            }
        }
    }
}
