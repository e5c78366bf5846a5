package dev.basalt.cli;

import dev.basalt.cli.TableLayout.Slot;
import dev.basalt.engine.vector.Batch;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A framed table for people to read. Of a long result it keeps only the two ends, so any size fits in memory. */
final class TablePrinter implements Printer {

    private static final int MAX_CELL_WIDTH = 200;

    private final ResultColumns columns;
    private final Writer out;
    private final Screen screen;
    private final Style style;

    /** The rows that are shown of a long result's end. */
    private final int lastRows;

    private final List<List<Cell>> head = new ArrayList<>();

    /** The last batches, as few as hold the last {@link #lastRows} rows. */
    private final Deque<Batch> tail = new ArrayDeque<>();

    private int tailRows;
    private long rows;

    private record Cell(String text, @Nullable Ink ink) {
        static final Cell NULL = new Cell("NULL", Ink.FAINT);
    }

    TablePrinter(ResultColumns columns, Writer out, Screen screen, Style style) {
        this.style = style;
        this.lastRows = style.wholeRows() == Integer.MAX_VALUE ? 0 : style.shownRows() / 2;
        this.columns = columns;
        this.out = out;
        this.screen = screen;
    }

    @Override
    public boolean streams() {
        return false;
    }

    @Override
    public void add(Batch batch) {
        rows += batch.size();
        head.addAll(cells(batch, 0, Math.min(batch.size(), style.wholeRows() - head.size())));
        tail.addLast(batch);
        tailRows += batch.size();
        while (!tail.isEmpty() && tailRows - tail.getFirst().size() >= lastRows) {
            tailRows -= tail.removeFirst().size();
        }
    }

    @Override
    public void end() throws IOException {
        List<List<Cell>> header = List.of(
                line(column -> cell(columns.name(column), Ink.STRONG)),
                line(column -> cell(columns.type(column).toString().toLowerCase(Locale.ROOT), Ink.FAINT)));
        List<List<Cell>> body = rows > style.wholeRows() ? bothEnds() : head;
        int[] wanted = new int[columns.count()];
        int[] whole = new int[columns.count()];
        Arrays.setAll(wanted, column -> Math.max(width(header, column), width(body, column)));
        Arrays.setAll(whole, column -> columns.type(column).isNumeric() ? width(body, column) : 0);
        int width = style.maxWidth() > 0 ? style.maxWidth() : screen.width();
        // SUMMARIZE and DESCRIBE give a row for each column of a table, and none of what they say of it can be spared.
        List<List<Slot>> bands = columns.name(0).equals("column_name")
                ? TableLayout.bands(wanted, whole, width)
                : List.of(TableLayout.fit(wanted, whole, width));
        for (List<Slot> slots : bands) {
            rule("┌", "┬", "┐", slots);
            write(header, slots);
            if (!body.isEmpty()) {
                rule("├", "┼", "┤", slots);
                write(body, slots);
            }
            rule("└", "┴", "┘", slots);
        }
        out.append(summary(bands)).append('\n');
    }

    private String summary(List<List<Slot>> bands) {
        long shownColumns = bands.stream()
                .flatMap(List::stream)
                .mapToInt(Slot::column)
                .filter(column -> column != TableLayout.GAP)
                .distinct()
                .count();
        boolean rowsCut = rows > style.wholeRows();
        boolean columnsCut = shownColumns < columns.count();
        return rows
                + (rows == 1 ? " row" : " rows")
                + (rowsCut ? " (" + style.shownRows() + " shown)" : "")
                + (columnsCut ? ", " + columns.count() + " columns (" + shownColumns + " shown)" : "")
                + (rowsCut || columnsCut ? Ink.FAINT.on(screen, "; the other formats print all") : "");
    }

    private List<List<Cell>> bothEnds() {
        List<List<Cell>> body = new ArrayList<>(head.subList(0, style.shownRows() - lastRows));
        body.add(line(unused -> new Cell("⋮", Ink.FAINT)));
        int skip = tailRows - lastRows;
        for (Batch batch : tail) {
            body.addAll(cells(batch, skip, batch.size() - skip));
            skip = 0;
        }
        return body;
    }

    private List<List<Cell>> cells(Batch batch, int from, int count) {
        if (count == 0) {
            return List.of();
        }
        @Nullable String[][] text = columns.text(batch.copy(from, count));
        return IntStream.range(0, count)
                .mapToObj(row -> line(column -> cell(text[column][row])))
                .toList();
    }

    private List<Cell> line(IntFunction<Cell> cell) {
        return IntStream.range(0, columns.count()).mapToObj(cell).toList();
    }

    private Cell cell(@Nullable String text) {
        return text == null ? Cell.NULL : cell(text, null);
    }

    private Cell cell(String raw, @Nullable Ink ink) {
        return new Cell(TerminalText.cut(TerminalText.escape(raw), Math.max(MAX_CELL_WIDTH, style.maxWidth())), ink);
    }

    private static int width(List<List<Cell>> lines, int column) {
        return lines.stream()
                .mapToInt(line -> TerminalText.width(line.get(column).text()))
                .max()
                .orElse(0);
    }

    private void write(List<List<Cell>> lines, List<Slot> slots) throws IOException {
        String bar = Ink.FAINT.on(screen, "│");
        for (List<Cell> line : lines) {
            for (Slot slot : slots) {
                out.append(bar).append(' ').append(padded(line, slot)).append(' ');
            }
            out.append(bar).append('\n');
        }
    }

    private String padded(List<Cell> line, Slot slot) {
        if (slot.column() == TableLayout.GAP) {
            return Ink.FAINT.on(screen, "…");
        }
        Cell cell = line.get(slot.column());
        String text = TerminalText.cut(cell.text(), slot.width());
        String padding = " ".repeat(Math.max(0, slot.width() - TerminalText.width(text)));
        String inked = cell.ink() == null ? text : cell.ink().on(screen, text);
        return columns.type(slot.column()).isNumeric() ? padding + inked : inked + padding;
    }

    private void rule(String left, String middle, String right, List<Slot> slots) throws IOException {
        String rule = slots.stream()
                .map(slot -> "─".repeat(slot.width() + 2))
                .collect(Collectors.joining(middle, left, right));
        out.append(Ink.FAINT.on(screen, rule)).append('\n');
    }
}
