package dev.basalt.engine.kernel;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Changes to a bitmap that several threads write at once. */
public final class SharedBits {
    private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(long[].class);

    private SharedBits() {}

    public static void set(long[] words, int word, long mask) {
        if ((mask & ~words[word]) != 0) {
            long unused = (long) WORDS.getAndBitwiseOr(words, word, mask);
        }
    }

    public static void clear(long[] words, int word, long mask) {
        long unused = (long) WORDS.getAndBitwiseAnd(words, word, ~mask);
    }
}
