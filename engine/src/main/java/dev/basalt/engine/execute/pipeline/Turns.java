package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.vector.Batch;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the morsels their turns at an {@link OrderedOperator}, in the order in which they reach their sink. */
final class Turns {
    private final OrderedOperator operator;

    /** Morsels that had no row for the operator, and have ended before their turn. */
    private final BitSet passed = new BitSet();

    private final Map<Integer, Runnable> waiting = new HashMap<>();
    private volatile int current = -1;
    private volatile boolean satisfied;

    Turns(OrderedOperator operator) {
        this.operator = operator;
        this.satisfied = operator.isSatisfied();
    }

    /** Only the first call counts, which is for the first pipeline through the operator. */
    synchronized void startAt(int order) {
        current = current < 0 ? order : current;
    }

    boolean isAt(int order) {
        return current == order;
    }

    boolean isSatisfied() {
        return satisfied;
    }

    /** Only for the morsel whose turn it is. */
    @Nullable
    Batch apply(Batch input) {
        Batch output = satisfied ? null : operator.apply(input);
        satisfied = operator.isSatisfied();
        return output;
    }

    /** Unless it is a morsel's turn, returns true, and calls {@code resume} once it is. */
    synchronized boolean suspendUntil(int order, Runnable resume) {
        if (current != order) {
            waiting.put(order, resume);
        }
        return current != order;
    }

    /** A morsel has nothing more for the operator. */
    void pass(int order) {
        Runnable next;
        synchronized (this) {
            passed.set(order);
            current = passed.nextClearBit(current);
            next = waiting.remove(current);
        }
        if (next != null) {
            next.run();
        }
    }
}
