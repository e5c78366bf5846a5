package dev.basalt.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.kernel.Selections;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

/** Nothing but a slow start would show that the build has skipped {@code tools/LimitInlining.java}. */
class InliningLimitTest {
    /** Many {@code nop}s and an {@code athrow}. */
    private static final String PADDING = "\0".repeat(100) + (char) 0xBF;

    @Test
    void loopsArePaddedUnlessTheyAreMarked() throws IOException {
        assertThat(code(Selections.class).contains(PADDING)).isTrue();
        assertThat(code(Utf8.class).contains(PADDING)).isFalse();
    }

    private static String code(Class<?> type) throws IOException {
        try (InputStream bytes = type.getResourceAsStream(type.getSimpleName() + ".class")) {
            return new String(bytes.readAllBytes(), ISO_8859_1);
        }
    }
}
