package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.tree.Constraint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The constraints of all tables, as {@code duckdb_constraints()} and the views of {@code information_schema} show them. */
final class ConstraintListings {
    private static final String CONSTRAINT = "constraint_catalog constraint_schema constraint_name";
    private static final String TABLE = "table_catalog table_schema table_name";

    /** A constraint with its schema. A foreign key also has the key that it refers to. */
    private record Item(
            SchemaName schema,
            ListedConstraint listed,
            @Nullable ListedConstraint parent) {
        Listing.Row addTo(Listing listing) {
            return listing.add()
                    .naming("constraint", schema, listed.name())
                    .naming("table", schema, listed.table().name())
                    .with("constraint_type", isNotNull() ? "CHECK" : listed.kind());
        }

        boolean isNotNull() {
            return listed.constraint() == null;
        }

        boolean isCheck() {
            return isNotNull() || listed.constraint() instanceof Constraint.Check;
        }
    }

    private ConstraintListings() {}

    static Listing all(BindContext context) {
        Listing listing = new Listing("""
        database_name database_oid:BIGINT schema_name schema_oid:BIGINT table_name table_oid:BIGINT constraint_index:BIGINT
        constraint_type constraint_text expression constraint_column_indexes:BIGINT[] constraint_column_names:VARCHAR[]
        constraint_name referenced_table referenced_column_names:VARCHAR[]""");
        int index = 0;
        for (Item item : items(context)) {
            ListedConstraint listed = item.listed;
            Listing.Row row = listing.add()
                    .of(item.schema, "table", listed.table().name())
                    .with("constraint_index", index++)
                    .with("constraint_type", listed.kind())
                    .with("constraint_text", listed.text(item.schema))
                    .with("constraint_column_indexes", listed.table().indexesOf(listed.columns()))
                    .with("constraint_column_names", listed.columns())
                    .with("constraint_name", listed.name())
                    .with("referenced_column_names", List.of());
            if (listed.constraint() instanceof Constraint.Check check) {
                row.with("expression", CatalogText.expression(check.condition()));
            } else if (listed.constraint() instanceof Constraint.ForeignKey key) {
                row.with("referenced_table", key.table().last()).with("referenced_column_names", key.referenced());
            }
        }
        return listing;
    }

    static Listing tableConstraints(BindContext context) {
        Listing listing = new Listing(
                CONSTRAINT + " " + TABLE + " constraint_type is_deferrable initially_deferred enforced nulls_distinct");
        for (Item item : items(context)) {
            item.addTo(listing)
                    .with("is_deferrable", "NO")
                    .with("initially_deferred", "NO")
                    .with("enforced", "YES")
                    .with("nulls_distinct", "YES");
        }
        return listing;
    }

    static Listing keyColumnUsage(BindContext context) {
        Listing listing = new Listing(
                CONSTRAINT + " " + TABLE + " column_name ordinal_position:BIGINT position_in_unique_constraint:BIGINT");
        for (Item item : items(context)) {
            List<String> columns = item.isCheck() ? List.of() : item.listed.columns();
            for (int index = 0; index < columns.size(); index++) {
                Listing.Row row = item.addTo(listing)
                        .with("column_name", columns.get(index))
                        .with("ordinal_position", index + 1);
                if (item.parent != null && item.listed.constraint() instanceof Constraint.ForeignKey key) {
                    row.with(
                            "position_in_unique_constraint",
                            Names.indexOf(
                                            item.parent.columns(),
                                            key.referenced().get(index))
                                    + 1);
                }
            }
        }
        return listing;
    }

    static Listing referentialConstraints(BindContext context) {
        Listing listing = new Listing(
                CONSTRAINT
                        + " unique_constraint_catalog unique_constraint_schema unique_constraint_name match_option update_rule delete_rule");
        for (Item item : items(context)) {
            if (item.parent != null) {
                item.addTo(listing)
                        .naming("unique_constraint", item.schema, item.parent.name())
                        .with("match_option", "NONE")
                        .with("update_rule", "NO ACTION")
                        .with("delete_rule", "NO ACTION");
            }
        }
        return listing;
    }

    static Listing checkConstraints(BindContext context) {
        Listing listing = new Listing(CONSTRAINT + " check_clause");
        for (Item item : items(context)) {
            if (item.isCheck()) {
                item.addTo(listing)
                        .with(
                                "check_clause",
                                item.isNotNull()
                                        ? item.listed.columns().getFirst() + " IS NOT NULL"
                                        : item.listed.text(item.schema));
            }
        }
        return listing;
    }

    static Listing constraintColumnUsage(BindContext context) {
        Listing listing = new Listing(TABLE + " column_name " + CONSTRAINT + " constraint_type constraint_text");
        for (Item item : items(context)) {
            if (!item.isNotNull()) {
                String text = item.listed.text(item.schema);
                item.listed
                        .columns()
                        .forEach(column ->
                                item.addTo(listing).with("column_name", column).with("constraint_text", text));
            }
        }
        return listing;
    }

    static Listing constraintTableUsage(BindContext context) {
        Listing listing = new Listing(TABLE + " " + CONSTRAINT + " constraint_type");
        items(context).stream().filter(item -> !item.isNotNull()).forEach(item -> item.addTo(listing));
        return listing;
    }

    private static List<Item> items(BindContext context) {
        List<Item> items = new ArrayList<>();
        for (SchemaName name : context.catalogs().allSchemas()) {
            Schema schema = context.catalogs().schema(name);
            Map<String, List<ListedConstraint>> all = ListedConstraint.byTable(schema);
            all.values().stream()
                    .flatMap(List::stream)
                    .forEach(listed -> items.add(new Item(
                            name,
                            listed,
                            listed.constraint() instanceof Constraint.ForeignKey key
                                    ? ListedConstraint.referencedBy(key, all, schema)
                                            .orElse(null)
                                    : null)));
        }
        return items;
    }
}
