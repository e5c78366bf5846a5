package dev.basalt.engine.type;

import dev.basalt.engine.vector.Views;

/**
 * How a type's values are stored. Every fixed-width layout is a signed integer, so kernels that move, hash or compare
 * values exist once per width and know nothing of SQL types.
 */
public enum Layout {
    BYTE(1),
    SHORT(2),
    INT(4),
    LONG(8),
    /** 128 bits, as two longs: low, then high. */
    WIDE(16),
    /** A string or blob; see {@link Views}. */
    VIEW(16);

    private final int width;

    Layout(int width) {
        this.width = width;
    }

    /** Bytes per row, without the bytes that a view points to. */
    public int width() {
        return width;
    }

    /** Whether a value fits one long. */
    public boolean isNarrow() {
        return width <= Long.BYTES;
    }
}
