package dev.basalt.engine.storage.record;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.connector.KeyBinder;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.catalog.EntryKey;
import dev.basalt.engine.storage.catalog.EntrySlot;
import dev.basalt.engine.storage.catalog.Root;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.table.RowChanges;
import dev.basalt.engine.storage.table.StoredTable;
import dev.basalt.engine.storage.table.TableEditor;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a catalog from lists of records: first those of a checkpoint, and then those of each commit. It is for one thread at a time. */
public final class Replay implements AutoCloseable {
    private final BlockStore store;
    private final DefinitionMemory memory;
    private final KeyBinder keys;
    private final Consumer<StoredTable> onSaved;
    private final Map<Long, Sequence.Counter> counters = new HashMap<>();
    private Root root;

    /** {@code rest} has the table's contents. */
    private record NewTable(DefinitionReader.Unkeyed definition, ByteReader rest) {}

    /** {@code onSaved} is told of each version of a table that a record names by its blocks, while that is in use. */
    public Replay(BlockStore store, DefinitionMemory memory, KeyBinder keys, Consumer<StoredTable> onSaved) {
        this.store = store;
        this.memory = memory;
        this.keys = keys;
        this.onSaved = onSaved;
        this.root = Root.initial(memory);
        store.retain(root);
    }

    /** It is in use until the next records are applied. */
    public Root root() {
        return root;
    }

    public void applyCheckpoint(Block catalog) {
        ByteReader in = new ByteReader(catalog.bytes());
        apply(in.slice(in.getNumber()));
    }

    public void apply(ByteReader records) {
        DefinitionReader definitions = new DefinitionReader();
        // The keys of a table depend on its parents, which may come after it.
        Map<EntryKey, NewTable> tables = new LinkedHashMap<>();
        while (records.hasMore()) {
            TaskContext.checkpoint();
            int code = records.getByte();
            ByteReader in = records.slice(records.getInt());
            if (code < RecordKind.FIRST_OPTIONAL) {
                apply(RecordKind.of(code), in, definitions, tables);
            }
        }
        tables.forEach((key, table) -> addTable(key, table, tables));
    }

    /** Has all sequences ask for permits from now on. */
    public void handOverTo(SequencePermits permits) {
        counters.forEach((id, counter) -> permits.adopt(counter, id));
    }

    @Override
    public void close() {
        store.release(root);
    }

    private void apply(RecordKind kind, ByteReader in, DefinitionReader definitions, Map<EntryKey, NewTable> tables) {
        switch (kind) {
            case SCHEMA -> {
                String name = in.getText();
                if (!name.equals(Catalog.MAIN_SCHEMA)) {
                    set(EntryKey.ofSchema(name), EntrySlot.ofSchema(name, memory.charge(name)));
                }
            }
            case TABLE -> {
                String schema = in.getText();
                DefinitionReader.Unkeyed table = definitions.table(in);
                tables.put(EntryKey.ofTable(schema, table.table().name()), new NewTable(table, in));
            }
            case VIEW -> put(in.getText(), definitions.view(in));
            case MACRO -> put(in.getText(), definitions.macro(in));
            case TYPE -> put(in.getText(), definitions.type(in));
            case SEQUENCE -> put(in.getText(), definitions.sequence(in, drawn(in)));
            case DRAWN -> drawn(in);
            case DROP_SCHEMA -> set(EntryKey.ofSchema(in.getText()), null);
            case DROP_RELATION -> drop(Namespace.RELATION, in);
            case DROP_MACRO -> drop(Namespace.MACRO, in);
            case DROP_TYPE -> drop(Namespace.TYPE, in);
            case DROP_SEQUENCE -> drop(Namespace.SEQUENCE, in);
            case CONTENTS -> {
                EntryKey key = tableKey(in);
                setSaved(key, root.require(key).table(), in, root.require(key)::with);
            }
            case ROWS -> applyRows(tableKey(in), in);
        }
    }

    private void addTable(EntryKey key, NewTable added, Map<EntryKey, NewTable> tables) {
        TableDefinition table = added.definition.table();
        Function<String, TableDefinition> parents = name -> {
            EntryKey parent = EntryKey.ofTable(key.schema(), name);
            NewTable fresh = tables.get(parent);
            return fresh != null
                    ? fresh.definition.table()
                    : root.require(existing(parent)).table().definition();
        };
        TableDefinition keyed = table.constraints().isEmpty()
                ? table
                : new TaskContext(() -> {}, store.budget(), added.definition.zone(), bytes -> {})
                        .over(() -> keys.withKeys(table, parents));
        setSaved(key, StoredTable.empty(keyed, store), added.rest, rows -> EntrySlot.of(rows, memory));
    }

    private void setSaved(EntryKey key, StoredTable like, ByteReader in, Function<StoredTable, EntrySlot> slot) {
        try (Workspace work = store.openWorkspace(like.name())) {
            StoredTable table = like.read(in, work);
            set(key, slot.apply(table));
            onSaved.accept(table);
        }
    }

    private void applyRows(EntryKey key, ByteReader in) {
        EntrySlot slot = root.require(key);
        try (Workspace work = store.openWorkspace(slot.definition.name);
                TableEditor editor = new TableEditor(slot.table(), work).rebasedFrom(in.getNumber())) {
            for (int left = in.getCount(); left > 0; left--) {
                editor.apply(RowChanges.read(slot.table(), in));
            }
            set(key, slot.with(editor.build()));
        }
    }

    private Sequence.Counter drawn(ByteReader in) {
        Sequence.Counter counter = counters.computeIfAbsent(in.getLong(), unused -> new Sequence.Counter());
        counter.skipTo(in.getNumber());
        return counter;
    }

    private EntryKey tableKey(ByteReader in) {
        return existing(EntryKey.ofTable(in.getText(), in.getText()));
    }

    private EntryKey existing(EntryKey table) {
        EntrySlot slot = root.get(table);
        if (slot == null || !(slot.entry instanceof StoredTable)) {
            throw ByteReader.malformed("a record names the missing table " + table);
        }
        return table;
    }

    private void put(String schema, CatalogEntry entry) {
        set(EntryKey.of(schema, entry.namespace(), entry.name()), EntrySlot.of(entry, memory));
    }

    private void drop(Namespace namespace, ByteReader in) {
        set(EntryKey.of(in.getText(), namespace, in.getText()), null);
    }

    private void set(EntryKey key, @Nullable EntrySlot slot) {
        Root next = root.with(key, slot);
        store.retain(next);
        store.release(root);
        root = next;
    }
}
