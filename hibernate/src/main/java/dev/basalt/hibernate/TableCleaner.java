package dev.basalt.hibernate;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
import org.hibernate.dialect.Dialect;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.ForeignKey;
import org.hibernate.mapping.Table;
import org.hibernate.tool.schema.internal.StandardTableCleaner;

/** Empties tables. Basalt cannot switch a foreign key off, so the optional references are set to NULL, and children go before their parents. */
final class TableCleaner extends StandardTableCleaner {
    TableCleaner(Dialect dialect) {
        super(dialect);
    }

    @Override
    public String[] getSqlTruncateStrings(
            Collection<Table> tables, Metadata metadata, SqlStringGenerationContext context) {
        List<String> statements = new ArrayList<>();
        for (Table table : tables) {
            for (ForeignKey key : table.getForeignKeyCollection()) {
                if (isOptional(key)) {
                    statements.add(key.getColumns().stream()
                            .map(column -> column.getQuotedName(dialect) + "=null")
                            .collect(Collectors.joining(
                                    ",", "update " + context.format(table.getQualifiedTableName()) + " set ", "")));
                }
            }
        }
        List<Table> left = new ArrayList<>(tables);
        while (!left.isEmpty()) {
            Table next = left.stream()
                    .filter(table -> !isRequired(table, left))
                    .findFirst()
                    .orElse(left.getFirst());
            statements.add("delete from " + context.format(next.getQualifiedTableName()));
            left.remove(next);
        }
        return statements.toArray(String[]::new);
    }

    private static boolean isRequired(Table parent, List<Table> tables) {
        return tables.stream()
                .filter(child -> !child.equals(parent))
                .flatMap(child -> child.getForeignKeyCollection().stream())
                .anyMatch(key -> !isOptional(key) && parent.equals(key.getReferencedTable()));
    }

    private static boolean isOptional(ForeignKey key) {
        return key.getColumns().stream().allMatch(Column::isNullable);
    }
}
