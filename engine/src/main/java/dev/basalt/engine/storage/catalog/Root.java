package dev.basalt.engine.storage.catalog;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.CatalogView;
import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.table.StoredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All of a catalog at one moment: its definitions, and a version of each table. */
public final class Root extends RefCounted implements CatalogView {
    /** The version of every catalog in which nothing has been defined yet. Connections without temporary objects thus share plans. */
    private static final Object NOTHING_DEFINED = new Object();

    private static final EntryKey BEFORE_ALL = new EntryKey("", -2, "");

    private final @Nullable EntryTree tree;
    private final Object definitionsVersion;

    private Root(@Nullable EntryTree tree, Object definitionsVersion) {
        this.tree = tree;
        this.definitionsVersion = definitionsVersion;
    }

    public static Root initial(DefinitionMemory memory) {
        EntrySlot mainSchema = EntrySlot.ofSchema(Catalog.MAIN_SCHEMA, memory.nothing());
        return new Root(EntryTree.with(null, EntryKey.ofSchema(Catalog.MAIN_SCHEMA), mainSchema), NOTHING_DEFINED);
    }

    public @Nullable EntrySlot get(EntryKey key) {
        return EntryTree.get(tree, key);
    }

    public EntrySlot require(EntryKey key) {
        return Objects.requireNonNull(get(key));
    }

    public EntrySlot.@Nullable Definition definitionAt(EntryKey key) {
        EntrySlot slot = get(key);
        return slot == null ? null : slot.definition;
    }

    /** Null removes the key. */
    public Root with(EntryKey key, @Nullable EntrySlot slot) {
        boolean keepsDefinitions = definitionAt(key) == (slot == null ? null : slot.definition);
        return new Root(EntryTree.with(tree, key, slot), keepsDefinitions ? definitionsVersion : new Object());
    }

    /** In their order, in which a schema comes before its entries. */
    public List<EntryKey> keys() {
        List<EntryKey> keys = new ArrayList<>();
        for (EntryKey key = EntryTree.after(tree, BEFORE_ALL); key != null; key = EntryTree.after(tree, key)) {
            keys.add(key);
        }
        return keys;
    }

    public List<EntryKey> storedTables() {
        return keys().stream()
                .filter(key -> require(key).entry instanceof StoredTable)
                .toList();
    }

    public List<EntryKey> keysIn(EntryKey schema) {
        List<EntryKey> keys = new ArrayList<>();
        for (EntryKey key = EntryTree.after(tree, schema);
                key != null && key.schema().equals(schema.schema());
                key = EntryTree.after(tree, key)) {
            keys.add(key);
        }
        return keys;
    }

    @Override
    public List<Schema> schemas() {
        List<Schema> schemas = new ArrayList<>();
        for (EntryKey key = EntryTree.after(tree, BEFORE_ALL);
                key != null;
                key = EntryTree.after(tree, key.endOfSchema())) {
            schemas.add(new StoredSchema(require(key).definition.name));
        }
        return schemas;
    }

    @Override
    public Optional<Schema> schema(String name) {
        return Optional.ofNullable(get(EntryKey.ofSchema(name))).map(slot -> new StoredSchema(slot.definition.name));
    }

    @Override
    public Optional<Object> definitionsVersion() {
        return Optional.of(definitionsVersion);
    }

    @Override
    protected long countParts(int change) {
        return tree == null ? 0 : tree.count(change);
    }

    private final class StoredSchema implements Schema {
        private final String name;

        StoredSchema(String name) {
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public List<CatalogEntry> entries(Namespace namespace) {
            List<CatalogEntry> entries = new ArrayList<>();
            EntryKey first = EntryKey.of(name, namespace, "");
            for (EntryKey key = get(first) != null ? first : EntryTree.after(tree, first);
                    key != null && key.schema().equals(first.schema()) && key.namespace() == first.namespace();
                    key = EntryTree.after(tree, key)) {
                entries.add(Objects.requireNonNull(require(key).entry));
            }
            return entries;
        }

        @Override
        public Optional<CatalogEntry> find(Namespace namespace, String entry) {
            return Optional.ofNullable(get(EntryKey.of(name, namespace, entry))).map(slot -> slot.entry);
        }
    }
}
