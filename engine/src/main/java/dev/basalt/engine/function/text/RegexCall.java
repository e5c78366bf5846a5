package dev.basalt.engine.function.text;

import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.regex.Regex;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.vector.Slice;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call of a regular expression function, whose first argument is the text and second the expression. It keeps
 * the expressions that it has compiled in a {@link RegexCache}, and a row that repeats the one before it gets the same result without a search.
 */
final class RegexCall {
    /** After so many texts in a row that were new, it stops comparing them for a while. */
    private static final int NEW_TEXTS = 32;

    private static final int UNCOMPARED_TEXTS = 512;

    private final int optionsIndex;
    private final boolean replacing;
    /** The previous row's value of each string argument. */
    private final TextBuilder[] previous;

    private final boolean[] constant;
    private final Slice window = new Slice();
    private final TextBuilder output = new TextBuilder();
    /** Present once there has been an expression, if that may change and the options may not. */
    private @Nullable RegexCache cache;

    private @Nullable Regex pattern;
    private boolean global;
    private boolean extracting;
    private boolean keepsInput;
    private boolean matched;
    /** Whether the output belongs to the previous arguments; not so after a row that failed. */
    private boolean settled;

    private long previousGroup;
    private int newTexts;

    /** The options are the last argument, if that is a string at {@code firstOptional} or later. */
    RegexCall(Site site, int firstOptional, boolean replacing) {
        int last = site.arity() - 1;
        optionsIndex = last >= firstOptional && site.parameter(last).kind() == VARCHAR ? last : -1;
        this.replacing = replacing;
        previous = new TextBuilder[site.arity()];
        constant = new boolean[site.arity()];
        for (int i = 0; i <= last; i++) {
            previous[i] = new TextBuilder();
            constant[i] = site.constant(i).isPresent();
        }
    }

    void find(ArgumentRow row) {
        Regex changed = prepare(row, false);
        if (changed != null) {
            matched = changed.occursIn(row.text(0));
        }
        settled = true;
        row.set(matched);
    }

    void matchWhole(ArgumentRow row) {
        Regex changed = prepare(row, false);
        if (changed != null) {
            matched = changed.matchesAllOf(row.text(0));
        }
        settled = true;
        row.set(matched);
    }

    void extract(ArgumentRow row) {
        long group = row.arity() > 2 && optionsIndex != 2 ? row.bits(2) : 0;
        if (group < 0 || group > 9) {
            throw ErrorCode.INVALID_INPUT.error("regexp_extract takes a group from 0 to 9, not " + group);
        }
        extracting = true;
        Regex changed = prepare(row, group != previousGroup);
        previousGroup = group;
        if (changed != null) {
            Slice text = row.text(0);
            Regex matcher = changed.reset(text);
            output.clear();
            if (group <= matcher.groupCount() && matcher.find()) {
                appendGroup(text, matcher, (int) group);
            } else if (keepsInput) {
                output.append(text);
            }
        }
        settled = true;
        row.set(output);
    }

    void replace(ArgumentRow row) {
        Regex changed = prepare(row, changed(row, 2));
        if (changed != null) {
            replace(row.text(0), changed, previous[2].toSlice(window));
        }
        settled = true;
        row.set(output);
    }

    /** An empty match where a part starts ends that part after one character. */
    boolean split(ArgumentRow row, ListBuilder list) {
        Regex matcher = begin(row);
        Slice text = row.text(0);
        int copied = 0;
        while (copied < text.length() && matcher.find()) {
            int end = matcher.end(0) == copied ? Utf8.forward(text, copied, 1) : matcher.start(0);
            if (end >= copied && end < text.length()) {
                Splitting.addPart(text, copied, end, list);
                copied = Math.max(end, matcher.end(0));
            }
        }
        Splitting.addPart(text, copied, text.length(), list);
        return true;
    }

    boolean extractAll(ArgumentRow row, ListBuilder list) {
        Regex matcher = begin(row);
        long group = row.arity() > 2 ? row.bits(2) : 0;
        while (group >= 0 && matcher.find()) {
            if (group > matcher.groupCount()) {
                throw ErrorCode.INVALID_INPUT.error("the regular expression has no group " + group);
            }
            if (matcher.start((int) group) < 0) {
                list.addNull();
            } else {
                Splitting.addPart(row.text(0), matcher.start((int) group), matcher.end((int) group), list);
            }
        }
        return true;
    }

