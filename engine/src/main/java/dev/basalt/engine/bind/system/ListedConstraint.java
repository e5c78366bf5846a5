package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A constraint as the catalog shows it. No name is stored with a constraint, so each is made as DuckDB makes it: of the table's, the
 * columns' and the kind's. Where that name is taken in the schema, it gets a number.
 *
 * @param constraint null for NOT NULL
 * @param columns those that it reads, as the table spells them
 */
public record ListedConstraint(
        TableDefinition table, String name, @Nullable Constraint constraint, List<String> columns) {
    /** The constraints of all of a schema's tables, by the key of each table's name. Indexes are not among them. */
    public static Map<String, List<ListedConstraint>> byTable(Schema schema) {
        Map<String, List<ListedConstraint>> all = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        for (Table each : schema.tables()) {
            TableDefinition table = each.listedDefinition();
            List<ListedConstraint> listed = new ArrayList<>();
            for (Constraint constraint : table.constraints()) {
                if (constraint.indexName() == null) {
                    listed.add(named(table, constraint, columnsOf(constraint, table), taken));
                }
            }
            table.columns().stream()
                    .filter(TableColumn::notNull)
                    .forEach(column -> listed.add(named(table, null, List.of(column.name()), taken)));
            all.put(Names.key(table.name()), listed);
        }
        return all;
    }

    /** The key that a foreign key refers to, which may be a unique index. {@code all} are the constraints of its schema. */
    public static Optional<ListedConstraint> referencedBy(
            Constraint.ForeignKey key, Map<String, List<ListedConstraint>> all, Schema schema) {
        Stream<ListedConstraint> indexes = schema.table(key.table().last()).map(Table::listedDefinition).stream()
                .flatMap(parent -> parent.constraints(Constraint.Key.class).stream()
                        .filter(unique -> unique.index() != null)
                        .map(unique -> new ListedConstraint(
                                parent, Objects.requireNonNull(unique.index()), unique, unique.columns())));
        return Stream.concat(all.getOrDefault(Names.key(key.table().last()), List.of()).stream(), indexes)
                .filter(listed -> listed.constraint instanceof Constraint.Key
                        && listed.columns.size() == key.referenced().size()
                        && key.referenced().stream().allMatch(column -> Names.indexOf(listed.columns, column) >= 0))
                .findFirst();
    }

    /** Its kind, in the words of SQL. */
    String kind() {
        return switch (constraint) {
            case null -> "NOT NULL";
            case Constraint.Key key -> key.primary() ? "PRIMARY KEY" : "UNIQUE";
            case Constraint.ForeignKey key -> "FOREIGN KEY";
            default -> "CHECK";
        };
    }

    String text(SchemaName schema) {
        return constraint == null ? kind() : CatalogText.constraint(schema, constraint);
    }

    private static ListedConstraint named(
            TableDefinition table, @Nullable Constraint constraint, List<String> columns, Set<String> taken) {
        List<String> parts = new ArrayList<>(List.of(table.name()));
        columns.forEach(column -> parts.add(Names.key(column)));
        if (constraint instanceof Constraint.ForeignKey key) {
            key.referenced().forEach(column -> parts.add(Names.key(column)));
        }
        parts.add(
                switch (constraint) {
                    case null -> "not_null";
                    case Constraint.Key key -> key.primary() ? "pkey" : "key";
                    case Constraint.ForeignKey key -> "fkey";
                    default -> "check";
                });
        String wanted = String.join("_", parts);
        String name = wanted;
        for (int number = 2; !taken.add(Names.key(name)); number++) {
            name = wanted + "_" + number;
        }
        return new ListedConstraint(table, name, constraint, columns);
    }

    private static List<String> columnsOf(Constraint constraint, TableDefinition table) {
        List<String> names = table.names();
        Stream<String> written = switch (constraint) {
            case Constraint.Key key -> key.columns().stream();
            case Constraint.ForeignKey key -> key.columns().stream();
            case Constraint.Index index -> Stream.empty();
            // The table's name may come before a column's, and a field's after it.
            case Constraint.Check check ->
                Trees.find(check.condition(), Expr.ColumnRef.class::isInstance).stream()
                        .flatMap(column -> ((Expr.ColumnRef) column)
                                .parts().stream()
                                        .filter(part -> Names.indexOf(names, part) >= 0)
                                        .limit(1));
        };
        return written.map(column -> names.get(table.positionOf(column)))
                .distinct()
                .toList();
    }
}
