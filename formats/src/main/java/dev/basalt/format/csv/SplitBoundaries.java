package dev.basalt.format.csv;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.format.text.TextBuffer;

/**
 * Guesses where the first record at or after an offset starts, from the bytes there alone. The next line break either ends
 * a record or lies within quotes. Reading on under the wrong assumption soon meets a misplaced quote or a wrong count of
 * fields, so the assumption that lasts longer wins. The same bytes always give the same guess, which lets it be checked.
 */
final class SplitBoundaries {
    private static final int LOOKAHEAD = 1 << 15;

    /** How far to look for a closing quote in a file that is known to have quoted line breaks. */
    private static final int LONG_LOOKAHEAD = 1 << 21;

    private final CsvLayout sheet;
    private final RecordRules rules;
    private final RecordScanner scanner;
    private final Reservation memory;

    SplitBoundaries(CsvLayout sheet, RecordRules rules, Reservation memory) {
        this.sheet = sheet;
        this.rules = rules;
        this.scanner = new RecordScanner(sheet.dialect());
        this.memory = memory;
    }

    long guess(long offset) {
        try (TextBuffer window = new TextBuffer(sheet.file(), offset - 1, LOOKAHEAD, memory)) {
            int outside = -1;
            while (outside < 0 && window.refill()) {
                outside = RecordScanner.nextLine(window.bytes(), 0, window.limit());
                window.consume(outside < 0 ? Math.max(window.limit() - 1, 0) : 0);
            }
            if (outside < 0 || sheet.dialect().quote() == Dialect.NONE || startsUnquotedRows(window, outside)) {
                return window.offset(outside < 0 ? window.limit() : outside);
            }
            RecordScanner.Outcome rest = scanner.scanQuoted(window.bytes(), outside, window.limit());
            while (rest == RecordScanner.Outcome.CUT_OFF
                    && sheet.start().spansLines()
                    && window.limit() < LONG_LOOKAHEAD
                    && window.refill()) {
                rest = scanner.scanQuoted(window.bytes(), outside, window.limit());
            }
            int inside = scanner.next;
            if (rest != RecordScanner.Outcome.RECORD) {
                return window.offset(outside);
            }
            if (window.limit() - inside < LOOKAHEAD / 2) {
                window.refill();
            }
            return window.offset(firstFault(window, inside) > firstFault(window, outside) ? inside : outside);
        }
    }

    /** Where quotes may be ordinary characters, they say nothing about where records start. */
    private boolean startsUnquotedRows(TextBuffer window, int at) {
        if (!sheet.dialect().doubtsQuotes() || !sheet.dialect().oftenLacksQuoting()) {
            return false;
        }
        StrayQuotes quotes = new StrayQuotes(sheet);
        int next = RecordScanner.nextLine(window.bytes(), at, window.limit());
        return quotes.isRow(window, at) && (next == window.limit() || quotes.isRow(window, next));
    }

    private int firstFault(TextBuffer window, int from) {
        for (int at = from; at < window.limit(); at = scanner.next) {
            RecordScanner.Outcome outcome = scanner.scan(window.bytes(), at, window.limit());
            if (outcome == RecordScanner.Outcome.CUT_OFF) {
                return window.hasEnded() ? at : Integer.MAX_VALUE;
            }
            boolean misshapen =
                    scanner.usedFields > sheet.width() || (scanner.fields < sheet.width() && !rules.padding());
            if (outcome == RecordScanner.Outcome.MALFORMED || (outcome == RecordScanner.Outcome.RECORD && misshapen)) {
                return at;
            }
        }
        return Integer.MAX_VALUE;
    }
}
