package dev.basalt.engine.function.regex;

import dev.basalt.engine.vector.Slice;

/** A matcher whose search always takes linear time. Offsets count bytes from the text's start. */
sealed interface Automaton permits SafeReAutomaton, PikeVm {
    boolean occursIn(Slice text);

    boolean matchesAllOf(Slice text);

    /** Moves to the start of a text. */
    void reset(Slice text);

    /** Moves to the next match. It starts where the last one ended, or a character later if that was empty. */
    boolean find();

    /** Where a group of the last match starts, or -1 if it took no part. */
    int start(int group);

    int end(int group);
}
