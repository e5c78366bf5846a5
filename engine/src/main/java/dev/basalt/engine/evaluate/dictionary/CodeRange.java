package dev.basalt.engine.evaluate.dictionary;

import org.jspecify.annotations.Nullable;

/**
 * The codes for which a dictionary of booleans is true: those from {@code low} to {@code high}, or if negated all others. An equality holds
 * for one code, and comparing codes takes a fraction of the time of looking each up. The codes of NULLs may be on either side.
 */
public record CodeRange(int low, int high, boolean negated) {
    /** Null if the true codes are scattered. */
    static @Nullable CodeRange of(byte[] flags, int size) {
        int second = endOfRun(flags, 0, size);
        int third = endOfRun(flags, second, size);
        int low = second == size ? 0 : second;
        return endOfRun(flags, third, size) == size ? new CodeRange(low, third - 1, (flags[low] & 1) == 0) : null;
    }

    private static int endOfRun(byte[] flags, int from, int size) {
        int end = from;
        while (end < size && ((flags[end] ^ flags[from]) & 1) == 0) {
            end++;
        }
        return end;
    }
}
