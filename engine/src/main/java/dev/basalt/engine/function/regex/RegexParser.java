package dev.basalt.engine.function.regex;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads RE2's syntax, which DuckDB uses, and refuses what RE2 refuses. */
final class RegexParser {
    /** The flags of {@code (?imsU)}. Each has the bit of its position here. */
    private static final String FLAGS = "imsU";

    /** About what a character takes in the tree and in the programs that are made of it. */
    private static final int BYTES_PER_CHARACTER = 64;

    private static final int IGNORE_CASE = 1;
    private static final int MULTILINE = 2;
    private static final int DOT_ALL = 4;
    private static final int UNGREEDY = 8;

    /** RE2's limit on a count, and on the product of nested counts. */
    private static final int MOST_REPEATS = 1000;

    /** Bounds the recursion of the parser and the matchers. */
    private static final int DEEPEST = 250;

    /** Bound a matcher's instructions, and the Pike VM's group bounds for all of those. */
    private static final long MOST_NODES = 250_000;

    private static final long MOST_NODES_TIMES_GROUPS = 4_000_000;

    private final String source;
    private int at;
    private int flags;
    private int groups;
    private int depth;

    /** The position of the last {@code :]}, beyond which no search for one is needed. */
    private final int lastPosixEnd;

    record Parsed(RegexNode tree, int groups) {}

    private RegexParser(String source) {
        this.source = source;
        this.lastPosixEnd = source.lastIndexOf(":]");
    }

    /** @param replacing whether the option {@code g} is allowed */
    static Parsed parse(String expression, String options, boolean replacing) {
        Scratch.requireRoom((long) BYTES_PER_CHARACTER * expression.length());
        RegexParser parser = new RegexParser(expression);
        for (int i = 0; i < options.length(); i++) {
            char option = options.charAt(i);
            switch (option) {
                case 'c' -> parser.flags &= ~IGNORE_CASE;
                case 'i' -> parser.flags |= IGNORE_CASE;
                case 'm', 'n', 'p' -> parser.flags &= ~DOT_ALL;
                case 's' -> parser.flags |= DOT_ALL;
                default -> {
                    if (option != 'l' && !TextCursor.isSpace(option) && !(option == 'g' && replacing)) {
                        throw ErrorCode.INVALID_INPUT.error("'" + option
                                + "' is not one of the options c, i, l, m, n, p, s and, in regexp_replace, g");
                    }
                }
            }
        }
        RegexNode tree =
                options.contains("l") ? new RegexNode.Sequence(parser.literals(expression.length())) : parser.choice();
        if (parser.peek() >= 0) {
            throw parser.invalid("a ) closes no group");
        }
        long nodes = parser.expandedSize(tree, 1);
        if (nodes > MOST_NODES || nodes * parser.groups > MOST_NODES_TIMES_GROUPS) {
            throw ErrorCode.INVALID_INPUT.error("the regular expression is too large");
        }
        return new Parsed(tree, parser.groups);
    }

    /** The number of nodes once the counted repeats are written out. */
    private long expandedSize(RegexNode node, int copies) {
        int inner = node instanceof RegexNode.Repeat repeat
                ? copies * Math.max(1, Math.max(repeat.least(), repeat.most()))
                : copies;
        if (inner > MOST_REPEATS) {
            throw invalid("it repeats something more than " + MOST_REPEATS + " times");
        }
        long size = copies;
        for (RegexNode part : node.parts()) {
            size += expandedSize(part, inner);
        }
        return size;
    }

    private RegexNode choice() {
        List<RegexNode> alternatives = new ArrayList<>();
        do {
            alternatives.add(sequence());
        } while (take("|"));
        return alternatives.size() == 1 ? alternatives.getFirst() : new RegexNode.Choice(alternatives);
    }

    private RegexNode sequence() {
        List<RegexNode> parts = new ArrayList<>();
        boolean afterRepeat = false;
        int stacked = 0;
        while (peek() >= 0 && peek() != '|' && peek() != ')') {
            int[] counts = counts();
            if (counts == null) {
                int before = parts.size();
                addAtoms(parts);
                stacked = parts.size() > before ? 0 : stacked;
            } else if (parts.isEmpty() || afterRepeat || ++stacked > 2) {
                throw invalid(parts.isEmpty() ? "a repeat follows nothing" : "a repeat follows another");
            } else {
                parts.add(repeat(parts.removeLast(), counts[0], counts[1], take("?") == has(UNGREEDY)));
            }
            afterRepeat = counts != null;
        }
        return parts.size() == 1 ? parts.getFirst() : new RegexNode.Sequence(parts);
    }

    /** As in RE2, two of {@code *}, {@code +} and {@code ?} around one thing become one. */
    private static RegexNode repeat(RegexNode inner, int least, int most, boolean greedy) {
        if (inner instanceof RegexNode.Repeat other
                && other.greedy() == greedy
                && isOperator(least, most)
                && isOperator(other.least(), other.most())) {
            return new RegexNode.Repeat(other.inner(), least * other.least(), Math.min(most, other.most()), greedy);
        }
        return new RegexNode.Repeat(inner, least, most, greedy);
    }

