package dev.basalt.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.text.Cells;
import dev.basalt.format.text.Splits;
import dev.basalt.format.text.TextBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a split's records a batch at a time, as the positions where their fields end. */
final class Tokenizer implements AutoCloseable {
    private static final int MOST_ROWS = 1 << 13;

    private final CsvLayout sheet;
    private final RecordRules rules;
    private final ScanOptions options;
    private final boolean provisional;
    private final Consumer<BadLine> badLines;
    private final RecordScanner scanner;
    private final RecordScanner bareScanner;
    private final StrayQuotes strayQuotes;
    private final SplitBoundaries boundaries;
    private final @Nullable RecordIndexer marks;
    private final byte[][] nullTexts;
    private final boolean hasNullWords;
    private final int stride;
    private @Nullable TextBuffer window;
    private @Nullable EmptyRows emptyRows;
    private int split;

    /** The rows in which quotes are ordinary characters. */
    private final BitSet bareRows = new BitSet();

    private int[] starts = {};

    /** Field {@code f} of row {@code r} ends at {@code ends[r * stride + f]}. One that is missing ends before it starts. */
    private int[] ends = {};

    /** {@code provisional} tells whether examining the whole file may avoid an error. {@code badLines} throws, or returns to have the line skipped. */
    Tokenizer(
            CsvLayout sheet, RecordRules rules, ScanOptions options, boolean provisional, Consumer<BadLine> badLines) {
        this.badLines = badLines;
        this.sheet = sheet;
        this.rules = rules;
        this.options = options;
        this.provisional = provisional;
        this.scanner = new RecordScanner(sheet.dialect());
        this.bareScanner = new RecordScanner(sheet.dialect().withoutQuoting());
        this.strayQuotes = new StrayQuotes(sheet);
        this.boundaries = new SplitBoundaries(sheet, rules, options.memory());
        this.stride = sheet.stride();
        this.marks = scanner.delimiterLength() > 1 ? null : new RecordIndexer(sheet, rules, options);
        this.hasNullWords = !rules.nullTexts().stream().allMatch(String::isEmpty);
        this.nullTexts =
                rules.nullTexts().stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    void start(int wanted) {
        close();
        split = wanted;
        Splits splits = sheet.splits();
        long from = split == 0 ? splits.start() : boundaries.guess(splits.from(split));
        window = new TextBuffer(
                sheet.file(), from, splits.windowBytes(sheet.start().rowBytes()), options.memory());
        emptyRows = new EmptyRows(sheet, options);
    }

    TextBuffer window() {
        return Objects.requireNonNull(window);
    }

    /**
     * Whether this split, once read to its end, ends exactly where the next split's reader guesses that its first record starts.
     */
    boolean meetsNextSplit() {
        return sheet.splits().isLast(split)
                || window().offset(window().position())
                        == boundaries.guess(sheet.splits().to(split));
    }

    /** Indexes the next rows, and returns how many: 0 at the split's end. */
    int next(int maxRows) {
        TextBuffer text = window();
        long end = sheet.splits().to(split);
        int most = Math.clamp(text.capacity() / stride, 1, Math.min(maxRows, MOST_ROWS));
        starts = Buffers.ensure(options.memory(), starts, most);
        ends = Buffers.ensure(options.memory(), ends, (most + 1L) * stride + Long.SIZE);
        bareRows.clear();
        int rows = 0;
        while (rows < most && text.offset(text.position()) < end) {
            if (marks != null && text.position() < text.limit()) {
                rows = marks.index(text, text.index(end), starts, ends, rows, most);
                if (rows == most || text.offset(text.position()) >= end) {
                    break;
                }
            }
            RecordScanner used = scanner;
            RecordScanner.Outcome outcome = scan(scanner, rows);
            if (scanner.quotedFields > 0 && sheet.dialect().doubtsQuotes()) {
                StrayQuotes.Reading reading = judgeQuotes();
                used = reading == StrayQuotes.Reading.QUOTED ? scanner : bareScanner;
                outcome = reading == StrayQuotes.Reading.UNDECIDED ? RecordScanner.Outcome.CUT_OFF : scan(used, rows);
            }
            if (outcome != RecordScanner.Outcome.CUT_OFF) {
                if (admit(used, outcome, rows)) {
                    bareRows.set(rows++, used == bareScanner);
                }
                text.consume(used.next);
            } else if (rows > 0 || !readOn()) {
                break;
            }
        }
        return rows;
    }

    private RecordScanner.Outcome scan(RecordScanner with, int row) {
        TextBuffer text = window();
        return with.scan(text.bytes(), text.position(), text.limit(), ends, row * stride, stride);
    }

    private StrayQuotes.Reading judgeQuotes() {
        TextBuffer text = window();
        StrayQuotes.Reading reading =
                strayQuotes.judge(text, text.hasEnded() || text.limit() - text.position() > rules.longestLine());
        if (reading == StrayQuotes.Reading.EITHER) {
            throw text.error(
                    ErrorCode.INVALID_INPUT,
                    text.position(),
                    ": a quote may start a value of several lines, or be an ordinary character; give quote = '\"' or"
                            + " quote = ''",
                    false);
        }
        return reading;
    }

    /** Gets more of a record that is cut off, and tells whether there is more to read. */
    private boolean readOn() {
        TextBuffer text = window();
        if (text.limit() - text.position() > rules.longestLine() + 1L) {
            throw tooLong();
        }
        if (text.refill()) {
            if (marks != null) {
                marks.mark(text);
            }
            return true;
        }
        if (text.position() == text.limit()) {
            return false;
        }
        TaskContext.checkpoint();
        int next = RecordScanner.nextLine(text.bytes(), text.position(), text.limit());
        refuse(
                BadLine.Kind.UNQUOTED_VALUE,
                next,
                -1,
                line -> "a quote is never closed; if quotes are ordinary characters in this file, give quote = ''");
        text.consume(next);
        return true;
    }

    /** Whether the record that was just scanned is a row. */
    private boolean admit(RecordScanner record, RecordScanner.Outcome outcome, int row) {
        TextBuffer text = window();
        int width = sheet.width();
        if (outcome == RecordScanner.Outcome.COMMENT || (outcome == RecordScanner.Outcome.BLANK && width > 1)) {
            return false;
        }
        if (record.next - text.position() > rules.longestLine() + "\r\n".length()) {
            throw tooLong();
        }
        boolean misfit =
                outcome == RecordScanner.Outcome.MALFORMED || record.fields < width || record.usedFields > width;
        if (misfit
                && sheet.dialect().skipsRemarks()
                && RecordScanner.isRemark(text.bytes(), text.position(), record.fields)) {
            return false;
        }
        if (record.usedFields == 0
                && record.fields > 1
                && Objects.requireNonNull(emptyRows).drops(text)) {
            return false;
        }
        if (outcome == RecordScanner.Outcome.MALFORMED) {
            return refuse(
                    BadLine.Kind.UNQUOTED_VALUE,
                    record.next,
                    -1,
                    line -> "text follows a closing quote in " + line
                            + "; give escape, quote = '' or strict_mode = false to read it");
        }
        if (record.fields < width && !rules.padding()) {
            return refuse(
                    BadLine.Kind.MISSING_COLUMNS,
                    record.next,
                    record.fields,
                    line -> countOfFields(line, record)
                            + "; null_padding = true fills such lines with NULLs, and ignore_errors = true skips them");
        }
        if (record.usedFields > width
                && (sheet.dialect().strict()
                        || (provisional && record.usedFields <= sheet.header().size()))) {
            return refuse(
                    BadLine.Kind.TOO_MANY_COLUMNS,
                    record.next,
                    width,
                    line -> countOfFields(line, record) + adviceForFurtherFields());
        }
        starts[row] = text.position();
        for (int field = record.fields; field < width; field++) {
            ends[row * stride + field] = ends[row * stride + field - 1];
        }
        return true;
    }

    private String countOfFields(String line, RecordScanner record) {
        return "%s has %d field%s, but the table has %d"
                .formatted(line, record.fields, record.fields == 1 ? "" : "s", sheet.width());
    }

    private String adviceForFurtherFields() {
        return window().offset(window().position()) == sheet.splits().start()
                        && !sheet.header().isEmpty()
                ? "; if the line above is a title, or a header that lacks a name, give skip = %d"
                        .formatted(sheet.start().skippedLines() + 1)
                : "; strict_mode = false drops the further fields, and ignore_errors = true skips such lines";
    }

    /** Reports the line from the window's position up to {@code next}. {@code reason} gets its text for a message. */
    private boolean refuse(BadLine.Kind kind, int next, int column, UnaryOperator<String> reason) {
        TextBuffer text = window();
        int end = next;
        while (end > text.position() && (text.bytes()[end - 1] == '\n' || text.bytes()[end - 1] == '\r')) {
            end--;
        }
        long start = text.offset(text.position());
        badLines.accept(new BadLine(
                kind,
                start,
                text.offset(end),
                kind == BadLine.Kind.MISSING_COLUMNS ? text.offset(end) : start,
                column,
                reason.apply(text.show(text.position(), end))));
        return false;
    }

    /** A row of the batch as a bad line, for the value at an index of the window. */
    BadLine badValue(BadLine.Kind kind, int row, int index, int column, String reason) {
        TextBuffer text = window();
        return new BadLine(
                kind,
                text.offset(starts[row]),
                text.offset(ends[row * stride + sheet.width() - 1]),
                text.offset(index),
                column,
                reason);
    }

    private BasaltException tooLong() {
        return window().error(ErrorCode.LIMIT_EXCEEDED, window().position(), tooLong(rules), provisional);
    }

    static String tooLong(RecordRules rules) {
        return ": the record is longer than max_line_size, which is " + rules.longestLine()
                + " bytes, or a quote is never closed";
    }

    /** One field of some rows, or with null of the first {@code count}. A field can be taken once. */
    Cells cells(int field, int @Nullable [] rows, int count, boolean nullable, Cells into) {
        into.reset(window().bytes(), count);
        if (locate(field, rows, into) || hasNullWords) {
            interpret(rows, nullable, into);
        }
        return into;
    }

    /** Sets the cells to the fields as they are written, and tells whether any is empty or may be quoted. */
    private boolean locate(int field, int @Nullable [] rows, Cells into) {
        byte[] bytes = into.bytes;
        int[] cellStarts = into.starts;
        int[] lengths = into.lengths;
        int quote = sheet.dialect().quote();
        int gap = scanner.delimiterLength();
        int special = 0;
        for (int index = 0, count = into.count; index < count; index++) {
            int row = rows == null ? index : rows[index];
            int ordinal = row * stride + field;
            int start = field == 0 ? starts[row] : ends[ordinal - 1] + gap;
            int length = ends[ordinal] - start;
            int first = bytes[start] & 0xFF;
            special |= (length - 1) | ((first ^ quote) - 1) | ((first ^ ' ') - 1);
            cellStarts[index] = start;
            lengths[index] = length;
        }
        return special < 0;
    }

    private void interpret(int @Nullable [] rows, boolean nullable, Cells cells) {
        byte[] bytes = cells.bytes;
        int quote = sheet.dialect().quote();
        for (int index = 0; index < cells.count; index++) {
            int start = cells.starts[index];
            int length = cells.lengths[index];
            boolean quoted = length > 0
                    && (bytes[start] == quote || bytes[start] == ' ')
                    && !bareRows.get(rows == null ? index : rows[index])
                    && scanner.unquote(bytes, start, start + length);
            if (quoted) {
                start = scanner.textStart;
                length = scanner.textEnd - start;
                cells.starts[index] = start;
            }
            boolean isNull = (length == 0 || hasNullWords)
                    && nullable
                    && (!quoted || rules.quotedNulls())
                    && isNullText(bytes, start, length);
            cells.lengths[index] = isNull ? Cells.NULL : length;
        }
    }

    private boolean isNullText(byte[] bytes, int start, int length) {
        for (byte[] text : nullTexts) {
            if (text.length == length && Arrays.equals(bytes, start, start + length, text, 0, length)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        if (emptyRows != null) {
            emptyRows.close();
        }
        if (window != null) {
            TextBuffer open = window;
            window = null;
            open.close();
        }
    }
}
