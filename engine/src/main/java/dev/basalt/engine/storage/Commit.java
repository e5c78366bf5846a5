package dev.basalt.engine.storage;

import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.storage.catalog.EntrySlot;
import dev.basalt.engine.storage.catalog.Root;
import dev.basalt.engine.storage.record.RecordWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step from a root to the next, on its way through the log. */
final class Commit {
    /** What the log is to have of it. Absent if there is no log, or the step changes no row and no definition. */
    final @Nullable RecordWriter records;

    final byte @Nullable [] bytes;

    /** For each table, the rows that it has updated or deleted. Open transactions learn of them when it shows. */
    final List<ChangedRows> changed;

    /** Whether it leaves many blocks that only a checkpoint frees. */
    final boolean replacesMuch;

    // Guarded by the queue.
    @Nullable
    Root root;

    boolean isDone;

    @Nullable
    Throwable failure;

    record ChangedRows(EntrySlot.Definition table, RowIdSet ids) {}

    Commit(@Nullable RecordWriter records, List<ChangedRows> changed, boolean replacesMuch) {
        this.replacesMuch = replacesMuch;
        this.records = records;
        this.bytes = records == null ? null : records.bytes().toArray();
        this.changed = changed;
    }

    /** One that only puts something in the log. */
    Commit(byte[] bytes) {
        this.records = null;
        this.bytes = bytes;
        this.changed = List.of();
        this.replacesMuch = false;
    }
}
