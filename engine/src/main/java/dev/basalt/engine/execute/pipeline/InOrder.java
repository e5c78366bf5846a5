package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One task's side of an {@link OrderedOperator}. Until its morsel's turn, it keeps copies of the rows, so that the operators
 * before it stay busy. A morsel that has all of its rows at hand then needs the turn only for a moment.
 */
final class InOrder implements Transform {
    /** Enough for a usual row group. */
    private static final long MOST_WAITING_BYTES = 16 << 20;

    /** All threads' waiting rows take at most this part of the memory limit. */
    private static final int LIMIT_SHARE = 16;

    private final Turns turns;
    private final Reservation memory;
    private final long capacity;
    private final Queue<Batch> inputs = new ArrayDeque<>();
    private final Queue<Batch> outputs = new ArrayDeque<>();
    private int order;
    private boolean ended;
    private boolean passed;

    InOrder(Turns turns, String owner, QueryContext context) {
        this.turns = turns;
        this.memory = context.reserve(MemoryTag.COLUMN_DATA, owner);
        this.capacity = Math.min(
                MOST_WAITING_BYTES,
                context.budget().limit() / LIMIT_SHARE / context.options().threads());
    }

    void startMorsel(int next) {
        order = next;
        ended = false;
        passed = false;
    }

    boolean isSatisfied() {
        return turns.isSatisfied();
    }

    @Override
    public void accept(Batch input) {
        if (turns.isAt(order)) {
            inputs.add(input);
        } else {
            Batch copy = input.copy();
            memory.grow(copy.retainedBytes() + 1);
            inputs.add(copy);
        }
    }

    /** The morsel has no more input. */
    void endInput() {
        ended = true;
    }

    /** Drops the morsel's rows, of which no later operator has any use. */
    void abandon() {
        inputs.clear();
        outputs.clear();
        memory.close();
        pass();
    }

    /** Returns true if it can go on only in its turn, and will then have {@code resume} called. */
    boolean suspendIfEarly(Runnable resume) {
        if (turns.isSatisfied()) {
            inputs.clear();
        }
        return !inputs.isEmpty() && (ended || memory.held() > capacity) && turns.suspendUntil(order, resume);
    }

    @Override
    public @Nullable Batch next() {
        while (!inputs.isEmpty() && turns.isAt(order)) {
            Batch output = turns.apply(inputs.remove());
            if (output != null) {
                outputs.add(output);
            }
        }
        if (ended && inputs.isEmpty()) {
            pass();
        }
        if (inputs.isEmpty() && outputs.isEmpty()) {
            memory.shrink(memory.held());
        }
        return outputs.poll();
    }

    void close() {
        memory.close();
    }

    private void pass() {
        if (!passed) {
            passed = true;
            turns.pass(order);
        }
    }
}
