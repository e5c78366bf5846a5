package dev.basalt.format.csv;

import dev.basalt.format.text.TextBuffer;

/**
 * Judges a line with a field that starts with a quote, in a file whose first lines quote nothing. The quote may be part of
 * the value, as in {@code "Heroes" (live)}. Only the line and the next few decide, so every query reads it alike.
 */
final class StrayQuotes {
    /** So many lines that are each a whole row are not the inside of one quoted value. */
    private static final int CONVINCING_LINES = 16;

    private final CsvLayout sheet;
    private final RecordScanner quoting;
    private final RecordScanner bare;

    enum Reading {
        QUOTED,
        BARE,
        /** Both readings fit, and give different rows. */
        EITHER,
        /** The window ends too soon to tell. */
        UNDECIDED
    }

    StrayQuotes(CsvLayout sheet) {
        this.sheet = sheet;
        this.quoting = new RecordScanner(sheet.dialect());
        this.bare = new RecordScanner(sheet.dialect().withoutQuoting());
    }

    /** Judges the line at the window's position. {@code last} tells that no more of the text is to be had. */
    Reading judge(TextBuffer text, boolean last) {
        byte[] bytes = text.bytes();
        int start = text.position();
        int lineEnd = RecordScanner.nextLine(bytes, start, text.limit());
        if (lineEnd < 0) {
            return last ? Reading.QUOTED : Reading.UNDECIDED;
        }
        RecordScanner.Outcome alone = quoting.scan(bytes, start, Math.min(lineEnd + 1, text.limit()));
        if ((alone == RecordScanner.Outcome.RECORD && quoting.next == lineEnd) || !isRow(text, start)) {
            return Reading.QUOTED;
        }
        if (alone == RecordScanner.Outcome.MALFORMED && quoting.next == lineEnd) {
            return hasEscapedQuote(bytes, start, lineEnd) ? Reading.QUOTED : Reading.BARE;
        }
        return sheet.dialect().oftenLacksQuoting() ? judgeOpenQuote(text, last) : Reading.QUOTED;
    }

    private Reading judgeOpenQuote(TextBuffer text, boolean last) {
        int end = text.position();
        int rows = 0;
        while (rows < CONVINCING_LINES && end < text.limit() && isRow(text, end)) {
            end = bare.next;
            rows++;
        }
        boolean cutOff = rows < CONVINCING_LINES && RecordScanner.nextLine(text.bytes(), end, text.limit()) < 0;
        if (cutOff && !last) {
            return Reading.UNDECIDED;
        }
        RecordScanner.Outcome outcome = quoting.scan(text.bytes(), text.position(), Math.min(end + 1, text.limit()));
        if (outcome != RecordScanner.Outcome.CUT_OFF) {
            return outcome == RecordScanner.Outcome.RECORD && fits(quoting) ? Reading.EITHER : Reading.BARE;
        }
        return rows == CONVINCING_LINES || cutOff ? Reading.BARE : Reading.QUOTED;
    }

    /** Whether the line at an index is a whole row if quotes are ordinary characters. */
    boolean isRow(TextBuffer text, int index) {
        return bare.scan(text.bytes(), index, text.limit()) == RecordScanner.Outcome.RECORD && fits(bare);
    }

    private boolean fits(RecordScanner scanned) {
        return scanned.fields >= sheet.width() && scanned.usedFields <= sheet.width();
    }

    private boolean hasEscapedQuote(byte[] bytes, int from, int to) {
        for (int at = from + 1; at < to; at++) {
            if (bytes[at] == sheet.dialect().quote() && bytes[at - 1] == '\\') {
                return true;
            }
        }
        return false;
    }
}
