package dev.basalt.cli;

import dev.basalt.engine.vector.Batch;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** A GitHub-flavoured table. Cells are not padded, so that rows can stream. */
record MarkdownPrinter(ResultColumns columns, Writer out) implements Printer {
    private static final String MARKUP = "\\|`*[]<&~$";

    @Override
    public void begin() throws IOException {
        StringBuilder names = new StringBuilder("|");
        StringBuilder rule = new StringBuilder("|");
        for (int column = 0; column < columns.count(); column++) {
            cell(names, columns.name(column));
            rule.append(columns.type(column).isNumeric() ? " ---: |" : " --- |");
        }
        out.append(names).append('\n').append(rule).append('\n');
    }

    @Override
    public void add(Batch batch) throws IOException {
        @Nullable String[][] cells = columns.text(batch);
        StringBuilder lines = new StringBuilder();
        for (int row = 0; row < batch.size(); row++) {
            lines.append('|');
            for (@Nullable String[] column : cells) {
                String text = column[row];
                cell(lines, text == null ? "NULL" : text);
            }
            lines.append('\n');
        }
        out.append(lines);
    }

    /** Without the blank line, the next result would continue this table. */
    @Override
    public void end() throws IOException {
        out.write('\n');
    }

    private static void cell(StringBuilder line, String text) {
        line.append(' ');
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (MARKUP.indexOf(character) >= 0 || (character == '_' && !isInsideWord(text, index))) {
                line.append('\\').append(character);
            } else if (character == '\n') {
                line.append("<br>");
            } else {
                TerminalText.appendEscaped(line, character);
            }
        }
        line.append(" |");
    }

    private static boolean isInsideWord(String text, int index) {
        return index > 0
                && index + 1 < text.length()
                && Character.isLetterOrDigit(text.charAt(index - 1))
                && Character.isLetterOrDigit(text.charAt(index + 1));
    }
}
