package dev.basalt.engine.storage.catalog;

import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.table.StoredTable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a key of a catalog holds. A table's slot is a new one after each change, and keeps its {@link Definition} until an ALTER. */
public final class EntrySlot extends RefCounted {
    public final Definition definition;

    /** Absent for a schema. */
    public final @Nullable CatalogEntry entry;

    /** Stays the same object where only the form of the rows changes, as in a compaction. */
    private final Object version;

    /** Its identity tells that a schema or an entry is still defined as it was. Its memory goes back with the last version that has it. */
    public static final class Definition extends RefCounted {
        public final String name;
        private final DefinitionMemory.Charge charge;

        private Definition(String name, DefinitionMemory.Charge charge) {
            this.name = name;
            this.charge = charge;
        }

        @Override
        protected long countParts(int change) {
            if (change < 0) {
                charge.release();
            }
            return 0;
        }
    }

    private EntrySlot(Definition definition, @Nullable CatalogEntry entry, Object version) {
        this.definition = definition;
        this.entry = entry;
        this.version = version;
    }

    /** The caller must retain it, or its memory never goes back. */
    public static EntrySlot of(CatalogEntry entry, DefinitionMemory memory) {
        return new EntrySlot(
                new Definition(entry.name(), memory.charge(entry instanceof Table table ? table.definition() : entry)),
                entry,
                new Object());
    }

    public static EntrySlot ofSchema(String name, DefinitionMemory.Charge charge) {
        return new EntrySlot(new Definition(name, charge), null, new Object());
    }

    /** Whether no transaction has changed anything from one to the other. */
    public static boolean areAlike(@Nullable EntrySlot one, @Nullable EntrySlot other) {
        return one == null || other == null ? one == other : one.version == other.version;
    }

    public StoredTable table() {
        return (StoredTable) Objects.requireNonNull(entry);
    }

    public EntrySlot with(StoredTable rows) {
        return new EntrySlot(definition, rows, new Object());
    }

    /** The slot with the same rows in another form. */
    public EntrySlot withRewritten(StoredTable rows) {
        return new EntrySlot(definition, rows, version);
    }

    @Override
    protected long countParts(int change) {
        return definition.count(change) + (entry instanceof StoredTable table ? table.count(change) : 0);
    }
}
