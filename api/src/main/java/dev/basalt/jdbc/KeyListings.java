package dev.basalt.jdbc;

import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.session.Metadata;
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

    static MetadataRows primary(List<Metadata.Relation> tables, @Nullable String name) {
        MetadataRows listing = MetadataRows.of("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:SMALLINT PK_NAME");
        for (Metadata.Relation table : tables) {
            QualifiedName own = table.name();
            List<String> key = answersTo(own.name(), name) ? table.primaryKey() : List.of();
            key.stream()
                    .sorted()
                    .forEach(column -> listing.add(Map.of(
                            "TABLE_CAT",
                            own.catalog(),
                            "TABLE_SCHEM",
                            own.schema().schema(),
                            "TABLE_NAME",
                            own.name(),
                            "COLUMN_NAME",
                            column,
                            "KEY_SEQ",
                            key.indexOf(column) + 1)));
        }
        return listing;
    }

    static MetadataRows foreign(List<Metadata.Relation> tables, @Nullable String parent, @Nullable String child) {
        MetadataRows listing = MetadataRows.of("""
                PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME
                FKCOLUMN_NAME KEY_SEQ:SMALLINT UPDATE_RULE:SMALLINT DELETE_RULE:SMALLINT FK_NAME PK_NAME
                DEFERRABILITY:SMALLINT""");
        for (Metadata.Relation table : tables) {
            table.foreignKeys().stream()
                    .filter(key -> answersTo(table.name().name(), child) && answersTo(key.parent(), parent))
                    .sorted(Comparator.comparing(Metadata.ForeignKey::parent))
                    .forEach(key -> IntStream.range(0, key.columns().size())
                            .forEach(index -> listing.add(describe(table.name(), key, index))));
        }
        return listing;
    }

    private static Map<String, Object> describe(QualifiedName table, Metadata.ForeignKey key, int index) {
        Map<String, Object> row = new HashMap<>();
        for (String side : List.of("PK", "FK")) {
            row.put(side + "TABLE_CAT", table.catalog());
            row.put(side + "TABLE_SCHEM", table.schema().schema());
        }
        row.put("PKTABLE_NAME", key.parent());
        row.put("PKCOLUMN_NAME", key.referenced().get(index));
        row.put("FKTABLE_NAME", table.name());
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
