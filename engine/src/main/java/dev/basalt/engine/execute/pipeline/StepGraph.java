package dev.basalt.engine.execute.pipeline;

import java.util.ArrayList;
import java.util.List;

/**
 * The steps of a query, or of one round of a recursion, and what each waits for. A step waits only for steps that were added
 * before it, and the last one ends after all others.
 */
public final class StepGraph {
    private final List<Step> steps = new ArrayList<>();

    /** The step that was added last, which ends the work of the operator that is being planned. */
    public Step last() {
        return steps.getLast();
    }

    /** Adds a step that waits for nothing yet. */
    Step add(Step.Work work) {
        steps.add(new Step(work, steps.size()));
        return last();
    }

    /** Adds a step that waits for the last one. */
    Step append(Step.Work work) {
        Step before = last();
        add(work).waitForEndOf(before);
        return last();
    }

    List<Step> steps() {
        return steps;
    }
}
