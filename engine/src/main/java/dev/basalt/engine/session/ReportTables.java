package dev.basalt.engine.session;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Adds the rows of scans' reports to tables. A table that does not exist yet is made as a temporary one. */
final class ReportTables {
    private static final int BATCH_ROWS = 2048;

    private ReportTables() {}

    /** The changes that add the rows. {@code charge} is told the bytes that they take until then. */
    static List<BoundStatement.Definition> changes(
            List<ScanReport> reports, CatalogResolver catalogs, LongConsumer charge) {
        List<BoundStatement.Definition> definitions = new ArrayList<>();
        Map<String, QualifiedName> tables = new HashMap<>();
        Map<QualifiedName, List<Pending>> filled = new LinkedHashMap<>();
        for (ScanReport report : reports) {
            report.writeTo((name, fields) -> {
                QualifiedName table = tables.computeIfAbsent(
                        Names.key(name),
                        unused -> find(catalogs, name, fields).orElseGet(() -> {
                            definitions.add(new BoundStatement.Definition(
                                    SearchPath.TEMP.resolve(name),
                                    catalog -> catalog.createTable(
                                            SearchPath.TEMP.schema(), TableDefinition.of(name, fields))));
                            return SearchPath.TEMP.resolve(name);
                        }));
                Pending pending = new Pending(fields, charge);
                List<Pending> others = filled.computeIfAbsent(table, unused -> new ArrayList<>());
                if (!others.isEmpty() && !others.getFirst().fields.equals(fields)) {
                    throw otherColumns(name);
                }
                others.add(pending);
                return pending;
            });
        }
        filled.forEach((table, all) -> {
            all.forEach(Pending::seal);
            definitions.add(new BoundStatement.Definition(table, catalog -> {
                try (ChangeWriter writer = catalog.write(table.schema().schema(), table.name(), List.of(), 1)) {
                    all.forEach(pending -> pending.batches.forEach(batch -> writer.insert(0, batch)));
                    writer.finish();
                }
            }));
        });
        return definitions;
    }

    /** The table of this name, if there is one. Fails if it is not made for these rows. */
    static Optional<QualifiedName> find(CatalogResolver catalogs, String name, List<Field> fields) {
        return catalogs.find(Namespace.RELATION, new Name(List.of(name), BasaltException.NO_POSITION))
                .map(found -> {
                    if (found.entry() instanceof Table table
                            && table.isWritable()
                            && table.definition()
                                    .withComments(Comments.NONE)
                                    .equals(TableDefinition.of(table.name(), fields))) {
                        return found.name();
                    }
                    throw otherColumns(name);
                });
    }

    private static BasaltException otherColumns(String name) {
        return ErrorCode.NAME.error(
                "\"" + name + "\" already exists with other columns, so the scan cannot report to it");
    }

    private static final class Pending implements Consumer<List<Value>> {
        final List<Field> fields;
        final List<Batch> batches = new ArrayList<>();
        private final LongConsumer charge;
        private final List<List<Value>> rows = new ArrayList<>();

        Pending(List<Field> fields, LongConsumer charge) {
            this.fields = fields;
            this.charge = charge;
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
            Batch batch = new Batch(fields.size()).setSize(rows.size());
            for (int column = 0; column < batch.width(); column++) {
                FlatVector values = FlatVector.create(fields.get(column).type().layout(), rows.size());
                for (int row = 0; row < rows.size(); row++) {
                    values.set(row, rows.get(row).get(column));
                }
                batch.setColumn(column, values);
            }
            charge.accept(batch.retainedBytes());
            batches.add(batch);
            rows.clear();
        }
    }
}
