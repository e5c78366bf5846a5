package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Recycler;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.SharedPages;
import dev.basalt.engine.transaction.Transaction;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Scratch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the operators of one query share: settings, memory, profiles, and the graph of steps that they add to. */
public final class QueryContext {
    private static final int FREE_PER_SHORTCUTS = 16;

    private final ExecutionOptions options;
    private final MemoryBudget budget;
    private final EvaluationContext evaluation;
    private final ToDoubleFunction<Plan> estimates;
    private final @Nullable QueryContext parent;
    private final Set<QueryContext> children = ConcurrentHashMap.newKeySet();
    private final StepGraph steps = new StepGraph();
    private final Map<Integer, Step> filterSteps = new HashMap<>();
    private final IdentityHashMap<Plan, Profile> profiles = new IdentityHashMap<>();
    private final Queue<Reservation> reservations = new ConcurrentLinkedQueue<>();
    private final Progress progress = new Progress();
    private final AtomicBoolean competes = new AtomicBoolean();
    private @Nullable Transaction transaction;
    private @Nullable Zone zone;
    private @Nullable SharedPages sharedPages;
    private @Nullable Recycler recycler;
    private int lastTemporaryId;
    private long ownShortcutBytes;
    private volatile boolean stopped;
    private Runnable onCheck = () -> {};
    private CriticalPath criticalPath = CriticalPath.unmeasured();

    /** {@code estimates} gives a plan node's expected rows. */
    public QueryContext(
            ExecutionOptions options, MemoryBudget budget, Kernels kernels, ToDoubleFunction<Plan> estimates) {
        this(options, budget, kernels, estimates, null);
    }

    private QueryContext(
            ExecutionOptions options,
            MemoryBudget budget,
            Kernels kernels,
            ToDoubleFunction<Plan> estimates,
            @Nullable QueryContext parent) {
        this.parent = parent;
        this.options = options;
        this.budget = budget;
        this.evaluation = new EvaluationContext(kernels);
        this.estimates = estimates;
    }

    /** A context for operators that are planned while the query runs, with steps, memory and dynamic filters of their own. */
    public QueryContext nested() {
        QueryContext child = new QueryContext(options, budget, kernels(), estimates, this);
        children.add(child);
        return child;
    }

    /** Lets the query write. It must be called before the query starts. */
    public QueryContext writingIn(@Nullable Transaction changed, Zone shown) {
        transaction = changed;
        zone = shown;
        return this;
    }

    /** Promises that only copies of what the query's tasks make are used after its end. It must be called before the query starts. */
    public void recycleWorkArrays() {
        recycler = new Recycler(budget);
    }

    @Nullable
    Recycler recycler() {
        return parent == null ? recycler : parent.recycler();
    }

    /** After a failure, a job of the query may still be at work, and the heap may be full. */
    void endRecycling(boolean succeeded) {
        if (recycler != null && succeeded) {
            recycler.reclaim();
        } else if (recycler != null) {
            recycler.giveUp();
        }
    }

    /** The zone in which a write's errors show instants. */
    public Zone zone() {
        return Objects.requireNonNull(zone, "the query does not write");
    }

    public Transaction transaction() {
        return Objects.requireNonNull(transaction, "the query has no transaction to write in");
    }

    public ExecutionOptions options() {
        return options;
    }

    public MemoryBudget budget() {
        return budget;
    }

    public Path tempDirectory() {
        return Path.of(options.tempDirectory());
    }

    public EvaluationContext evaluation() {
        return evaluation;
    }

    public Kernels kernels() {
        return evaluation.kernels();
    }

    /** Rounds of different recursions may be planned at the same time, which is why this and the profiles are guarded. */
    public double estimatedRows(Plan plan) {
        synchronized (estimates) {
            return estimates.applyAsDouble(plan);
        }
    }

    public synchronized Profile profile(Plan plan) {
        if (parent != null) {
            return parent.profile(plan).withoutNotes();
        }
        return profiles.computeIfAbsent(plan, unused -> {
            Profile profile = new Profile();
            progress.expect(
                    profile,
                    () -> plan instanceof Plan.Scan scan
                            ? (double) scan.source().rowCount()
                            : estimatedRows(plan));
            return profile;
        });
    }

    /** Has the tasks' processor time counted there. It must be called before the query starts. */
    public void measureIn(CriticalPath path) {
        criticalPath = path;
    }

    public CriticalPath criticalPath() {
        return criticalPath;
    }

    public Progress progress() {
        return progress;
    }

    /** A column that only operators know of. Its id is negative, and so is no plan's. */
    public Column temporaryColumn(Type type) {
        return new Column(--lastTemporaryId, "key", type);
    }

