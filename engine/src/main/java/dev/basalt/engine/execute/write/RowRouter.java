package dev.basalt.engine.execute.write;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Rule;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Checks the rows of a change for NOT NULL and CHECK, and hands each to its action and its foreign keys, on one thread. */
public final class RowRouter {
    private final Change.ToTable change;
    private final RowChecks checks;
    private final List<RowPicker> parts = new ArrayList<>();
    private final List<RowPicker> keys = new ArrayList<>();

    public RowRouter(Change.ToTable change, List<Column> layout, EvaluationContext context) {
        this.change = change;
        this.checks = new RowChecks(change.rules(), layout, context);
        change.parts().forEach(part -> parts.add(new RowPicker(part.when(), part.columns(), layout, context)));
        for (Rule rule : change.rules()) {
            if (rule instanceof Rule.Reference reference) {
                keys.add(new RowPicker(KeyCheck.condition(reference), reference.values(), layout, context));
            }
        }
    }

    /** Takes a borrowed batch that is not empty, from the morsel with this order. */
    public void route(Batch batch, int order, TableChange target) {
        route(batch, target.zone(), target::copyForInsert, (action, rows) -> target.write(action, order, rows));
        for (int check = 0; check < keys.size(); check++) {
            keys.get(check).copy(batch, target.keyChecks().get(check)::add);
        }
    }

    /** Checks the rows, and hands them on, without minding the foreign keys. */
    void route(Batch batch, Zone zone, RowPicker.Copier inserted, BiConsumer<Change.Action, Batch> target) {
        checks.check(batch, zone);
        for (int part = 0; part < parts.size(); part++) {
            Change.Action action = change.parts().get(part).action();
            parts.get(part)
                    .copy(
                            batch,
                            action == Change.Action.INSERT ? inserted : Batch::copy,
                            rows -> target.accept(action, rows));
        }
    }
}
