package dev.basalt.cli;

import java.io.Writer;

/**
 * How results are printed.
 *
 * @param headers whether CSV starts with the columns' names
 * @param wholeRows a table of no more rows is shown whole
 * @param shownRows how many rows are shown of a longer one
 * @param maxWidth the width of a table, or 0 for that of the screen
 */
record Style(Format format, boolean headers, int wholeRows, int shownRows, int maxWidth) {
    static final Style STANDARD = new Style(Format.TABLE, true, 100, 40, 0);

    Style withFormat(Format other) {
        return new Style(other, headers, wholeRows, shownRows, maxWidth);
    }

    Style withHeaders(boolean other) {
        return new Style(format, other, wholeRows, shownRows, maxWidth);
    }

    Style withMaxRows(int rows) {
        return new Style(format, headers, rows, rows, maxWidth);
    }

    Style withMaxWidth(int width) {
        return new Style(format, headers, wholeRows, shownRows, width);
    }

    Printer printer(ResultColumns columns, boolean plan, Writer out, Screen screen) {
        return switch (format) {
            case TABLE -> plan ? new PlanPrinter(columns, out, screen) : new TablePrinter(columns, out, screen, this);
            case CSV -> new CsvPrinter(columns, out, screen, headers);
            case JSON -> new JsonPrinter(columns, out);
            case MARKDOWN -> new MarkdownPrinter(columns, out);
            case LINE -> new LinePrinter(columns, out);
        };
    }
}
