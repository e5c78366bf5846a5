package dev.basalt.engine.connector;

import dev.basalt.engine.syntax.tree.Statement;
import java.util.List;

/** A named expression or query with parameters. Its overloads are all of one of these kinds. */
public record Macro(String name, List<Statement.MacroOverload> overloads, Comments comments) implements CatalogEntry {
    public boolean isTable() {
        return overloads.getFirst().table();
    }
}
