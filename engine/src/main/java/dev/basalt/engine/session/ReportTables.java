package dev.basalt.engine.session;

import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.TableColumn;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Adds the rows of scans' reports to the tables of a schema. No row is added unless all can be. */
final class ReportTables implements ScanReport.Tables {
    private static final int BATCH_ROWS = 2048;

    private final Namespace schema;
    private final MemoryBudget budget;
    private final Reservation memory;
    private final List<Pending> pending = new ArrayList<>();

    private final class Pending implements Consumer<List<Value>> {
        final MemoryTable table;
        final List<Batch> batches = new ArrayList<>();
        final List<List<Value>> rows = new ArrayList<>();

        Pending(MemoryTable table) {
            this.table = table;
        }

        @Override
        public void accept(List<Value> row) {
            rows.add(row);
            if (rows.size() == BATCH_ROWS) {
                seal();
            }
        }

        void seal() {
            if (rows.isEmpty()) {
                return;
            }
            Batch batch = new Batch(table.columns().size()).setSize(rows.size());
            for (int column = 0; column < batch.width(); column++) {
                FlatVector values =
                        FlatVector.create(table.columns().get(column).type().layout(), rows.size());
                for (int row = 0; row < rows.size(); row++) {
                    values.set(row, rows.get(row).get(column));
                }
                batch.setColumn(column, values);
            }
            memory.grow(batch.retainedBytes());
            batches.add(batch);
            rows.clear();
        }
    }

    private ReportTables(Namespace schema, MemoryBudget budget, Reservation memory) {
        this.schema = schema;
        this.budget = budget;
        this.memory = memory;
    }

    static void write(List<ScanReport> reports, Namespace schema, MemoryBudget budget) {
        List<Pending> filled;
        try (Reservation memory = budget.open("the report of a scan")) {
            ReportTables tables = new ReportTables(schema, budget, memory);
            reports.forEach(report -> report.writeTo(tables));
            filled = tables.pending;
            filled.forEach(Pending::seal);
        }
        filled.forEach(rows -> rows.table.append(rows.batches));
    }

    @Override
    public Consumer<List<Value>> open(String name, List<Field> fields) {
        schema.create(new MemoryTable(name, columns(fields), budget), Statement.OnConflict.IGNORE);
        pending.add(new Pending(find(schema, name, fields).orElseThrow()));
        return pending.getLast();
    }

    /** The table of this name, if there is one. Fails if it is not made for these rows. */
    static Optional<MemoryTable> find(Namespace schema, String name, List<Field> fields) {
        return schema.find(name).map(entry -> {
            if (entry instanceof MemoryTable table
                    && table.columns().equals(columns(fields))
                    && table.definition().takesAnyRows()) {
                return table;
            }
            throw ErrorCode.NAME.error(
                    "\"" + name + "\" already exists with other columns, so the scan cannot report to it");
        });
    }

    private static List<TableColumn> columns(List<Field> fields) {
        return fields.stream()
                .map(field -> new TableColumn(field.name(), field.type()))
                .toList();
    }
}
