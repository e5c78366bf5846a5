package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.nested.Lists;
import dev.basalt.engine.function.value.Concatenator;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import java.util.Collections;
import java.util.List;

/** Functions that build a new string. */
public final class Rewriting {
    private static final int FLAG_LETTER_BYTES = 4;

    private Rewriting() {}

    public static void declare(Declarations<Body> functions) {
        Bars.declare(functions);
        if (functions.declares(
                "||",
                "Joins two values as text, or two blobs or lists; NULL if either is.",
                "'ba' || 'salt'",
                "basalt")) {
            functions.addGeneric(List.of(ANY, ANY), VARCHAR, arguments -> {
                if (Lists.areJoined(arguments)) {
                    return Lists.concat(arguments);
                }
                boolean blobs = arguments.get(0).type().kind() == BLOB
                        && arguments.get(1).type().kind() == BLOB;
                Type type = blobs ? Type.BLOB : Type.VARCHAR;

                return Implementation.of(List.of(type, type), type, site -> concatenation(), Trait.CONCATENATION);
            });
        }
        if (functions.declares(
                "concat", "Joins values as text, or lists, skipping NULLs.", "concat('a', NULL, 1)", "a1")) {
            functions.addVariadic(
                    List.of(ANY),
                    VARCHAR,
                    arguments -> Lists.areJoined(arguments)
                            ? Lists.concat(arguments, SEES_NULLS)
                            : Implementation.of(
                                    Collections.nCopies(arguments.size(), Type.VARCHAR),
                                    Type.VARCHAR,
                                    site -> concatenation(),
                                    SEES_NULLS));
        }
        if (functions.declares(
                "concat_ws",
                "Joins values, and the elements of lists, as text with the first between them, skipping NULLs.",
                "concat_ws('-', 'a', NULL, 1)",
                "a-1")) {
            functions.addVariadic(List.of(VARCHAR, ANY), VARCHAR, SeparatedConcatenation::bind);
        }
        if (functions.declares("lower lcase", "In lower case.", "lower('Ärger')", "ärger")) {
            functions.add(
                    List.of(VARCHAR),
                    VARCHAR,
                    rows(row -> row.set(LetterCase.convert(row.text(0), false, row.builder()))),
                    NEVER_FAILS);
        }
        if (functions.declares("upper ucase", "In upper case.", "upper('Ärger')", "ÄRGER")) {
            functions.add(
                    List.of(VARCHAR),
                    VARCHAR,
                    rows(row -> row.set(LetterCase.convert(row.text(0), true, row.builder()))),
                    NEVER_FAILS);
        }
        if (functions.declares(
                "replace",
                "Replaces every occurrence of the second string by the third.",
                "replace('basalt', 'a', 'o')",
                "bosolt")) {
            functions.add(List.of(VARCHAR, VARCHAR, VARCHAR), VARCHAR, rows(Rewriting::replace), COSTLY);
        }
        if (functions.declares(
                "translate",
                "Replaces each character of the second string by the one at its place in the third, if any.",
                "translate('basalt', 'al', 'o')",
                "bosot")) {
            functions.add(List.of(VARCHAR, VARCHAR, VARCHAR), VARCHAR, rows(Rewriting::translate), COSTLY);
        }
        if (functions.declares(
                "lpad", "Fills from the left, or cuts, to a number of characters.", "lpad('7', 3, '0')", "007")) {
            functions.add(List.of(VARCHAR, INTEGER, VARCHAR), VARCHAR, rows(row -> pad(row, true)));
        }
        if (functions.declares(
                "rpad", "Fills from the right, or cuts, to a number of characters.", "rpad('7', 3, '0')", "700")) {
            functions.add(List.of(VARCHAR, INTEGER, VARCHAR), VARCHAR, rows(row -> pad(row, false)));
        }
        if (functions.declares(
                "overlay",
                "Puts a string in the place of so many characters, or of as many as it has.",
                "overlay('basalt' PLACING 'cob' FROM 1 FOR 3)",
                "cobalt")) {
            functions.add(List.of(VARCHAR, VARCHAR, BIGINT), VARCHAR, rows(Rewriting::overlay));
            functions.add(List.of(VARCHAR, VARCHAR, BIGINT, BIGINT), VARCHAR, rows(Rewriting::overlay));
        }
        if (functions.declares("repeat", "So many copies.", "repeat('ab', 2)", "abab")) {
            Body body = rows(row -> row.set(repeat(row.builder(), row.text(0), row.bits(1))));
            functions.add(List.of(VARCHAR, BIGINT), VARCHAR, body);
            functions.add(List.of(BLOB, BIGINT), BLOB, body);
            Lists.addRepeat(functions);
        }
        if (functions.declares(
                "reverse",
                "The characters in reverse order, each with its combining marks.",
                "reverse('basalt')",
                "tlasab")) {
            functions.add(List.of(VARCHAR), VARCHAR, rows(Rewriting::reverse), NEVER_FAILS);
        }
        if (functions.declares("chr", "The character with a code point.", "chr(228)", "ä")) {
            functions.add(List.of(INTEGER), VARCHAR, rows(row -> {
                if (!Utf8.isCharacter(row.bits(0))) {
                    throw ErrorCode.INVALID_INPUT.error(row.bits(0) + " is not the code point of a character");
                }
                row.set(row.builder().appendCodePoint((int) row.bits(0)));
            }));
        }
        if (functions.declares(
                "ascii", "The code point of the first character; 0 for an empty string.", "ascii('a')", "97")) {
            functions.add(List.of(VARCHAR), INTEGER, rows(row -> row.set(firstCharacter(row.text(0), 0))), NEVER_FAILS);
        }
        if (functions.declares(
                "unicode ord",
                "The code point of the first character; -1 for an empty string.",
                "unicode('ä')",
                "228")) {
            functions.add(
                    List.of(VARCHAR), INTEGER, rows(row -> row.set(firstCharacter(row.text(0), -1))), NEVER_FAILS);
        }
    }

