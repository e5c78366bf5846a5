package dev.basalt.engine.function.regex;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.Slice;
import java.util.Objects;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.safere.Pattern;
import org.safere.Utf8Input;
import org.safere.Utf8Matcher;

/** Runs a tree with SafeRE. That reads the JDK's syntax, so each class is written out as ranges, which mean the same in both. */
final class SafeReAutomaton implements Automaton {
    private final Pattern pattern;
    private final boolean hasLineStart;
    private final boolean hasWordBoundary;
    private @Nullable Utf8Matcher matcher;

    SafeReAutomaton(RegexNode tree) {
        hasLineStart = tree.contains(node -> node == RegexNode.Anchor.LINE_START);
        hasWordBoundary = tree.contains(
                node -> node == RegexNode.Anchor.WORD_BOUNDARY || node == RegexNode.Anchor.NO_WORD_BOUNDARY);
        StringBuilder text = new StringBuilder();
        write(tree, text);
        try {
            pattern = Pattern.compile(text.toString(), Pattern.UNIX_LINES);
        } catch (PatternSyntaxException e) {
            throw ErrorCode.INVALID_INPUT.error("the regular expression cannot be compiled: " + e.getDescription(), e);
        }
    }

    /** For the JDK an empty round ends a loop. */
    static boolean canRun(RegexNode tree) {
        return !tree.contains(RegexNode::isEmptyLoop);
    }

    /** For the JDK no line starts at the text's end, and a combining mark continues a word. */
    boolean canRunOn(Slice text) {
        if (hasLineStart && (text.length() == 0 || Utf8.byteAt(text, text.length() - 1) == '\n')) {
            return false;
        }
        for (int at = 0; hasWordBoundary && at < text.length(); at += Utf8.width(Utf8.byteAt(text, at))) {
            if (Utf8.byteAt(text, at) < 0
                    && Character.getType(Utf8.codePointAt(text, at)) == Character.NON_SPACING_MARK) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean occursIn(Slice text) {
        return pattern.find(input(text));
    }

    @Override
    public boolean matchesAllOf(Slice text) {
        return pattern.matcher(input(text)).matches();
    }

    @Override
    public void reset(Slice text) {
        matcher = pattern.matcher(input(text));
    }

    @Override
    public boolean find() {
        return Objects.requireNonNull(matcher).find();
    }

    @Override
    public int start(int group) {
        return Objects.requireNonNull(matcher).start(group);
    }

    @Override
    public int end(int group) {
        return Objects.requireNonNull(matcher).end(group);
    }

    private static Utf8Input input(Slice text) {
        return Utf8Input.trusted(text.array(), text.offset(), text.length());
    }

    private static void write(RegexNode node, StringBuilder into) {
        switch (node) {
            case RegexNode.Literal literal -> write(literal.codePoint(), into);
            case RegexNode.OneOf set -> write(set.members(), into);
            case RegexNode.Anchor anchor ->
                into.append(
                        switch (anchor) {
                            case START -> "\\A";
                            case END -> "\\z";
                            case LINE_END -> "(?m:$)";
                            case LINE_START -> "(?m:^)";
                            case WORD_BOUNDARY -> "\\b";
                            case NO_WORD_BOUNDARY -> "\\B";
                        });
            case RegexNode.Sequence sequence -> sequence.parts().forEach(part -> write(part, into));
            case RegexNode.Choice choice -> {
                for (int i = 0; i < choice.parts().size(); i++) {
                    write(choice.parts().get(i), into.append(i == 0 ? "(?:" : "|"));
                }
                into.append(')');
            }
            case RegexNode.Group group -> {
                write(group.inner(), into.append('('));
                into.append(')');
            }
            case RegexNode.Repeat repeat -> {
                write(repeat.inner(), into.append("(?:"));
                String counts = "{" + repeat.least() + "," + (repeat.most() < 0 ? "" : repeat.most()) + "}";
                into.append(')')
                        .append(
                                switch (counts) {
                                    case "{0,}" -> "*";
                                    case "{1,}" -> "+";
                                    case "{0,1}" -> "?";
                                    default -> counts;
                                })
                        .append(repeat.greedy() ? "" : "?");
            }
        }
    }

    private static void write(CodePoints members, StringBuilder into) {
        into.append(members.ranges() == 0 ? "[^\\x{0}-\\x{10FFFF}" : "[");
        for (int range = 0; range < members.ranges(); range++) {
            write(members.first(range), into);
            write(members.last(range), into.append('-'));
        }
        into.append(']');
    }

    private static void write(int codePoint, StringBuilder into) {
        into.append("\\x{").append(Integer.toHexString(codePoint)).append('}');
    }
}
