package dev.basalt.format.csv;

import dev.basalt.engine.kernel.ByteMarks;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.text.TextBuffer;
import java.util.Arrays;

/**
 * Indexes regular records 64 bytes at a time, from bitmaps of the window's delimiters, line breaks and quotes. A prefix XOR
 * of the quotes tells which bytes lie within quotes (Langdale and Lemire, 2019). It stops before the first record that has
 * anything unusual: a quote that is not next to a separator, an escape or comment character, the wrong count of fields, or
 * only empty ones.
 */
final class RecordIndexer {
    /** On a text of this length the SIMD kernel saves about as much time as it takes to warm up. */
    private static final long LONG_TEXT_BYTES = 1 << 28;

    private final Dialect dialect;
    private final int stride;
    private final int emptyFields;

    /** All bits if every quote is to be judged by the slower scanner. */
    private final long doubtedQuotes;

    private final int longestLine;
    private final ByteMarks kernel;
    private final Reservation memory;
    private long[] delimiters = {};
    private long[] feeds = {};
    private long[] returns = {};
    private long[] quotes = {};
    private long[] escapes = {};
    private long[] comments = {};

    /** The delimiter is at most one byte. */
    RecordIndexer(CsvLayout sheet, RecordRules rules, ScanOptions options) {
        this.dialect = sheet.dialect();
        this.stride = sheet.stride();
        this.emptyFields = stride - sheet.width();
        this.doubtedQuotes = dialect.doubtsQuotes() && dialect.oftenLacksQuoting() ? -1 : 0;
        this.longestLine = rules.longestLine();
        this.kernel = (sheet.file().estimatedLength() < LONG_TEXT_BYTES
                        ? options.kernels()
                        : options.kernels().forLongWork())
                .get(ByteMarks.class);
        this.memory = options.memory();
    }

    /** Marks a window that has been refilled. */
    void mark(TextBuffer window) {
        delimiters = mark(
                window,
                dialect.delimiter().isEmpty()
                        ? Dialect.NONE
                        : dialect.delimiter().charAt(0),
                delimiters);
        feeds = mark(window, '\n', feeds);
        returns = mark(window, '\r', returns);
        quotes = mark(window, dialect.quote(), quotes);
        escapes = mark(window, dialect.escape(), escapes);
        comments = mark(window, dialect.comment(), comments);
    }

    private long[] mark(TextBuffer window, int character, long[] old) {
        int words = (window.limit() >>> 6) + 1;
        long[] marks = Buffers.ensure(memory, old, words);
        if (character != Dialect.NONE) {
            kernel.mark(window.bytes(), words, (byte) character, marks);
            marks[words - 1] &= (1L << window.limit()) - 1;
        } else if (marks != old) {
            Arrays.fill(marks, 0);
        }
        return marks;
    }

    /**
     * Consumes records that start before {@code stop}, until there are {@code most} rows, and returns how many there are.
     * {@code ends} has room for one more row and 64 more fields than that.
     */
    int index(TextBuffer window, int stop, int[] starts, int[] ends, int rowsSoFar, int most) {
        byte[] bytes = window.bytes();
        int limit = window.limit();
        int start = window.position();
        int rows = rowsSoFar;
        int fields = rows * stride;
        long wanted = -1L << start;
        // What carries over from the word before: all bits for being within quotes, and the lowest of the others.
        long inQuotes = 0;
        long afterBoundary = 1L << start;
        long afterClosing = 0;
        long afterReturn = 0;
        for (int word = start >>> 6; word <= limit >>> 6; word++) {
            long quote = quotes[word] & wanted;
            long carriage = returns[word] & wanted;
            long feed = feeds[word] & wanted;
            long delimiter = delimiters[word] & wanted;
            long quoted = prefixXor(quote) ^ inQuotes;
            long closing = quote & ~quoted;
            long boundary = delimiter | carriage | feed | quote;
            long unusual = (quote & quoted & ~(boundary << 1 | afterBoundary))
                    | ((closing << 1 | afterClosing) & ~boundary)
                    | (quote & doubtedQuotes)
                    | ((escapes[word] | comments[word]) & wanted);
            long breaks = (carriage | (feed & ~(carriage << 1 | afterReturn))) & ~quoted;
            long separators = (delimiter & ~quoted) | breaks;
            wanted = -1;
            inQuotes = quoted >> 63;
            afterBoundary = boundary >>> 63;
            afterClosing = closing >>> 63;
            afterReturn = carriage >>> 63;

            int base = word << 6;
            int before = fields;
            for (long rest = separators; rest != 0; rest &= rest - 1) {
                ends[fields++] = base + Long.numberOfTrailingZeros(rest);
            }
            for (long rest = breaks & (unusual - 1) & ~unusual; rest != 0; rest &= rest - 1) {
                int end = base + Long.numberOfTrailingZeros(rest);
                int count = before + Long.bitCount(separators & (rest ^ (rest - 1)));
                boolean isReturn = bytes[end] == '\r';
                if (count != (rows + 1) * stride
                        || end - start > longestLine
                        || (isReturn && end + 1 == limit)
                        || (end - start < stride && stride > 1)
                        || ends[count - 1 - emptyFields] + emptyFields != end) {
                    return stopAt(window, start, rows);
                }
                starts[rows++] = start;
                start = end + (isReturn && bytes[end + 1] == '\n' ? 2 : 1);
                if (rows == most || start >= stop) {
                    return stopAt(window, start, rows);
                }
            }
            if (unusual != 0 || fields > (rows + 1) * stride) {
                break;
            }
        }
        return stopAt(window, start, rows);
    }

    private static int stopAt(TextBuffer window, int start, int rows) {
        window.consume(start);
        return rows;
    }

    /** Each bit becomes the parity of the bits up to it. */
    private static long prefixXor(long bits) {
        long parity = bits ^ bits << 1;
        parity ^= parity << 2;
        parity ^= parity << 4;
        parity ^= parity << 8;
        parity ^= parity << 16;
        return parity ^ parity << 32;
    }
}