    private static ScalarKernel concatenation() {
        Concatenator concatenator = new Concatenator("");
        return (arguments, count, result) -> concatenator.join(arguments, count, (ViewVector) result);
    }

    private static void replace(ArgumentRow row) {
        Slice text = row.text(0);
        Slice old = row.text(1);
        int found = old.length() == 0 ? -1 : row.search().indexIn(text, 0, old);
        if (found < 0) {
            row.setArgument(0);
            return;
        }
        Slice replacement = row.text(2);
        TextBuilder result = row.builder();
        int copied = 0;
        for (; found >= 0; found = row.search().indexIn(text, copied, old)) {
            result.appendPart(text, copied, found).append(replacement);
            copied = found + old.length();
        }
        row.set(result.appendPart(text, copied, text.length()));
    }

    private static void translate(ArgumentRow row) {
        Slice text = row.text(0);
        Slice from = row.text(1);
        Slice to = row.text(2);
        TextBuilder result = row.builder();
        for (int at = 0; at < text.length(); at += Utf8.width(Utf8.byteAt(text, at))) {
            int character = Utf8.codePointAt(text, at);
            int index = Substrings.indexOf(character, from);
            if (index < 0) {
                result.appendCodePoint(character);
            } else {
                result.appendPart(to, Utf8.forward(to, 0, index), Utf8.forward(to, 0, index + 1L));
            }
        }
        row.set(result);
    }

    private static void pad(ArgumentRow row, boolean left) {
        Slice text = row.text(0);
        long missing = row.bits(1) - Utf8.length(text);
        if (missing <= 0) {
            row.setPart(0, Utf8.forward(text, 0, row.bits(1)));
            return;
        }
        Slice filler = row.text(2);
        int characters = Utf8.length(filler);
        if (characters == 0) {
            throw ErrorCode.INVALID_INPUT.error("a string cannot be padded with an empty string");
        }
        TextBuilder result = row.builder().append(left ? Segments.EMPTY : text);
        repeat(result, filler, missing / characters)
                .appendPart(filler, 0, Utf8.forward(filler, 0, missing % characters));
        row.set(result.append(left ? text : Segments.EMPTY));
    }

    private static TextBuilder repeat(TextBuilder into, Slice text, long times) {
        int start = into.extend((long) Math.clamp(times, 0, Integer.MAX_VALUE) * text.length());
        int size = into.length() - start;
        int filled = Math.min(text.length(), size);
        System.arraycopy(text.array(), text.offset(), into.array(), start, filled);
        for (; filled < size; filled *= 2) {
            System.arraycopy(into.array(), start, into.array(), start + filled, Math.min(filled, size - filled));
        }
        return into;
    }

    private static void reverse(ArgumentRow row) {
        Slice text = row.text(0);
        TextBuilder result = row.builder();
        if (Utf8.length(text) == text.length()) {
            result.extend(text.length());
            for (int at = 0, last = text.length() - 1; at <= last; at++) {
                result.array()[at] = Utf8.byteAt(text, last - at);
            }
            row.set(result);
            return;
        }
        for (int end = text.length(), start = end; end > 0; end = start) {
            do {
                start = Utf8.backward(text, start, 1);
            } while (start > 0 && joinsPrevious(text, start));
            int first = start;
            while (first > 0 && isFlagLetter(text, first) && isFlagLetter(text, Utf8.backward(text, first, 1))) {
                first -= FLAG_LETTER_BYTES;
            }
            // A run of flag letters pairs up from its start.
            int pair = 2 * FLAG_LETTER_BYTES;
            for (int at = start - (start - first) % pair; at >= first; end = at, at -= pair) {
                result.appendPart(text, at, end);
            }
            start = first;
        }
        row.set(result);
    }

    /** Whether a character is a regional indicator, two of which make a flag. */
    private static boolean isFlagLetter(Slice text, int at) {
        int character = Utf8.codePointAt(text, at);
        return character >= 0x1F1E6 && character <= 0x1F1FF;
    }

    /** Whether a character is a combining mark, an emoji modifier or a tag, or is tied to the one before by a joiner. */
    private static boolean joinsPrevious(Slice text, int at) {
        int joiner = 0x200D;
        int character = Utf8.codePointAt(text, at);
        if (character < 0x80) {
            return false;
        }
        return isMark(character)
                || Character.isEmojiModifier(character)
                || (character >= 0xE0020 && character <= 0xE007F)
                || character == joiner
                || Utf8.codePointAt(text, Utf8.backward(text, at, 1)) == joiner;
    }

    static boolean isMark(int character) {
        int category = Character.getType(character);
        return category == Character.NON_SPACING_MARK
                || category == Character.ENCLOSING_MARK
                || category == Character.COMBINING_SPACING_MARK;
    }

    private static void overlay(ArgumentRow row) {
        Slice text = row.text(0);
        Slice inserted = row.text(1);
        long start = row.bits(2);
        long count = row.arity() > 3 && row.bits(3) >= 0 ? row.bits(3) : Utf8.length(inserted);
        row.set(row.builder()
                .appendPart(text, 0, Utf8.forward(text, 0, Math.max(start, 1) - 1))
                .append(inserted)
                .appendPart(text, Utf8.forward(text, 0, Math.addExact(start, count - 1)), text.length()));
    }

    private static int firstCharacter(Slice text, int ifEmpty) {
        return text.length() == 0 ? ifEmpty : Utf8.codePointAt(text, 0);
    }
}
