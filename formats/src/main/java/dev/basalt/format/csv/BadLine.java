package dev.basalt.format.csv;

/**
 * A record that cannot be a row. Positions are offsets in the text.
 *
 * @param at where the fault is
 * @param column the position of the column at fault, which is beyond the table's for a further field; or -1
 */
record BadLine(Kind kind, long start, long end, long at, int column, String reason) {
    /** With the names that DuckDB's {@code reject_errors} has. */
    enum Kind {
        CAST,
        MISSING_COLUMNS,
        TOO_MANY_COLUMNS,
        UNQUOTED_VALUE,
        INVALID_ENCODING
    }
}
