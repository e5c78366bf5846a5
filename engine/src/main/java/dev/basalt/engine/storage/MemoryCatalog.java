package dev.basalt.engine.storage;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.engine.connector.Conflicts;
import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.memory.Reservation;
import java.util.Collection;

/** A catalog on the heap. It counts the memory of all versions that are in use, and each shared part once. */
public final class MemoryCatalog implements Catalog {
    private final Reservation memory;
    private final DefinitionMemory definitions;
    private final Claims claims = new Claims();
    private volatile Root root;
    private boolean closed;

    public MemoryCatalog(MemoryBudget budget, DefinitionMemory definitions) {
        this.memory = budget.open(MemoryTag.IN_MEMORY_TABLE, "a table");
        this.definitions = definitions;
        this.root = Root.initial(new EntrySlot(new EntrySlot.Definition(MAIN_SCHEMA, definitions.nothing()), null));
        retain(root);
    }

    @Override
    public synchronized CatalogTransaction begin(boolean autoCommit) {
        return new MemoryTransaction(this, root, autoCommit);
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            publish(Root.initial(new EntrySlot(new EntrySlot.Definition(MAIN_SCHEMA, definitions.nothing()), null)));
        }
    }

    /** What has been committed. */
    Root root() {
        return root;
    }

    Claims claims() {
        return claims;
    }

    /** Memory for what is being built, until it is {@linkplain #retain retained}. */
    Reservation openWork(String table) {
        return memory.budget().open(MemoryTag.IN_MEMORY_TABLE, "table \"" + table + "\"");
    }

    EntrySlot.Definition define(String name, Object contents) {
        return new EntrySlot.Definition(name, definitions.charge(contents));
    }

    /** Counts a version as in use. Its new parts were reserved while they were built, so the limit refuses nothing here. */
    synchronized void retain(RefCounted version) {
        long bytes = version.count(1);
        if (bytes > 0) {
            memory.growRegardless(bytes);
        }
    }

    synchronized void release(RefCounted version) {
        long bytes = version.count(-1);
        if (bytes > 0) {
            memory.shrink(bytes);
        }
    }

    /** Gives some keys the slots that they have in {@code prepared}. The caller holds their latches. */
    synchronized void commit(Root base, Root prepared, Collection<EntryKey> keys) {
        requireOpen();
        Root next = prepared;
        if (root != base) {
            next = root;
            for (EntryKey key : keys) {
                next = next.with(key, prepared.get(key));
            }
        }
        publish(next);
    }

    synchronized void requireOpen() {
        if (closed) {
            throw Conflicts.passing("the database has been detached");
        }
    }

    private void publish(Root next) {
        Root old = root;
        retain(next);
        root = next;
        release(old);
    }
}
