package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.nested.Lists;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** LIKE, GLOB and the searches for fixed text. */
public final class Matching {
    private static final List<Kind> TWO_STRINGS = List.of(VARCHAR, VARCHAR);
    private static final List<Kind> THREE_STRINGS = List.of(VARCHAR, VARCHAR, VARCHAR);

    private Matching() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "like ~~",
                "Matches a pattern in which % is any text and _ any character.",
                "'basalt' LIKE 'b_s%'",
                "true")) {
            functions.plays(Role.SEARCHES_TEXT);
            functions.add(TWO_STRINGS, BOOLEAN, Matching::like, NEVER_FAILS, COSTLY, Trait.LIKE);
        }
        if (functions.declares(
                "like_escape", "LIKE with an escape character.", "like_escape('5%', '5!%', '!')", "true")) {
            functions.plays(Role.SEARCHES_TEXT);
            functions.add(THREE_STRINGS, BOOLEAN, Matching::like, COSTLY);
        }
        if (functions.declares("ilike ~~*", "LIKE, ignoring case.", "'Basalt' ILIKE 'b%'", "true")) {
            functions.plays(Role.SEARCHES_TEXT);
            functions.add(TWO_STRINGS, BOOLEAN, Matching::likeIgnoringCase, NEVER_FAILS, COSTLY);
        }
        if (functions.declares(
                "ilike_escape", "ILIKE with an escape character.", "ilike_escape('A%', 'a!%', '!')", "true")) {
            functions.plays(Role.SEARCHES_TEXT);
            functions.add(THREE_STRINGS, BOOLEAN, Matching::likeIgnoringCase, COSTLY);
        }
        if (functions.declares(
                "glob ~~~", "Matches a pattern with *, ? and [sets].", "'a1.csv' GLOB '?[0-9].*'", "true")) {
            functions.plays(Role.SEARCHES_TEXT);
            Body body = site -> {
                boolean[][] starts = site.constant(1)
                        .map(pattern -> Wildcards.startsOfGlob(Segments.slice(pattern.bytes())))
                        .orElse(Wildcards.NO_STARTS);
                return rows(row -> row.set(Wildcards.glob(row.text(0), row.text(1), starts)))
                        .kernel(site);
            };
            functions.add(TWO_STRINGS, BOOLEAN, body, NEVER_FAILS, COSTLY);
        }
        if (functions.declares(
                "starts_with prefix ^@",
                "Whether a string starts with another.",
                "starts_with('basalt', 'ba')",
                "true")) {
            functions.plays(Role.SEARCHES_TEXT);
            Body body = fixedText(
                    part -> new Segments(part, new Slice[0], Segments.EMPTY, false), site -> new PrefixKernel());
            functions.add(TWO_STRINGS, BOOLEAN, body, NEVER_FAILS, Trait.FINDS_TEXT, Trait.STARTS_WITH);
        }
        if (functions.declares(
                "ends_with suffix", "Whether a string ends with another.", "ends_with('basalt', 'salt')", "true")) {
            functions.plays(Role.SEARCHES_TEXT);
            Body body = fixedText(part -> new Segments(Segments.EMPTY, new Slice[0], part, false), rows(row -> {
                Slice text = row.text(0);
                Slice part = row.text(1);
                row.set(Utf8.occursAt(text, text.length() - part.length(), part));
            }));
            functions.add(TWO_STRINGS, BOOLEAN, body, NEVER_FAILS, Trait.FINDS_TEXT);
        }
        if (functions.declares(
                "contains",
                "Whether a string contains another, a list a value, or a map a key.",
                "contains('basalt', 'sal')",
                "true")) {
            functions.plays(Role.SEARCHES_TEXT, Role.COMPARES_ELEMENTS, Role.TESTS_MEMBERSHIP);
            Body body = fixedText(
                    part -> new Segments(Segments.EMPTY, new Slice[] {part}, Segments.EMPTY, false),
                    rows(row -> row.set(row.search().indexIn(row.text(0), 0, row.text(1)) >= 0)));
            functions.add(TWO_STRINGS, BOOLEAN, body, NEVER_FAILS, COSTLY, Trait.FINDS_TEXT);
            Lists.addContains(functions);
        }
        if (functions.declares(
                "instr strpos position",
                "Where the second string first is in the first, from 1; or 0.",
                "instr('basalt', 'sal')",
                "3")) {
            functions.plays(Role.SEARCHES_TEXT);
            Body body = rows(row -> {
                Slice text = row.text(0);
                int found = row.search().indexIn(text, 0, row.text(1));
                row.set(found < 0 ? 0 : 1 + Utf8.length(text.array(), text.offset(), found));
            });
            functions.add(TWO_STRINGS, BIGINT, body, NEVER_FAILS, COSTLY);
        }
    }

    /** Matches the segments that a constant second argument gives, and otherwise runs the general body. */
    private static Body fixedText(Function<Slice, Segments> segments, Body general) {
        return site -> site.constant(1).isPresent()
                ? new SegmentsKernel(
                        segments.apply(Segments.slice(site.constant(1).get().bytes())), site.kernels())
                : general.kernel(site);
    }

    private static ScalarKernel like(Site site) {
        Optional<Segments> segments = constantSegments(site, false);
        Slice part = new Slice();
        return segments.isPresent()
                ? new SegmentsKernel(segments.get(), site.kernels())
                : rows(row -> row.set(!(site.arity() == 2 && startDifferently(row.bits(0), row.bits(1)))
                                && Wildcards.like(row.text(0), row.text(1), escape(row), row.search(), part)))
                        .kernel(site);
    }

    /** Whether the heads of two views show that a text lacks the first byte of a pattern. */
    private static boolean startDifferently(long text, long pattern) {
        byte first = (byte) (pattern >>> Integer.SIZE);
        return first != (byte) (text >>> Integer.SIZE) && first != '%' && first != '_';
    }

    private static ScalarKernel likeIgnoringCase(Site site) {
        Slice text = new Slice();
        Segments segments = constantSegments(site, true).orElse(null);
        if (segments != null) {
            return rows(row -> row.set(segments.matches(lower(row.text(0), row.builder(), text), row.search())))
                    .kernel(site);
        }
        Slice pattern = new Slice();
        TextBuilder lowered = new TextBuilder();
        Slice part = new Slice();
        return rows(row -> {
                    lower(row.text(0), row.builder(), text);
                    lower(row.text(1), lowered.clear(), pattern);
                    row.set(Wildcards.like(text, pattern, Utf8.lowerAscii(escape(row)), row.search(), part));
                })
                .kernel(site);
    }

    private static Slice lower(Slice text, TextBuilder scratch, Slice into) {
        return LetterCase.convert(text, false, scratch).toSlice(into);
    }

    private static Optional<Segments> constantSegments(Site site, boolean lower) {
        Optional<Value> escape = site.arity() == 2 ? Optional.of(Value.of("")) : site.constant(2);
        if (site.constant(1).isEmpty() || escape.isEmpty() || escape.get().bytes().length > 1) {
            return Optional.empty();
        }
        Slice pattern = Segments.slice(site.constant(1).get().bytes());
        int character = escape(Segments.slice(escape.get().bytes()));
        return lower
                ? Segments.ofLike(lower(pattern, new TextBuilder(), new Slice()), Utf8.lowerAscii(character))
                : Segments.ofLike(pattern, character);
    }

    private static int escape(ArgumentRow row) {
        return row.arity() == 2 ? Wildcards.NO_ESCAPE : escape(row.text(2));
    }

    private static int escape(Slice text) {
        if (text.length() > 1) {
            throw ErrorCode.INVALID_INPUT.error("the escape '" + text + "' must be empty or one ASCII character");
        }
        return text.length() == 0 ? Wildcards.NO_ESCAPE : Utf8.byteAt(text, 0);
    }
}
