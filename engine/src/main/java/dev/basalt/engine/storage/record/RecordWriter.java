package dev.basalt.engine.storage.record;

import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.connector.NamedType;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.storage.catalog.EntryKey;
import dev.basalt.engine.storage.catalog.EntrySlot;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.table.RowChanges;
import dev.basalt.engine.storage.table.StoredTable;
import dev.basalt.engine.vector.LittleEndian;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one list of records. Each is its kind, its length, and its fields, to which a later release may add more at the end. */
public final class RecordWriter {
    private final ByteWriter out = new ByteWriter();
    private final DefinitionWriter definitions;
    private final SequencePermits permits;
    private final List<StoredTable> saved = new ArrayList<>(0);

    public RecordWriter(SequencePermits permits) {
        this.permits = permits;
        this.definitions = new DefinitionWriter(out);
    }

    static byte[] drawn(long id, long count) {
        ByteWriter out = new ByteWriter();
        record(RecordKind.DRAWN, out, () -> {
            out.putLong(id);
            out.putNumber(count);
        });
        return out.toArray();
    }

    public ByteWriter bytes() {
        return out;
    }

    /** The tables whose blocks the records name. Those have been written, but not synced. */
    public List<StoredTable> saved() {
        return saved;
    }

    /** Says what a key holds, if anything. The rows of an application are not stored. */
    public void put(EntryKey key, @Nullable EntrySlot slot) {
        switch (slot == null ? null : slot.entry) {
            case StoredTable table ->
                record(RecordKind.TABLE, key, () -> {
                    definitions.write(table.definition());
                    save(table);
                });
            case View view -> record(RecordKind.VIEW, key, () -> definitions.write(view));
            case Macro macro -> record(RecordKind.MACRO, key, () -> definitions.write(macro));
            case NamedType type -> record(RecordKind.TYPE, key, () -> definitions.write(type));
            case Sequence sequence ->
                record(RecordKind.SEQUENCE, key, () -> {
                    SequencePermits.Permit permit = permits.of(sequence.counter());
                    out.putLong(permit.id);
                    out.putNumber(permit.allowed);
                    definitions.write(sequence);
                });
            case null, default -> {
                if (slot != null && key.isSchema()) {
                    record(RecordKind.SCHEMA, out, () -> out.putText(slot.definition.name));
                } else {
                    record(RecordKind.dropOf(key), key, () -> out.putText(key.name()));
                }
            }
        }
    }

    public void contents(EntryKey key, StoredTable table) {
        record(RecordKind.CONTENTS, key, () -> {
            out.putText(key.name());
            save(table);
        });
    }

    /** {@code base} is the version that the changes were made on. */
    public void rows(EntryKey key, StoredTable base, List<RowChanges> changes) {
        record(RecordKind.ROWS, key, () -> {
            out.putText(key.name());
            out.putNumber(base.nextId());
            out.putAll(changes, each -> each.write(base, out));
        });
    }

    private void save(StoredTable table) {
        if (table.write(out)) {
            saved.add(table);
        }
    }

    private void record(RecordKind kind, EntryKey key, Runnable fields) {
        record(kind, out, () -> {
            out.putText(key.schema());
            fields.run();
        });
    }

    private static void record(RecordKind kind, ByteWriter out, Runnable fields) {
        out.putByte(kind.code);
        int length = out.skip(Integer.BYTES);
        fields.run();
        LittleEndian.putInt(out.array(), length, out.size() - length - Integer.BYTES);
    }
}
