package dev.basalt.engine.plan;

import java.io.Serializable;

/** The full name of a table, or of anything else in a schema. */
public record QualifiedName(SchemaName schema, String name) implements Serializable {
    public String catalog() {
        return schema.catalog();
    }

    @Override
    public String toString() {
        return schema + "." + name;
    }
}
