package dev.basalt.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.text.Spelling;
import dev.basalt.format.text.TypeDetector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a header from a row of data, by comparing a line's cells with those below them and with what the options declare. */
final class HeaderDetector {
    /** How many lines below are compared. */
    static final int NEARBY_LINES = 32;

    private static final Pattern DIGITS = Pattern.compile("[-+]?[.,]?\\d[\\d.,]*");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final Pattern MISSING =
            Pattern.compile("NA|na|(?i)#n/?a|n/a|null|none|nan|\\\\N|[-?.]+|#[A-Z/0]+[!?]");
    private static final int FEWEST_LABELS = 3;

    private final HeadLines lines;
    private final CsvOptions options;
    private final TypeDetector detector;

    enum Verdict {
        HEADER,
        DATA,
        /** There are signs of both. */
        EITHER,
        /** No cell is like a name, and some text is like those below it. */
        LIKELY_DATA,
        /** The line and those below it have only text. */
        UNKNOWN
    }

    enum Kind {
        EMPTY,
        /** A word such as {@code n/a}. */
        MISSING,
        NUMBER,
        TIME,
        BOOLEAN,
        TEXT
    }

    HeaderDetector(HeadLines lines, CsvOptions options, TypeDetector detector) {
        this.lines = lines;
        this.options = options;
        this.detector = detector;
    }

    /**
     * Judges whether a line is a header. {@code knownNames} has the {@link #likeness} of each column name from the table's
     * declaration or its first file.
     */
    Verdict judge(int index, Set<String> knownNames) {
        List<HeadLines.Cell> top = lines.cells(index);
        long named = top.stream()
                .filter(cell -> knownNames.contains(likeness(cell.text())))
                .count();
        if (2 * named > top.size()) {
            return Verdict.HEADER;
        }
        boolean words = false;
        boolean hint = false;
        List<String> values = new ArrayList<>();
        for (int column = 0; column < top.size(); column++) {
            String text = top.get(column).text().strip();
            Kind own = kindOf(text);
            List<HeadLines.Cell> below = below(index, column);
            List<Kind> kinds = below.stream()
                    .map(cell -> kindOf(cell.text()))
                    .filter(kind -> kind.compareTo(Kind.MISSING) > 0)
                    .toList();
            Kind usual = usualKind(kinds);
            if (own == Kind.EMPTY || own == Kind.MISSING) {
                hint |= usual != Kind.TEXT && usual != Kind.EMPTY && (column > 0 || own == Kind.MISSING);
            } else if (isDeclaredWithType(column)) {
                if (own == Kind.NUMBER || own == Kind.TIME || castsToDeclaredType(text, column)) {
                    words |= isQuotedAsName(top.get(column), below);
                    values.add(text);
                } else {
                    words = true;
                }
            } else if (usual == Kind.TEXT) {
                hint |= own == Kind.NUMBER || own == Kind.TIME || resembles(text, below);
            } else if (own == usual || (usual == Kind.EMPTY && (own == Kind.NUMBER || own == Kind.TIME))) {
                if (isQuotedAsName(top.get(column), below)) {
                    return Verdict.HEADER;
                }
                values.add(text);
            } else if (usual != Kind.EMPTY) {
                // Where such words stand among the values too, this one may be another of them.
                boolean alone = kinds.stream().allMatch(usual::equals);
                words |= alone || values.isEmpty();
            }
        }
        if (words || (named > 0 && values.isEmpty())) {
            return values.isEmpty() || areLabels(values, index) ? Verdict.HEADER : Verdict.EITHER;
        }
        return values.isEmpty() ? (hint ? Verdict.LIKELY_DATA : Verdict.UNKNOWN) : judgeValues(values, top, index);
    }

    /** A name without its case, spaces and punctuation, in which a file and a table often differ. */
    static String likeness(String name) {
        String letters = name.replaceAll("[^\\p{L}\\p{N}]", "");
        return FileNames.key(letters.isEmpty() ? name : letters);
    }

    /** Whether a cell has one of these names in it, as {@code Full Name} has {@code name}. */
    boolean mentions(int index, Set<String> knownNames) {
        return lines.texts(index).stream()
                .flatMap(text -> Arrays.stream(text.split("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})", -1)))
                .anyMatch(word -> word.length() > 1 && knownNames.contains(FileNames.key(word)));
    }

    /**
     * Judges a line whose cells have the same types as those below. It is data, unless it is a series of years, or the column
     * numbers 0, 1, 2 that pandas writes.
     */
    private Verdict judgeValues(List<String> values, List<HeadLines.Cell> top, int index) {
        if (values.size() > 1 && areYears(values, index) && isMonotonic(values)) {
            long step = Long.parseLong(values.get(1)) - Long.parseLong(values.getFirst());
            boolean regular = IntStream.range(1, values.size())
                    .allMatch(at -> Long.parseLong(values.get(at)) - Long.parseLong(values.get(at - 1)) == step);
            return values.size() >= FEWEST_LABELS || (regular && Math.abs(step) == 1) ? Verdict.HEADER : Verdict.EITHER;
        }
        boolean counted = top.getFirst().text().isEmpty()
                && IntStream.range(0, values.size())
                        .allMatch(at -> values.get(at).equals(Integer.toString(at)));
        return counted ? Verdict.EITHER : Verdict.DATA;
    }

