package dev.basalt.format.csv;

import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.format.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of bare delimiters that a spreadsheet leaves at the very end of a file. Such a row anywhere else is a row
 * of NULLs, even if only a blank line follows it.
 */
final class EmptyRows implements AutoCloseable {
    private static final int LOOKAHEAD_BYTES = 1 << 16;

    private final CsvLayout sheet;
    private final ScanOptions options;

    /** Reads on where the reader's own window ends. It only moves forward, so a compressed file is read at most twice. */
    private @Nullable TextBuffer ahead;

    private long keptBefore;
    private long droppedFrom = Long.MAX_VALUE;

    EmptyRows(CsvLayout sheet, ScanOptions options) {
        this.sheet = sheet;
        this.options = options;
    }

    /**
     * How many such rows must end a file for them to be dropped. A database ends its output with one when NULLs sort last,
     * and what COPY saved of a table must come back whole.
     */
    static long fewestToDrop(boolean ofSpreadsheet, CsvOptions options) {
        if (options.keepsEmptyRows.isPresent()) {
            return options.keepsEmptyRows.get() ? Long.MAX_VALUE : 1;
        }
        return ofSpreadsheet ? 1 : options.fillsTable ? Long.MAX_VALUE : 2;
    }

    /** The least length of the last split. It must hold the last two empty rows, or its reader would see only one and keep it. */
    static int tailBytes(int fields) {
        return 2 * (fields + 1);
    }

    /** Whether the row of bare delimiters at the window's position is to be dropped. */
    boolean drops(TextBuffer text) {
        long offset = text.offset(text.position());
        if (offset >= keptBefore && offset < droppedFrom && sheet.fewestEmptyRows() != Long.MAX_VALUE) {
            follow(text, offset);
        }
        return offset >= droppedFrom;
    }

    private void follow(TextBuffer text, long start) {
        byte delimiter = (byte) sheet.dialect().delimiter().charAt(0);
        long rows = 0;
        byte previous = '\n';
        TextBuffer window = text;
        for (int at = text.position(); at < window.limit() || !window.hasEnded(); at++) {
            if (at == window.limit()) {
                window = readOn(window.offset(at));
                at = window.position() - 1;
                continue;
            }
            byte next = window.bytes()[at];
            boolean endsRow = previous == delimiter && (next == '\n' || next == '\r');
            if (next != delimiter && !endsRow && !(previous == '\r' && next == '\n')) {
                keptBefore = window.offset(at);
                return;
            }
            rows += endsRow ? 1 : 0;
            previous = next;
        }
        droppedFrom = rows >= sheet.fewestEmptyRows() ? start : Long.MAX_VALUE;
    }

    private TextBuffer readOn(long offset) {
        if (ahead == null) {
            ahead = new TextBuffer(sheet.file(), offset, LOOKAHEAD_BYTES, options.memory());
        }
        ahead.skipTo(offset);
        return ahead;
    }

    @Override
    public void close() {
        if (ahead != null) {
            ahead.close();
            ahead = null;
        }
    }
}
