package dev.basalt.engine.function.regex;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A parsed expression. No flag is left in it: a letter whose case is ignored is the set of its cases. */
sealed interface RegexNode {
    int UNBOUNDED = -1;

    record OneOf(CodePoints members) implements RegexNode {}

    record Literal(int codePoint) implements RegexNode {}

    record Sequence(List<RegexNode> parts) implements RegexNode {}

    /** The earlier alternative is preferred. */
    record Choice(List<RegexNode> parts) implements RegexNode {}

    record Group(int number, RegexNode inner) implements RegexNode {}

    record Repeat(RegexNode inner, int least, int most, boolean greedy) implements RegexNode {}

    enum Anchor implements RegexNode {
        START,
        END,
        LINE_START,
        LINE_END,
        WORD_BOUNDARY,
        NO_WORD_BOUNDARY;

        /** Whether this holds at a position of the text that lies from {@code start} to {@code end}. */
        boolean holds(byte[] text, int start, int end, int at) {
            return switch (this) {
                case START -> at == start;
                case END -> at == end;
                case LINE_START -> at == start || text[at - 1] == '\n';
                case LINE_END -> at == end || text[at] == '\n';
                case WORD_BOUNDARY -> (at > start && isWord(text[at - 1])) != (at < end && isWord(text[at]));
                case NO_WORD_BOUNDARY -> !WORD_BOUNDARY.holds(text, start, end, at);
            };
        }

        private static boolean isWord(byte value) {
            return value == '_' || (value > 0 && Character.isLetterOrDigit(value));
        }
    }

    default List<RegexNode> parts() {
        return switch (this) {
            case Group group -> List.of(group.inner());
            case Repeat repeat -> List.of(repeat.inner());
            default -> List.of();
        };
    }

    default boolean contains(Predicate<RegexNode> wanted) {
        for (RegexNode part : parts()) {
            if (part.contains(wanted)) {
                return true;
            }
        }
        return wanted.test(this);
    }

    default boolean canBeEmpty() {
        int empty = 0;
        for (RegexNode part : parts()) {
            empty += part.canBeEmpty() ? 1 : 0;
        }
        return switch (this) {
            case Choice choice -> empty > 0;
            case Repeat repeat -> empty > 0 || repeat.least() == 0;
            default -> !(this instanceof OneOf || this instanceof Literal) && empty == parts().size();
        };
    }

    /** Whether this can go round without reading anything. Matchers differ on what such a loop prefers and captures. */
    default boolean isEmptyLoop() {
        return this instanceof Repeat repeat
                && repeat.most() != 1
                && repeat.inner().canBeEmpty();
    }

    /** Whether this takes any number of any characters, perhaps but for line feeds, as {@code .*} does. */
    default boolean isRestOfLine() {
        return this instanceof Repeat(OneOf(CodePoints members), int least, int most, boolean unused)
                && least == 0
                && most == UNBOUNDED
                && members.hasAllBeyondAscii()
                && IntStream.range(0, 128).allMatch(value -> value == '\n' || members.contains(value));
    }
}
