package dev.basalt.format.xlsx;

import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A rectangle of cells, with its last row and column. Rows count from 1, as Excel shows them, and columns from 0. */
record CellRange(int firstRow, int lastRow, int firstColumn, int lastColumn) implements Serializable {
    static final int MAX_COLUMNS = 16_384;
    static final CellRange SHEET = new CellRange(1, Integer.MAX_VALUE, 0, MAX_COLUMNS - 1);

    private static final int LETTERS = 26;

    static Optional<CellRange> parse(String text) {
        String plain = text.strip().replace("$", "").toUpperCase(Locale.ROOT);
        Matcher corners = Pattern.compile("(?=\\w)([A-Z]{0,3})(\\d{0,9}):(?=\\w)([A-Z]{0,3})(\\d{0,9})")
                .matcher(plain.contains(":") ? plain : plain + ":" + plain);
        if (!corners.matches()) {
            return Optional.empty();
        }
        CellRange range = new CellRange(
                corners.group(2).isEmpty() ? SHEET.firstRow : Integer.parseInt(corners.group(2)),
                corners.group(4).isEmpty() ? SHEET.lastRow : Integer.parseInt(corners.group(4)),
                Math.max(columnOf(corners.group(1)), 0),
                corners.group(3).isEmpty() ? SHEET.lastColumn : columnOf(corners.group(3)));
        return range.firstRow >= 1
                        && range.firstRow <= range.lastRow
                        && range.firstColumn <= range.lastColumn
                        && range.lastColumn < MAX_COLUMNS
                ? Optional.of(range)
                : Optional.empty();
    }

    /** The column of a reference such as {@code B7}, or -1 if that has no letter. It may lie beyond the sheet. */
    static int columnOf(String reference) {
        int column = 0;
        for (int at = 0; at < reference.length() && reference.charAt(at) >= 'A' && column <= MAX_COLUMNS; at++) {
            column = column * LETTERS + Character.toUpperCase(reference.charAt(at)) - 'A' + 1;
        }
        return column - 1;
    }

    static String letters(int column) {
        return (column < LETTERS ? "" : letters(column / LETTERS - 1)) + (char) ('A' + column % LETTERS);
    }

    boolean hasLastColumn() {
        return lastColumn < SHEET.lastColumn;
    }
}
