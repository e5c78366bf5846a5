package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of {@code information_schema}, as constants that are taken from the catalog when a statement is bound. */
public final class InformationSchema {
    public static final String NAME = "information_schema";

    private static final Map<String, Function<BindContext, Listing>> TABLES = new TreeMap<>(Map.ofEntries(
            Map.entry("schemata", InformationSchema::schemata),
            Map.entry("tables", InformationSchema::tables),
            Map.entry("columns", InformationSchema::columns),
            Map.entry("views", InformationSchema::views),
            Map.entry("sequences", InformationSchema::sequences),
            Map.entry("character_sets", InformationSchema::characterSets),
            Map.entry("table_constraints", ConstraintListings::tableConstraints),
            Map.entry("key_column_usage", ConstraintListings::keyColumnUsage),
            Map.entry("referential_constraints", ConstraintListings::referentialConstraints),
            Map.entry("check_constraints", ConstraintListings::checkConstraints),
            Map.entry("constraint_column_usage", ConstraintListings::constraintColumnUsage),
            Map.entry("constraint_table_usage", ConstraintListings::constraintTableUsage)));

    /** A column is VARCHAR unless a type follows its name. */
    private static final String SCHEMATA_COLUMNS = """
            catalog_name schema_name schema_owner default_character_set_catalog default_character_set_schema
            default_character_set_name sql_path""";

    private static final String TABLES_COLUMNS = """
            table_catalog table_schema table_name table_type self_referencing_column_name reference_generation
            user_defined_type_catalog user_defined_type_schema user_defined_type_name is_insertable_into is_typed
            commit_action TABLE_COMMENT""";

    private static final String COLUMNS_COLUMNS = """
            table_catalog table_schema table_name column_name ordinal_position:INTEGER column_default is_nullable
            data_type character_maximum_length:INTEGER character_octet_length:INTEGER numeric_precision:INTEGER
            numeric_precision_radix:INTEGER numeric_scale:INTEGER datetime_precision:INTEGER interval_type
            interval_precision:INTEGER character_set_catalog character_set_schema character_set_name collation_catalog
            collation_schema collation_name domain_catalog domain_schema domain_name udt_catalog udt_schema udt_name
            scope_catalog scope_schema scope_name maximum_cardinality:BIGINT dtd_identifier is_self_referencing:BOOLEAN
            is_identity:BOOLEAN identity_generation identity_start identity_increment identity_maximum identity_minimum
            identity_cycle:BOOLEAN is_generated generation_expression is_updatable:BOOLEAN COLUMN_COMMENT""";

    private InformationSchema() {}

    /** Every database has this schema, and its tables tell of all databases. */
    public static Optional<SchemaName> namedBy(List<String> qualifier, BindContext context) {
        if (qualifier.isEmpty() || qualifier.size() > 2 || !Names.same(qualifier.getLast(), NAME)) {
            return Optional.empty();
        }
        String catalog =
                qualifier.size() == 1 ? context.catalogs().path().current().catalog() : qualifier.getFirst();
        return qualifier.size() == 1
                        || Names.same(catalog, "system")
                        || context.catalogs().snapshot().catalog(catalog).isPresent()
                ? Optional.of(new SchemaName(catalog, NAME))
                : Optional.empty();
    }

    public static BoundStatement.Query table(String name, BindContext context) {
        Function<BindContext, Listing> listing = TABLES.get(Names.key(name));
        if (listing == null) {
            throw ErrorCode.UNSUPPORTED.error("information_schema." + name + " is not supported; its tables are "
                    + String.join(", ", TABLES.keySet()));
        }
        return listing.apply(context).bind(context);
    }

    private static Listing schemata(BindContext context) {
        Listing listing = new Listing(SCHEMATA_COLUMNS);
        context.catalogs()
                .allSchemas()
                .forEach(schema ->
                        listing.add().with("catalog_name", schema.catalog()).with("schema_name", schema.schema()));
        return listing;
    }

    private static Listing tables(BindContext context) {
        Listing listing = new Listing(TABLES_COLUMNS);
        CatalogListings.forEach(
                context,
                Namespace.RELATION,
                CatalogEntry.class,
                (schema, entry) -> listing.add()
                        .naming("table", schema, entry.name())
                        .with(
                                "table_type",
                                CatalogListings.isView(entry)
                                        ? "VIEW"
                                        : schema.equals(SearchPath.TEMP) ? "LOCAL TEMPORARY" : "BASE TABLE")
                        .with("is_insertable_into", entry instanceof Table table && table.isWritable() ? "YES" : "NO")
                        .with("is_typed", "NO")
                        .with("TABLE_COMMENT", entry.comments().text()));
        return listing;
    }

