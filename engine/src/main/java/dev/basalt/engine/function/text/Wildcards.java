package dev.basalt.engine.function.text;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.kernel.ScalarSubstringSearch;
import dev.basalt.engine.kernel.SubstringSearch;
import dev.basalt.engine.vector.Slice;

/**
 * Matches any LIKE or GLOB pattern. A mismatch returns only to the latest wildcard for many characters, which is
 * enough, and bounds the work by the product of the two lengths.
 */
final class Wildcards {
    static final int NO_ESCAPE = -2;
    static final boolean[][] NO_STARTS = {};
    private static final int MISMATCH = -1;
    private static final int LONGEST_STUDIED = 256;

    private Wildcards() {}

    /** {@code part} is for scratch. */
    static boolean like(Slice text, Slice pattern, int escape, SubstringSearch search, Slice part) {
        byte[] bytes = pattern.array();
        int end = pattern.offset() + pattern.length();
        int first = -1;
        int last = -1;
        for (int at = pattern.offset(); at < end; at++) {
            if (bytes[at] == '_' || bytes[at] == escape) {
                return matches(text, pattern, escape, false, NO_STARTS);
            } else if (bytes[at] == '%') {
                first = first < 0 ? at : first;
                last = at;
            }
        }
        // Only fixed parts lie between the wildcards, so each is searched for as a whole.
        int from = text.offset() + (first < 0 ? pattern.length() : first - pattern.offset());
        int to = text.offset() + text.length() - (first < 0 ? 0 : end - last - 1);
        if ((first < 0 ? from != to : from > to)
                || !ScalarSubstringSearch.occursAt(
                        text.array(), text.offset(), part.wrap(bytes, pattern.offset(), from - text.offset()))
                || (first >= 0
                        && !ScalarSubstringSearch.occursAt(
                                text.array(), to, part.wrap(bytes, last + 1, end - last - 1)))) {
            return false;
        }
        for (int start = first + 1, stop = start; start < last; start = ++stop) {
            while (bytes[stop] != '%') {
                stop++;
            }
            int found = stop == start
                    ? from
                    : search.indexOf(text.array(), from, to, part.wrap(bytes, start, stop - start));
            if (found < 0) {
                return false;
            }
            from = found + stop - start;
        }
        return true;
    }

    /** {@code starts} is {@link #NO_STARTS}, or what {@link #startsOfGlob} has given for the pattern. */
    static boolean glob(Slice text, Slice pattern, boolean[][] starts) {
        return matches(text, pattern, '\\', true, starts);
    }

    /** For the position after each star of a short pattern, the bytes with which a match of the element there can start. */
    static boolean[][] startsOfGlob(Slice pattern) {
        boolean[][] starts = new boolean[pattern.length() <= LONGEST_STUDIED ? pattern.length() : 0][0];
        for (int step = 1; step < starts.length; step++) {
            if (Utf8.byteAt(pattern, step - 1) == '*') {
                starts[step] = new boolean[1 << Byte.SIZE];
                for (int value = 0; value < starts[step].length; value++) {
                    starts[step][value] =
                            value > Byte.MAX_VALUE || matchOne(value, pattern, step, '\\', true) != MISMATCH;
                }
            }
        }
        return starts;
    }

    private static int nextStart(Slice text, int from, boolean[] starts) {
        int at = from;
        while (at < text.length() && !starts[text.array()[text.offset() + at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private static boolean matches(Slice text, Slice pattern, int escape, boolean glob, boolean[][] starts) {
        int many = glob ? '*' : '%';
        int at = 0;
        int step = 0;
        int retryAt = 0;
        int retryStep = MISMATCH;
        while (true) {
            if (step < pattern.length() && many != escape && Utf8.byteAt(pattern, step) == many) {
                retryStep = ++step;
                retryAt = at;
                if (step == pattern.length()) {
                    return true;
                }
            } else if (at == text.length()) {
                return step == pattern.length();
            } else {
                step = step == pattern.length()
                        ? MISMATCH
                        : matchOne(Utf8.codePointAt(text, at), pattern, step, escape, glob);
                if (step != MISMATCH) {
                    at += Utf8.width(Utf8.byteAt(text, at));
                } else if (retryStep == MISMATCH) {
                    return false;
                } else {
                    retryAt += Utf8.width(Utf8.byteAt(text, retryAt));
                    retryAt = !glob
                            ? nextStart(text, retryAt, Utf8.byteAt(pattern, retryStep), escape)
                            : starts.length > 0 ? nextStart(text, retryAt, starts[retryStep]) : retryAt;
                    at = retryAt;
                    step = retryStep;
                }
            }
        }
    }

    /** Passes over the text up to the byte that follows a LIKE pattern's {@code %}, unless that stands for something else. */
    private static int nextStart(Slice text, int from, int first, int escape) {
        if (first == '_' || first == escape) {
            return from;
        }
        byte[] bytes = text.array();
        int at = text.offset() + from;
        for (int end = text.offset() + text.length(); at < end && bytes[at] != (byte) first; ) {
            at++;
        }
        return at - text.offset();
    }

    /** The position after the pattern's element at {@code step}, if that matches the character. */
    private static int matchOne(int character, Slice pattern, int step, int escape, boolean glob) {
        int element = Utf8.codePointAt(pattern, step);
        if (element == escape) {
            if (step + 1 < pattern.length()) {
                return Utf8.codePointAt(pattern, step + 1) == character ? after(pattern, step + 1) : MISMATCH;
            }
            if (glob) {
                return MISMATCH;
            }
            throw ErrorCode.INVALID_INPUT.error("the LIKE pattern '" + pattern + "' ends with its escape character");
        }
        if (glob && element == '[') {
            return matchSet(character, pattern, step + 1);
        }
        return element == character || element == (glob ? '?' : '_') ? after(pattern, step) : MISMATCH;
    }

    private static int matchSet(int character, Slice pattern, int start) {
        boolean negated = start < pattern.length() && Utf8.byteAt(pattern, start) == '!';
        int first = negated ? start + 1 : start;
        boolean found = false;
        for (int at = first; at < pattern.length(); ) {
            int least = Utf8.codePointAt(pattern, at);
            if (least == ']' && at > first) {
                return found != negated ? at + 1 : MISMATCH;
            }
            int greatest = least;
            at = after(pattern, at);
            if (at + 1 < pattern.length() && Utf8.byteAt(pattern, at) == '-') {
                greatest = Utf8.codePointAt(pattern, at + 1);
                at = after(pattern, at + 1);
            }
            found |= character >= least && character <= greatest;
        }
        return MISMATCH;
    }

    private static int after(Slice text, int position) {
        return position + Utf8.width(Utf8.byteAt(text, position));
    }
}
