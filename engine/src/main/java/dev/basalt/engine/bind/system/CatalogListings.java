package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.SessionAccess;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.from.TableFunctionBinder;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.NamedType;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** DuckDB's table functions for what the schemas hold, with its columns. */
final class CatalogListings {
    static final SchemaName SYSTEM = CatalogResolver.SYSTEM_SCHEMAS.getFirst();

    private CatalogListings() {}

    static void declare(BiConsumer<String, TableFunctionBinder> functions) {
        DatabaseListings.declare(functions);
        Map.<String, Function<BindContext, Listing>>of(
                        "duckdb_schemas", CatalogListings::schemas,
                        "duckdb_tables", CatalogListings::tables,
                        "duckdb_views", CatalogListings::views,
                        "duckdb_columns", CatalogListings::columns,
                        "duckdb_constraints", ConstraintListings::all,
                        "duckdb_indexes", CatalogListings::indexes,
                        "duckdb_sequences", CatalogListings::sequences,
                        "duckdb_types", CatalogListings::types,
                        "duckdb_functions", FunctionListing::of,
                        "duckdb_settings", CatalogListings::settings)
                .forEach((name, listing) -> functions.accept(
                        name,
                        (call, environment) ->
                                listing.apply(environment.context()).bind(environment.context())));
    }

    /** Goes through the entries of one class, in all schemas of all databases. */
    static <E extends CatalogEntry> void forEach(
            BindContext context, Namespace namespace, Class<E> kind, BiConsumer<SchemaName, E> action) {
        for (SchemaName schema : context.catalogs().allSchemas()) {
            context.catalogs().schema(schema).entries(namespace).stream()
                    .filter(kind::isInstance)
                    .forEach(entry -> action.accept(schema, kind.cast(entry)));
        }
    }

    static boolean isView(CatalogEntry entry) {
        return entry instanceof View || (entry instanceof Table table && table.isForeignView());
    }

    /** Fills what {@code duckdb_columns()} and {@code information_schema.columns} have in common. */
    static Listing.Row describe(TableColumn column, Listing.Row row) {
        Type type = column.type();
        row.with("column_name", column.name()).with("data_type", TypeNames.nameOf(type));
        if (column.generated() != null) {
            String expression =
                    "CAST(" + CatalogText.expression(column.generated()) + " AS " + TypeNames.nameOf(type) + ")";
            row.with("column_default", expression).with("generation_expression", expression);
        } else if (column.defaultValue() != null) {
            row.with("column_default", ExprPrinter.print(column.defaultValue()));
        }
        if (type.isNumeric() && !type.isUnsigned()) {
            row.with("numeric_precision", precision(type))
                    .with("numeric_precision_radix", type.isDecimal() ? 10 : 2)
                    .with("numeric_scale", type.scale());
        }
        return row;
    }

    private static int precision(Type type) {
        return switch (type.kind()) {
            case DECIMAL -> type.precision();
            case FLOAT -> Float.PRECISION;
            case DOUBLE -> Double.PRECISION;
            default -> type.maximum().bitLength() + 1;
        };
    }

    private static Listing schemas(BindContext context) {
        Listing listing = new Listing("""
        oid:BIGINT database_name database_oid:BIGINT schema_name comment tags:MAP(VARCHAR,VARCHAR) internal:BOOLEAN sql
        parent_schema parent_schema_oid:BIGINT""");
        for (SchemaName schema : context.catalogs().allSchemas()) {
            listing.add()
                    .in(schema)
                    .with("oid", Listing.idOf(schema.catalog(), schema.schema()))
                    .with("internal", schema.schema().equals(Catalog.MAIN_SCHEMA));
        }
        return listing;
    }

