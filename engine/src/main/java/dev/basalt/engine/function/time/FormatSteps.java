package dev.basalt.engine.function.time;

import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import org.jspecify.annotations.Nullable;

/**
 * A format of {@code strftime} as a list of steps, with codes such as {@code %T} written out. It is worked out again only when the format
 * changes. A step is a byte to write or expect, or else a field's code with {@link #FIELD} set.
 */
final class FormatSteps {
    static final int FIELD = 1 << 8;

    /** Set in a field that has no leading zeros. */
    static final int UNPADDED = 1 << 9;

    /** Set in a space that follows another. */
    static final int REPEATED = 1 << 10;

    private final TextBuilder format = new TextBuilder();
    private int[] steps = {};
    private int size;
    private @Nullable FixedFormat fixed;

    static int character(int step) {
        return step & 0xFF;
    }

    /** Takes a format, and returns how many steps it has. */
    int open(Slice text) {
        if (!format.matches(text)) {
            format.clear();
            size = 0;
            fixed = null;
            try {
                add(text);
                format.append(text);
                fixed = FixedFormat.of(steps, size);
            } catch (RuntimeException e) {
                // The format is now the empty one, which has no steps.
                size = 0;
                throw e;
            }
        }
        return size;
    }

    /** The same format, if each of its fields has a fixed place. */
    @Nullable
    FixedFormat fixed() {
        return fixed;
    }

    int get(int index) {
        return steps[index];
    }

    private void add(Slice text) {
        for (int at = 0; at < text.length(); at++) {
            int next = Utf8.byteAt(text, at) & 0xFF;
            if (next != '%') {
                boolean repeats = at > 0 && TextCursor.isSpace(next) && TextCursor.isSpace(Utf8.byteAt(text, at - 1));
                add(repeats ? next | REPEATED : next);
                continue;
            }
            boolean padded = Formatting.code(text, ++at) != '-';
            int code = Formatting.code(text, padded ? at : ++at);
            Slice expansion = Formatting.expansion(code);
            if (code >= 0x80) {
                throw Formatting.unknownCode(text, code);
            } else if (expansion != null) {
                add(expansion);
            } else {
                add(code | FIELD | (padded ? 0 : UNPADDED));
            }
        }
    }

    private void add(int step) {
        if (size == steps.length) {
            steps = Scratch.extend(steps, 2 * size + 16);
        }
        steps[size++] = step;
    }
}
