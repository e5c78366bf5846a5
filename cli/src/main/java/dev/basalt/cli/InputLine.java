package dev.basalt.cli;

import dev.basalt.engine.syntax.parse.Vocabulary;
import java.util.List;
import java.util.Locale;
import org.jline.reader.CompletingParsedLine;

/**
 * The input as JLine's completion wants it: with the word that ends at the cursor.
 *
 * @param step the statement or command that holds the cursor
 * @param start where the word starts in the line; in a string, that is after the quote
 */
record InputLine(String line, int cursor, Script.Step step, int start, boolean inString)
        implements CompletingParsedLine {
    static InputLine at(String line, int cursor) {
        Script.Step step = Script.steps(line).stream()
                .filter(each -> each.offset() <= cursor
                        && (cursor <= each.end()
                                || (!each.isCommand()
                                        && line.substring(each.end(), cursor).isBlank())))
                .findFirst()
                .orElse(new Script.Step("", cursor));
        String before = line.substring(step.offset(), cursor);
        if (step.isCommand()) {
            return new InputLine(
                    line,
                    cursor,
                    step,
                    cursor - before.replaceFirst("^\\S*\\s+", "").length(),
                    false);
        }
        // A letter at the cursor would continue the last token if that is a word or an open quote.
        int start = Vocabulary.spans(before + "x").stream()
                .filter(span -> span.start() < before.length() && span.end() > before.length())
                .mapToInt(Vocabulary.Span::start)
                .findFirst()
                .orElse(before.length());
        boolean inString = before.startsWith("'", start);
        return new InputLine(line, cursor, step, step.offset() + start + (inString ? 1 : 0), inString);
    }

    /** The token before the word, in upper case. */
    String previous() {
        String before = line.substring(step.offset(), start);
        List<Vocabulary.Span> spans = Vocabulary.spans(before);
        if (spans.size() < 2) {
            return "";
        }
        Vocabulary.Span last = spans.get(spans.size() - 2);
        return before.substring(last.start(), last.end()).toUpperCase(Locale.ROOT);
    }

    @Override
    public String word() {
        return line.substring(start, cursor);
    }

    @Override
    public int wordCursor() {
        return cursor - start;
    }

    @Override
    public int wordIndex() {
        return 0;
    }

    @Override
    public List<String> words() {
        return List.of(word());
    }

    /** The candidates come as they must be typed. */
    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
        return candidate;
    }

    @Override
    public int rawWordCursor() {
        return wordCursor();
    }

    @Override
    public int rawWordLength() {
        return wordCursor();
    }
}
