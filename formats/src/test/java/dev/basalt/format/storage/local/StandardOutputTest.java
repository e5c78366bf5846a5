package dev.basalt.format.storage.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.format.storage.Storage;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class StandardOutputTest {
    private static final byte[] DATA = "a\tü😀\033]0;title\007\u009b2J\r\u202e\n".getBytes(UTF_8);

    @Test
    void aTerminalGetsNoCommandHoweverTheBytesAreCut() {
        for (int step = 1; step <= DATA.length; step++) {
            assertThat(written(DATA, step, true))
                    .asString(UTF_8)
                    .isEqualTo("a\tü😀\\u001b]0;title\\u0007\\u009b2J\\r\\u202e\n");
        }
        assertThat(written(new byte[] {(byte) 0x9B, 'J', (byte) 0xC2}, 1, true))
                .asString(UTF_8)
                .isEqualTo("\ufffdJ\ufffd");
    }

    @Test
    void aProgramGetsTheBytesAsTheyAre() {
        assertThat(written(DATA, 3, false)).isEqualTo(DATA);
    }

    private static byte[] written(byte[] bytes, int step, boolean terminal) {
        ByteArrayOutputStream shown = new ByteArrayOutputStream();
        try (Storage.Output output = new StandardOutput(new PrintStream(shown), terminal)) {
            for (int from = 0; from < bytes.length; from += step) {
                output.write(bytes, from, Math.min(step, bytes.length - from));
            }
            output.commit();
        }
        return shown.toByteArray();
    }
}