    private static Listing tables(BindContext context) {
        // The counts of rows change while the definitions stay.
        context.session().useOnce();
        Listing listing = new Listing("""
        database_name database_oid:BIGINT schema_name schema_oid:BIGINT table_name table_oid:BIGINT comment
        tags:MAP(VARCHAR,VARCHAR) internal:BOOLEAN temporary:BOOLEAN has_primary_key:BOOLEAN estimated_size:BIGINT
        column_count:BIGINT index_count:BIGINT check_constraint_count:BIGINT sql""");
        forEach(context, Namespace.RELATION, Table.class, (schema, table) -> {
            if (!table.isForeignView()) {
                TableDefinition definition = table.listedDefinition();
                int checks = definition.constraints(Constraint.Check.class).size();
                Listing.Row row = entry(listing, schema, "table", table)
                        .with("has_primary_key", definition.primaryKey().isPresent())
                        .with("column_count", definition.columns().size())
                        .with("index_count", definition.constraints().size() - checks)
                        .with("check_constraint_count", checks)
                        .with("sql", definition.columns().isEmpty() ? null : CatalogText.table(schema, definition));
                table.listedRowCount().ifPresent(rows -> row.with("estimated_size", rows));
            }
        });
        return listing;
    }

    private static Listing views(BindContext context) {
        Listing listing = new Listing("""
        database_name database_oid:BIGINT schema_name schema_oid:BIGINT view_name view_oid:BIGINT comment
        tags:MAP(VARCHAR,VARCHAR) internal:BOOLEAN temporary:BOOLEAN column_count:BIGINT sql is_bound:BOOLEAN""");
        forEach(context, Namespace.RELATION, CatalogEntry.class, (schema, entry) -> {
            if (isView(entry)) {
                int columns =
                        InformationSchema.columnsOf(schema, entry, context).size();
                entry(listing, schema, "view", entry)
                        .with("column_count", columns == 0 ? null : columns)
                        .with("sql", entry instanceof View view ? CatalogText.view(schema, view) : null)
                        .with("is_bound", columns > 0);
            }
        });
        return listing;
    }

    private static Listing columns(BindContext context) {
        Listing listing = new Listing("""
        database_name database_oid:BIGINT schema_name schema_oid:BIGINT table_name table_oid:BIGINT column_name
        column_index:INTEGER comment internal:BOOLEAN column_default is_nullable:BOOLEAN data_type data_type_id:BIGINT
        character_maximum_length:INTEGER numeric_precision:INTEGER numeric_precision_radix:INTEGER numeric_scale:INTEGER
        tags:MAP(VARCHAR,VARCHAR) is_generated:BOOLEAN generation_expression""");
        forEach(context, Namespace.RELATION, CatalogEntry.class, (schema, entry) -> {
            int position = 0;
            for (TableColumn column : InformationSchema.columnsOf(schema, entry, context)) {
                describe(column, listing.add())
                        .of(schema, "table", entry.name())
                        .with("column_index", ++position)
                        .with(
                                "comment",
                                entry.comments().ofColumn(column.name()).orElse(null))
                        .with("internal", false)
                        .with("is_nullable", !column.notNull())
                        .with("data_type_id", ListedType.of(column.type()).id())
                        .with("is_generated", column.generated() != null);
            }
        });
        return listing;
    }

    private static Listing indexes(BindContext context) {
        Listing listing = new Listing("""
        database_name database_oid:BIGINT schema_name schema_oid:BIGINT index_name index_oid:BIGINT table_name
        table_oid:BIGINT comment tags:MAP(VARCHAR,VARCHAR) is_unique:BOOLEAN is_primary:BOOLEAN expressions sql""");
        forEach(context, Namespace.RELATION, Table.class, (schema, table) -> {
            for (Constraint index : table.listedDefinition().constraints()) {
                String name = index.indexName();
                if (name != null) {
                    Value keys = Value.ofParts(
                            Type.list(Type.VARCHAR),
                            CatalogText.keys(index).stream().map(Value::of).toList());
                    listing.add()
                            .of(schema, "index", name)
                            .of(schema, "table", table.name())
                            .with("comment", table.comments().ofIndex(name).orElse(null))
                            .with("is_unique", index instanceof Constraint.Key)
                            .with("is_primary", false)
                            .with("expressions", Casts.toText(keys))
                            .with("sql", CatalogText.index(schema, table.name(), name, index));
                }
            }
        });
        return listing;
    }

