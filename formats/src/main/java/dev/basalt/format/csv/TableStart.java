package dev.basalt.format.csv;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a table starts below any titles. A line is skipped only if it cannot be a row: it does not fit the table, or a
 * header follows it.
 *
 * @param line the table's first line
 * @param inDoubt whether the lines above it may just as well belong to the table
 */
record TableStart(int line, boolean inDoubt) {
    static final TableStart TOP = new TableStart(0, false);

    private static final Pattern NUMBER_WITH_COMMAS = Pattern.compile("[-+]?\\d+([.,]\\d+)*");

    /**
     * This many successive lines with numbers or dates in one column are rows rather than titles. More are needed if a blank line
     * separates them from the table.
     */
    private static final int FEWEST_ROWS = 3;

    private static final int FEWEST_ROWS_ABOVE_GAP = 8;

    static TableStart find(HeadLines lines, HeaderDetector headers, Dialect dialect, CsvOptions options) {
        // After skipped lines the table starts at once, unless it would then be taken for one column.
        boolean undivided =
                options.delimiter.isEmpty() && lines.size() > 0 && lines.get(0).fields() == 1;
        if (!options.detects || (options.skip.isPresent() && !undivided)) {
            return TOP;
        }
        Search search = new Search(lines, headers, dialect, options);
        TableStart start = search.belowTitles();
        if (start.line > 0 && (options.skip.isPresent() || search.hasRowsAbove(start.line))) {
            start = new TableStart(start.line, true);
        }
        // With these options, a line that does not fit is the user's to lose or to fill up.
        boolean ruled = options.rules.padding() || !options.columns.isEmpty();
        return start.inDoubt && ruled ? TOP : start;
    }

    private record Search(HeadLines lines, HeaderDetector headers, Dialect dialect, CsvOptions options) {
        TableStart belowTitles() {
            int width = usualWidth();
            int first = width < 2 ? -1 : firstFullLine(width);
            if (first <= 0) {
                return first == 0 ? belowDetails() : TOP;
            }
            HeadLines.Line above = lines.get(first - 1);
            if (first > 1
                    && above.fields() == width
                    && above.filled() > 0
                    && judge(first) == HeaderDetector.Verdict.DATA) {
                // A header may leave most of its cells empty.
                first--;
            }
            int fields = lines.get(first).fields();
            List<HeadLines.Line> titles = lines.above(first);
            if (IntStream.range(0, first).anyMatch(this::startsWithValue)) {
                return TOP;
            }
            return titles.stream().anyMatch(title -> title.fits(fields)) ? belowFitting(first) : belowMisfits(first);
        }

        /** Whether the lines above a table may be its rows or a table of their own, as when files were joined. */
        boolean hasRowsAbove(int first) {
            List<Integer> divided = IntStream.range(0, first)
                    .filter(index -> lines.get(index).used() > 1 && !lines.startsWithHash(lines.get(index)))
                    .boxed()
                    .toList();
            if (divided.isEmpty()) {
                return false;
            }
            boolean gap = IntStream.rangeClosed(divided.getLast() + 1, first)
                    .anyMatch(index -> lines.get(index).afterGap());
            if ((!gap && options.rules.padding())
                    || (divided.size() > 1 && lines.texts(first).containsAll(lines.texts(divided.getFirst())))) {
                return true;
            }
            int fewest = gap ? FEWEST_ROWS_ABOVE_GAP : FEWEST_ROWS;
            return IntStream.rangeClosed(fewest, divided.size())
                    .anyMatch(end -> shareColumnOfValues(divided.subList(end - fewest, end)));
        }

        /** Whether successive lines are equally wide, and all have a number, or all a date, in one place. */
        private boolean shareColumnOfValues(List<Integer> run) {
            int fields = lines.cells(run.getFirst()).size();
            return run.getLast() - run.getFirst() < run.size()
                    && run.stream().allMatch(index -> lines.cells(index).size() == fields)
                    && IntStream.range(0, fields)
                            .anyMatch(column -> Stream.of(HeaderDetector.Kind.NUMBER, HeaderDetector.Kind.TIME)
                                    .anyMatch(kind -> run.stream()
                                            .allMatch(index -> headers.kindOf(lines.cells(index)
                                                            .get(column)
                                                            .text())
                                                    == kind)));
        }

