package dev.basalt.engine.bind.scope;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.transaction.AttachedCatalogs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Where a connection looks for names without a schema, and makes new objects.
 *
 * @param first the catalog that the database was opened with
 * @param schemas those that USE or SET have chosen, if any
 */
public record SearchPath(String first, List<SchemaName> schemas) {
    public static final SchemaName TEMP = new SchemaName(AttachedCatalogs.TEMP, Catalog.MAIN_SCHEMA);

    public SearchPath with(List<SchemaName> chosen) {
        return new SearchPath(first, chosen);
    }

    /** The schema in which objects are made. */
    public SchemaName current() {
        return schemas.isEmpty() ? new SchemaName(first, Catalog.MAIN_SCHEMA) : schemas.getFirst();
    }

    /** All schemas that are searched, in order. */
    public List<SchemaName> searched() {
        List<SchemaName> all = new ArrayList<>(List.of(TEMP));
        all.addAll(schemas);
        all.add(new SchemaName(current().catalog(), Catalog.MAIN_SCHEMA));
        return all;
    }

    /** As SET takes it. */
    @Override
    public String toString() {
        return schemas.stream()
                .map(schema ->
                        Identifiers.quoteIfNeeded(schema.catalog()) + "." + Identifiers.quoteIfNeeded(schema.schema()))
                .collect(Collectors.joining(","));
    }
}
