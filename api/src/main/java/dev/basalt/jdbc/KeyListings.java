package dev.basalt.jdbc;

import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.syntax.tree.Constraint;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The primary and foreign keys of tables, for JDBC's metadata. A table's name is no pattern here, and null stands for all. */
final class KeyListings {
    private KeyListings() {}

    static MetadataRows primary(List<Namespace> schemas, @Nullable String name) {
        MetadataRows listing = MetadataRows.of("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:SMALLINT PK_NAME");
        for (Namespace schema : schemas) {
            for (MemoryTable table : schema.tables()) {
                List<String> key = table.definition()
                        .primaryKey()
                        .filter(unused -> answersTo(table.name(), name))
                        .map(Constraint.Key::columns)
                        .orElse(List.of());
                key.stream()
                        .sorted()
                        .forEach(column -> listing.add(Map.of(
                                "TABLE_CAT",
                                Catalog.DATABASE,
                                "TABLE_SCHEM",
                                schema.name(),
                                "TABLE_NAME",
                                table.name(),
                                "COLUMN_NAME",
                                column,
                                "KEY_SEQ",
                                key.indexOf(column) + 1)));
            }
        }
        return listing;
    }

    static MetadataRows foreign(List<Namespace> schemas, @Nullable String parent, @Nullable String child) {
        MetadataRows listing = MetadataRows.of("""
                PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME
                FKCOLUMN_NAME KEY_SEQ:SMALLINT UPDATE_RULE:SMALLINT DELETE_RULE:SMALLINT FK_NAME PK_NAME
                DEFERRABILITY:SMALLINT""");
        for (Namespace schema : schemas) {
            for (MemoryTable table : schema.tables()) {
                table.definition().constraints(Constraint.ForeignKey.class).stream()
                        .filter(key -> answersTo(table.name(), child)
                                && answersTo(key.table().last(), parent))
                        .sorted(Comparator.comparing(key -> key.table().last()))
                        .forEach(key -> IntStream.range(0, key.columns().size())
                                .forEach(index -> listing.add(describe(schema, table.name(), key, index))));
            }
        }
        return listing;
    }

    private static Map<String, Object> describe(Namespace schema, String table, Constraint.ForeignKey key, int index) {
        Map<String, Object> row = new HashMap<>();
        for (String side : List.of("PK", "FK")) {
            row.put(side + "TABLE_CAT", Catalog.DATABASE);
            row.put(side + "TABLE_SCHEM", schema.name());
        }
        row.put("PKTABLE_NAME", key.table().last());
        row.put("PKCOLUMN_NAME", key.referenced().get(index));
        row.put("FKTABLE_NAME", table);
        row.put("FKCOLUMN_NAME", key.columns().get(index));
        row.put("KEY_SEQ", index + 1);
        row.put("UPDATE_RULE", DatabaseMetaData.importedKeyNoAction);
        row.put("DELETE_RULE", DatabaseMetaData.importedKeyNoAction);
        row.put("DEFERRABILITY", DatabaseMetaData.importedKeyNotDeferrable);
        return row;
    }

    private static boolean answersTo(String table, @Nullable String name) {
        return name == null || name.equalsIgnoreCase(table);
    }
}
