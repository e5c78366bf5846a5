package dev.basalt.engine.execute.write;

import dev.basalt.engine.connector.CatalogState;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.connector.DuplicateKey;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.collect.CollectedRows;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.project.StreamingOperators;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Rule;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * INSERT, UPDATE, DELETE, MERGE and the filling of a new or altered table. Each task checks its own rows for NOT NULL and CHECK, and
 * hands them to the table's writer. Once all have, the writer applies them, and the foreign keys are checked in parallel.
 */
public final class TableWrite implements Sink {
    private final Change.ToTable change;
    private final QueryContext context;
    private final List<Column> layout;
    private final CatalogTransaction catalog;
    private final ChangeWriter writer;
    private final List<KeyCheck> keyChecks = new ArrayList<>();
    private final @Nullable CollectedRows returned;
    private final int[] returnedIndexes;

    /** The rows that a MERGE has updated or deleted so far. */
    private final RowIdSet merged = new RowIdSet();

    private final Reservation memory;
    private long count;

    private TableWrite(Plan.Write write, Flow input) {
        this.change = (Change.ToTable) write.change();
        this.context = input.context();
        this.layout = input.layout();
        this.catalog = context.transaction().changing(change.table().catalog());
        this.memory = context.reserve(MemoryTag.COLUMN_DATA, "the rows of RETURNING");
        this.returned = write.count() != null
                ? null
                : CollectedRows.spilling(
                        StreamingOperators.arrange(input, write.returned()), memory, context.profile(write));
        this.returnedIndexes = input.indexes(write.returned());
        this.writer = catalog.write(
                change.table().schema().schema(),
                change.table().name(),
                change.assigned(),
                context.options().threads());
        context.reserve(MemoryTag.COLUMN_DATA, "a change").onClose(writer::close);
        for (Rule rule : change.rules()) {
            if (rule instanceof Rule.Reference keys) {
                keyChecks.add(new KeyCheck(keys, context.budget(), context.zone()));
                context.transaction().recheckAtCommit(keyChecks.getLast());
            }
        }
    }

    public static Flow plan(Plan.Write write, Flow input) {
        QueryContext context = input.context();
        Profile profile = context.profile(write);
        TableWrite sink = new TableWrite(write, input);
        input.into(profile, sink);
        context.addParallelStep(profile, () -> 1, () -> piece -> sink.finish());
        sink.keyChecks.forEach(check -> sink.addStep(check, profile));
        Source output = sink.returned != null ? sink.returned.source() : Source.later(sink::counted);
        return Flow.from(context, profile, output, write.output()).holding(sink.memory);
    }

    private void addStep(KeyCheck check, Profile profile) {
        context.addParallelStep(profile, check::pieces, () -> {
            // The transaction keeps these rows in use until the statement has ended.
            try (CatalogState now = catalog.state()) {
                return check.checker(now);
            }
        });
    }

    private void finish() {
        try {
            count = writer.finish();
        } catch (DuplicateKey twice) {
            throw twice.explained(context.zone());
        }
    }

    private Source counted() {
        return CollectedRows.of(List.of(new Batch(new Vector[] {new LongVector(new long[] {count})}, 1)))
                .source();
    }

    @Override
    public Writer open() {
        return new TaskWriter();
    }

    /** The check of a MERGE that no row changes twice. */
    private synchronized void noteMerged(Batch rows) {
        long[] ids = ((LongVector) rows.column(0)).values();
        for (int row = 0; row < rows.size(); row++) {
            if (!merged.add(ids[row])) {
                throw ErrorCode.CARDINALITY.error("MERGE cannot change a row of \""
                        + change.table().name() + "\" twice, but it matches several rows of the source");
            }
        }
    }

    private final class TaskWriter implements Writer {
        private final RowChecks checks = new RowChecks(change.rules(), layout, context);
        private final List<RowPicker> parts = new ArrayList<>();
        private final List<RowPicker> keys = new ArrayList<>();
        private final @Nullable Writer returning = returned == null ? null : returned.open();
        private final Batch picked = new Batch(returnedIndexes.length);
        private int order;

        TaskWriter() {
            change.parts().forEach(part -> parts.add(new RowPicker(part.when(), part.columns(), layout, context)));
            for (Rule rule : change.rules()) {
                if (rule instanceof Rule.Reference reference) {
                    keys.add(new RowPicker(KeyCheck.condition(reference), reference.values(), layout, context));
                }
            }
        }

        @Override
        public void startMorsel(int next) {
            order = next;
            if (returning != null) {
                returning.startMorsel(next);
            }
        }

        @Override
        public void accept(Batch batch) {
            checks.check(batch);
            for (int part = 0; part < parts.size(); part++) {
                Change.Action action = change.parts().get(part).action();
                parts.get(part).copy(batch, rows -> write(action, rows));
            }
            for (int check = 0; check < keys.size(); check++) {
                keys.get(check).copy(batch, keyChecks.get(check)::add);
            }
            if (returning != null) {
                returning.accept(picked.pick(batch, returnedIndexes));
            }
        }

        private void write(Change.Action action, Batch rows) {
            if (change.verb() == Change.Verb.MERGE && action != Change.Action.INSERT) {
                noteMerged(rows);
            }
            switch (action) {
                case INSERT -> writer.insert(order, rows);
                case UPDATE -> writer.update(order, rows);
                case DELETE -> writer.delete(rows);
            }
        }

        @Override
        public void endMorsel() {
            writer.endMorsel(order);
            if (returning != null) {
                returning.endMorsel();
            }
        }
    }
}
