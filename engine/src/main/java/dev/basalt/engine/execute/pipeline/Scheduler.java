package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one query's {@link StepGraph}. Up to one runner per thread takes the earliest step that is ready, or the next of its
 * tasks. So steps run in the order of planning, and a later one runs beside them when they leave threads unused.
 *
 * <p>The query ends when its last runner does, whatever is thrown and wherever. The way from a failure to that end allocates
 * nothing, since the failure may be a full heap.
 */
public final class Scheduler {
    /** With more than this part of the memory limit in use, a step starts only when no other is running. */
    private static final int OVERLAP_MEMORY_SHARE = 4;

    private final QueryContext context;
    private final Consumer<TimeSlice> workers;
    private final Listener listener;
    private final CriticalPath path;
    private final Runner[] runners;
    private final PriorityQueue<Step> ready = new PriorityQueue<>();
    private int liveRunners;

    /** The runners that hold a step or a task. */
    private int busyRunners;

    private volatile @Nullable Throwable failure;

    /** Neither method may allocate on its way to telling those who wait. */
    public interface Listener {
        /** The query has failed, and its tasks are about to stop. */
        default void stopping() {}

        /** No task is left. {@code failure} is the first, if there was any. */
        void ended(@Nullable Throwable failure);
    }

    private enum State {
        UNUSED,
        RUNNING,
        SUSPENDED,
        /** It was resumed before it had come to rest. */
        RESUMED
    }

    public Scheduler(QueryContext context, Consumer<TimeSlice> workers, Listener listener) {
        this.context = context;
        this.workers = workers;
        this.listener = listener;
        this.path = context.criticalPath();
        this.runners = new Runner[context.options().threads()];
        Arrays.setAll(runners, index -> new Runner());
        admit(context.steps());
    }

    public void start() {
        addRunners(1);
    }

    /** Stops the query, unless it has stopped before for another reason. Any thread may call it. */
    public void fail(Throwable cause) {
        synchronized (this) {
            if (failure != null) {
                return;
            }
            failure = cause;
        }
        context.stop();
        listener.stopping();
        for (Runner runner : runners) {
            runner.resume();
        }
    }

    private void admit(StepGraph graph) {
        for (Step step : graph.steps()) {
            if (step.blockers == 0) {
                ready.add(step);
            }
        }
    }

    private void release(List<Step> waiting, long pathNanos) {
        for (Step step : waiting) {
            step.pathToStart = Math.max(step.pathToStart, pathNanos);
            if (--step.blockers == 0) {
                ready.add(step);
            }
        }
    }

    private synchronized void started(Step step, Step.Launch launch, long nanos) {
        step.pathToStart = path.add(step.pathToStart, nanos);
        release(step.waitingForStart, step.pathToStart);
        StepGraph sequel = launch.sequel();
        if (sequel != null) {
            for (Step next : sequel.steps()) {
                next.rank = step.rank;
                next.pathToStart = step.pathToStart;
            }
            sequel.last().waitingForEnd.addAll(step.waitingForEnd);
            admit(sequel);
        } else if (launch.tasks().isEmpty()) {
            release(step.waitingForEnd, step.pathToStart);
        } else {
            step.unclaimed = new ArrayDeque<>(launch.tasks());
            step.unfinished = launch.tasks().size();
            ready.add(step);
        }
    }

    private synchronized void finishedTaskOf(Step step, long nanos) {
        step.pathToEnd = Math.max(step.pathToEnd, path.add(step.pathToStart, nanos));
        if (--step.unfinished == 0) {
            release(step.waitingForEnd, step.pathToEnd);
        }
    }

    private void addRunners(int wanted) {
        for (int index = 0, added = 0; index < runners.length && added < wanted; index++) {
            Runner runner = runners[index];
            synchronized (this) {
                if (runner.state != State.UNUSED) {
                    continue;
                }
                runner.state = State.RUNNING;
                liveRunners++;
            }
            added++;
            runner.dispatch();
        }
    }

    /** Takes one step or task after the other. It stays with a task for as long as that lasts, over many slices. */
    private final class Runner extends TimeSlice {
        private final Runnable resumer = this::resume;

        /** Guarded by the scheduler. */
        State state = State.UNUSED;