    /** Opens a reservation that is closed with the query at the latest. */
    public Reservation reserve(MemoryTag tag, String owner) {
        Reservation reservation = budget.open(tag, owner);
        reservations.add(reservation);
        return reservation;
    }

    /**
     * Lets an operator plan to hold so many bytes that cannot spill, for a shortcut that it could do without. All such plans of a query
     * share one allowance. It is asked while operators are put together, on one thread.
     */
    public boolean allowsShortcut(long bytes) {
        boolean fits = bytes <= (budget.limit() - budget.used()) / FREE_PER_SHORTCUTS - shortcutBytes();
        ownShortcutBytes += fits ? bytes : 0;
        return fits;
    }

    private long shortcutBytes() {
        return ownShortcutBytes + (parent == null ? 0 : parent.shortcutBytes());
    }

    public synchronized SharedPages sharedPages() {
        if (sharedPages == null) {
            sharedPages = new SharedPages(reserve(MemoryTag.SCAN, "pages that are read twice"));
        }
        return sharedPages;
    }

    /** Counts this query, until it ends, among those that compete for the room to hold rows in. */
    public void compete() {
        if (parent != null) {
            parent.compete();
        } else if (!competes.get() && competes.compareAndSet(false, true)) {
            budget.countCompetitors(1);
        }
    }

    /** The context of one task. It stops when the query has been cancelled, or has failed on another thread. */
    TaskContext taskContext(Scratch vectors) {
        return new TaskContext(this::failIfStopped, budget, vectors);
    }

    private void failIfStopped() {
        onCheck.run();
        if (parent != null) {
            parent.failIfStopped();
        } else if (stopped) {
            throw ErrorCode.CANCELLED.error("the statement was cancelled");
        }
    }

    /** Says which step publishes a dynamic filter, so that the scans which use it can wait for it. */
    public void publishedBy(int filter, Step step) {
        filterSteps.put(filter, step);
    }

    public Optional<Step> publisherOf(int filter) {
        return Optional.ofNullable(filterSteps.get(filter));
    }

    /** Adds a step after the last one. It runs on one thread, and must be short. */
    public void addStep(Profile profile, Runnable work) {
        addExpandingStep(profile, () -> {
            work.run();
            return null;
        });
    }

    /** As {@link #addStep}, for work that may give further steps, which then take its place. */
    public void addExpandingStep(Profile profile, Supplier<@Nullable StepGraph> work) {
        steps.append(() -> {
            long start = System.nanoTime();
            StepGraph sequel = work.get();
            profile.add(0, System.nanoTime() - start);
            return new Step.Launch(List.of(), sequel);
        });
    }

    /** Adds a step after the last one, which works through numbered pieces in parallel. Each task takes its own worker from {@code workers}. */
    public void addParallelStep(Profile profile, IntSupplier pieces, Supplier<IntConsumer> workers) {
        steps.append(() -> {
            int count = pieces.getAsInt();
            AtomicInteger next = new AtomicInteger();
            return new Step.Launch(
                    Stream.generate(() -> pieceTask(profile, count, next, workers.get()))
                            .limit(Math.min(count, options.threads()))
                            .toList(),
                    null);
        });
    }

    public StepGraph steps() {
        return steps;
    }

    /** Runs an action, which may throw, at each of the tasks' checkpoints. It must be called before the query starts. */
    public void onCheck(Runnable action) {
        onCheck = action;
    }

    void stop() {
        stopped = true;
    }

    /** Gives all memory back, also where closing a part fails, as it may in a full heap. No task may be running. */
    public void releaseMemory() {
        Error failure = null;
        for (Reservation reservation = reservations.poll(); reservation != null; reservation = reservations.poll()) {
            try {
                reservation.close();
            } catch (OutOfMemoryError full) {
                failure = full;
            }
        }
        if (competes.getAndSet(false)) {
            budget.countCompetitors(-1);
        }
        if (parent != null) {
            parent.children.remove(this);
        }
        if (!children.isEmpty()) {
            for (QueryContext child : children) {
                try {
                    child.releaseMemory();
                } catch (OutOfMemoryError full) {
                    failure = full;
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private Task pieceTask(Profile profile, int count, AtomicInteger next, IntConsumer worker) {
        return (deadline, unused) -> {
            for (int piece = next.getAndIncrement(); piece < count; piece = next.getAndIncrement()) {
                TaskContext.checkpoint();
                long start = System.nanoTime();
                worker.accept(piece);
                long end = System.nanoTime();
                criticalPath.offerCore();
                profile.add(0, end - start);
                if (end - deadline > 0) {
                    return Task.Outcome.YIELDED;
                }
            }
            return Task.Outcome.FINISHED;
        };
    }
}
