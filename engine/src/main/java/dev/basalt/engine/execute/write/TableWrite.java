package dev.basalt.engine.execute.write;

import dev.basalt.engine.execute.collect.CollectedRows;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.project.StreamingOperators;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * INSERT, UPDATE, DELETE, MERGE and the filling of a new or altered table. Each task checks its own rows and hands them to the table. Once
 * all have, the table applies them, and the foreign keys are checked in parallel.
 */
public final class TableWrite implements Sink {
    private final Change.ToTable change;
    private final QueryContext context;
    private final List<Column> layout;
    private final TableChange target;
    private final @Nullable CollectedRows returned;
    private final int[] returnedIndexes;
    private final Reservation memory;
    private long count;

    private TableWrite(Plan.Write write, Flow input) {
        this.change = (Change.ToTable) write.change();
        this.context = input.context();
        this.layout = input.layout();
        this.memory = context.reserve(MemoryTag.COLUMN_DATA, "the rows of RETURNING");
        this.returned = write.count() != null
                ? null
                : CollectedRows.spilling(
                        StreamingOperators.arrange(input, write.returned()), memory, context.profile(write));
        this.returnedIndexes = input.indexes(write.returned());
        this.target = new TableChange(
                change, context.transaction(), context.options().threads(), context.budget(), context.zone());
        context.reserve(MemoryTag.COLUMN_DATA, "a change").onClose(target::close);
    }

    public static Flow plan(Plan.Write write, Flow input) {
        QueryContext context = input.context();
        Profile profile = context.profile(write);
        TableWrite sink = new TableWrite(write, input);
        input.into(profile, sink);
        context.addParallelStep(profile, () -> 1, () -> piece -> sink.count = sink.target.apply());
        for (KeyCheck check : sink.target.keyChecks()) {
            context.addParallelStep(profile, check::pieces, () -> sink.target.checkerOf(check));
        }
        Source output = sink.returned != null ? sink.returned.source() : Source.later(sink::counted);
        return Flow.from(context, profile, output, write.output()).holding(sink.memory);
    }

    /** The result of a write that counts its rows. */
    public static Batch rowOf(long count) {
        return new Batch(new Vector[] {new LongVector(new long[] {count})}, 1);
    }

    private Source counted() {
        return CollectedRows.of(List.of(rowOf(count))).source();
    }

    @Override
    public Writer open() {
        return new TaskWriter();
    }

    private final class TaskWriter implements Writer {
        private final RowRouter router = new RowRouter(change, layout, context.evaluation());
        private final @Nullable Writer returning = returned == null ? null : returned.open();
        private final Batch picked = new Batch(returnedIndexes.length);
        private int order;

        @Override
        public void startMorsel(int next) {
            order = next;
            if (returning != null) {
                returning.startMorsel(next);
            }
        }

        @Override
        public void accept(Batch batch) {
            router.route(batch, order, target);
            if (returning != null) {
                returning.accept(picked.pick(batch, returnedIndexes));
            }
        }

        @Override
        public void endMorsel() {
            target.endMorsel(order);
            if (returning != null) {
                returning.endMorsel();
            }
        }
    }
}
