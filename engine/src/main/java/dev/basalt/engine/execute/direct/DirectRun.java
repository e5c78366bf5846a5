package dev.basalt.engine.execute.direct;

import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.transaction.Snapshot;
import dev.basalt.engine.transaction.Transaction;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.function.Supplier;

/** What one run of a {@link DirectPlan} reads and writes in. */
public record DirectRun(
        Transaction transaction, Supplier<Snapshot> snapshot, List<Value> parameters, MemoryBudget budget, Zone zone) {
    TableSource rowsOf(QualifiedName table) {
        transaction.reads(table);
        return snapshot.get().table(table).orElseThrow().rows();
    }
}