    private static boolean isOperator(int least, int most) {
        return most == RegexNode.UNBOUNDED ? least <= 1 : least == 0 && most == 1;
    }

    /** The least and most times of the repeat that comes next. A brace that starts no count is an ordinary character. */
    private int @Nullable [] counts() {
        int start = at;
        if (take("*") || take("+")) {
            return new int[] {source.charAt(start) == '+' ? 1 : 0, RegexNode.UNBOUNDED};
        }
        if (take("?")) {
            return new int[] {0, 1};
        }
        int least = take("{") ? count() : -1;
        boolean endless = least >= 0 && source.startsWith(",}", at);
        int most = least < 0 || !take(",") || endless ? least : count();
        if (most < 0 || !take("}")) {
            at = start;
            return null;
        }
        if (most < least || most > MOST_REPEATS) {
            throw invalid("the counts of a repeat must ascend, up to " + MOST_REPEATS);
        }
        return new int[] {least, endless ? RegexNode.UNBOUNDED : most};
    }

    /** A number of up to nine digits without a leading zero, or -1. */
    private int count() {
        int start = at;
        while (TextCursor.isDigit(peek())) {
            at++;
        }
        return at == start || at > start + 9 || (at > start + 1 && source.charAt(start) == '0')
                ? -1
                : Integer.parseInt(source, start, at, 10);
    }

    /** Adds none for a change of flags, and any number for a quotation. */
    private void addAtoms(List<RegexNode> parts) {
        if (take("\\Q")) {
            int end = source.indexOf("\\E", at);
            parts.addAll(literals(end < 0 ? source.length() : end));
            at = end < 0 ? at : end + 2;
        } else if (take("(")) {
            addGroup(parts);
        } else {
            parts.add(atom());
        }
    }

    private RegexNode atom() {
        CodePoints named = escapedClass();
        if (named != null) {
            return new RegexNode.OneOf(named);
        }
        int next = next();
        return switch (next) {
            case '[' -> new RegexNode.OneOf(bracketed());
            case '.' ->
                new RegexNode.OneOf(
                        CodePoints.ofRanges(has(DOT_ALL) ? "" : "\n\n").complement());
            case '^' -> has(MULTILINE) ? RegexNode.Anchor.LINE_START : RegexNode.Anchor.START;
            case '$' -> has(MULTILINE) ? RegexNode.Anchor.LINE_END : RegexNode.Anchor.END;
            case '\\' -> escape();
            default -> literal(next);
        };
    }

    private RegexNode escape() {
        int letter = next();
        return switch (letter) {
            case 'A' -> RegexNode.Anchor.START;
            case 'z' -> RegexNode.Anchor.END;
            case 'b' -> RegexNode.Anchor.WORD_BOUNDARY;
            case 'B' -> RegexNode.Anchor.NO_WORD_BOUNDARY;
            case 'C' ->
                throw ErrorCode.UNSUPPORTED.error(
                        "Basalt does not have \\C in regular expressions, as it would split a character");
            default -> literal(escapedCharacter(letter));
        };
    }

    private void addGroup(List<RegexNode> parts) {
        if (source.startsWith("?=", at)
                || source.startsWith("?!", at)
                || source.startsWith("?<=", at)
                || source.startsWith("?<!", at)) {
            throw invalid("RE2's syntax has no lookahead or lookbehind");
        }
        int outerFlags = flags;
        int number = 0;
        if (take("?P<") || take("?<")) {
            String name = until(">");
            if (name.isEmpty() || !name.codePoints().allMatch(next -> next == '_' || Character.isLetterOrDigit(next))) {
                throw invalid("a group cannot have the name '" + name + "'");
            }
            number = ++groups;
        } else if (!take("?")) {
            number = ++groups;
        } else if (readFlags() == ')') {
            return;
        }
        if (++depth > DEEPEST) {
            throw invalid("groups are nested more than " + DEEPEST + " deep");
        }
        RegexNode inner = choice();
        if (!take(")")) {
            throw invalid("a ) is missing");
        }
        depth--;
        flags = outerFlags;
        parts.add(number > 0 ? new RegexNode.Group(number, inner) : inner);
    }

    /** Gives the colon or parenthesis that ends them. */
    private int readFlags() {
        boolean clears = false;
        for (int previous = 0; ; ) {
            int next = next();
            int flag = FLAGS.indexOf(next);
            if (flag >= 0) {
                flags = clears ? flags & ~(1 << flag) : flags | 1 << flag;
            } else if (next == '-' && !clears) {
                clears = true;
            } else if ((next == ':' || next == ')') && previous != '-') {
                return next;
            } else {
                throw invalid("(? must be followed by a name, a colon or some of the flags i, m, s and U");
            }
            previous = next;
        }
    }

