package dev.basalt.engine.catalog;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.syntax.tree.Constraint;
import java.util.List;
import java.util.Optional;

/** All that a {@link MemoryTable} is, apart from its rows. */
public record TableDefinition(String name, List<TableColumn> columns, List<Constraint> constraints) {
    public List<String> names() {
        return columns.stream().map(TableColumn::name).toList();
    }

    /** The position of a column, which must exist. */
    public int positionOf(String column) {
        TaskContext.checkpoint();
        for (int index = 0; index < columns.size(); index++) {
            if (columns.get(index).name().equalsIgnoreCase(column)) {
                return index;
            }
        }
        throw missing(column);
    }

    /** The error for a column that the table lacks. */
    public BasaltException missing(String column) {
        return ErrorCode.NAME.error("table \"%s\" has no column \"%s\".%s"
                .formatted(name, column, NameSuggestions.suggestion(column, names())));
    }

    public List<Integer> indexesOf(List<String> listed) {
        return listed.stream().map(this::positionOf).toList();
    }

    public <C extends Constraint> List<C> constraints(Class<C> kind) {
        return constraints.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public Optional<Constraint.Key> primaryKey() {
        return constraints(Constraint.Key.class).stream()
                .filter(Constraint.Key::primary)
                .findFirst();
    }

    /** Whether rows can be stored as they come, with no query to complete or check them. */
    public boolean takesAnyRows() {
        return constraints.stream().allMatch(Constraint.Index.class::isInstance)
                && columns.stream().allMatch(column -> column.generated() == null);
    }
}