    private static Listing sequences(BindContext context) {
        context.session().useOnce();
        Listing listing = new Listing("""
        database_name database_oid:BIGINT schema_name schema_oid:BIGINT sequence_name sequence_oid:BIGINT comment
        tags:MAP(VARCHAR,VARCHAR) temporary:BOOLEAN start_value:BIGINT min_value:BIGINT max_value:BIGINT
        increment_by:BIGINT cycle:BOOLEAN last_value:BIGINT sql""");
        forEach(
                context,
                Namespace.SEQUENCE,
                Sequence.class,
                (schema, sequence) -> entry(listing, schema, "sequence", sequence)
                        .with("start_value", sequence.start())
                        .with("min_value", sequence.least())
                        .with("max_value", sequence.greatest())
                        .with("increment_by", sequence.step())
                        .with("cycle", sequence.cycles())
                        .with("last_value", sequence.drawn() == 0 ? null : sequence.current())
                        .with("sql", CatalogText.sequence(schema, sequence)));
        return listing;
    }

    private static Listing types(BindContext context) {
        Listing listing = new Listing("""
        database_name database_oid:BIGINT schema_name schema_oid:BIGINT type_oid:BIGINT type_name type_size:BIGINT
        logical_type type_category comment tags:MAP(VARCHAR,VARCHAR) internal:BOOLEAN extension_name labels:VARCHAR[]
        parameters:VARCHAR[] parameter_types:VARCHAR[] varargs""");
        forEach(
                context,
                Namespace.TYPE,
                NamedType.class,
                (schema, type) -> describe(type.type(), entry(listing, schema, "type", type)));
        TypeNames.builtIn().forEach((name, type) -> {
            // Only one of a type's names has its id, so that a join by the id finds one row.
            boolean hasId = name.equals(ListedType.kindOf(type)) && !type.equals(Type.JSON);
            describe(type, listing.add())
                    .in(SYSTEM)
                    .with("type_name", Names.key(name))
                    .with("type_oid", hasId ? ListedType.of(type).id() : null)
                    .with("internal", true);
        });
        return listing;
    }

    private static Listing.Row describe(Type type, Listing.Row row) {
        String kind = ListedType.kindOf(type);
        ListedType listed = ListedType.of(type);
        return row.with("logical_type", kind.endsWith("TZ") ? type.toString() : kind)
                .with("type_size", listed.size())
                .with("type_category", listed.category())
                .with("labels", type.kind() == Type.Kind.ENUM ? type.labels() : null)
                .with("parameters", List.of())
                .with("parameter_types", List.of());
    }

    private static Listing settings(BindContext context) {
        Listing listing = new Listing("name value description input_type scope aliases:VARCHAR[] typed_value:VARIANT");
        for (SessionAccess.ListedSetting setting : context.session().listedSettings()) {
            Value value = context.session().setting(Names.key(setting.name()));
            listing.add()
                    .with("name", setting.name())
                    .with("value", Casts.toText(value))
                    .with("description", setting.description().isEmpty() ? null : setting.description())
                    .with("input_type", value.type())
                    .with("scope", setting.isGlobal() ? "GLOBAL" : "LOCAL")
                    .with("aliases", List.of())
                    .with(
                            "typed_value",
                            Constants.evaluate(Operand.convert(new Expression.Constant(value), Type.VARIANT)));
        }
        return listing;
    }

    private static Listing.Row entry(Listing listing, SchemaName schema, String kind, CatalogEntry entry) {
        return listing.add()
                .of(schema, kind, entry.name())
                .with("comment", entry.comments().text())
                .with("internal", false)
                .with("temporary", schema.equals(SearchPath.TEMP));
    }
}
