package dev.basalt.jdbc;

import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.session.Metadata;
import dev.basalt.engine.type.Type;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the database holds. Patterns ignore case, as names do. */
final class BasaltDatabaseMetaData extends EmptyListings {
    private static final String FUNCTIONS_SCHEMA = "main";

    private final Metadata contents;

    BasaltDatabaseMetaData(BasaltConnection connection) {
        super(connection);
        contents = connection.session().metadata();
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return connection.url();
    }

    @Override
    public boolean usesLocalFiles() {
        return connection.session().database().isOnFile();
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        return connection.isReadOnly();
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        MetadataRows catalogs = MetadataRows.of("TABLE_CAT");
        schemas(null, null).stream()
                .map(SchemaName::catalog)
                .distinct()
                .forEach(name -> catalogs.add(Map.of("TABLE_CAT", name)));
        return catalogs.open(connection);
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        MetadataRows schemas = MetadataRows.of("TABLE_SCHEM TABLE_CATALOG");
        schemas(catalog, schema)
                .forEach(each -> schemas.add(Map.of("TABLE_SCHEM", each.schema(), "TABLE_CATALOG", each.catalog())));
        return schemas.open(connection);
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return MetadataRows.of("TABLE_TYPE")
                .add(Map.of("TABLE_TYPE", "LOCAL TEMPORARY"))
                .add(Map.of("TABLE_TYPE", "TABLE"))
                .add(Map.of("TABLE_TYPE", "VIEW"))
                .open(connection);
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, String @Nullable [] types)
            throws SQLException {
        MetadataRows tables = MetadataRows.of("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
                SELF_REFERENCING_COL_NAME REF_GENERATION""");
        entries(catalog, schema, table).stream()
                .filter(found -> types == null || Arrays.asList(types).contains(kind(found)))
                .sorted(Comparator.comparing(BasaltDatabaseMetaData::kind))
                .forEach(found -> tables.add(describe(found)));
        return tables.open(connection);
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        MetadataRows listing = MetadataRows.of("""
            TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:INTEGER TYPE_NAME COLUMN_SIZE:INTEGER
            BUFFER_LENGTH:INTEGER DECIMAL_DIGITS:INTEGER NUM_PREC_RADIX:INTEGER NULLABLE:INTEGER REMARKS
            COLUMN_DEF SQL_DATA_TYPE:INTEGER SQL_DATETIME_SUB:INTEGER CHAR_OCTET_LENGTH:INTEGER
            ORDINAL_POSITION:INTEGER IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE
            SOURCE_DATA_TYPE:SMALLINT IS_AUTOINCREMENT IS_GENERATEDCOLUMN\
            """);
        Predicate<String> wanted = like(column);
        for (Metadata.Relation found : entries(catalog, schema, table)) {
            List<Metadata.ColumnInfo> columns = contents.columns(found);
            for (int index = 0; index < columns.size(); index++) {
                if (wanted.test(columns.get(index).name())) {
                    listing.add(describe(found, columns.get(index), index + 1));
                }
            }
        }
        return listing.open(connection);
    }

    @Override
    public ResultSet getFunctions(@Nullable String catalog, @Nullable String schema, @Nullable String function)
            throws SQLException {
        MetadataRows functions = MetadataRows.of(
                "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:SMALLINT SPECIFIC_NAME");
        String current = connection.getCatalog();
        if ((catalog == null || catalog.equalsIgnoreCase(current))
                && like(schema).test(FUNCTIONS_SCHEMA)) {
            contents.functions().stream()
                    .filter(like(function))
                    .forEach(name -> functions.add(Map.of(
                            "FUNCTION_CAT",
                            current,
                            "FUNCTION_SCHEM",
                            FUNCTIONS_SCHEMA,
                            "FUNCTION_NAME",
                            name,
                            "FUNCTION_TYPE",
                            functionNoTable,
                            "SPECIFIC_NAME",
                            name)));
        }
        return functions.open(connection);
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return KeyListings.primary(named(catalog, schema, table)).open(connection);
    }

    @Override
    public ResultSet getIndexInfo(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            boolean unique,
            boolean approximate)
            throws SQLException {
        return KeyListings.indexes(named(catalog, schema, table), unique).open(connection);
    }

    @Override
    public ResultSet getBestRowIdentifier(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, int scope, boolean nullable)
            throws SQLException {
        MetadataRows listing = MetadataRows.of(ROW_IDENTIFIERS);
        for (Metadata.Relation found : named(catalog, schema, table)) {
            List<String> key = found.primaryKey().map(Metadata.Index::keys).orElse(List.of());
            for (Metadata.ColumnInfo column : found.columns()) {
                if (key.contains(column.name())) {
                    Map<String, Object> row = describe(found, column, 0);
                    row.putAll(Map.of("SCOPE", bestRowSession, "PSEUDO_COLUMN", bestRowNotPseudo));
                    listing.add(row);
                }
            }
        }
        return listing.open(connection);
    }

    @Override
    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return KeyListings.imported(named(catalog, schema, table)).open(connection);
    }

    @Override
    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return getCrossReference(catalog, schema, table, null, null, null);
    }

    @Override
    public ResultSet getCrossReference(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            @Nullable String foreignCatalog,
            @Nullable String foreignSchema,
            @Nullable String foreignTable)
            throws SQLException {
        List<Metadata.Relation> children = named(foreignCatalog, foreignSchema, foreignTable).stream()
                .filter(each -> isIn(each.name().schema(), catalog, exactly(schema)))
                .toList();
        return KeyListings.exported(children, exactly(table)).open(connection);
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        MetadataRows types = MetadataRows.of("""
                TYPE_NAME DATA_TYPE:INTEGER PRECISION:INTEGER LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS
                NULLABLE:SMALLINT CASE_SENSITIVE:BOOLEAN SEARCHABLE:SMALLINT UNSIGNED_ATTRIBUTE:BOOLEAN
                FIXED_PREC_SCALE:BOOLEAN AUTO_INCREMENT:BOOLEAN LOCAL_TYPE_NAME MINIMUM_SCALE:SMALLINT
                MAXIMUM_SCALE:SMALLINT SQL_DATA_TYPE:INTEGER SQL_DATETIME_SUB:INTEGER NUM_PREC_RADIX:INTEGER""");
        Arrays.stream(Type.Kind.values())
                .filter(kind -> kind != Type.Kind.NULL && kind != Type.Kind.ENUM)
                .map(kind -> kind == Type.Kind.DECIMAL
                        ? Type.decimal(Type.MAX_PRECISION, Type.MAX_PRECISION)
                        : Type.of(kind))
                .sorted(Comparator.comparingInt(type -> JdbcType.of(type).code()))
                .forEach(type -> types.add(describe(type)));
        return types.open(connection);
    }

    private static Map<String, Object> describe(Metadata.Relation relation) {
        QualifiedName name = relation.name();
        Map<String, Object> row = new HashMap<>(Map.of(
                "TABLE_CAT",
                name.catalog(),
                "TABLE_SCHEM",
                name.schema().schema(),
                "TABLE_NAME",
                name.name(),
                "TABLE_TYPE",
                kind(relation)));
        relation.comment().ifPresent(text -> row.put("REMARKS", text));
        return row;
    }

    private static Map<String, Object> describe(Metadata.Relation relation, Metadata.ColumnInfo column, int position) {
        QualifiedName table = relation.name();
        Type type = column.type();
        Map<String, Object> row = new HashMap<>(Map.of(
                "TABLE_CAT",
                table.catalog(),
                "TABLE_SCHEM",
                table.schema().schema(),
                "TABLE_NAME",
                table.name(),
                "COLUMN_NAME",
                column.name(),
                "ORDINAL_POSITION",
                position,
                "IS_AUTOINCREMENT",
                column.autoIncrement() ? "YES" : "NO",
                "IS_GENERATEDCOLUMN",
                column.generated() ? "YES" : "NO"));
        row.put("DATA_TYPE", JdbcType.of(type).code());
        row.put("TYPE_NAME", type.toString());
        row.put("COLUMN_SIZE", JdbcType.of(type).precision());
        row.put("DECIMAL_DIGITS", JdbcType.scale(type));
        row.put("NUM_PREC_RADIX", 10);
        row.put("NULLABLE", column.notNull() ? columnNoNulls : columnNullable);
        row.put("IS_NULLABLE", column.notNull() ? "NO" : "YES");
        relation.commentOn(column).ifPresent(text -> row.put("REMARKS", text));
        if (column.defaultValue() != null) {
            row.put("COLUMN_DEF", column.defaultValue());
        }
        return row;
    }

    private static Map<String, Object> describe(Type type) {
        boolean text = type.equals(Type.VARCHAR);
        Map<String, Object> row = new HashMap<>(Map.of(
                "NULLABLE",
                typeNullable,
                "FIXED_PREC_SCALE",
                false,
                "AUTO_INCREMENT",
                false,
                "MINIMUM_SCALE",
                0,
                "NUM_PREC_RADIX",
                10));
        row.put("TYPE_NAME", type.kind().name());
        row.put("DATA_TYPE", JdbcType.of(type).code());
        row.put("PRECISION", JdbcType.of(type).precision());
        row.put("CASE_SENSITIVE", text);
        row.put("SEARCHABLE", text ? typeSearchable : typePredBasic);
        row.put("UNSIGNED_ATTRIBUTE", type.isUnsigned());
        row.put("MAXIMUM_SCALE", JdbcType.scale(type));
        if (type.isDecimal()) {
            row.put("CREATE_PARAMS", "precision,scale");
        } else if (!type.isNumeric() && !type.isNested() && !type.equals(Type.BOOLEAN)) {
            row.putAll(Map.of("LITERAL_PREFIX", text ? "'" : type.kind() + " '", "LITERAL_SUFFIX", "'"));
        }
        return row;
    }

    private static String kind(Metadata.Relation relation) {
        return relation.isView() ? "VIEW" : relation.isTemporary() ? "LOCAL TEMPORARY" : "TABLE";
    }

    private List<Metadata.Relation> entries(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return matching(catalog, like(schema), like(table));
    }

    /** For the methods that take names, and no patterns. */
    private List<Metadata.Relation> named(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return matching(catalog, exactly(schema), exactly(table));
    }

    private List<Metadata.Relation> matching(
            @Nullable String catalog, Predicate<String> wantedSchema, Predicate<String> wanted) throws SQLException {
        connection.checkOpen();
        return contents.relations().stream()
                .filter(each -> isIn(each.name().schema(), catalog, wantedSchema)
                        && wanted.test(each.name().name()))
                .toList();
    }

    private List<SchemaName> schemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        connection.checkOpen();
        Predicate<String> wanted = like(schema);
        return contents.schemas().stream()
                .filter(each -> isIn(each, catalog, wanted))
                .toList();
    }

    private static boolean isIn(SchemaName name, @Nullable String catalog, Predicate<String> schema) {
        return (catalog == null || catalog.equalsIgnoreCase(name.catalog())) && schema.test(name.schema());
    }

    /** Null matches all. */
    private static Predicate<String> exactly(@Nullable String name) {
        return other -> name == null || name.equalsIgnoreCase(other);
    }

    /** A LIKE pattern whose escape character is the backslash. Null matches all. */
    private static Predicate<String> like(@Nullable String pattern) {
        if (pattern == null) {
            return unused -> true;
        }
        StringBuilder regex = new StringBuilder();
        for (PrimitiveIterator.OfInt points = pattern.codePoints().iterator(); points.hasNext(); ) {
            int point = points.nextInt();
            regex.append(
                    switch (point) {
                        case '%' -> ".*";
                        case '_' -> ".";
                        default ->
                            Pattern.quote(
                                    Character.toString(point == '\\' && points.hasNext() ? points.nextInt() : point));
                    });
        }
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                .asMatchPredicate();
    }
}
