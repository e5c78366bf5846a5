package dev.basalt.format.text;

/**
 * What some values of a column show about its type. {@link TypeDetector} gathers it.
 *
 * @param spellings the mask of those that all of the values fit
 * @param traits the union of the constants here, each of which at least one value has
 */
public record ColumnEvidence(int spellings, int traits) {
    /** Any value that is not NULL has this. */
    static final int SEEN = 1;

    static final int HAS_POINT = 1 << 1;
    static final int HAS_COMMA = 1 << 2;

    /** A number that does not look like a telephone number or an IP address. */
    static final int QUANTITY = 1 << 3;

    /** An integer that a DOUBLE would round. */
    static final int LONG_INTEGER = 1 << 4;

    /** Values such as {@code 1,2} that were left as text, though their commas may be decimal ones. */
    static final int MAY_HAVE_DECIMAL_COMMA = 1 << 5;

    /** A number that cannot be a list of three-digit numbers, as {@code 101,102} can. */
    static final int NOT_A_LIST = 1 << 6;

    public static final ColumnEvidence TEXT = new ColumnEvidence(0, SEEN);

    /** Before any value, where these spellings are possible. */
    public static ColumnEvidence none(int spellings) {
        return new ColumnEvidence(spellings, 0);
    }

    /** After values that fit these spellings, and have no trait worth knowing. */
    public static ColumnEvidence of(int spellings) {
        return new ColumnEvidence(spellings, SEEN);
    }

    /** The evidence of the values of both. */
    public ColumnEvidence and(ColumnEvidence other) {
        return new ColumnEvidence(spellings & other.spellings, traits | other.traits);
    }

    public ColumnEvidence only(int mask) {
        return new ColumnEvidence(spellings & mask, traits);
    }

    public boolean isSeen() {
        return has(SEEN);
    }

    boolean has(int trait) {
        return (traits & trait) != 0;
    }

    /** Whether the values fit any spelling of a mask. */
    boolean fits(int mask) {
        return (spellings & mask) != 0;
    }
}
