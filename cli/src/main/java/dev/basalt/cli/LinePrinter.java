package dev.basalt.cli;

import dev.basalt.engine.vector.Batch;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A line for each value, after its column's name, and an empty line between rows. */
final class LinePrinter implements Printer {
    private final ResultColumns columns;
    private final Writer out;
    private final List<String> labels;
    private boolean first = true;

    LinePrinter(ResultColumns columns, Writer out) {
        this.columns = columns;
        this.out = out;
        List<String> names = IntStream.range(0, columns.count())
                .mapToObj(column -> TerminalText.escape(columns.name(column)))
                .toList();
        int width = names.stream().mapToInt(TerminalText::width).max().orElse(0);
        this.labels = names.stream()
                .map(name -> " ".repeat(width - TerminalText.width(name)) + name + " = ")
                .toList();
    }

    @Override
    public void add(Batch batch) throws IOException {
        @Nullable String[][] cells = columns.text(batch);
        StringBuilder lines = new StringBuilder();
        for (int row = 0; row < batch.size(); row++) {
            lines.append(first ? "" : "\n");
            first = false;
            for (int column = 0; column < cells.length; column++) {
                String text = cells[column][row];
                lines.append(labels.get(column))
                        .append(text == null ? "NULL" : TerminalText.escape(text))
                        .append('\n');
            }
        }
        out.append(lines);
    }
}
