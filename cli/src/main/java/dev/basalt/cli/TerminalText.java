package dev.basalt.cli;

import dev.basalt.format.storage.local.StandardOutput;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Collectors;
import org.jline.utils.AttributedString;

/** Makes text safe to show on a terminal, and measures it in the terminal's columns. */
final class TerminalText {
    private TerminalText() {}

    /** Spells out the characters that would move the cursor, command the terminal or turn the writing direction. */
    static String escape(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            appendEscaped(safe, text.charAt(index));
        }
        return safe.toString();
    }

    /** As {@link #escape}, but keeps the line breaks. */
    static String escapeLines(String text) {
        return Arrays.stream(text.split("\n", -1)).map(TerminalText::escape).collect(Collectors.joining("\n"));
    }

    /** The escapes are JSON's. */
    static void appendEscaped(StringBuilder text, char character) {
        switch (character) {
            case '\n' -> text.append("\\n");
            case '\r' -> text.append("\\r");
            case '\t' -> text.append("\\t");
            default -> {
                if (StandardOutput.isControl(character)) {
                    text.append("\\u").append(HexFormat.of().toHexDigits(character));
                } else {
                    text.append(character);
                }
            }
        }
    }

    /** The columns that escaped text takes: two for most East Asian characters and emoji, none for combining marks. */
    static int width(String text) {
        return text.chars().allMatch(character -> character < 0x80)
                ? text.length()
                : new AttributedString(text).columnLength();
    }

    static String cut(String text, int maxWidth) {
        return width(text) <= maxWidth ? text : new AttributedString(text).columnSubSequence(0, maxWidth - 1) + "…";
    }
}
