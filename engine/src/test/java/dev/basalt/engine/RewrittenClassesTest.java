package dev.basalt.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.evaluate.dynamic.KeySet;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Nothing but a slow start would show that the build has skipped {@code tools/LinkAhead.java} or {@code tools/LimitInlining.java}. */
class RewrittenClassesTest {
    /** Many {@code nop}s and an {@code athrow}. */
    private static final String PADDING = "\0".repeat(100) + (char) 0xBF;

    @Test
    void loopsArePaddedUnlessTheyAreMarked() throws IOException {
        assertThat(code(Selections.class).contains(PADDING)).isTrue();
        assertThat(code(Utf8.class).contains(PADDING)).isFalse();
    }

    @Test
    void lambdasAreClassesOfTheirHostsNest() {
        assertThat(Reservation.class.getNestMembers())
                .anyMatch(member -> member.isSynthetic() && IntFunction.class.isAssignableFrom(member));
    }

    @Test
    void recordsCompareAndHashAsTheJvmWould() {
        @SuppressWarnings("ArrayRecordComponent")
        record Twin(long base, long span, long[] words) {}
        long[] words = {};
        KeySet.Bitmap bitmap = new KeySet.Bitmap(-3, 1L << 40, words);
        assertThat(KeySet.Bitmap.class.getDeclaredMethods())
                .anyMatch(method -> method.getName().startsWith("equals$"));
        assertThat(bitmap.hashCode()).isEqualTo(new Twin(-3, 1L << 40, words).hashCode());
        assertThat(bitmap.equals(new KeySet.Bitmap(-3, 1L << 40, words))).isTrue();
        assertThat(bitmap.equals(new KeySet.Bitmap(-3, 0, words))).isFalse();
        assertThat(bitmap.equals(new KeySet.Bitmap(-3, 1L << 40, new long[0]))).isFalse();
        assertThat(bitmap.equals(null)).isFalse();
    }

    private static String code(Class<?> type) throws IOException {
        try (InputStream bytes = type.getResourceAsStream(type.getSimpleName() + ".class")) {
            return new String(bytes.readAllBytes(), ISO_8859_1);
        }
    }
}
