package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.nested.Lists;
import dev.basalt.engine.function.numeric.BitFunctions;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Views;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that measure a string or give a part of it. A part points into the argument's bytes. */
public final class Substrings {
    /** More characters than any string has, and few enough that sums of them do not overflow. */
    private static final long ALL = 1L << 40;

    private static final int LEFT = 1;
    private static final int RIGHT = 2;

    private Substrings() {}

    public static void declare(Declarations<Body> functions) {
        declareByCharacters(functions);
        Graphemes.declare(functions);
    }

    private static void declareByCharacters(Declarations<Body> functions) {
        if (functions.declares(
                "length len char_length character_length",
                "The number of characters, or of elements.",
                "length('größe')",
                "5")) {
            functions.add(List.of(VARCHAR), BIGINT, site -> Lengths::inCharacters, NEVER_FAILS);
            Lists.addLength(functions);
            BitFunctions.addLength(functions, 1);
        }
        if (functions.declares("strlen", "The number of bytes in a string.", "strlen('größe')", "7")) {
            functions.add(List.of(VARCHAR), BIGINT, site -> Lengths::inBytes, NEVER_FAILS, Trait.BYTE_LENGTH);
        }
        if (functions.declares(
                "octet_length", "The number of bytes in a blob.", "octet_length('\\xAA\\xBB'::BLOB)", "2")) {
            functions.add(List.of(BLOB), BIGINT, site -> Lengths::inBytes, NEVER_FAILS, Trait.BYTE_LENGTH);
            BitFunctions.addLength(functions, Byte.SIZE);
        }
        if (functions.declares("bit_length", "The number of bits in a string.", "bit_length('ab')", "16")) {
            functions.add(List.of(VARCHAR), BIGINT, rows(row -> row.set(8L * Views.length(row.bits(0)))), NEVER_FAILS);
            BitFunctions.addLength(functions, 1);
        }
        if (functions.declares(
                "substring substr",
                "So many characters from a position, which counts from 1, or if negative from the end.",
                "substring('basalt', 3, 3)",
                "sal")) {
            functions.add(
                    List.of(VARCHAR, BIGINT), VARCHAR, rows(row -> substring(row, row.bits(1), 2 * ALL)), NEVER_FAILS);
            functions.add(
                    List.of(VARCHAR, BIGINT, BIGINT),
                    VARCHAR,
                    rows(row -> substring(row, row.bits(1), row.bits(2))),
                    NEVER_FAILS);
        }
        if (functions.declares(
                "left", "The first characters; with a negative count, all but the last.", "left('basalt', 2)", "ba")) {
            Body body = rows(row -> row.setPart(0, boundary(row.text(0), bounded(row.bits(1)), false)));
            functions.add(List.of(VARCHAR, BIGINT), VARCHAR, body, NEVER_FAILS);
        }
        if (functions.declares(
                "right",
                "The last characters; with a negative count, all but the first.",
                "right('basalt', 4)",
                "salt")) {
            Body body = rows(row -> {
                Slice text = row.text(0);
                row.setPart(boundary(text, -bounded(row.bits(1)), true), text.length());
            });
            functions.add(List.of(VARCHAR, BIGINT), VARCHAR, body, NEVER_FAILS);
        }
        if (functions.declares(
                "trim", "Removes spaces, or the given characters, from both ends.", "trim('--a-b-', '-')", "a-b")) {
            addTrim(functions, LEFT | RIGHT);
        }
        if (functions.declares(
                "ltrim", "Removes spaces, or the given characters, from the start.", "ltrim('007', '0')", "7")) {
            addTrim(functions, LEFT);
        }
        if (functions.declares(
                "rtrim", "Removes spaces, or the given characters, from the end.", "rtrim('1.50', '0')", "1.5")) {
            addTrim(functions, RIGHT);
        }
        if (functions.declares(
                "split_part",
                "One of the parts between separators, counted from 1, or if negative from the end.",
                "split_part('a,b,c', ',', 2)",
                "b")) {
            functions.add(List.of(VARCHAR, VARCHAR, BIGINT), VARCHAR, rows(Substrings::splitPart), NEVER_FAILS);
        }
    }

    private static long bounded(long count) {
        return Math.clamp(count, -ALL, ALL);
    }

    /** The position after so many characters, or with a negative count before the last so many. */
    private static int boundary(Slice text, long count, boolean zeroIsEnd) {
        return count < 0 || (count == 0 && zeroIsEnd)
                ? Utf8.backward(text, text.length(), -count)
                : Utf8.forward(text, 0, count);
    }

    /** Position 0 is before the first character, and a negative length reaches back from the position. */
    private static void substring(ArgumentRow row, long position, long length) {
        Slice text = row.text(0);
        long start = position >= 0 ? bounded(position) - 1 : Utf8.length(text) + bounded(position);
        long end = start + Math.clamp(length, -2 * ALL, 2 * ALL);
        long skipped = Math.max(Math.min(start, end), 0);
        long taken = Math.max(start, end) - skipped;
        int from = Utf8.forward(text, 0, skipped);
        row.setPart(from, taken >= text.length() - from ? text.length() : Utf8.forward(text, from, taken));
    }

    private static void addTrim(Declarations<Body> functions, int sides) {
        Body body = rows(row -> trim(row, sides));
        functions.add(List.of(VARCHAR), VARCHAR, body, NEVER_FAILS);
        functions.add(List.of(VARCHAR, VARCHAR), VARCHAR, body, NEVER_FAILS);
    }

    private static void trim(ArgumentRow row, int sides) {
        Slice text = row.text(0);
        Slice unwanted = row.arity() == 1 ? null : row.text(1);
        int from = 0;
        int to = text.length();
        while ((sides & LEFT) != 0 && from < to && isAmong(Utf8.codePointAt(text, from), unwanted)) {
            from += Utf8.width(Utf8.byteAt(text, from));
        }
        while ((sides & RIGHT) != 0
                && from < to
                && isAmong(Utf8.codePointAt(text, Utf8.backward(text, to, 1)), unwanted)) {
            to = Utf8.backward(text, to, 1);
        }
        row.setPart(from, to);
    }

    private static boolean isAmong(int character, @Nullable Slice characters) {
        return characters == null
                ? Character.getType(character) == Character.SPACE_SEPARATOR
                : indexOf(character, characters) >= 0;
    }

    /** How many characters come before the first that equals this one; -1 if none does. */
    static int indexOf(int character, Slice text) {
        for (int at = 0, index = 0; at < text.length(); at += Utf8.width(Utf8.byteAt(text, at)), index++) {
            if (Utf8.codePointAt(text, at) == character) {
                return index;
            }
        }
        return -1;
    }

    private static void splitPart(ArgumentRow row) {
        Slice text = row.text(0);
        Slice separator = row.text(1);
        long wanted = row.bits(2);
        if (wanted < 0) {
            wanted += 2;
            int end = partEnd(row, text, 0, separator);
            for (; end < text.length(); wanted++) {
                end = partEnd(row, text, end + separator.length(), separator);
            }
        }
        for (int from = 0; wanted > 0; wanted--) {
            int end = partEnd(row, text, from, separator);
            if (wanted == 1) {
                row.setPart(from, end);
                return;
            }
            if (end == text.length()) {
                break;
            }
            from = end + separator.length();
        }
        row.setPart(0, 0);
    }

    /** An empty separator splits into characters. */
    private static int partEnd(ArgumentRow row, Slice text, int from, Slice separator) {
        int found = separator.length() == 0
                ? Utf8.forward(text, from, 1)
                : row.search().indexIn(text, from, separator);
        return found < 0 ? text.length() : found;
    }
}
