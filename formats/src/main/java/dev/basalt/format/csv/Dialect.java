package dev.basalt.format.csv;

import java.io.Serializable;

/**
 * How a file's text divides into fields. Characters are ASCII, or {@link #NONE}. Every kind of line break ends a record.
 *
 * @param delimiter empty in a file of one column
 * @param escape what may precede a quote within quotes, besides another quote
 * @param comment starts a comment, on a line of its own or after a record
 * @param strict whether a quote within quotes that is not escaped is an error, rather than text
 * @param skipsRemarks whether a line that starts with {@code #}, and cannot be a row, is skipped
 * @param doubtsQuotes whether the file may have no quoting at all, which {@link StrayQuotes} then judges line by line
 */
record Dialect(
        String delimiter,
        int quote,
        int escape,
        int comment,
        boolean strict,
        boolean skipsRemarks,
        boolean doubtsQuotes)
        implements Serializable {
    /** No byte equals this. */
    static final int NONE = 256;

    Dialect withQuoting(int otherQuote, int otherEscape) {
        return new Dialect(delimiter, otherQuote, otherEscape, comment, strict, skipsRemarks, false);
    }

    Dialect withoutQuoting() {
        return withQuoting(NONE, NONE);
    }

    Dialect doubtingQuotes() {
        return new Dialect(delimiter, quote, escape, comment, strict, skipsRemarks, true);
    }

    /** Programs that write tabs or bars often quote nothing, so that a value may start with a quote. */
    boolean oftenLacksQuoting() {
        return delimiter.equals("\t") || delimiter.equals("|");
    }
}
