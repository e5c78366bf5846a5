package dev.basalt.engine.plan;

import java.io.Serializable;

/** A schema, with the name of the catalog that holds it. Both are spelled as they were defined. */
public record SchemaName(String catalog, String schema) implements Serializable {
    public QualifiedName resolve(String name) {
        return new QualifiedName(this, name);
    }

    @Override
    public String toString() {
        return catalog + "." + schema;
    }
}
