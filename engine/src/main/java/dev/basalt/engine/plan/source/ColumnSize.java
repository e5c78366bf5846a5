package dev.basalt.engine.plan.source;

/** What a column has at most: its rows, and the bytes of its distinct strings. */
public record ColumnSize(long rows, long bytes) {
    public static final ColumnSize UNKNOWN = new ColumnSize(Long.MAX_VALUE, Long.MAX_VALUE);

    /** The size of these rows and others together. */
    public ColumnSize plus(ColumnSize other) {
        long allRows = rows + other.rows;
        long allBytes = bytes + other.bytes;
        return allRows < 0 || allBytes < 0 ? UNKNOWN : new ColumnSize(allRows, allBytes);
    }
}
