package dev.basalt.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Finds the fields of one record, byte by byte. It defines the grammar, of which {@link Tokenizer} does the usual part faster. */
final class RecordScanner {
    private static final int[] NO_ENDS = {};

    private final Dialect dialect;
    private final byte[] delimiter;
    private final int firstOfDelimiter;

    private final int trailingComment;

    // What the last scan found.
    int next;
    int fields;
    int filledFields;

    /** The count of fields up to the last that is not empty. */
    int usedFields;

    int quotedFields;
    boolean spansLines;

    /** The text of the field that {@link #unquote} was last given. */
    int textStart;

    int textEnd;

    enum Outcome {
        RECORD,
        /** Nothing but spaces, or the mark with which DOS ends a file. */
        BLANK,
        COMMENT,
        /** A record with text after a closing quote. */
        MALFORMED,
        /** The limit came first. */
        CUT_OFF
    }

    RecordScanner(Dialect dialect) {
        this.dialect = dialect;
        this.delimiter = dialect.delimiter().getBytes(UTF_8);
        this.firstOfDelimiter = delimiter.length == 0 ? Dialect.NONE : delimiter[0];
        this.trailingComment = dialect.comment();
    }

    int delimiterLength() {
        return delimiter.length;
    }

    /** Whether a line of so many fields reads as a comment rather than as a row whose first value starts with {@code #}. */
    static boolean isRemark(byte[] bytes, int start, int fields) {
        return bytes[start] == '#' && (fields == 1 || bytes[start + 1] == ' ' || bytes[start + 1] == '#');
    }

    Outcome scan(byte[] bytes, int from, int limit) {
        return scan(bytes, from, limit, NO_ENDS, 0, 0);
    }

    /** Scans the record at {@code from}, and stores where each of its first {@code room} fields ends, from {@code first} on. */
    Outcome scan(byte[] bytes, int from, int limit, int[] ends, int first, int room) {
        if (from < limit && bytes[from] == dialect.comment()) {
            return endLine(bytes, from, limit, Outcome.COMMENT);
        }
        return scanFields(bytes, from, limit, false, ends, first, room);
    }

    /** Scans the rest of a record, supposing that {@code from} lies within quotes. */
    Outcome scanQuoted(byte[] bytes, int from, int limit) {
        return scanFields(bytes, from, limit, true, NO_ENDS, 0, 0);
    }

    private Outcome scanFields(byte[] bytes, int from, int limit, boolean inQuotes, int[] ends, int first, int room) {
        fields = 0;
        filledFields = 0;
        usedFields = 0;
        quotedFields = 0;
        spansLines = false;
        boolean malformed = false;
        for (int start = from; ; ) {
            int at = skipSpaces(bytes, start, limit);
            boolean resumed = inQuotes && fields == 0;
            boolean quoted = resumed || (at < limit && bytes[at] == dialect.quote());
            if (quoted) {
                at = afterQuotes(bytes, resumed ? start : at + 1, limit);
                quotedFields++;
            }
            int content = at;
            while (at < limit && !endsField(bytes, at)) {
                at++;
            }
            if (at >= limit) {
                return Outcome.CUT_OFF;
            }
            malformed |= quoted && at > content;
            if (fields < room) {
                ends[first + fields] = bytes[at] == trailingComment ? beforeSpaces(bytes, start, at) : at;
            }
            fields++;
            if (at > content || (quoted && at - start > 2)) {
                filledFields++;
                usedFields = fields;
            }
            if (bytes[at] != firstOfDelimiter) {
                boolean blank =
                        fields == 1 && !quoted && (at == content || (at == content + 1 && bytes[content] == 0x1A));
                return endLine(
                        bytes, at, limit, malformed ? Outcome.MALFORMED : blank ? Outcome.BLANK : Outcome.RECORD);
            }
            start = at + delimiter.length;
        }
    }

    /** The position after the closing quote and any spaces, or one from the limit on. */
    private int afterQuotes(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at++) {
            byte character = bytes[at];
            if (isEscaped(bytes, at)) {
                at++;
            } else if (character == dialect.quote()) {
                int after = skipSpaces(bytes, at + 1, limit);
                if (dialect.strict() || after == limit || endsField(bytes, after)) {
                    return after;
                }
            } else if (character == '\n' || character == '\r') {
                spansLines = true;
            }
        }
        return limit;
    }

    /** Whether the byte at a position within quotes only says that the next one is text. */
    private boolean isEscaped(byte[] bytes, int at) {
        return bytes[at] == dialect.escape()
                ? bytes[at + 1] == dialect.quote() || bytes[at + 1] == dialect.escape()
                : bytes[at] == dialect.quote() && bytes[at + 1] == dialect.quote();
    }

    private boolean endsField(byte[] bytes, int at) {
        byte character = bytes[at];
        return character == '\n'
                || character == '\r'
                || character == trailingComment
                || (character == firstOfDelimiter
                        && Arrays.equals(bytes, at, at + delimiter.length, delimiter, 0, delimiter.length));
    }

    private int skipSpaces(byte[] bytes, int from, int limit) {
        int at = from;
        while (at < limit && bytes[at] == ' ' && !endsField(bytes, at)) {
            at++;
        }
        return at;
    }

    private static int beforeSpaces(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && bytes[end - 1] == ' ') {
            end--;
        }
        return end;
    }

    private Outcome endLine(byte[] bytes, int from, int limit, Outcome outcome) {
        next = nextLine(bytes, from, limit);
        return next < 0 ? Outcome.CUT_OFF : outcome;
    }

    /** The position after the next line break, or -1 if the limit hides it. */
    static int nextLine(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at++) {
            if (bytes[at] == '\n') {
                return at + 1;
            } else if (bytes[at] == '\r') {
                return at + 1 == limit ? -1 : bytes[at + 1] == '\n' ? at + 2 : at + 1;
            }
        }
        return -1;
    }

    /** Finds the text of a well-formed field, and tells whether it was quoted. Escapes are removed in place, so this works once. */
    boolean unquote(byte[] bytes, int start, int end) {
        int opening = skipSpaces(bytes, start, end);
        if (opening == end || bytes[opening] != dialect.quote()) {
            textStart = start;
            textEnd = end;
            return false;
        }
        int closing = Math.max(beforeSpaces(bytes, opening, end) - 1, opening + 1);
        int quote = dialect.quote();
        int escape = dialect.escape();
        int at = opening + 1;
        while (at < closing && bytes[at] != quote && bytes[at] != escape) {
            at++;
        }
        textStart = opening + 1;
        textEnd = at;
        for (; at < closing; at++) {
            at += at + 1 < closing && isEscaped(bytes, at) ? 1 : 0;
            bytes[textEnd++] = bytes[at];
        }
        return true;
    }
}
