package dev.basalt.cli;

import dev.basalt.engine.vector.Batch;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** RFC 4180 with a header and Unix line ends. NULL is an empty field, and the empty string is {@code ""}. */
record CsvPrinter(ResultColumns columns, Writer out, Screen screen, boolean header) implements Printer {

    @Override
    public void begin() throws IOException {
        if (!header) {
            return;
        }
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < columns.count(); column++) {
            field(line, column, columns.name(column));
        }
        write(line.append('\n'));
    }

    @Override
    public void add(Batch batch) throws IOException {
        @Nullable String[][] cells = columns.text(batch);
        StringBuilder lines = new StringBuilder();
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < cells.length; column++) {
                field(lines, column, cells[column][row]);
            }
            lines.append('\n');
        }
        write(lines);
    }

    /** A program gets the data as they are; a terminal must not obey them. */
    private void write(StringBuilder lines) throws IOException {
        out.append(screen instanceof Screen.Pipe ? lines : TerminalText.escapeLines(lines.toString()));
    }

    private static void field(StringBuilder line, int column, @Nullable String text) {
        if (column > 0) {
            line.append(',');
        }
        if (text != null) {
            line.append(needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text);
        }
    }

    private static boolean needsQuotes(String text) {
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character == ',' || character == '"' || character == '\n' || character == '\r') {
                return true;
            }
        }
        return text.isEmpty();
    }
}
