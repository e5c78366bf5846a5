package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import java.util.Collections;
import java.util.List;

/** Addresses the words of states, and reads them as doubles. */
final class Words {
    private Words() {}

    /** A state of so many longs. */
    static List<Layout> longs(int count) {
        return Collections.nCopies(count, Layout.LONG);
    }

    /** The index of the first word of a state. */
    static int at(States states, int state) {
        return states.addresses()[state] + states.offset();
    }

    static double real(long[] words, int at) {
        return Double.longBitsToDouble(words[at]);
    }

    static void setReal(long[] words, int at, double value) {
        words[at] = Double.doubleToRawLongBits(value);
    }

    static void addReal(long[] words, int at, double value) {
        setReal(words, at, real(words, at) + value);
    }
}
