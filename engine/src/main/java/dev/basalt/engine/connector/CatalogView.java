package dev.basalt.engine.connector;

import dev.basalt.engine.plan.QualifiedName;
import java.util.List;
import java.util.Optional;

/** A catalog's definitions and rows at one moment. It never changes. Names are compared without regard to case. */
public interface CatalogView {
    /** In the order of their names. */
    List<Schema> schemas();

    Optional<Schema> schema(String name);

    /**
     * Equal for two views only if they have the same definitions, which lets a prepared plan be used again. It must hold no rows.
     * By default, statements are planned anew for each run.
     */
    default Optional<Object> definitionsVersion() {
        return Optional.empty();
    }

    default Optional<Table> table(QualifiedName name) {
        return schema(name.schema().schema()).flatMap(schema -> schema.table(name.name()));
    }
}