        /**
         * The most common number of fields per line, weighted by that number. If the last lines are wider and have a header of
         * their own, it is their width.
         */
        private int usualWidth() {
            Map<Integer, Long> cells = new TreeMap<>(Comparator.reverseOrder());
            List<HeadLines.Line> divided = lines.from(0).stream()
                    .filter(line -> line.fields() > 1 && !lines.isRemark(line))
                    .toList();
            divided.forEach(line -> cells.merge(line.fields(), (long) line.fields(), Long::sum));
            if (divided.isEmpty()) {
                return 1;
            }
            int usual = Collections.max(cells.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            int last = divided.getLast().fields();
            int header = last > usual ? firstFullLine(last) : -1;
            boolean table = header > 0
                    && header + 1 < lines.size()
                    && fitsFrom(header)
                    && judge(header) == HeaderDetector.Verdict.HEADER;
            return table ? last : usual;
        }

        /** The first line with most of its cells filled, or -1. The rows may have one delimiter more than their header. */
        private int firstFullLine(int width) {
            List<HeadLines.Line> ofWidth = lines.from(0).stream()
                    .filter(line -> line.fields() == width)
                    .limit(HeaderDetector.NEARBY_LINES)
                    .toList();
            int fullest =
                    ofWidth.stream().mapToInt(HeadLines.Line::filled).max().orElse(0);
            boolean trailing = ofWidth.stream().allMatch(line -> line.used() < width);
            for (int index = 0; index < lines.size(); index++) {
                HeadLines.Line line = lines.get(index);
                boolean wide =
                        line.fields() == width || (trailing && line.fields() == width - 1 && line.filled() >= fullest);
                if (wide && line.filled() > 1 && 2 * line.filled() > fullest && !isCommentAboveHeader(index)) {
                    return index;
                }
            }
            return -1;
        }

        private boolean isCommentAboveHeader(int index) {
            int next = index;
            while (next < lines.size() && lines.startsWithHash(lines.get(next))) {
                next++;
            }
            return next > index
                    && next < lines.size()
                    && options.header.orElse(true)
                    && judge(next) == HeaderDetector.Verdict.HEADER;
        }

        /**
         * Looks for a table below lines such as {@code Account,1234}. Those fit a table of two columns, so only a blank line
         * followed by a header shows that they are not rows.
         */
        private TableStart belowDetails() {
            for (int index = 1;
                    options.header.isEmpty() && index < Math.min(lines.size(), HeaderDetector.NEARBY_LINES);
                    index++) {
                if (lines.get(index).afterGap()
                        && lines.get(index).used() == lines.get(index).filled()
                        && lines.get(index).fits(lines.get(0).fields())
                        && judge(index) == HeaderDetector.Verdict.HEADER) {
                    return new TableStart(index, true);
                }
            }
            return TOP;
        }

        /**
         * Looks for a table below titles that have as many fields as its rows, because a spreadsheet has padded them with
         * delimiters.
         */
        private TableStart belowFitting(int first) {
            if (!options.header.orElse(true)) {
                return TOP;
            }
            List<HeadLines.Line> titles = lines.above(first);
            boolean narrow = titles.stream().allMatch(title -> title.used() <= 1);
            return switch (judge(first)) {
                case HEADER -> new TableStart(first, false);
                case UNKNOWN -> {
                    boolean titled = titles.stream().anyMatch(title -> title.used() > 0);
                    if (narrow && titled && lines.get(first).afterGap()) {
                        yield new TableStart(first, false);
                    }
                    yield narrow && options.header.isEmpty() ? new TableStart(first, true) : TOP;
                }
                case DATA, LIKELY_DATA, EITHER -> TOP;
            };
        }

        private TableStart belowMisfits(int first) {
            List<HeadLines.Line> titles = lines.above(first);
            HeadLines.Line top = lines.get(first);
            HeaderDetector.Verdict verdict = judge(first);
            boolean narrow = titles.stream().allMatch(title -> title.used() <= 1);
            if (verdict == HeaderDetector.Verdict.HEADER
                    || titles.stream().allMatch(title -> title.used() == 0 || lines.startsWithHash(title))
                    || (top.afterGap() && (narrow || verdict == HeaderDetector.Verdict.UNKNOWN))) {
                return new TableStart(first, false);
            }
            if (!narrow || !fitsFrom(first) || isOneColumn(first)) {
                return TOP;
            }
            // Other delimiters than commas stand unquoted in the values of a single column.
            boolean plainly = verdict == HeaderDetector.Verdict.UNKNOWN
                    && (options.delimiter.isPresent()
                            || (dialect.delimiter().equals(",") && (top.fields() > 2 || options.header.isPresent())));
            return new TableStart(first, !plainly);
        }

        /** Whether the delimiters are part of the values, as in {@code Smith, John} or {@code 1,5}. */
        private boolean isOneColumn(int first) {
            if (options.delimiter.isPresent()) {
                return false;
            }
            return lines.texts(first).stream().skip(1).allMatch(cell -> cell.startsWith(" "))
                    || lines.from(1).stream()
                            .map(lines::text)
                            .allMatch(text -> NUMBER_WITH_COMMAS.matcher(text).matches()
                                    && text.indexOf(',') == text.lastIndexOf(','));
        }

        private boolean fitsFrom(int first) {
            return lines.from(first).stream()
                    .allMatch(line -> line.fits(lines.get(first).fields()));
        }

        /** A title starts with words. A line of several fields that starts with a number or a date may be a row. */
        private boolean startsWithValue(int index) {
            HeaderDetector.Kind kind = headers.kindOf(lines.texts(index).getFirst());
            return lines.get(index).used() > 1
                    && (kind == HeaderDetector.Kind.NUMBER || kind == HeaderDetector.Kind.TIME);
        }

        private HeaderDetector.Verdict judge(int index) {
            return headers.judge(index, options.declaredNames());
        }
    }
}
