package dev.basalt.engine.catalog;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables and views of one schema, by name without regard to case. Safe for any thread. */
public sealed class Namespace permits Catalog {
    private final String name;
    private final Map<String, CatalogEntry> entries = new TreeMap<>();
    private final Map<String, DefinitionMemory.Charge> charges = new HashMap<>();
    private final DefinitionMemory memory;
    private boolean ended;

    Namespace(String name, DefinitionMemory memory) {
        this.memory = memory;
        this.name = name;
    }

    public String name() {
        return name;
    }

    public DefinitionMemory definitionMemory() {
        return memory;
    }

    /** All entries, in the order of their names. */
    public synchronized List<CatalogEntry> entries() {
        return List.copyOf(entries.values());
    }

    public synchronized Optional<CatalogEntry> find(String name) {
        return Optional.ofNullable(entries.get(key(name)));
    }

    /** All names, in order. */
    public synchronized List<String> names() {
        return entries.values().stream().map(CatalogEntry::name).toList();
    }

    /**
     * Adds a table or view, and tells whether it did. The catalog takes a table over in any case: one that is not added
     * is closed.
     */
    public synchronized boolean create(CatalogEntry entry, Statement.OnConflict onConflict) {
        boolean added = false;
        try {
            if (ended) {
                throw ErrorCode.NAME.error("schema \"" + name + "\" has been dropped");
            }
            if (admits(entry.name(), entry.kind(), onConflict)) {
                recharge(entry.name(), memory.charge(definitionOf(entry)));
                release(entries.put(key(entry.name()), entry));
                added = true;
            }
            return added;
        } finally {
            if (!added) {
                release(entry);
            }
        }
    }

    /** Whether {@link #create} would add an entry now. Fails as it would. */
    public synchronized boolean admits(String name, Statement.ObjectKind kind, Statement.OnConflict onConflict) {
        CatalogEntry existing = entries.get(key(name));
        if (existing == null) {
            return true;
        }
        return switch (onConflict) {
            case IGNORE -> false;
            case FAIL -> throw ErrorCode.NAME.error("%s \"%s\" already exists".formatted(word(existing.kind()), name));
            case REPLACE -> {
                requireKind(existing, kind);
                yield true;
            }
        };
    }

    public synchronized void drop(String name, Statement.ObjectKind kind, boolean ifExists) {
        if (canDrop(name, kind, ifExists)) {
            recharge(name, null);
            release(entries.remove(key(name)));
        }
    }

    /** Puts the successor of an entry in its place, under a name that may be new. Its definition is charged before it is made. */
    public synchronized void replace(
            CatalogEntry entry, String name, Record definition, Supplier<CatalogEntry> successor) {
        if (!entry.equals(entries.get(key(entry.name())))) {
            throw missing(entry.name(), entry.kind(), List.of());
        }
        if (!key(name).equals(key(entry.name()))) {
            admits(name, entry.kind(), Statement.OnConflict.FAIL);
        }
        DefinitionMemory.Charge charge = memory.charge(definition);
        CatalogEntry next;
        try {
            next = successor.get();
        } catch (RuntimeException | Error failure) {
            charge.release();
            throw failure;
        }
        recharge(entry.name(), null);
        recharge(name, charge);
        entries.remove(key(entry.name()));
        entries.put(key(name), next);
    }

    public synchronized List<MemoryTable> tables() {
        return entries.values().stream()
                .filter(MemoryTable.class::isInstance)
                .map(MemoryTable.class::cast)
                .toList();
    }

    /** Whether {@link #drop} would remove an entry now. Fails as it would. */
    public synchronized boolean canDrop(String name, Statement.ObjectKind kind, boolean ifExists) {
        CatalogEntry existing = entries.get(key(name));
        if (existing != null) {
            requireKind(existing, kind);
        } else if (!ifExists) {
            throw missing(name, kind, List.of());
        }
        return existing != null;
    }

    /** The error for an unknown name, which suggests a near one from the catalog or from {@code others}. */
    public BasaltException missing(String name, Statement.ObjectKind kind, List<String> others) {
        List<String> candidates = new ArrayList<>(others);
        candidates.addAll(names());
        return ErrorCode.NAME.error("%s \"%s\" does not exist.%s"
                .formatted(word(kind), name, NameSuggestions.suggestion(name, candidates)));
    }

    /** Drops the schema, which must be empty unless its entries are to go with it. */
    synchronized void end(boolean cascade) {
        if (!cascade && !entries.isEmpty()) {
            throw ErrorCode.CONSTRAINT.error(
                    "schema \"" + name + "\" is not empty; CASCADE drops its tables and views too");
        }
        ended = true;
        entries.values().forEach(Namespace::release);
        entries.clear();
        charges.values().forEach(DefinitionMemory.Charge::release);
        charges.clear();
    }

    /** Gives back what a name has been charged, and notes its new charge if it has one. */
    private void recharge(String name, DefinitionMemory.@Nullable Charge charge) {
        DefinitionMemory.Charge old = charge == null ? charges.remove(key(name)) : charges.put(key(name), charge);
        if (old != null) {
            old.release();
        }
    }

    private static Object definitionOf(CatalogEntry entry) {
        return switch (entry) {
            case MemoryTable table -> table.definition();
            case View view -> view;
            case ExternalTable table -> table.name();
        };
    }

    private static void requireKind(CatalogEntry entry, Statement.ObjectKind kind) {
        if (entry.kind() != kind) {
            throw ErrorCode.NAME.error(
                    "\"%s\" is a %s, not a %s".formatted(entry.name(), word(entry.kind()), word(kind)));
        }
    }

    private static void release(@Nullable CatalogEntry entry) {
        if (entry instanceof MemoryTable table) {
            table.close();
        }
    }

    private static String word(Statement.ObjectKind kind) {
        return key(kind.name());
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
