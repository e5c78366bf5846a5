package dev.basalt.engine.execute.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A node of a query's {@link StepGraph}: a pipeline, or work between two. It starts once the steps that it waits for allow,
 * and its tasks then run in parallel. Only the {@link Scheduler} touches it after that graph is complete.
 */
public final class Step implements Comparable<Step> {
    /** Runs on one thread when the step starts, and must be short. */
    interface Work {
        Launch start();
    }

    /**
     * What a step turns out to consist of.
     *
     * @param sequel steps that take this one's place, so that whatever waited for it waits for them; only if there is no task
     */
    record Launch(List<Task> tasks, @Nullable StepGraph sequel) {
        static final Launch NOTHING = new Launch(List.of(), null);
    }

    final Work work;
    final List<Step> waitingForEnd = new ArrayList<>(2);
    final List<Step> waitingForStart = new ArrayList<>(0);
    int blockers;

    /** The position in the query's first graph of this step, or of the one whose sequel it is in. */
    int rank;

    /** The position in its own graph. */
    final int index;

    /** Null until it has started. */
    @Nullable
    Queue<Task> unclaimed;

    int unfinished;

    /** The processor time of the longest chain of work that its start waits for, and once it has started, that its tasks wait for. */
    long pathToStart;

    /** The same up to the end of the tasks that have finished. */
    long pathToEnd;

    Step(Work work, int index) {
        this.work = work;
        this.index = index;
        this.rank = index;
    }

    void waitForEndOf(Step earlier) {
        earlier.waitingForEnd.add(this);
        blockers++;
    }

    void waitForStartOf(Step earlier) {
        earlier.waitingForStart.add(this);
        blockers++;
    }

    /** In the order of planning, which is the order that needs the least memory. */
    @Override
    public int compareTo(Step other) {
        return rank != other.rank ? Integer.compare(rank, other.rank) : Integer.compare(index, other.index);
    }
}
