package dev.basalt.engine.catalog;

import dev.basalt.engine.syntax.tree.Statement;

/** What a name in the {@link Catalog} stands for. */
public sealed interface CatalogEntry permits ExternalTable, MemoryTable, View {
    String name();

    default Statement.ObjectKind kind() {
        return this instanceof View ? Statement.ObjectKind.VIEW : Statement.ObjectKind.TABLE;
    }
}
