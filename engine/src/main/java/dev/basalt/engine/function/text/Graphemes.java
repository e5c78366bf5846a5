package dev.basalt.engine.function.text;

import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Bodies;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import java.text.BreakIterator;
import java.util.List;
import java.util.Locale;

/** The functions that count what a reader sees as one character, by Unicode's rules as the JDK has them. */
final class Graphemes {
    private final BreakIterator breaks = BreakIterator.getCharacterInstance(Locale.ROOT);

    /** The byte at which each grapheme starts, and then the length. */
    private int[] starts = new int[1];

    private int count;

    private interface Use {
        void apply(Graphemes text, ArgumentRow row);
    }

    private Graphemes() {}

    static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "length_grapheme",
                "The number of graphemes: characters with their marks, joined emoji and flags.",
                "length_grapheme('🇳🇴!')",
                "2")) {
            add(functions, 1, BIGINT, (text, row) -> row.set(text.count));
        }
        if (functions.declares("left_grapheme", "As left, by graphemes.", "left_grapheme('🇳🇴!', 1)", "🇳🇴")) {
            add(
                    functions,
                    2,
                    VARCHAR,
                    (text, row) -> text.cut(row, 0, row.bits(1) < 0 ? text.count + row.bits(1) : row.bits(1)));
        }
        if (functions.declares("right_grapheme", "As right, by graphemes.", "right_grapheme('!🇳🇴', 1)", "🇳🇴")) {
            add(
                    functions,
                    2,
                    VARCHAR,
                    (text, row) -> text.cut(
                            row,
                            row.bits(1) < 0 ? Math.negateExact(row.bits(1)) : text.count - row.bits(1),
                            text.count));
        }
        if (functions.declares(
                "substring_grapheme", "As substring, by graphemes.", "substring_grapheme('🇳🇴🇸🇪!', 2, 1)", "🇸🇪")) {
            add(functions, 2, VARCHAR, Graphemes::substring);
            add(functions, 3, VARCHAR, Graphemes::substring);
        }
    }

    private static void add(Declarations<Body> functions, int arity, Type.Kind result, Use use) {
        functions.add(
                List.of(VARCHAR, BIGINT, BIGINT).subList(0, arity),
                result,
                site -> {
                    Graphemes text = new Graphemes();
                    return Bodies.rows(row -> use.apply(text.read(row.text(0)), row))
                            .kernel(site);
                },
                Trait.COSTLY);
    }

    private Graphemes read(Slice bytes) {
        String text = bytes.toString();
        starts = starts.length > text.length() ? starts : Scratch.replace(starts, text.length() + 1);
        breaks.setText(text);
        count = 0;
        for (int from = 0, to = breaks.next(); to != BreakIterator.DONE; from = to, to = breaks.next()) {
            starts[count + 1] = Utf8.forward(bytes, starts[count], text.codePointCount(from, to));
            count++;
        }
        return this;
    }

    private void substring(ArgumentRow row) {
        long start = row.bits(1) < 0 ? count + row.bits(1) : row.bits(1) - 1;
        long end = row.arity() > 2 ? Math.addExact(start, row.bits(2)) : Long.MAX_VALUE;
        cut(row, Math.min(start, end), Math.max(start, end));
    }

    private void cut(ArgumentRow row, long from, long to) {
        int first = Math.clamp(from, 0, count);
        row.setPart(starts[first], starts[Math.clamp(to, first, count)]);
    }
}
