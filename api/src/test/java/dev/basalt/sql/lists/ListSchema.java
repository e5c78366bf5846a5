package dev.basalt.sql.lists;

import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A schema that never changes. */
record ListSchema(String name, List<CatalogEntry> all) implements Schema {
    @Override
    public List<CatalogEntry> entries(Namespace namespace) {
        return all.stream()
                .filter(entry -> entry.namespace() == namespace)
                .sorted(Comparator.comparing(CatalogEntry::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    @Override
    public Optional<CatalogEntry> find(Namespace namespace, String wanted) {
        return all.stream()
                .filter(entry -> entry.namespace() == namespace && entry.name().equalsIgnoreCase(wanted))
                .findFirst();
    }

    ListSchema without(Namespace namespace, String dropped) {
        List<CatalogEntry> rest = new ArrayList<>(all);
        find(namespace, dropped).ifPresent(rest::remove);
        return new ListSchema(name, rest);
    }

    ListSchema with(CatalogEntry entry) {
        List<CatalogEntry> more = new ArrayList<>(without(entry.namespace(), entry.name()).all);
        more.add(entry);
        return new ListSchema(name, more);
    }
}
