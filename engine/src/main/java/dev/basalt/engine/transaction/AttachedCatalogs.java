package dev.basalt.engine.transaction;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A database's catalogs, by their names. Safe for any thread. */
public final class AttachedCatalogs implements AutoCloseable {
    /** The name of a catalog in memory that has been given none. */
    public static final String MEMORY = "memory";

    /** The name under which each connection has a catalog of its own. */
    public static final String TEMP = "temp";

    private static final List<String> RESERVED = List.of(TEMP, Catalog.MAIN_SCHEMA, "system", "information_schema");

    private volatile NavigableMap<String, Catalog> catalogs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public AttachedCatalogs(String name, Catalog first) {
        catalogs.put(name, first);
    }

    /** The name that a file gives to its catalog: its own up to the first dot, with {@code _db} after a reserved one. */
    public static String nameFor(String path) {
        String file = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
        if (file.isEmpty() || file.equals(":memory:")) {
            return MEMORY;
        }
        String stem = Arrays.stream(file.split("\\.", -1))
                .filter(part -> !part.isEmpty())
                .findFirst()
                .orElse(file);
        return isReserved(stem) ? stem + "_db" : stem;
    }

    private static boolean isReserved(String name) {
        return RESERVED.stream().anyMatch(name::equalsIgnoreCase);
    }

    /** The map never changes. */
    public NavigableMap<String, Catalog> all() {
        return catalogs;
    }

    public boolean isReadOnly(String name) {
        Catalog catalog = catalogs.get(name);
        return catalog != null && catalog.isReadOnly();
    }

    public void requireWritable(String name) {
        if (isReadOnly(name)) {
            throw ErrorCode.READ_ONLY.error("database \"" + name + "\" is open read-only");
        }
    }

    /** Fails if the name cannot be given to a catalog now. */
    public void requireFree(String name) {
        if (isReserved(name)) {
            throw ErrorCode.NAME.error("\"" + name + "\" is reserved, and cannot name a database");
        }
        if (catalogs.containsKey(name)) {
            throw ErrorCode.NAME.error("database \"" + name + "\" already exists");
        }
    }

    /** Attaches a catalog again that was removed. If its name has been taken since, it gets a number after that, so that no table is lost. */
    synchronized String restore(String name, Catalog catalog) {
        String free = name;
        for (int number = 1; catalogs.containsKey(free); number++) {
            free = name + "_" + number;
        }
        attach(free, catalog);
        return free;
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

    /** Returns false if it has been removed before. Otherwise the caller closes it, or attaches it again. */
    synchronized boolean remove(Catalog catalog) {
        NavigableMap<String, Catalog> next = new TreeMap<>(catalogs);
        boolean found = next.values().remove(catalog);
        catalogs = next;
        return found;
    }

    synchronized void detach(Catalog catalog) {
        if (remove(catalog)) {
            catalog.close();
        }
    }

    @Override
    public synchronized void close() {
        catalogs.values().forEach(this::detach);
    }
}
