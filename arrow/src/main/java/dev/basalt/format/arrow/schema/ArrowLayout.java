package dev.basalt.format.arrow.schema;

/** How an Arrow array stores its values, as far as a reader must tell. */
public enum ArrowLayout {
    NULL(0),
    BITS(2),

    /** An integer, or the bits of a float, of any width. */
    SIGNED(2),
    UNSIGNED(2),
    BYTE_BOOLEAN(2),
    HALF_FLOAT(2),
    LONG_DECIMAL(2),
    UUID(2),

    /** A count of a unit, which becomes microseconds or an interval of them. */
    SECONDS(2),
    MILLIS(2),
    MICROS(2),
    NANOS(2),

    /** A date in milliseconds. */
    DAY_MILLIS(2),
    MONTHS(2),
    DAYS_AND_MILLIS(2),
    MONTHS_DAYS_AND_NANOS(2),
    FIXED_BINARY(2),
    BINARY(3),

    /** Each record batch says how many buffers of data follow these two. */
    VIEWS(2),
    LIST(2),
    LIST_VIEW(3),
    FIXED_LIST(1),
    STRUCT(1),
    DICTIONARY(2),
    RUNS(0),
    /** Its one child is text that is cast to the type. It has no node of its own. */
    TEXTUAL(0),
    SPARSE_UNION(1),
    DENSE_UNION(2);

    /** How many buffers it has. */
    public final int buffers;

    ArrowLayout(int buffers) {
        this.buffers = buffers;
    }

    public boolean hasValidity() {
        return buffers > 0 && this != SPARSE_UNION && this != DENSE_UNION;
    }
}
