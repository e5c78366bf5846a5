package dev.basalt.engine.function.regex;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded expressions that use all of RE2's syntax, and texts of the characters on which dialects differ. */
public final class RandomExpressions {
    private static final List<String> ATOMS = words("""
            a a a b b k s i A / é σ ß ab \\. . . \\d \\w \\s \\S \\W \\D [ab] [^/] [^a-c] [a-] []a] [\\w.] [A-Z] [a-z] \\n \\v \\r
            \\101 \\0 \\x41 \\x{e9} \\pL \\PL \\p{Lu} \\p{Greek} \\p{^Greek} \\P{^Ll} \\pN \\p{Any} [\\pL\\d] [^\\pL] [^\\W] [[:upper:]]
            [[:^alpha:]] [[:punct:][:space:]] [a&&b] [[a] [\\d-a] [à-ÿ] [^é] \\Qa.\\E { a{,2} \\_ \\- ^ $ ^ $ \\A \\z \\b
            """);
    private static final List<String> FLAGS = words("(?i) (?m) (?m) (?s) (?U) (?-i) (?im-s) (?-m)");
    private static final List<String> OPENERS = words("( ( ( (?: (?: (?i: (?m: (?-i: (?U:");
    private static final List<String> REPEATS = words("* + ? *? +? ?? {2} {1,} {0,2} {1,3}? {0}");
    private static final List<String> FRAGMENTS = words("""
            ( ) ) (? (?P<n> (?= (?<! (?# [ [^ ] ] [: :] [:word:] - - \\ \\ { } {1} {2,1} {1001} , * + ? | ^ $ : a b z i x U P p Q E
            Z h R e c u G 0 1 7 8 L é && \\x{ \\p{
            """);
    private static final List<String> LETTERS = List.of(
            "a", "a", "a", "b", "ab", "A", "k", "\u212A", "ſ", "ı", "İ", "i", "/", ".", "é", "É", "e\u0301", "Σ", "ς",
            "ẞ", "😀", "1", "٣", " ", "\n", "\n", "\r", "\013", "\u2028", "-", "]", "&", "_", "{");

    private final SplittableRandom random;

    public RandomExpressions(long seed) {
        random = new SplittableRandom(seed);
    }

    public String expression() {
        return expression(2);
    }

    /** Pieces of syntax in any order, which are often no expression. */
    public String jumble() {
        return some(FRAGMENTS, random.nextInt(1, 6));
    }

    public String options() {
        return pick(List.of("", "", "", "", "i", "s", "m"));
    }

    public String text() {
        return some(LETTERS, random.nextInt(random.nextBoolean() ? 5 : 20));
    }

    private String expression(int depth) {
        StringBuilder text = new StringBuilder();
        for (int parts = random.nextInt(1, 4); parts > 0; parts--) {
            text.append(random.nextInt(8) == 0 ? pick(FLAGS) : "")
                    .append(
                            depth > 0 && random.nextInt(4) == 0
                                    ? pick(OPENERS) + expression(depth - 1) + ")"
                                    : pick(ATOMS))
                    .append(random.nextBoolean() ? pick(REPEATS) : "");
        }
        return random.nextInt(5) == 0 ? text + "|" + expression(depth - 1) : text.toString();
    }

    private String some(List<String> options, int count) {
        return Stream.generate(() -> pick(options)).limit(count).collect(Collectors.joining());
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}
