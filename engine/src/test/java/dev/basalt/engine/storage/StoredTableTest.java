package dev.basalt.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.connector.NamedType;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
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
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StoredTableTest {
    private final MemoryBudget budget = new MemoryBudget(1 << 24);
    private final StoredCatalog catalog = new StoredCatalog(budget, new DefinitionMemory(budget));

    @Test
    void rowsAddedOneByOneAreScannedInFewBatches() {
        create(Type.BIGINT);
        List<Value> values =
                IntStream.range(0, 10_000).mapToObj(row -> Value.of((long) row)).toList();
        values.forEach(value -> append(List.of(batch(List.of(value)))));
        assertThat(read(rows(), 8192)).hasSizeLessThan(20);
        assertThat(read(rows(), 7).stream().flatMap(List::stream).toList()).isEqualTo(values);
        catalog.close();
        assertThat(held()).isZero();
    }

    @Test
    void aFailedAppendChangesNothing() {
        create(Type.INTEGER);
        Batch rows = batch(List.of(Value.of(1)));
        budget.setLimit(rows.retainedBytes());
        assertThatThrownBy(() -> append(List.of(rows, rows))).hasMessageContaining("memory_limit");
        assertThat(rows().rowCount()).isZero();
        assertThat(held()).isZero();
    }

    @Test
    void aSnapshotIgnoresLaterRowsAndEstimatesAcrossSplits() {
        create(Type.INTEGER);
        TableSource before = rows();
        for (int start = 0; start < 300_000; start += 10_000) {
            append(List.of(batch(
                    IntStream.range(start, start + 10_000).mapToObj(Value::of).toList())));
        }
        assertThat(before.rowCount()).isZero();
        TableSource after = rows();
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
        create(values[0].type());
        append(List.of(batch(List.of(values))));
        return rows().statistics(0);
    }

    @Test
    void anOldVersionCountsForAsLongAsItIsRead() {
        create(Type.BIGINT);
        append(List.of(batch(new Random(1).longs(100_000).mapToObj(Value::of).toList())));
        // So large a commit starts a round of maintenance, which reads the table too.
        catalog.checkpoint();
        long stored = held();
        assertThat(stored).isGreaterThanOrEqualTo(800_000);
        try (CatalogTransaction reader = catalog.begin(false)) {
            commit(change -> change.drop("main", Namespace.RELATION, "t"));
            assertThat(held()).isEqualTo(stored);
            // No reader can see this table, so it is not kept for the one that is open.
            create(Type.BIGINT);
            append(List.of(batch(List.of(Value.of(1L)))));
            commit(change -> change.drop("main", Namespace.RELATION, "t"));
            assertThat(held()).isEqualTo(stored);
        }
        assertThat(held()).isZero();
    }

    @Test
    void entriesStayInOrderThroughRandomChanges() {
        Random random = new Random(1);
        TreeSet<String> names = new TreeSet<>();
        for (int step = 0; step < 3000; step++) {
            String name = "t" + random.nextInt(400);
            if (names.add(name)) {
                commit(change -> change.put("main", new NamedType(name, Type.INTEGER, Comments.NONE)));
            } else {
                names.remove(name);
                commit(change -> change.drop("main", Namespace.TYPE, name));
            }
        }
        assertThat(catalog.queue().visible().schema("main").orElseThrow().entries(Namespace.TYPE))
                .extracting(CatalogEntry::name)
                .containsExactlyElementsOf(names);
    }

    private long held() {
        return budget.reserved() + budget.buffers().bytes();
    }

    private void create(Type type) {
        commit(change -> change.createTable("main", TableDefinition.of("t", List.of(new Field("a", type)))));
    }

    private void append(List<Batch> batches) {
        commit(change -> {
            try (ChangeWriter writer = change.write("main", "t", List.of(), 1)) {
                batches.forEach(batch -> writer.insert(0, batch));
                writer.finish();
            }
        });
    }

    private TableSource rows() {
        return catalog.queue()
                .visible()
                .schema("main")
                .orElseThrow()
                .table("t")
                .orElseThrow()
                .rows();
    }

    private void commit(Consumer<CatalogTransaction> change) {
        try (CatalogTransaction transaction = catalog.begin(true)) {
            change.accept(transaction);
            transaction.prepare(merged -> {});
            transaction.commit();
        }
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
                SplitReader reader = source.open(List.of(0), new ScanOptions(memory, Kernels.scalar()))) {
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
