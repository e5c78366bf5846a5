package dev.basalt.format.csv;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.bytes.Utf8Validator;
import dev.basalt.format.text.Splits;
import dev.basalt.format.text.TextBuffer;
import dev.basalt.format.text.TextOpener;
import dev.basalt.format.text.TypeDetector;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The start of a file under one dialect: where its table begins, and how well the lines fit that. */
final class DialectTrial {
    /**
     * A file of one column may have a delimiter in its header. From this many lines on, at least half must contain the delimiter
     * for it to count as one.
     */
    private static final int LINES_OF_A_LIST = 64;

    private final Dialect dialect;
    private final TextBuffer head;
    private final CsvOptions options;
    private final HeadLines lines;
    private final HeaderDetector headers;
    private final TableStart start;
    private final boolean rowNames;
    private final int width;
    private long fitting;
    private long faulty;

    DialectTrial(Dialect dialect, TextBuffer head, int mostLines, CsvOptions options, TypeDetector detector) {
        this.dialect = dialect;
        this.head = head;
        this.options = options;
        this.lines = new HeadLines(dialect, head, mostLines);
        this.headers = new HeaderDetector(lines, options, detector);
        this.rowNames = hasRowNames();
        this.start = rowNames ? TableStart.TOP : TableStart.find(lines, headers, dialect, options);
        this.width = findWidth();
        // What was not looked at counts alike for all dialects.
        fitting = lines.hasUnclosedQuote() ? 0 : lines.restBytes();
        faulty = lines.restBytes() - fitting;
        for (HeadLines.Line line : table()) {
            if (fits(line) || (rowNames && line == lines.get(0))) {
                fitting += line.next() - line.start();
            } else if (!isRemark(line)) {
                faulty += line.next() - line.start();
            }
        }
    }

    /** R's {@code write.table} starts each row with a quoted name of its own, over which the quoted header has no cell. */
    private boolean hasRowNames() {
        if (lines.size() < 2 || !options.detects || !options.columns.isEmpty() || !options.header.orElse(true)) {
            return false;
        }
        int fields = lines.get(0).fields() + 1;
        Set<String> names = new HashSet<>();
        return lines.get(0).quoted() == fields - 1
                && lines.from(1).stream().anyMatch(line -> line.used() == fields)
                && IntStream.range(1, lines.size())
                        .allMatch(index -> lines.get(index).fields() == fields
                                && lines.cells(index).getFirst().quoted()
                                && names.add(lines.texts(index).getFirst()))
                && headers.judge(1, Set.of()) != HeaderDetector.Verdict.HEADER;
    }

    private List<HeadLines.Line> table() {
        return lines.from(start.line());
    }

    private boolean fits(HeadLines.Line line) {
        return line.fits(width)
                || (options.rules.padding() && line.fields() > 1 && line.fits(line.fields()) && line.used() <= width);
    }

    private boolean isRemark(HeadLines.Line line) {
        return dialect.skipsRemarks() && !line.fits(width) && lines.isRemark(line);
    }

    private int findWidth() {
        if (!options.columns.isEmpty()) {
            return options.columns.size();
        }
        if (options.rules.padding()) {
            return table().stream().mapToInt(HeadLines.Line::fields).max().orElse(0);
        }
        if (lines.size() == 0) {
            return lines.hasUnclosedQuote() ? 1 : 0;
        }
        return table().getFirst().fields() + (rowNames ? 1 : 0);
    }

    Dialect dialect() {
        return dialect;
    }

    HeadLines lines() {
        return lines;
    }

    int width() {
        return width;
    }

    /** The bytes of the records that fit, less those of the records that do not. */
    long score() {
        return fitting - faulty;
    }

    boolean hasFaults() {
        return faulty > 0;
    }

    /** Whether some field is in quotes, in a record of one line. A quote that spans lines may be two stray ones. */
    boolean showsQuoting() {
        return lines.from(0).stream().anyMatch(line -> line.quoted() > 0 && !line.spansLines());
    }

