package dev.basalt.engine.execute.recursion;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.collect.CollectedRows;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.pipeline.StepGraph;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a recursive CTE. Each round's operators are planned anew, run in parallel, and are dropped with their memory. The
 * rows go on to the pipeline above a few rounds at a time, so that a limit there ends a recursion that would not end by itself.
 * With USING KEY any row may still change, so they all go on at the end.
 */
public final class Recursion implements Source.Instalments {
    /**
     * Rows are passed on after each round at first, and one round less often for every this many rounds that have run. Each
     * delivery costs the sink above another writer.
     */
    private static final int ROUNDS_PER_EXTRA_ROUND = 32;

    private static final int INSTALMENT_ROWS = 1 << 20;

    /** So many rounds of a {@link StreamingStep} take about a time slice. */
    private static final int MOST_STREAMED_ROUNDS = 4096;

    private final QueryContext context;
    private final Profile profile;
    private final RoundPlanner step;
    private final @Nullable StreamingStep streaming;
    private final Reservation memory;
    private final boolean isDistinct;
    private final @Nullable SeenRows seen;
    private final @Nullable KeyedTable table;

    /** Whether the step reads all rows so far. Without a key, they are then kept in {@link #recurring}. */
    private final boolean readsAll;

    private final List<Batch> recurring = new ArrayList<>();
    private final List<Batch> unsent = new ArrayList<>();
    private long unsentRows;
    private long rounds;
    private long sendAtRound;

    /** The bytes of the last round's rows, and those of all that are held. */
    private long lastBytes;

    private long heldBytes;
    private List<Batch> last = List.of();
    private Source instalment = CollectedRows.of(List.of()).source();

    /** Plans one round, in the given context. */
    public interface RoundPlanner {
        Flow plan(QueryContext round, CollectedRows previous, CollectedRows all);
    }

    private Recursion(Plan.Recursion plan, QueryContext context, RoundPlanner step) {
        this.context = context;
        this.profile = context.profile(plan);
        this.step = step;
        this.streaming = StreamingStep.of(plan);
        this.memory = context.reserve(MemoryTag.COLUMN_DATA, "a recursive query");
        this.readsAll = Plans.contains(
                plan.step().plan(), node -> node instanceof Plan.CteScan scan && scan.id() == plan.recurringId());
        this.table = plan.keying() == null ? null : new KeyedTable(plan.keying(), context, memory);
        this.isDistinct = plan.distinct();
        this.seen = isDistinct && table == null ? new SeenRows(plan.output(), context.evaluation(), memory) : null;
        profile.note(() -> rounds + " rounds");
    }

    public static Flow plan(Plan.Recursion plan, Flow anchor, RoundPlanner step) {
        Recursion recursion = new Recursion(plan, anchor.context(), step);
        recursion.collect(anchor, () -> null);
        return Flow.from(anchor.context(), recursion.profile, recursion, plan.output())
                .holding(recursion.memory);
    }

    @Override
    public int morsels() {
        instalment = CollectedRows.of(List.copyOf(unsent)).source();
        unsent.clear();
        unsentRows = 0;
        return instalment.morsels();
    }

    @Override
    public Reader open() {
        return instalment.open();
    }

    @Override
    public boolean hasMore() {
        return !last.isEmpty();
    }

    @Override
    public StepGraph prepareMore() {
        if (recurring.isEmpty()) {
            memory.shrink(heldBytes - lastBytes);
            heldBytes = lastBytes;
        }
        sendAtRound = rounds + 1 + rounds / ROUNDS_PER_EXTRA_ROUND;
        return planRound();
    }

    private StepGraph planRound() {
        QueryContext round = context.nested();
        List<Batch> all = readsAll && table != null
                ? table.rows(round.reserve(MemoryTag.COLUMN_DATA, "a recursive query"))
                : recurring;
        collect(step.plan(round, CollectedRows.of(last), CollectedRows.of(all)), () -> {
            round.releaseMemory();
            if (streaming != null && goesOn() && StreamingStep.suits(last)) {
                Scratch.runBriefly(() -> stream(streaming.compile(context)));
            }
            return goesOn() ? planRound() : null;
        });
        return round.steps();
    }

    /** Whether another round comes before the rows are passed on. */
    private boolean goesOn() {
        return hasMore() && rounds < sendAtRound && unsentRows < INSTALMENT_ROWS;
    }

    private void stream(UnaryOperator<Batch> nextRound) {
        for (int done = 0; done < MOST_STREAMED_ROUNDS && goesOn(); done++) {
            Batch rows = nextRound.apply(last.getFirst());
            keep(rows.size() == 0 ? List.of() : List.of(rows));
        }
    }

    private void collect(Flow rows, Supplier<@Nullable StepGraph> then) {
        Reservation collecting = rows.context().reserve(MemoryTag.COLUMN_DATA, "a recursive query");
        CollectedRows collected = CollectedRows.inMemory(collecting);
        rows.into(profile, collected);
        rows.context().addExpandingStep(profile, () -> {
            List<Batch> batches = collected.drain();
            collecting.close();
            keep(batches);
            return then.get();
        });
    }

    private void keep(List<Batch> batches) {
        rounds++;
        if (table == null) {
            append(batches);
            return;
        }
        memory.shrink(lastBytes);
        List<Batch> changed = table.merge(batches, isDistinct);
        last = isDistinct
                ? changed
                : batches.stream().filter(batch -> batch.size() > 0).toList();
        lastBytes = last.stream().mapToLong(Batch::retainedBytes).sum();
        heldBytes = lastBytes;
        memory.grow(lastBytes);
        if (last.isEmpty()) {
            unsent.addAll(table.rows(memory));
        }
    }

    private void append(List<Batch> batches) {
        last = new ArrayList<>();
        lastBytes = 0;
        for (Batch batch : batches) {
            TaskContext.checkpoint();
            Batch fresh = seen == null ? batch : seen.addNew(batch);
            if (fresh.size() > 0) {
                last.add(fresh);
                lastBytes += fresh.retainedBytes();
                unsentRows += fresh.size();
            }
        }
        memory.grow(lastBytes);
        heldBytes += lastBytes;
        unsent.addAll(last);
        if (readsAll) {
            recurring.addAll(last);
        }
    }
}
