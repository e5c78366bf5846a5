package dev.basalt.engine.transaction;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A database's catalogs, by their names. Safe for any thread. */
public final class AttachedCatalogs implements AutoCloseable {
    /** The name of the catalog that a database starts with. */
    public static final String FIRST = "memory";

    /** The name under which each connection has a catalog of its own. */
    public static final String TEMP = "temp";

    private static final List<String> RESERVED = List.of(TEMP, Catalog.MAIN_SCHEMA, "system", "information_schema");

    private volatile NavigableMap<String, Catalog> catalogs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public AttachedCatalogs(Catalog first) {
        catalogs.put(FIRST, first);
    }

    /** The map never changes. */
    public NavigableMap<String, Catalog> all() {
        return catalogs;
    }

    /** Fails if the name cannot be given to a catalog now. */
    public void requireFree(String name) {
        if (RESERVED.stream().anyMatch(name::equalsIgnoreCase)) {
            throw ErrorCode.NAME.error("\"" + name + "\" is reserved, and cannot name a database");
        }
        if (catalogs.containsKey(name)) {
            throw ErrorCode.NAME.error("database \"" + name + "\" already exists");
        }
    }

    /** Takes the catalog over, and closes it if the name is taken. */
    synchronized void attach(String name, Catalog catalog) {
        try {
            requireFree(name);
        } catch (BasaltException taken) {
            catalog.close();
            throw taken;
        }
        NavigableMap<String, Catalog> next = new TreeMap<>(catalogs);
        next.put(name, catalog);
        catalogs = next;
    }

    /** Closes the catalog, unless it has been detached before. */
    synchronized void detach(Catalog catalog) {
        NavigableMap<String, Catalog> next = new TreeMap<>(catalogs);
        if (next.values().remove(catalog)) {
            catalogs = next;
            catalog.close();
        }
    }

    @Override
    public synchronized void close() {
        catalogs.values().forEach(this::detach);
    }
}