    private CodePoints bracketed() {
        boolean negated = take("^");
        CodePoints.Builder members = new CodePoints.Builder();
        do {
            CodePoints named = source.startsWith("[:", at) && at + 2 <= lastPosixEnd ? posixClass() : escapedClass();
            members.add(named != null ? named : range());
        } while (!take("]"));
        return negated ? members.build().complement() : members.build();
    }

    private CodePoints range() {
        int first = member();
        int last = !source.startsWith("-]", at) && take("-") ? member() : first;
        if (last < first) {
            throw invalid("a range of characters ends before it starts");
        }
        return cased(CodePoints.range(first, last));
    }

    private int member() {
        if (peek() < 0) {
            throw invalid("a ] is missing");
        }
        return take("\\") ? escapedCharacter(next()) : next();
    }

    private CodePoints posixClass() {
        at += "[:".length();
        boolean negated = take("^");
        String name = until(":]");
        return named(NamedClasses.posix(name), name, negated);
    }

    /** The class such as {@code \d} or {@code \pL} that comes next. */
    private @Nullable CodePoints escapedClass() {
        int letter = peek() == '\\' && at + 1 < source.length() ? source.charAt(at + 1) : -1;
        if (take("\\p") || take("\\P")) {
            boolean braced = take("{");
            boolean negated = (letter == 'P') != (braced && take("^"));
            String name = braced ? until("}") : Character.toString(next());
            return named(NamedClasses.unicode(name), name, negated);
        }
        CodePoints members = NamedClasses.perl(letter);
        if (members == null) {
            return null;
        }
        at += 2;
        return named(members, "", Character.isUpperCase(letter));
    }

    private CodePoints named(@Nullable CodePoints members, String name, boolean negated) {
        if (members == null) {
            throw invalid("it names an unknown class of characters, " + name);
        }
        return negated ? cased(members).complement() : cased(members);
    }

    private int escapedCharacter(int letter) {
        int control = "afnrtv".indexOf(letter);
        if (control >= 0) {
            return "\007\f\n\r\t\013".charAt(control);
        }
        if (letter == '0' || (digit(letter, 8) >= 0 && digit(peek(), 8) >= 0)) {
            int value = letter - '0';
            for (int i = 0; i < 2 && digit(peek(), 8) >= 0; i++) {
                value = 8 * value + digit(next(), 8);
            }
            return value;
        }
        if (letter == 'x') {
            return hexadecimal(take("{") ? until("}") : Character.toString(next()) + Character.toString(next()));
        }
        if (letter > 0x7F || Character.isLetterOrDigit(letter)) {
            throw invalid(
                    TextCursor.isDigit(letter)
                            ? "RE2's syntax has no backreferences"
                            : "\\" + Character.toString(letter) + " is not an escape");
        }
        return letter;
    }

    private int hexadecimal(String digits) {
        int value = digits.isEmpty() ? -1 : 0;
        for (int i = 0; i < digits.length() && Character.isValidCodePoint(value); i++) {
            value = value << 4 | digit(digits.charAt(i), 16);
        }
        if (!Character.isValidCodePoint(value)) {
            throw invalid("\\x must be followed by a code point, as two hexadecimal digits or in braces");
        }
        return value;
    }

    private static int digit(int character, int radix) {
        return character < 0 || character > 0x7F ? -1 : Character.digit(character, radix);
    }

    private List<RegexNode> literals(int end) {
        List<RegexNode> parts = new ArrayList<>();
        while (at < end) {
            parts.add(literal(next()));
        }
        return parts;
    }

    private RegexNode literal(int character) {
        if (!Utf8.isCharacter(character)) {
            return new RegexNode.OneOf(CodePoints.ofRanges(""));
        }
        CodePoints cases = cased(CodePoints.range(character, character));
        return cases.first(0) == cases.last(cases.ranges() - 1)
                ? new RegexNode.Literal(character)
                : new RegexNode.OneOf(cases);
    }

    private CodePoints cased(CodePoints members) {
        return has(IGNORE_CASE) ? members.withAllCases() : members;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private int peek() {
        return at < source.length() ? source.codePointAt(at) : -1;
    }

    private int next() {
        int next = peek();
        if (next < 0) {
            throw invalid("it ends too soon");
        }
        at += Character.charCount(next);
        return next;
    }

    private boolean take(String text) {
        boolean there = source.startsWith(text, at);
        at += there ? text.length() : 0;
        return there;
    }

    private String until(String closer) {
        int end = source.indexOf(closer, at);
        if (end < 0) {
            throw invalid("a " + closer + " is missing");
        }
        String text = source.substring(at, end);
        at = end + closer.length();
        return text;
    }

    private BasaltException invalid(String reason) {
        return ErrorCode.INVALID_INPUT.error("'" + source + "' is not a regular expression: " + reason);
    }
}
