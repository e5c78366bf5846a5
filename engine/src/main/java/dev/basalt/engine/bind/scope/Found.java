package dev.basalt.engine.bind.scope;

import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.SchemaName;

/** An entry of a catalog, with the schema that has it. */
public record Found<E extends CatalogEntry>(SchemaName schema, E entry) {
    public QualifiedName name() {
        return schema.resolve(entry.name());
    }
}