    /** Whether numbers beside words may name columns, as years or the steps of a scale do. */
    private boolean areLabels(List<String> values, int index) {
        return areYears(values, index)
                || values.stream().allMatch(value -> kindOf(value) == Kind.BOOLEAN)
                || (values.size() >= FEWEST_LABELS && isMonotonic(values));
    }

    private boolean areYears(List<String> values, int index) {
        return values.stream().allMatch(YEAR.asMatchPredicate())
                && index + 1 < lines.size()
                && lines.texts(index + 1).stream()
                                .filter(YEAR.asMatchPredicate())
                                .count()
                        < values.size();
    }

    private static boolean isMonotonic(List<String> values) {
        if (!values.stream().allMatch(value -> value.matches("-?\\d+(\\.\\d+)?"))) {
            return false;
        }
        List<Double> numbers = values.stream().map(Double::valueOf).toList();
        List<Double> sorted = numbers.stream().distinct().sorted().toList();
        return numbers.equals(sorted) || numbers.equals(sorted.reversed());
    }

    /** A writer that quotes a number, but none of those below it, takes it for text. */
    private static boolean isQuotedAsName(HeadLines.Cell top, List<HeadLines.Cell> below) {
        return top.quoted()
                && top.text().matches("[-+.:\\w]+")
                && below.stream().noneMatch(HeadLines.Cell::quoted);
    }

    /** Whether a text is like those below it: it recurs among them, differs from them only in digits, or is an address. */
    private static boolean resembles(String text, List<HeadLines.Cell> below) {
        List<String> others = below.stream().map(cell -> cell.text().strip()).toList();
        String pattern = text.replaceAll("\\d+", "0");
        boolean address = text.matches("\\S+@\\S+\\.\\S+|\\w+://\\S+");
        return address
                || (others.size() > 1
                        && (Collections.frequency(others, text) > 1
                                || others.stream()
                                        .allMatch(other ->
                                                other.replaceAll("\\d+", "0").equals(pattern))));
    }

    private List<HeadLines.Cell> below(int index, int column) {
        List<HeadLines.Cell> top = lines.cells(index);
        List<HeadLines.Cell> cells = new ArrayList<>();
        for (int below = index + 1; below < Math.min(lines.size(), index + NEARBY_LINES); below++) {
            HeadLines.Line line = lines.get(below);
            boolean fits = line.fits(lines.get(index).used())
                    || line.fits(top.size())
                    || (options.rules.padding() && !line.malformed());
            // Files that were joined repeat their header.
            if (fits
                    && column < lines.cells(below).size()
                    && (top.size() == 1 || !lines.cells(below).equals(top))) {
                cells.add(lines.cells(below).get(column));
            }
        }
        return cells;
    }

    /** The kind of at least half of the cells, or of all for booleans, which are also words. Empty if there are none. */
    private static Kind usualKind(List<Kind> kinds) {
        return Stream.of(Kind.NUMBER, Kind.TIME, Kind.BOOLEAN)
                .filter(kind -> kinds.contains(kind)
                        && (kind == Kind.BOOLEAN ? 1 : 2) * Collections.frequency(kinds, kind) >= kinds.size())
                .findFirst()
                .orElse(kinds.isEmpty() ? Kind.EMPTY : Kind.TEXT);
    }

    private boolean isDeclaredWithType(int column) {
        return column < options.columns.size()
                && options.columns.get(column).type().kind() != Type.Kind.VARCHAR
                && options.columns.get(column).type().kind() != Type.Kind.BLOB;
    }

    private boolean castsToDeclaredType(String text, int column) {
        Type type = options.columns.get(column).type();
        return !Constants.evaluate(new Expression.Cast(
                        new Expression.Constant(Value.of(text)), type, true, options.conventions.zone()))
                .isNull();
    }

    Kind kindOf(String cell) {
        String text = cell.strip();
        if (text.isEmpty()) {
            return Kind.EMPTY;
        }
        if (options.rules.nullTexts().contains(cell) || MISSING.matcher(text).matches()) {
            return Kind.MISSING;
        }
        byte[] bytes = text.getBytes(UTF_8);
        int all = Spelling.BOOLEAN.bit() | Spelling.NUMBERS | Spelling.TIMES | options.conventions.candidates();
        int fitting = detector.narrow(all, Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length);
        if ((fitting & (Spelling.TIMES | Spelling.GIVEN)) != 0) {
            return Kind.TIME;
        }
        if ((fitting & Spelling.NUMBERS) != 0 || DIGITS.matcher(text).matches()) {
            return Kind.NUMBER;
        }
        return fitting == Spelling.BOOLEAN.bit() ? Kind.BOOLEAN : Kind.TEXT;
    }
}
