package dev.basalt.engine.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import java.text.Normalizer;

/** Unicode's composed normal form. The JDK copies a text several times over, so it gets a long one in pieces. */
final class Normalization {
    private static final int PIECE_BYTES = 1 << 13;

    /** What the copies take at most for each byte of a piece. */
    private static final int COPIES = 24;

    private Normalization() {}

    static void apply(ArgumentRow row, boolean dropsMarks) {
        Slice text = row.text(0);
        if (Utf8.length(text) == text.length()) {
            row.setArgument(0);
            return;
        }
        TextBuilder result = row.builder();
        int end = text.offset() + text.length();
        for (int from = text.offset(); from < end; ) {
            int to = from + Math.min(PIECE_BYTES, end - from);
            while (to < end && !startsAfresh(text.array(), to, end)) {
                to++;
            }
            TaskContext.checkpoint();
            Scratch.requireRoom((long) COPIES * (to - from));
            byte[] piece = normalize(new String(text.array(), from, to - from, UTF_8), dropsMarks);
            result.append(piece, 0, piece.length);
            from = to;
        }
        row.set(result);
    }

    private static byte[] normalize(String text, boolean dropsMarks) {
        StringBuilder kept = new StringBuilder();
        Normalizer.normalize(text, Normalizer.Form.NFD)
                .codePoints()
                .filter(character -> !dropsMarks || !Rewriting.isMark(character))
                .forEach(kept::appendCodePoint);
        return Normalizer.normalize(kept, Normalizer.Form.NFC).getBytes(UTF_8);
    }

    /** Whether a character starts here that neither joins nor changes positions with those before it. */
    private static boolean startsAfresh(byte[] bytes, int at, int end) {
        if ((bytes[at] & 0xC0) == 0x80) {
            return false;
        }
        int character = new String(bytes, at, Math.min(4, end - at), UTF_8).codePointAt(0);
        return switch (Character.getType(character)) {
            case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK, Character.ENCLOSING_MARK -> false;
            // Hangul's vowels and final consonants, and two vowel signs of Kirat Rai, are letters that join.
            default -> (character < 0x1160 || character > 0x11FF) && character != 0x16D67 && character != 0x16D68;
        };
    }
}
