package dev.basalt.engine.function.regex;

import dev.basalt.engine.kernel.ScalarSubstringSearch;
import dev.basalt.engine.vector.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A compiled expression and its position in one text, for one thread. Offsets count bytes from the text's start. */
public final class Regex {
    /** The backtracker is dropped once it has given up this much more often than on one text in four. */
    private static final int MOST_DEFEATS = 400;

    private static final int AUTOMATON_BYTES = 1 << 18;

    private final RegexNode tree;
    private final int groups;
    private final boolean suitsSafeRe;
    private final Slice text = new Slice();
    /** The backtrackers, by their form. Each is compiled on first use, and is absent if it cannot run the expression. */
    private final @Nullable Backtracker[] backtrackers = new Backtracker[Form.values().length];

    private final boolean[] isCompiled = new boolean[backtrackers.length];

    /** The parts of the expression, and how many of them at each end are {@code .*}. */
    private final List<RegexNode> parts;

    private final int leading;
    private final int trailing;

    private enum Form {
        /** Searches for the expression. */
        SEARCH,
        /** Matches it against the whole text. */
        WHOLE,
        /** Searches for it without a leading and a trailing {@code .*}. */
        CORE,
        /** The same for the whole text, if that is one line: an end without {@code .*} is anchored. */
        WHOLE_CORE
    }

    private @Nullable SafeReAutomaton safeRe;
    private @Nullable PikeVm pikeVm;

    /** The automaton that has taken over this text. */
    private @Nullable Automaton automaton;

    private int defeats;
    private int found;
    private int from;

    /** @param replacing whether the option {@code g} is allowed */
    public Regex(String expression, String options, boolean replacing) {
        RegexParser.Parsed parsed = RegexParser.parse(expression, options, replacing);
        tree = parsed.tree();
        groups = parsed.groups();
        suitsSafeRe = SafeReAutomaton.canRun(tree);
        parts = tree instanceof RegexNode.Sequence sequence ? sequence.parts() : List.of(tree);
        leading = parts.size() > 1 && parts.getFirst().isRestOfLine() ? 1 : 0;
        trailing = parts.size() > 1 && parts.getLast().isRestOfLine() ? 1 : 0;
    }

    /** A rough figure for what it has compiled so far. */
    public long estimatedBytes() {
        long bytes = (safeRe == null ? 0L : AUTOMATON_BYTES) + (pikeVm == null ? 0 : AUTOMATON_BYTES);
        for (Backtracker backtracker : backtrackers) {
            bytes += backtracker == null ? 0 : backtracker.estimatedBytes();
        }
        return bytes;
    }

    public int groupCount() {
        return groups;
    }

    /** Moves to the start of a text, which must not change while it is searched. */
    public Regex reset(Slice next) {
        moveTo(next, backtracker(Form.SEARCH));
        return this;
    }

    private void moveTo(Slice next, @Nullable Backtracker backtracker) {
        text.wrap(next.array(), next.offset(), next.length());
        automaton = null;
        found = 0;
        from = 0;
        defeats -= defeats > 0 ? 1 : 0;
        if (backtracker != null) {
            backtracker.reset(text);
        }
    }

    /** Whether any part of the text matches. Groups are not set. */
    public boolean occursIn(Slice next) {
        Backtracker.Verdict verdict = attemptOn(next, backtracker(leading + trailing == 0 ? Form.SEARCH : Form.CORE));
        return verdict == Backtracker.Verdict.UNKNOWN
                ? automaton().occursIn(text)
                : verdict == Backtracker.Verdict.MATCH;
    }

    public boolean matchesAllOf(Slice next) {
        Backtracker.Verdict verdict = attemptWhole(next);
        return verdict == Backtracker.Verdict.UNKNOWN
                ? automaton().matchesAllOf(text)
                : verdict == Backtracker.Verdict.MATCH;
    }

    /** Moves to the next match. It starts where the last one ended, or a character later if that was empty. */
    public boolean find() {
        if (automaton != null) {
            return automaton.find();
        }
        Backtracker.Verdict verdict = attempt(backtracker(Form.SEARCH));
        if (verdict == Backtracker.Verdict.UNKNOWN) {
            Automaton matcher = automaton();
            automaton = matcher;
            matcher.reset(text);
            for (int i = 0; i < found; i++) {
                matcher.find();
            }
            return matcher.find();
        }
        if (verdict == Backtracker.Verdict.NONE) {
            return false;
        }
        found++;
        from = end(0) + (start(0) == end(0) ? 1 : 0);
        return true;
    }

    /** Where a group of the last match starts, or -1 if it took no part. Group 0 is the whole match. */
    public int start(int group) {
        return automaton != null
                ? automaton.start(group)
                : Objects.requireNonNull(backtracker(Form.SEARCH)).bound(2 * group);
    }

    public int end(int group) {
        return automaton != null
                ? automaton.end(group)
                : Objects.requireNonNull(backtracker(Form.SEARCH)).bound(2 * group + 1);
    }

    /** A match of the core is one of the whole unless the rest has a line break. */
    private Backtracker.Verdict attemptWhole(Slice next) {
        if (leading + trailing > 0) {
            Backtracker.Verdict verdict = attemptOn(next, backtracker(Form.WHOLE_CORE));
            if (verdict != Backtracker.Verdict.MATCH || ScalarSubstringSearch.indexOfByte(next, 0, (byte) '\n') < 0) {
                return verdict;
            }
        }
        return attemptOn(next, backtracker(Form.WHOLE));
    }

    private Backtracker.Verdict attemptOn(Slice next, @Nullable Backtracker backtracker) {
        moveTo(next, backtracker);
        return attempt(backtracker);
    }

    private Backtracker.Verdict attempt(@Nullable Backtracker backtracker) {
        if (backtracker == null) {
            return Backtracker.Verdict.UNKNOWN;
        }
        Backtracker.Verdict verdict = backtracker.search(from);
        if (verdict == Backtracker.Verdict.UNKNOWN) {
            defeats += 4;
            if (defeats > MOST_DEFEATS) {
                Arrays.fill(backtrackers, null);
                Arrays.fill(isCompiled, true);
            }
        }
        return verdict;
    }

    private @Nullable Backtracker backtracker(Form form) {
        if (!isCompiled[form.ordinal()]) {
            backtrackers[form.ordinal()] = Backtracker.of(treeOf(form), groups);
            isCompiled[form.ordinal()] = true;
        }
        return backtrackers[form.ordinal()];
    }

    private RegexNode treeOf(Form form) {
        List<RegexNode> core = parts.subList(leading, parts.size() - trailing);
        return switch (form) {
            case SEARCH -> tree;
            case WHOLE -> new RegexNode.Sequence(List.of(RegexNode.Anchor.START, tree, RegexNode.Anchor.END));
            case CORE -> new RegexNode.Sequence(core);
            case WHOLE_CORE -> {
                List<RegexNode> anchored = new ArrayList<>(core);
                if (leading == 0) {
                    anchored.addFirst(RegexNode.Anchor.START);
                }
                if (trailing == 0) {
                    anchored.add(RegexNode.Anchor.END);
                }
                yield new RegexNode.Sequence(anchored);
            }
        };
    }

    /** The quicker automaton that is right for this text. Each is compiled on first use, since most expressions need neither. */
    private Automaton automaton() {
        if (safeRe == null && suitsSafeRe) {
            safeRe = new SafeReAutomaton(tree);
        }
        if (safeRe != null && safeRe.canRunOn(text)) {
            return safeRe;
        }
        if (pikeVm == null) {
            pikeVm = new PikeVm(tree, groups);
        }
        return pikeVm;
    }
}
