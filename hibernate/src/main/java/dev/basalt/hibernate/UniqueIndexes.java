package dev.basalt.hibernate;

import java.util.stream.Collectors;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
import org.hibernate.dialect.Dialect;
import org.hibernate.dialect.unique.AlterTableUniqueDelegate;
import org.hibernate.mapping.UniqueKey;

/** Makes unique keys as indexes. Those keep their names, unlike constraints, so that an update of the schema adds none twice. */
final class UniqueIndexes extends AlterTableUniqueDelegate {
    UniqueIndexes(Dialect dialect) {
        super(dialect);
    }

    @Override
    public String getAlterTableToAddUniqueKeyCommand(
            UniqueKey key, Metadata metadata, SqlStringGenerationContext context) {
        return "create unique index if not exists " + dialect.quote(key.getName()) + " on "
                + context.format(key.getTable().getQualifiedTableName())
                + key.getColumns().stream()
                        .map(column -> column.getQuotedName(dialect))
                        .collect(Collectors.joining(", ", " (", ")"));
    }

    /** An index goes with its table. An update of the schema would otherwise drop each one and build it anew. */
    @Override
    public String getAlterTableToDropUniqueKeyCommand(
            UniqueKey key, Metadata metadata, SqlStringGenerationContext context) {
        return "";
    }
}
