package dev.basalt.bridge;

import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.catalog.CatalogEntry;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.TableColumn;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.syntax.lex.Identifiers;
import java.util.List;
import java.util.stream.Stream;

/** What a session's database holds, for JDBC's metadata and the shell's completion. */
public record CatalogSnapshot(Session session) {
    /** The tables and views, in the order of their schemas and names. */
    public List<CatalogEntry> entries() {
        return catalog().schemas().stream()
                .flatMap(schema -> schema.entries().stream())
                .toList();
    }

    /** A view that no longer binds has none. */
    public List<TableColumn> columns(CatalogEntry entry) {
        if (entry instanceof MemoryTable table) {
            return table.columns();
        }
        return columnsOf(Identifiers.quote(catalog().holderOf(entry).name()) + "." + Identifiers.quote(entry.name()));
    }

    /** The columns of an item of a FROM clause, which is SQL text; none if it does not bind. */
    public List<TableColumn> columnsOf(String item) {
        try {
            return session.describe("FROM " + item, List.of()).stream()
                    .map(field -> new TableColumn(field.name(), field.type()))
                    .toList();
        } catch (BasaltException ignored) {
            return List.of();
        }
    }

    /** The scalar and aggregate functions, built in or added, in order. */
    public List<String> functions() {
        return Stream.concat(Functions.names().stream(), catalog().functions().names().stream())
                .filter(name -> Character.isLetter(name.charAt(0)))
                .distinct()
                .sorted()
                .toList();
    }

    private Catalog catalog() {
        return session.database().catalog();
    }
}
