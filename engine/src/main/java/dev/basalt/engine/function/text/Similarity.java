package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Slice;
import java.util.Arrays;
import java.util.List;

/** How alike two strings are. As in DuckDB, these compare bytes and not characters. */
public final class Similarity {
    /** Bounds the time and memory of the measures that compare each byte with each. */
    private static final long MOST_PAIRS = 1 << 26;

    private static final double WINKLER_THRESHOLD = 0.7;
    private static final double WINKLER_WEIGHT = 0.1;
    private static final int WINKLER_PREFIX = 4;

    private int[] cells = {};
    private final int[] byByte = new int[1 << Byte.SIZE];

    private Similarity() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "levenshtein editdist3",
                "The fewest insertions, deletions and replacements that make one string the other.",
                "levenshtein('basalt', 'cobalt')",
                "3")) {
            add(functions, BIGINT, site -> rows(new Similarity()::levenshtein).kernel(site));
        }
        if (functions.declares(
                "damerau_levenshtein",
                "As levenshtein, where exchanging two neighbours is one step too.",
                "damerau_levenshtein('salt', 'slat')",
                "1")) {
            add(functions, BIGINT, site -> rows(new Similarity()::damerau).kernel(site));
        }
        if (functions.declares(
                "hamming mismatches",
                "The number of places in which two strings of one length differ.",
                "hamming('salt', 'silk')",
                "2")) {
            add(functions, BIGINT, rows(Similarity::hamming));
        }
        if (functions.declares(
                "jaccard",
                "The share that both strings have of the distinct bytes in either.",
                "jaccard('ab', 'bcd')",
                "0.25")) {
            add(functions, DOUBLE, site -> rows(new Similarity()::jaccard).kernel(site));
        }
        if (functions.declares(
                "jaro_similarity",
                "Jaro's similarity, from 0 to 1; 0 if it is below a third argument.",
                "jaro_similarity('salt', 'slat')",
                "0.9166666666666666")) {
            addJaro(functions, 0);
        }
        if (functions.declares(
                "jaro_winkler_similarity",
                "As jaro_similarity, with more weight on a common start.",
                "jaro_winkler_similarity('salt', 'slat')",
                "0.9249999999999999")) {
            addJaro(functions, WINKLER_WEIGHT);
        }
    }

    private static void add(Declarations<Body> functions, Kind result, Body body) {
        functions.add(List.of(VARCHAR, VARCHAR), result, body, COSTLY);
    }

    private static void addJaro(Declarations<Body> functions, double prefixWeight) {
        Body body = site -> {
            Similarity scratch = new Similarity();
            return rows(row -> {
                        double similarity = scratch.jaro(row.text(0), row.text(1), prefixWeight);
                        row.setReal(row.arity() > 2 && similarity < row.real(2) ? 0 : similarity);
                    })
                    .kernel(site);
        };
        add(functions, DOUBLE, body);
        functions.add(List.of(VARCHAR, VARCHAR, DOUBLE), DOUBLE, body, COSTLY);
    }

    private void levenshtein(ArgumentRow row) {
        Slice left = row.text(0);
        Slice right = row.text(1);
        int[] distances = cells(left, right, right.length() + 1L);
        Selections.ascending(distances, 0, right.length() + 1);
        for (int i = 0; i < left.length(); i++) {
            int diagonal = distances[0]++;
            byte own = Utf8.byteAt(left, i);
            for (int j = 0; j < right.length(); j++) {
                int replaced = diagonal + Math.min((own ^ Utf8.byteAt(right, j)) & 0xFF, 1);
                diagonal = distances[j + 1];
                distances[j + 1] = Math.min(replaced, Math.min(diagonal, distances[j]) + 1);
            }
        }
        row.set(distances[right.length()]);
    }

    /** After Lowrance and Wagner (1975). {@code byByte} has the last row of the matrix for each byte. */
    private void damerau(ArgumentRow row) {
        Slice left = row.text(0);
        Slice right = row.text(1);
        int width = right.length() + 1;
        int[] matrix = cells(left, right, (left.length() + 1L) * width);
        Arrays.fill(byByte, 0);
        Selections.ascending(matrix, 0, width);
        for (int i = 1; i <= left.length(); i++) {
            matrix[i * width] = i;
            for (int j = 1, lastMatch = 0; j < width; j++) {
                boolean same = Utf8.byteAt(left, i - 1) == Utf8.byteAt(right, j - 1);
                int at = i * width + j;
                int lastRow = byByte[Utf8.byteAt(right, j - 1) & 0xFF];
                matrix[at] = Math.min(
                        matrix[at - width - 1] + (same ? 0 : 1), Math.min(matrix[at - width], matrix[at - 1]) + 1);
                if (lastRow > 0 && lastMatch > 0) {
                    matrix[at] = Math.min(
                            matrix[at],
                            matrix[(lastRow - 1) * width + lastMatch - 1] + (i - lastRow) + (j - lastMatch) - 1);
                }
                lastMatch = same ? j : lastMatch;
            }
            byByte[Utf8.byteAt(left, i - 1) & 0xFF] = i;
        }
        row.set(matrix[left.length() * width + right.length()]);
    }

    private static void hamming(ArgumentRow row) {
        Slice left = row.text(0);
        Slice right = row.text(1);
        if (left.length() != right.length() || left.length() == 0) {
            throw ErrorCode.INVALID_INPUT.error("hamming needs two strings of the same length that are not empty");
        }
        long differences = 0;
        for (int at = 0; at < left.length(); at++) {
            differences += Math.min((Utf8.byteAt(left, at) ^ Utf8.byteAt(right, at)) & 0xFF, 1);
        }
        row.set(differences);
    }

    private void jaccard(ArgumentRow row) {
        Arrays.fill(byByte, 0);
        for (int side = 0; side < 2; side++) {
            Slice text = row.text(side);
            if (text.length() == 0) {
                throw ErrorCode.INVALID_INPUT.error("jaccard needs two strings that are not empty");
            }
            for (int at = 0; at < text.length(); at++) {
                byByte[Utf8.byteAt(text, at) & 0xFF] |= 1 << side;
            }
        }
        int inBoth = 0;
        int inEither = 0;
        for (int sides : byByte) {
            inBoth += sides & sides >> 1;
            inEither += Integer.signum(sides);
        }
        row.setReal((double) inBoth / inEither);
    }

    /** The cells mark the right string's matched positions, and then list the left one's matched bytes. */
    private double jaro(Slice left, Slice right, double prefixWeight) {
        int size = right.length();
        int[] marks = cells(left, right, 2L * size);
        int reach = Math.max(Math.max(left.length(), size) / 2 - 1, 0);
        int matches = 0;
        Arrays.fill(marks, 0, size, 0);
        for (int i = 0; i < left.length(); i++) {
            for (int j = Math.max(i - reach, 0); j <= Math.min(i + reach, size - 1); j++) {
                if (marks[j] == 0 && Utf8.byteAt(left, i) == Utf8.byteAt(right, j)) {
                    marks[j] = 1;
                    marks[size + matches++] = Utf8.byteAt(left, i);
                    break;
                }
            }
        }
        int misplaced = 0;
        for (int j = 0, next = size; j < size; j++) {
            misplaced += marks[j] != 0 && marks[next++] != Utf8.byteAt(right, j) ? 1 : 0;
        }
        int inPlace = matches - misplaced / 2;
        double jaro = matches == 0
                ? 0
                : ((double) matches / left.length() + (double) matches / size + (double) inPlace / matches) / 3;
        int prefix = 0;
        while (prefix < Math.min(WINKLER_PREFIX, Math.min(left.length(), size))
                && Utf8.byteAt(left, prefix) == Utf8.byteAt(right, prefix)) {
            prefix++;
        }
        return jaro > WINKLER_THRESHOLD ? jaro + prefix * prefixWeight * (1 - jaro) : jaro;
    }

    private int[] cells(Slice left, Slice right, long count) {
        if ((left.length() + 1L) * (right.length() + 1L) > MOST_PAIRS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("strings of %d and %d bytes are too long to be compared byte by byte"
                    .formatted(left.length(), right.length()));
        }
        cells = Selections.ensure(cells, (int) count);
        return cells;
    }
}
