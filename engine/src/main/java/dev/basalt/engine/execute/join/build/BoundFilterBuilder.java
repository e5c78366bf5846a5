package dev.basalt.engine.execute.join.build;

import dev.basalt.engine.evaluate.dynamic.KeyCollector;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;

/** Makes the dynamic filter for one inequality of a complete build side, from the least or the greatest of its values. */
final class BoundFilterBuilder {
    /** Only the bounds of the keys are wanted, so their set may be poor. */
    private static final int SET_WORDS = 8;

    private final Plan.JoinFilter filter;
    private final JoinTable table;
    private final QueryContext context;
    private KeyFilter all = KeyFilter.noValues(false);

    BoundFilterBuilder(Plan.JoinFilter filter, JoinTable table, QueryContext context) {
        this.filter = filter;
        this.table = table;
        this.context = context;
    }

    void addSteps(BuildSteps steps) {
        steps.parallel(table.chunks()::size, () -> piece -> add(table.chunks().get(piece)));
        steps.serial(this::publish);
    }

    private void add(Chunk chunk) {
        KeyCollector keys = new KeyCollector(filter, SET_WORDS);
        keys.add(chunk.column(table.spec().buildLayout().indexOf((Column) filter.key())), chunk.size());
        KeyFilter part = keys.finish(1);
        synchronized (this) {
            all = all.merge(part);
        }
    }

    private synchronized void publish() {
        context.evaluation().dynamicFilters().publish(filter.id(), all);
    }
}