        private @Nullable Step step;
        private @Nullable Task task;
        private @Nullable TaskContext taskContext;
        private @Nullable Reservation vectors;

        /** The processor time of the task's slices so far. */
        private long taskNanos;

        @Override
        public boolean run(long deadlineNanos) {
            do {
                try {
                    if (step == null && !claim()) {
                        return false;
                    }
                    Task.Outcome outcome = work(deadlineNanos);
                    if (outcome == Task.Outcome.YIELDED) {
                        return true;
                    } else if (outcome == Task.Outcome.SUSPENDED) {
                        return !rest();
                    }
                } catch (Throwable cause) {
                    fail(cause);
                }
                retire();
            } while (failure != null || System.nanoTime() - deadlineNanos < 0);
            return true;
        }

        /** Takes the next work, and has further runners take the rest. Without any, this runner ends. */
        private boolean claim() {
            int further = 0;
            boolean last;
            synchronized (Scheduler.this) {
                Step next = failure == null ? ready.peek() : null;
                if (next != null && (next.unclaimed != null || mayOverlap())) {
                    step = next;
                    busyRunners++;
                    task = next.unclaimed == null ? null : next.unclaimed.remove();
                    int left = next.unclaimed == null ? 0 : next.unclaimed.size();
                    if (left == 0) {
                        ready.remove();
                    }
                    // Starting a step is short, and mostly gives tasks that come before all else.
                    further = task == null ? 0 : Math.max(left, ready.size()) - (liveRunners - busyRunners);
                    last = false;
                } else {
                    state = State.UNUSED;
                    last = --liveRunners == 0;
                    if (!last) {
                        return false;
                    }
                }
            }
            if (last) {
                end();
                return false;
            }
            addRunners(further);
            return true;
        }

        private boolean mayOverlap() {
            MemoryBudget budget = context.budget();
            return busyRunners == 0 || budget.used() < budget.limit() / OVERLAP_MEMORY_SHARE;
        }

        private Task.Outcome work(long deadlineNanos) {
            if (failure != null) {
                return Task.Outcome.FINISHED;
            }
            if (taskContext == null) {
                vectors = context.budget().open("a batch");
                taskContext = context.taskContext(Scratch.ofTask(context.budget(), vectors, runners.length)
                        .recyclingIn(context.recycler()));
            }
            Step current = Objects.requireNonNull(step);
            Task own = task;
            long start = path.now();
            if (own != null) {
                Task.Outcome outcome = taskContext.over(() -> own.run(deadlineNanos, resumer));
                taskNanos += path.now() - start;
                return outcome;
            }
            Step.Launch launch = taskContext.over(current.work::start);
            started(current, launch, path.now() - start);
            return Task.Outcome.FINISHED;
        }

        private void retire() {
            Step finished = step;
            Task own = task;
            long nanos = taskNanos;
            taskNanos = 0;
            step = null;
            task = null;
            taskContext = null;
            if (finished == null) {
                return;
            }
            try {
                if (own != null) {
                    long start = path.now();
                    own.close();
                    finishedTaskOf(finished, nanos + path.now() - start);
                }
            } catch (Throwable cause) {
                fail(cause);
            }
            if (vectors != null) {
                vectors.shrink(vectors.held());
                vectors = null;
            }
            synchronized (Scheduler.this) {
                busyRunners--;
            }
        }

        /** Comes to rest, unless it has been resumed meanwhile. */
        private boolean rest() {
            synchronized (Scheduler.this) {
                state = state == State.RESUMED || failure != null ? State.RUNNING : State.SUSPENDED;
                return state == State.SUSPENDED;
            }
        }

        void resume() {
            synchronized (Scheduler.this) {
                if (state != State.SUSPENDED) {
                    state = state == State.RUNNING ? State.RESUMED : state;
                    return;
                }
                state = State.RUNNING;
            }
            dispatch();
        }

        void dispatch() {
            try {
                workers.accept(this);
            } catch (Throwable noThread) {
                fail(noThread);
                run(0);
            }
        }

        private void end() {
            try {
                context.releaseMemory();
                context.endRecycling(failure == null);
            } catch (Throwable cause) {
                fail(cause);
            }
            listener.ended(failure);
        }
    }
}