    /** Whether some column has all of its values in quotes, and no other column only some. */
    boolean quotesWholeColumns() {
        List<List<HeadLines.Cell>> rows = IntStream.range(Math.min(start.line() + 1, lines.size() - 1), lines.size())
                .filter(index -> lines.get(index).fits(width))
                .mapToObj(lines::cells)
                .toList();
        return showsQuoting()
                && IntStream.range(0, Math.min(width, HeadLines.MOST_COLUMNS))
                        .allMatch(column -> rows.stream()
                                        .map(cells -> cells.get(column))
                                        .filter(cell ->
                                                headers.kindOf(cell.text()).compareTo(HeaderDetector.Kind.MISSING) > 0)
                                        .map(HeadLines.Cell::quoted)
                                        .distinct()
                                        .count()
                                < 2);
    }

    /** Whether the delimiter divides the lines, rather than occurring in some values of a single column. */
    boolean isTable() {
        List<HeadLines.Line> table =
                table().stream().filter(line -> !isRemark(line)).toList();
        long undivided = table.stream().filter(line -> line.fields() == 1).count();
        if (width < 2 || undivided == table.size()) {
            return false;
        }
        return start.line() > 0
                ? (table.size() > 1 || table.getFirst().afterGap()) && 4 * undivided < table.size()
                : options.rules.padding() || table.size() < LINES_OF_A_LIST || 2 * undivided <= table.size();
    }

    /** Whether every line fits, and at least two columns hold numbers or dates, or a quoted header stands above them. */
    boolean isPlainlyTable() {
        if (hasFaults() || !isTable() || table().size() < 2) {
            return false;
        }
        long typed = lines.texts(lines.size() - 1).stream()
                .map(headers::kindOf)
                .filter(kind -> kind == HeaderDetector.Kind.NUMBER || kind == HeaderDetector.Kind.TIME)
                .count();
        boolean oneValue = headers.kindOf(lines.text(table().getLast())) != HeaderDetector.Kind.TEXT;
        return Character.isISOControl(dialect.delimiter().charAt(0))
                || table().getFirst().quoted() > 1
                || (typed > 1 && !oneValue && headers.judge(start.line(), Set.of()) == HeaderDetector.Verdict.HEADER);
    }

    /** Whether the first line is just this header. */
    boolean startsWith(List<String> header) {
        return lines.size() > 0 && !start.inDoubt() && header().equals(header);
    }

    private List<String> header() {
        List<String> texts = lines.texts(start.line());
        return rowNames ? Stream.concat(Stream.of(""), texts.stream()).toList() : texts;
    }

    /**
     * The table, which is to be read in {@code reading}, or an error if the lines can be understood in two ways.
     *
     * @param model another file of the table
     */
    CsvLayout sheet(Dialect reading, @Nullable CsvLayout model) {
        if (width > HeadLines.MOST_COLUMNS) {
            throw head.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    table().getFirst().start(),
                    ": a table cannot have more than " + HeadLines.MOST_COLUMNS + " columns",
                    false);
        }
        int top = start.line() > 0 ? table().getFirst().start() : head.position();
        if (start.inDoubt()) {
            throw lines.refusal(
                    lines.get(0),
                    " may be a title above the table, or a part of it; give skip = %d if the table starts below, or else skip = %d and header = true or false%s"
                            .formatted(
                                    linesBefore(top),
                                    options.skip.orElse(0L),
                                    lines.get(0).fields() == 1 ? ", with delim = '' for a single column" : ""));
        }
        boolean hasHeader = hasHeader(model);
        int firstRow = start.line() + (hasHeader ? 1 : 0);
        List<HeadLines.Line> rows = lines.from(firstRow);
        List<String> header = hasHeader ? header() : List.of();
        if (hasHeader
                && !Utf8Validator.isValid(
                        head.bytes(),
                        table().getFirst().start(),
                        table().getFirst().next())) {
            throw lines.refusal(table().getFirst(), TextOpener.NOT_UTF_8);
        }
        boolean remarks = lines.from(0).stream().anyMatch(this::isRemark);
        refuseRowsLikeComments(remarks, rows);

