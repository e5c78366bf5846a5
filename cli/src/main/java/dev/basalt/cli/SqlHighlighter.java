package dev.basalt.cli;

import dev.basalt.engine.syntax.parse.Vocabulary;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours the input by the engine's own lexer, so the two never disagree about where a string or comment ends. */
final class SqlHighlighter extends DefaultHighlighter {
    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        AttributedString plain = super.highlight(reader, buffer);
        // JLine has marked a match of a search or a selection, or spelled out control characters.
        if (reader.getSearchTerm() != null
                || reader.getRegionActive() != LineReader.RegionType.NONE
                || !plain.toString().equals(buffer)) {
            return plain;
        }
        return colour(buffer);
    }

    static AttributedString colour(String input) {
        if (input.stripLeading().startsWith(".")) {
            return new AttributedString(input);
        }
        AttributedStringBuilder text = new AttributedStringBuilder();
        for (Vocabulary.Span span : Vocabulary.spans(input)) {
            String between = input.substring(text.length(), span.start());
            text.append(between, between.isBlank() ? AttributedStyle.DEFAULT : AttributedStyle.DEFAULT.faint());
            text.append(input.substring(span.start(), span.end()), style(span.role()));
        }
        return text.toAttributedString();
    }

    private static AttributedStyle style(Vocabulary.Role role) {
        return switch (role) {
            case KEYWORD -> AttributedStyle.BOLD.foreground(AttributedStyle.BLUE);
            case STRING -> AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
            case NUMBER -> AttributedStyle.DEFAULT.foreground(AttributedStyle.MAGENTA);
            case NAME, SYMBOL -> AttributedStyle.DEFAULT;
        };
    }
}
