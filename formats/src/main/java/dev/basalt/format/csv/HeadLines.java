package dev.basalt.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.text.TextBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The first records of a file as one dialect divides them, without blank lines and comments. */
final class HeadLines {
    static final int MOST_COLUMNS = 1 << 16;

    private final TextBuffer head;
    private final RecordScanner scanner;
    private final List<Line> lines = new ArrayList<>();
    private final Map<Integer, List<Cell>> cells = new HashMap<>();
    private int end;
    private boolean unclosed;

    /**
     * One record.
     *
     * @param used the count of fields up to the last that is not empty
     * @param afterGap whether a blank line, or one of empty fields, comes before it
     */
    record Line(
            int start,
            int next,
            int fields,
            int used,
            int filled,
            int quoted,
            boolean malformed,
            boolean spansLines,
            boolean afterGap) {
        boolean fits(int width) {
            return !malformed && fields >= width && used <= width;
        }
    }

    record Cell(String text, boolean quoted) {}

    HeadLines(Dialect dialect, TextBuffer head, int mostLines) {
        this.head = head;
        this.scanner = new RecordScanner(dialect);
        boolean gap = false;
        for (end = head.position(); end < head.limit() && lines.size() < mostLines; end = scanner.next) {
            RecordScanner.Outcome outcome = scanner.scan(head.bytes(), end, head.limit());
            if (outcome == RecordScanner.Outcome.CUT_OFF) {
                unclosed = head.hasEnded();
                break;
            }
            boolean malformed = outcome == RecordScanner.Outcome.MALFORMED;
            if (malformed || outcome == RecordScanner.Outcome.RECORD) {
                lines.add(new Line(
                        end,
                        scanner.next,
                        scanner.fields,
                        scanner.usedFields,
                        scanner.filledFields,
                        malformed ? 0 : scanner.quotedFields,
                        malformed,
                        scanner.spansLines,
                        gap));
            }
            gap = outcome != RecordScanner.Outcome.COMMENT && scanner.filledFields == 0;
        }
    }

    int size() {
        return lines.size();
    }

    Line get(int index) {
        return lines.get(index);
    }

    List<Line> from(int index) {
        return lines.subList(Math.min(index, lines.size()), lines.size());
    }

    List<Line> above(int index) {
        return lines.subList(0, index);
    }

    /** The bytes of the head after the last line. */
    int restBytes() {
        return head.limit() - end;
    }

    /** Whether the file ends within quotes. */
    boolean hasUnclosedQuote() {
        return unclosed;
    }

    boolean startsWithHash(Line line) {
        return head.bytes()[line.start] == '#';
    }

    boolean isRemark(Line line) {
        return RecordScanner.isRemark(head.bytes(), line.start, line.fields);
    }

    /** A line as it is written, without its line break. */
    String text(Line line) {
        return new String(head.bytes(), line.start, line.next - line.start, UTF_8).stripTrailing();
    }

    List<String> texts(int index) {
        return cells(index).stream().map(Cell::text).toList();
    }

    List<Cell> cells(int index) {
        return cells.computeIfAbsent(index, this::split);
    }

    private List<Cell> split(int index) {
        Line line = lines.get(index);
        byte[] bytes = Arrays.copyOfRange(head.bytes(), line.start, line.next + Long.BYTES);
        int[] ends = new int[Math.min(line.fields, MOST_COLUMNS)];
        scanner.scan(bytes, 0, line.next - line.start + 1, ends, 0, ends.length);
        List<Cell> found = new ArrayList<>();
        for (int field = 0; field < ends.length; field++) {
            boolean quoted =
                    scanner.unquote(bytes, field == 0 ? 0 : ends[field - 1] + scanner.delimiterLength(), ends[field]);
            found.add(
                    new Cell(new String(bytes, scanner.textStart, scanner.textEnd - scanner.textStart, UTF_8), quoted));
        }
        return found;
    }

    /** An error that names and shows a line. {@code reason} goes on from the line's text. */
    BasaltException refusal(Line line, String reason) {
        int shown = line.next;
        while (shown > line.start && (head.bytes()[shown - 1] == '\n' || head.bytes()[shown - 1] == '\r')) {
            shown--;
        }
        return head.error(ErrorCode.INVALID_INPUT, line.start, ": " + head.show(line.start, shown) + reason, false);
    }
}