        int columns = namedWidth(header, rows);
        int stride = rows.isEmpty() || !rows.getFirst().fits(columns)
                ? columns
                : rows.getFirst().fields();
        int from = hasHeader ? table().getFirst().next() : top;
        String lineBreak = lineBreak();
        boolean ofSpreadsheet =
                !lineBreak.equals("\n") || dialect.delimiter().equals(";") || top > 0 || stride > columns;
        return new CsvLayout(
                head.file(),
                reading,
                header,
                columns,
                stride,
                EmptyRows.fewestToDrop(ofSpreadsheet, options),
                new CsvLayout.Start(
                        linesBefore(hasHeader ? table().getFirst().start() : top),
                        lineBreak,
                        remarks,
                        rows.stream().anyMatch(HeadLines.Line::spansLines),
                        rows.isEmpty() ? head.limit() + 1 : (rows.getLast().next() - from) / rows.size(),
                        rows.isEmpty() ? List.of() : lines.texts(firstRow)),
                options.parallel
                        ? Splits.of(head.file(), head.offset(from), EmptyRows.tailBytes(stride), options.splitBytes)
                        : Splits.whole(head.offset(from)));
    }

    private boolean hasHeader(@Nullable CsvLayout model) {
        if (lines.size() == 0 || table().getFirst().malformed()) {
            return false;
        }
        if (options.header.isPresent() || !options.detects || rowNames) {
            return options.header.orElse(rowNames);
        }
        Set<String> names = new HashSet<>(options.declaredNames());
        if (model != null) {
            model.header().forEach(name -> names.add(HeaderDetector.likeness(name)));
        }
        HeaderDetector.Verdict verdict = headers.judge(start.line(), names);
        if (verdict == HeaderDetector.Verdict.HEADER || verdict == HeaderDetector.Verdict.DATA) {
            return verdict == HeaderDetector.Verdict.HEADER;
        }
        boolean headless = model == null
                ? (options.fillsTable
                                || (options.skip.orElse(0L) > 0 && !names.isEmpty() && options.typesByName.isEmpty()))
                        && !headers.mentions(start.line(), names)
                : model.header().isEmpty();
        if (verdict != HeaderDetector.Verdict.EITHER && headless) {
            return false;
        }
        // Whoever names the columns may well do so because the file does not.
        if (verdict == HeaderDetector.Verdict.UNKNOWN && options.columns.isEmpty() && options.names.isEmpty()) {
            return true;
        }
        throw lines.refusal(
                table().getFirst(), " may be a header or a row of data; give header = true or header = false");
    }

    /** In a file with comments, a row that starts like one may have been commented out. */
    private void refuseRowsLikeComments(boolean remarks, List<HeadLines.Line> rows) {
        List<HeadLines.Line> whole =
                rows.stream().filter(line -> line.fits(width)).toList();
        List<HeadLines.Line> hashed =
                whole.stream().filter(lines::startsWithHash).toList();
        if (remarks && !hashed.isEmpty() && hashed.size() < whole.size()) {
            throw lines.refusal(hashed.getFirst(), " may be a comment or a row; give comment = '#' or comment = ''");
        }
    }

    /** The width without the last columns that have neither a name nor a value, and so are only trailing delimiters. */
    private int namedWidth(List<String> header, List<HeadLines.Line> rows) {
        if (header.isEmpty()
                || !options.columns.isEmpty()
                || !options.typesByName.stream().allMatch(field -> header.contains(field.name()))) {
            return width;
        }
        int used = Stream.concat(Stream.of(table().getFirst()), rows.stream().filter(line -> !isRemark(line)))
                .mapToInt(HeadLines.Line::used)
                .max()
                .orElseThrow();
        int declared = Math.max(options.names.size(), options.typesByIndex.size());
        return Math.clamp(Math.max(used, declared), 1, width);
    }

    private long linesBefore(int index) {
        long count = 0;
        for (int at = RecordScanner.nextLine(head.bytes(), head.position(), head.limit());
                at > 0 && at <= index;
                at = RecordScanner.nextLine(head.bytes(), at, head.limit())) {
            count++;
        }
        return count + head.lineAt(head.position()) - 1;
    }

    private String lineBreak() {
        int next = lines.size() == 0 ? 0 : table().getFirst().next();
        if (next < 2) {
            return "\n";
        }
        return head.bytes()[next - 1] == '\r' ? "\r" : head.bytes()[next - 2] == '\r' ? "\r\n" : "\n";
    }
}
