package dev.basalt.engine.bind.change;

import dev.basalt.engine.bind.scope.NameIndex;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.ErrorCode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The columns of a table that a statement gives values to. */
final class AssignedColumns {
    private final TableDefinition table;
    private final NameIndex<TableColumn> byName;
    private final Set<Integer> indexes = new LinkedHashSet<>();

    AssignedColumns(TableDefinition table) {
        this.table = table;
        this.byName = new NameIndex<>(table.columns(), TableColumn::name);
    }

    /** Fails unless the table has such a column, which is not generated and has not been added before. */
    TableColumn add(String name) {
        int index = byName.indexOf(name);
        if (index < 0) {
            throw table.missing(name);
        }
        if (!indexes.add(index)) {
            throw ErrorCode.BINDING.error("column \"" + name + "\" is given two values");
        }
        TableColumn column = table.columns().get(index);
        if (column.generated() != null) {
            throw ErrorCode.BINDING.error("column \"" + name + "\" is generated, and cannot be given a value");
        }
        return column;
    }

    /** In the order in which they were added. */
    List<Integer> indexes() {
        return List.copyOf(indexes);
    }
}