    private static Listing columns(BindContext context) {
        Listing listing = new Listing(COLUMNS_COLUMNS);
        CatalogListings.forEach(context, Namespace.RELATION, CatalogEntry.class, (schema, entry) -> {
            int position = 0;
            for (TableColumn column : columnsOf(schema, entry, context)) {
                CatalogListings.describe(column, listing.add())
                        .naming("table", schema, entry.name())
                        .with("ordinal_position", ++position)
                        .with("is_nullable", column.notNull() ? "NO" : "YES")
                        .with("is_generated", column.generated() == null ? "NEVER" : "ALWAYS")
                        .with(
                                "COLUMN_COMMENT",
                                entry.comments().ofColumn(column.name()).orElse(null));
            }
        });
        return listing;
    }

    private static Listing views(BindContext context) {
        String refusals =
                "is_updatable is_insertable_into is_trigger_updatable is_trigger_deletable is_trigger_insertable_into";
        Listing listing = new Listing("table_catalog table_schema table_name view_definition check_option " + refusals);
        CatalogListings.forEach(context, Namespace.RELATION, CatalogEntry.class, (schema, entry) -> {
            if (CatalogListings.isView(entry)) {
                Listing.Row row = listing.add()
                        .naming("table", schema, entry.name())
                        .with("view_definition", entry instanceof View view ? CatalogText.view(schema, view) : null)
                        .with("check_option", "NONE");
                Stream.of(refusals.split(" ")).forEach(column -> row.with(column, "NO"));
            }
        });
        return listing;
    }

    /** DuckDB lacks this one, so its columns are the standard's. */
    private static Listing sequences(BindContext context) {
        Listing listing = new Listing("""
        sequence_catalog sequence_schema sequence_name data_type numeric_precision:INTEGER numeric_precision_radix:INTEGER
        numeric_scale:INTEGER start_value:BIGINT minimum_value:BIGINT maximum_value:BIGINT increment:BIGINT cycle_option""");
        CatalogListings.forEach(
                context,
                Namespace.SEQUENCE,
                Sequence.class,
                (schema, sequence) -> CatalogListings.describe(
                                new TableColumn(sequence.name(), Type.BIGINT), listing.add())
                        .naming("sequence", schema, sequence.name())
                        .with("start_value", sequence.start())
                        .with("minimum_value", sequence.least())
                        .with("maximum_value", sequence.greatest())
                        .with("increment", sequence.step())
                        .with("cycle_option", sequence.cycles() ? "YES" : "NO"));
        return listing;
    }

    private static Listing characterSets(BindContext context) {
        Listing listing = new Listing("""
        character_set_catalog character_set_schema character_set_name character_repertoire form_of_use
        default_collate_catalog default_collate_schema default_collate_name""");
        listing.add()
                .with("character_set_name", "UTF8")
                .with("character_repertoire", "UCS")
                .with("form_of_use", "UTF8")
                .naming(
                        "default_collate",
                        new SchemaName(context.catalogs().path().current().catalog(), "pg_catalog"),
                        "ucs_basic");
        return listing;
    }

    /** A view that cannot be bound now, such as one over a dropped table, has none. */
    public static List<TableColumn> columnsOf(SchemaName schema, CatalogEntry entry, BindContext context) {
        return switch (entry) {
            case Table table -> table.listedDefinition().columns();
            case View view -> {
                try {
                    BoundStatement.Query query = context.bindView(view, schema);
                    yield IntStream.range(0, query.names().size())
                            .mapToObj(index -> new TableColumn(
                                    query.names().get(index),
                                    query.columns().get(index).type()))
                            .toList();
                } catch (BasaltException broken) {
                    TaskContext.checkpoint();
                    yield List.of();
                }
            }
            default -> List.of();
        };
    }

    /** What a row does not mention is NULL. */
    static BoundStatement.Query table(String layout, List<Map<String, Value>> rows, BindContext context) {
        return new Listing(layout).addAll(rows).bind(context);
    }
}
