package dev.basalt.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryTableTest {
    private final MemoryBudget budget = new MemoryBudget(1 << 24);

    @Test
    void rowsAddedOneByOneAreScannedInFewBatches() {
        MemoryTable table = table(Type.BIGINT, false);
        List<Value> values =
                IntStream.range(0, 10_000).mapToObj(row -> Value.of((long) row)).toList();
        values.forEach(value -> table.append(List.of(batch(List.of(value)))));
        assertThat(read(table.snapshot(), 8192)).hasSizeLessThan(20);
        assertThat(read(table.snapshot(), 7).stream().flatMap(List::stream).toList())
                .isEqualTo(values);
        table.close();
        assertThat(budget.reserved()).isZero();
    }

    @Test
    void aFailedAppendChangesNothing() {
        MemoryTable table = table(Type.INTEGER, true);
        Batch good = batch(List.of(Value.of(1)));
        assertThatThrownBy(() -> table.append(List.of(good, batch(List.of(Value.nullOf(Type.INTEGER))))))
                .hasMessageContaining("NOT NULL");
        budget.setLimit(0);
        assertThatThrownBy(() -> table.append(List.of(good))).hasMessageContaining("memory_limit");
        assertThat(table.snapshot().rowCount()).isZero();
        assertThat(budget.reserved()).isZero();
    }

    @Test
    void aSnapshotIgnoresLaterRowsAndEstimatesAcrossSplits() {
        MemoryTable table = table(Type.INTEGER, false);
        TableSource before = table.snapshot();
        for (int start = 0; start < 300_000; start += 10_000) {
            table.append(List.of(batch(
                    IntStream.range(start, start + 10_000).mapToObj(Value::of).toList())));
        }
        assertThat(before.rowCount()).isZero();
        TableSource after = table.snapshot();
        assertThat(after.splitCount()).isEqualTo(3);
        assertThat(after.statistics(1, 0).minimum()).isEqualTo(Value.of(130_000));
        assertThat(after.statistics(0).distinct()).isBetween(270_000L, 300_000L);
    }

    @Test
    void statisticsFollowTheOrderOfSql() {
        assertThat(statistics(Value.of(-1.0), Value.of(Double.NaN), Value.nullOf(Type.DOUBLE), Value.of(-2.0)))
                .isEqualTo(new ColumnStatistics(Value.of(-2.0), Value.of(Double.NaN), true, true, 3));
        assertThat(statistics(Value.of("more than twelve bytes"), Value.of("é"), Value.of("a"), Value.of("a")))
                .isEqualTo(new ColumnStatistics(Value.of("a"), Value.of("é"), false, true, 3));
    }

    private ColumnStatistics statistics(Value... values) {
        MemoryTable table = table(values[0].type(), false);
        table.append(List.of(batch(List.of(values))));
        return table.snapshot().statistics(0);
    }

    private MemoryTable table(Type type, boolean notNull) {
        return new MemoryTable("t", List.of(new TableColumn("a", type, notNull, null)), budget);
    }

    private static Batch batch(List<Value> values) {
        FlatVector vector = FlatVector.create(values.getFirst().type().layout(), values.size());
        for (int row = 0; row < values.size(); row++) {
            vector.set(row, values.get(row));
        }
        return new Batch(new Vector[] {vector}, values.size());
    }

    private List<List<Value>> read(TableSource source, int maxRows) {
        List<List<Value>> batches = new ArrayList<>();
        try (Reservation memory = budget.open("a scan");
                SplitReader reader = source.open(List.of(0), new ScanOptions(memory, Kernels.scalar(), false))) {
            reader.start(0);
            for (int size = reader.next(maxRows); size > 0; size = reader.next(maxRows)) {
                Vector vector = reader.read(0, null, size);
                batches.add(IntStream.range(0, size)
                        .mapToObj(row -> vector.get(Type.BIGINT, row))
                        .toList());
            }
        }
        return batches;
    }
}
