package dev.basalt.jdbc;

import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.session.Metadata;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The keys and indexes of tables, for JDBC's metadata, in the orders that it prescribes. */
final class KeyListings {
    private record Reference(QualifiedName table, Metadata.ForeignKey key) {}

    private KeyListings() {}

    static MetadataRows primary(List<Metadata.Relation> tables) {
        MetadataRows listing = MetadataRows.of("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:SMALLINT PK_NAME");
        for (Metadata.Relation table : tables) {
            table.primaryKey()
                    .ifPresent(key -> key.keys().stream().sorted().forEach(column -> {
                        Map<String, Object> row = naming("", table.name());
                        row.putAll(Map.of(
                                "COLUMN_NAME",
                                column,
                                "KEY_SEQ",
                                key.keys().indexOf(column) + 1,
                                "PK_NAME",
                                key.name()));
                        listing.add(row);
                    }));
        }
        return listing;
    }

    static MetadataRows indexes(List<Metadata.Relation> tables, boolean onlyUnique) {
        MetadataRows listing = MetadataRows.of("""
        TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:BOOLEAN INDEX_QUALIFIER INDEX_NAME TYPE:SMALLINT
        ORDINAL_POSITION:SMALLINT COLUMN_NAME ASC_OR_DESC CARDINALITY:BIGINT PAGES:BIGINT FILTER_CONDITION""");
        for (Metadata.Relation table : tables) {
            List<Metadata.Index> indexes = table.indexes().stream()
                    .filter(index -> index.unique() || !onlyUnique)
                    .sorted(Comparator.comparing((Metadata.Index index) -> !index.unique())
                            .thenComparing(Metadata.Index::name))
                    .toList();
            for (Metadata.Index index : indexes) {
                int position = 0;
                for (String key : index.keys()) {
                    Map<String, Object> row = naming("", table.name());
                    row.put("NON_UNIQUE", !index.unique());
                    row.put("INDEX_NAME", index.name());
                    row.put("TYPE", DatabaseMetaData.tableIndexOther);
                    row.put("ORDINAL_POSITION", ++position);
                    row.put("COLUMN_NAME", key);
                    listing.add(row);
                }
            }
        }
        return listing;
    }

    /** The foreign keys of these tables, in the order of their parents. */
    static MetadataRows imported(List<Metadata.Relation> children) {
        return foreign(references(children)
                .sorted(Comparator.comparing((Reference each) -> each.table.catalog())
                        .thenComparing(each -> each.table.schema().schema())
                        .thenComparing(each -> each.key.parent())));
    }

    /** The foreign keys of these tables to some parents, in the order of the tables. */
    static MetadataRows exported(List<Metadata.Relation> children, Predicate<String> parent) {
        return foreign(references(children).filter(each -> parent.test(each.key.parent())));
    }

    private static Stream<Reference> references(List<Metadata.Relation> tables) {
        return tables.stream()
                .flatMap(table -> table.foreignKeys().stream().map(key -> new Reference(table.name(), key)));
    }

    private static MetadataRows foreign(Stream<Reference> references) {
        MetadataRows listing = MetadataRows.of("""
        PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME
        FKCOLUMN_NAME KEY_SEQ:SMALLINT UPDATE_RULE:SMALLINT DELETE_RULE:SMALLINT FK_NAME PK_NAME
        DEFERRABILITY:SMALLINT""");
        references.forEach(each -> IntStream.range(0, each.key.columns().size())
                .forEach(index -> listing.add(describe(each.table, each.key, index))));
        return listing;
    }

    private static Map<String, Object> describe(QualifiedName table, Metadata.ForeignKey key, int index) {
        Map<String, Object> row = naming("FK", table);
        row.putAll(naming("PK", table.schema().resolve(key.parent())));
        row.put("PKCOLUMN_NAME", key.referenced().get(index));
        row.put("FKCOLUMN_NAME", key.columns().get(index));
        row.put("KEY_SEQ", index + 1);
        row.put("UPDATE_RULE", DatabaseMetaData.importedKeyNoAction);
        row.put("DELETE_RULE", DatabaseMetaData.importedKeyNoAction);
        row.put("FK_NAME", key.name());
        if (key.parentKey() != null) {
            row.put("PK_NAME", key.parentKey());
        }
        row.put("DEFERRABILITY", DatabaseMetaData.importedKeyNotDeferrable);
        return row;
    }

    private static Map<String, Object> naming(String side, QualifiedName table) {
        return new HashMap<>(Map.of(
                side + "TABLE_CAT",
                table.catalog(),
                side + "TABLE_SCHEM",
                table.schema().schema(),
                side + "TABLE_NAME",
                table.name()));
    }
}
