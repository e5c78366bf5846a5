package dev.basalt.engine.connector;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.type.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * All that a {@link Table} is, apart from its rows.
 *
 * @param keys how each primary, unique and foreign key among the constraints is computed, and each index of plain columns
 */
public record TableDefinition(
        String name,
        List<TableColumn> columns,
        List<Constraint> constraints,
        Map<Constraint, TableKey> keys,
        Comments comments) {
    /** A table without constraints. */
    public static TableDefinition of(String name, List<Field> fields) {
        return new TableDefinition(
                name,
                fields.stream()
                        .map(field -> new TableColumn(field.name(), field.type()))
                        .toList(),
                List.of(),
                Map.of(),
                Comments.NONE);
    }

    public TableDefinition withComments(Comments others) {
        return new TableDefinition(name, columns, constraints, keys, others);
    }

    public List<Field> fields() {
        return columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
    }

    public TableKey keyOf(Constraint constraint) {
        return Objects.requireNonNull(keys.get(constraint));
    }

    /** The time zone in which its foreign keys convert between instants and local times, if any do. Their indexes depend on it. */
    public Optional<Zone> zoneOfKeys() {
        List<Zone> found = new ArrayList<>();
        for (TableKey key : keys.values()) {
            Expressions.forEachPart(key.values(), part -> {
                if (part instanceof Expression.Cast cast && cast.zone() != null) {
                    found.add(cast.zone());
                }
            });
        }
        return found.stream().findFirst();
    }

    /** The names of the other tables that its foreign keys refer to, which are in its schema. */
    public List<String> parents() {
        return constraints(Constraint.ForeignKey.class).stream()
                .map(key -> key.table().last())
                .filter(parent -> !parent.equalsIgnoreCase(name))
                .distinct()
                .toList();
    }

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
}
