package dev.basalt.engine.storage;

import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.table.StoredTable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a key of a catalog holds. A table's slot is a new one after each change, and keeps its {@link Definition} until an ALTER. */
final class EntrySlot extends RefCounted {
    final Definition definition;

    /** Absent for a schema. */
    final @Nullable CatalogEntry entry;

    /** Its identity tells that a schema or an entry is still defined as it was. Its memory goes back with the last version that has it. */
    static final class Definition extends RefCounted {
        final String name;
        private final DefinitionMemory.Charge charge;

        Definition(String name, DefinitionMemory.Charge charge) {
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

    EntrySlot(Definition definition, @Nullable CatalogEntry entry) {
        this.definition = definition;
        this.entry = entry;
    }

    StoredTable table() {
        return (StoredTable) Objects.requireNonNull(entry);
    }

    EntrySlot with(StoredTable rows) {
        return new EntrySlot(definition, rows);
    }

    @Override
    protected long countParts(int change) {
        return definition.count(change) + (entry instanceof StoredTable table ? table.count(change) : 0);
    }
}
