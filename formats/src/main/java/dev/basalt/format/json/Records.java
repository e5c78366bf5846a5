package dev.basalt.format.json;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.JsonTape;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.text.Splits;
import dev.basalt.format.text.TextBuffer;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Parses a split's records, a batch at a time. */
final class Records implements AutoCloseable {
    /** Stands for a value that is missing or null, and for a malformed record that is to be ignored. */
    static final int ABSENT = -1;

    private static final int MAX_DEPTH = 500;
    private static final int MOST_ROWS = 1 << 13;
    private static final int LOOKAHEAD = 1 << 12;

    /** A fault this near the limit may be a word or an escape that is cut off. */
    private static final int LONGEST_TOKEN = 16;

    private final Document document;
    private final Rules rules;
    private final ScanOptions options;
    private final boolean provisional;
    private final JsonTape tape;
    private int[] roots = {};
    private @Nullable TextBuffer window;
    private long end;
    private Expected expected = Expected.RECORD;

    private enum Expected {
        RECORD,
        COMMA,
        /** The array has been closed. */
        NOTHING
    }

    /** What the options say about records. */
    record Rules(boolean ignoreErrors, int longestRecord) implements Serializable {}

    /** {@code provisional} tells whether examining the whole file may avoid an error. */
    Records(Document document, Rules rules, ScanOptions options, boolean provisional) {
        this.document = document;
        this.rules = rules;
        this.options = options;
        this.provisional = provisional;
        this.tape = newTape(options.memory());
    }

    static JsonTape newTape(Reservation memory) {
        return new JsonTape(MAX_DEPTH, nodes -> grow(nodes, memory));
    }

    private static int[] grow(int[] nodes, Reservation memory) {
        int[] grown = memory.ints(Math.max(2L * nodes.length, 1 << 10));
        System.arraycopy(nodes, 0, grown, 0, nodes.length);
        memory.free(nodes);
        return grown;
    }

    JsonTape tape() {
        return tape;
    }

    TextBuffer window() {
        return Objects.requireNonNull(window);
    }

    /** The nodes of the batch's records. */
    int[] roots() {
        return roots;
    }

    void start(int split) {
        close();
        Splits splits = document.splits();
        end = splits.isLast(split) ? Long.MAX_VALUE : lineFrom(splits.to(split));
        long from = split == 0 ? splits.start() : lineFrom(splits.from(split));
        window = new TextBuffer(document.file(), from, splits.windowBytes(document.recordBytes()), options.memory());
        expected = Expected.RECORD;
    }

    /** Where the first line at or after an offset starts. */
    private long lineFrom(long offset) {
        try (TextBuffer text = new TextBuffer(document.file(), offset - 1, LOOKAHEAD, options.memory())) {
            while (text.refill()) {
                int next = nextLine(text, 0);
                if (next > 0) {
                    return text.offset(next);
                }
                text.consume(text.limit());
            }
            return text.offset(text.limit());
        }
    }

    private static int nextLine(TextBuffer text, int from) {
        for (int at = from; at < text.limit(); at++) {
            if (text.bytes()[at] == '\n') {
                return at + 1;
            }
        }
        return -1;
    }

    /** Parses the next records, and returns how many: 0 at the split's end. */
    int next(int maxRows) {
        TextBuffer text = window();
        int most = Math.min(Math.min(maxRows, MOST_ROWS), text.capacity());
        roots = Buffers.ensure(options.memory(), roots, most);
        tape.reset(text.bytes());
        int rows = 0;
        while (rows < most) {
            int at = JsonTape.skipSpace(text.bytes(), text.position());
            text.consume(at);
            if (text.offset(at) >= end) {
                break;
            } else if (at < text.limit() && document.inArray() && passesPunctuation(text.bytes()[at])) {
                text.consume(at + 1);
            } else if (at < text.limit() && parse(at, rows)) {
                rows++;
            } else if (rows > 0 || !readOn()) {
                break;
            }
        }
        return rows;
    }

    private boolean passesPunctuation(byte character) {
        if (expected == Expected.NOTHING) {
            throw malformed(
                    window().position(), "more follows the array; format = 'unstructured' reads each array as a row");
        } else if (character == ']' || (character == ',' && expected == Expected.COMMA)) {
            expected = character == ']' ? Expected.NOTHING : Expected.RECORD;
            return true;
        } else if (expected == Expected.COMMA) {
            throw malformed(window().position(), "a comma or ] is expected");
        }
        return false;
    }

    /** Consumes a record, unless the window cuts it off. */
    private boolean parse(int at, int row) {
        TextBuffer text = window();
        int node = tape.end();
        int after = tape.parse(at);
        if (!text.hasEnded() && (after < 0 ? tape.faultIndex() : after) > text.limit() - LONGEST_TOKEN) {
            tape.truncate(node);
            return false;
        }
        if (after < 0) {
            tape.truncate(node);
            return skipMalformed(at, row);
        }
        if (after - at > rules.longestRecord) {
            throw tooLong();
        }
        if (text.offset(after) > end) {
            throw text.error(
                    ErrorCode.INVALID_INPUT,
                    at,
                    ": a value takes several lines, though the first took one; give format = 'unstructured'",
                    provisional);
        }
        roots[row] = tape.kind(node) == JsonTape.NULL ? ABSENT : node;
        expected = Expected.COMMA;
        text.consume(after);
        return true;
    }

    private boolean skipMalformed(int at, int row) {
        TextBuffer text = window();
        if (!rules.ignoreErrors || document.inArray()) {
            boolean cutOff = tape.faultIndex() >= text.limit();
            throw malformed(
                    cutOff ? at : tape.faultIndex(), cutOff ? "the file ends inside of the value" : tape.fault());
        }
        int next = nextLine(text, at);
        if (next > 0) {
            roots[row] = ABSENT;
            text.consume(next);
        }
        return next > 0;
    }

    private boolean readOn() {
        TextBuffer text = window();
        if (text.limit() - text.position() > rules.longestRecord + (long) LONGEST_TOKEN) {
            throw tooLong();
        }
        boolean more = text.refill();
        tape.reset(text.bytes());
        if (!more && document.inArray() && expected != Expected.NOTHING) {
            throw text.error(
                    ErrorCode.INVALID_INPUT,
                    Math.max(text.limit() - 1, 0),
                    ": malformed JSON: the file ends inside of its array",
                    provisional);
        }
        return more;
    }

    private BasaltException malformed(int at, String reason) {
        int next = nextLine(window(), at);
        return window().error(
                        ErrorCode.INVALID_INPUT,
                        at,
                        ": malformed JSON at " + window().show(at, next < 0 ? window().limit() : next - 1) + ": "
                                + reason,
                        provisional);
    }

    private BasaltException tooLong() {
        return window().error(
                        ErrorCode.LIMIT_EXCEEDED,
                        window().position(),
                        ": the value is longer than maximum_object_size, which is " + rules.longestRecord + " bytes",
                        provisional);
    }

    @Override
    public void close() {
        try (TextBuffer unused = window) {
            window = null;
        }
    }
}