    /** The first so many groups of the first match, empty where they have none. */
    boolean extractGroups(ArgumentRow row, int groups, ListBuilder list) {
        Regex matcher = begin(row);
        if (groups > matcher.groupCount()) {
            throw ErrorCode.INVALID_INPUT.error("the regular expression has fewer groups than there are names");
        }
        boolean found = matcher.find();
        for (int group = 1; group <= groups; group++) {
            boolean isSet = found && matcher.start(group) >= 0;
            Splitting.addPart(row.text(0), isSet ? matcher.start(group) : 0, isSet ? matcher.end(group) : 0, list);
        }
        return true;
    }

    private Regex begin(ArgumentRow row) {
        Regex matcher = Objects.requireNonNull(prepare(row, true)).reset(row.text(0));
        settled = true;
        return matcher;
    }

    private void replace(Slice text, Regex expression, Slice replacement) {
        Regex matcher = expression.reset(text);
        checkReplacement(replacement, matcher.groupCount());
        output.clear();
        int copied = 0;
        boolean first = true;
        while ((first || global) && matcher.find()) {
            // As in RE2, an empty match does not count where another has just ended.
            if (first || matcher.end(0) > copied) {
                output.appendPart(text, copied, matcher.start(0));
                appendReplacement(text, matcher, replacement);
                copied = matcher.end(0);
            }
            first = false;
        }
        output.appendPart(text, copied, text.length());
    }

    private void appendReplacement(Slice text, Regex matcher, Slice replacement) {
        for (int at = 0; at < replacement.length(); at++) {
            int next = Utf8.byteAt(replacement, at);
            if (next != '\\') {
                output.appendByte(next);
                continue;
            }
            next = Utf8.byteAt(replacement, ++at);
            if (next == '\\') {
                output.appendByte(next);
            } else {
                appendGroup(text, matcher, next - '0');
            }
        }
    }

    private static void checkReplacement(Slice replacement, int groups) {
        for (int at = 0; at < replacement.length(); at++) {
            if (Utf8.byteAt(replacement, at) != '\\') {
                continue;
            }
            int next = ++at < replacement.length() ? Utf8.byteAt(replacement, at) : -1;
            if (next != '\\' && !(TextCursor.isDigit(next) && next - '0' <= groups)) {
                throw ErrorCode.INVALID_INPUT.error("in the replacement '" + replacement
                        + "', a backslash must be followed by another or by the number of a group");
            }
        }
    }

    private void appendGroup(Slice text, Regex matcher, int group) {
        int start = matcher.start(group);
        if (start >= 0) {
            output.appendPart(text, start, matcher.end(group));
        }
    }

    /** The row's pattern, or {@code null} if the previous result stands. */
    private @Nullable Regex prepare(ArgumentRow row, boolean otherChanged) {
        boolean expressionChanged = changed(row, 1);
        boolean optionsChanged = optionsIndex >= 0 && changed(row, optionsIndex);
        boolean textChanged = textChanged(row);
        if (expressionChanged || optionsChanged) {
            settled = false;
            pattern = compiled(previous[1].toSlice(window));
        } else if (!textChanged && !otherChanged) {
            return null;
        }
        settled = false;
        return pattern;
    }

    private Regex compiled(Slice expression) {
        Regex regex = cache == null ? null : cache.find(expression);
        if (regex == null) {
            String options = optionsIndex < 0 ? "" : previous[optionsIndex].toString();
            global = options.indexOf('g') >= 0;
            keepsInput = options.indexOf('k') >= 0;
            regex = new Regex(expression.toString(), extracting ? options.replace("k", "") : options, replacing);
            if (cache != null) {
                cache.add(expression, regex);
            } else if (!constant[1] && (optionsIndex < 0 || constant[optionsIndex])) {
                cache = new RegexCache();
            }
        }
        return regex;
    }

    private boolean textChanged(ArgumentRow row) {
        if (newTexts < NEW_TEXTS) {
            newTexts = changed(row, 0) ? newTexts + 1 : 0;
            return newTexts > 0;
        }
        if (++newTexts == NEW_TEXTS + UNCOMPARED_TEXTS) {
            previous[0].clear().append(row.text(0));
            newTexts = 0;
        }
        return true;
    }

    private boolean changed(ArgumentRow row, int argument) {
        if (settled && constant[argument]) {
            return false;
        }
        Slice now = row.text(argument);
        TextBuilder before = previous[argument];
        if (settled
                && Arrays.equals(
                        before.array(), 0, before.length(), now.array(), now.offset(), now.offset() + now.length())) {
            return false;
        }
        before.clear().append(now);
        return true;
    }
}
