package dev.basalt.engine.bind.system;

import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * What DuckDB's catalog says of a kind of type.
 *
 * @param id DuckDB's number for it
 * @param size the bytes that a value takes in DuckDB's vectors, unless that varies
 */
record ListedType(int id, @Nullable Integer size, @Nullable String category) {
    private static final String NUMERIC = "NUMERIC";
    private static final String DATETIME = "DATETIME";
    private static final String COMPOSITE = "COMPOSITE";

    static ListedType of(Type type) {
        return switch (kindOf(type)) {
            case "BOOLEAN" -> new ListedType(10, 1, "BOOLEAN");
            case "TINYINT" -> new ListedType(11, 1, NUMERIC);
            case "SMALLINT" -> new ListedType(12, 2, NUMERIC);
            case "INTEGER" -> new ListedType(13, 4, NUMERIC);
            case "BIGINT" -> new ListedType(14, 8, NUMERIC);
            case "DATE" -> new ListedType(15, 4, DATETIME);
            case "TIME" -> new ListedType(16, 8, DATETIME);
            case "TIMESTAMP_S" -> new ListedType(17, 8, DATETIME);
            case "TIMESTAMP_MS" -> new ListedType(18, 8, DATETIME);
            case "TIMESTAMP" -> new ListedType(19, 8, DATETIME);
            case "TIMESTAMP_NS" -> new ListedType(20, 8, DATETIME);
            case "DECIMAL" -> new ListedType(21, null, NUMERIC);
            case "FLOAT" -> new ListedType(22, 4, NUMERIC);
            case "DOUBLE" -> new ListedType(23, 8, NUMERIC);
            case "VARCHAR", "JSON" -> new ListedType(25, 16, "STRING");
            case "BLOB" -> new ListedType(26, 16, null);
            case "INTERVAL" -> new ListedType(27, 16, DATETIME);
            case "UTINYINT" -> new ListedType(28, 1, NUMERIC);
            case "USMALLINT" -> new ListedType(29, 2, NUMERIC);
            case "UINTEGER" -> new ListedType(30, 4, NUMERIC);
            case "UBIGINT" -> new ListedType(31, 8, NUMERIC);
            case "TIMESTAMPTZ" -> new ListedType(32, 8, DATETIME);
            case "TIMETZ" -> new ListedType(34, 8, DATETIME);
            case "BIT" -> new ListedType(36, 16, null);
            case "UHUGEINT" -> new ListedType(49, 16, NUMERIC);
            case "HUGEINT" -> new ListedType(50, 16, NUMERIC);
            case "UUID" -> new ListedType(54, 16, null);
            case "STRUCT" -> new ListedType(100, 0, COMPOSITE);
            case "LIST" -> new ListedType(101, 16, COMPOSITE);
            case "MAP" -> new ListedType(102, 16, COMPOSITE);
            case "ENUM" ->
                new ListedType(
                        104, type.labels().size() < 1 << 8 ? 1 : type.labels().size() < 1 << 16 ? 2 : 4, null);
            case "UNION" -> new ListedType(107, 0, COMPOSITE);
            case "ARRAY" -> new ListedType(108, 0, COMPOSITE);
            case "VARIANT" -> new ListedType(109, 0, "VARIANT");
            default -> new ListedType(1, 4, null);
        };
    }

    /** DuckDB takes arrays and coarse timestamps for kinds of their own. */
    static String kindOf(Type type) {
        return switch (type.refinement()) {
            case Refinement.Unit unit -> unit.name();
            case Refinement.Length length -> "ARRAY";
            case null, default -> type.kind().name();
        };
    }
}
