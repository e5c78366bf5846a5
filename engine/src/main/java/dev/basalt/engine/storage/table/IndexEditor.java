package dev.basalt.engine.storage.table;

import dev.basalt.engine.connector.DuplicateKey;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.column.ColumnReader;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.index.IndexBuilder;
import dev.basalt.engine.storage.index.KeyCodes;
import dev.basalt.engine.storage.index.TableIndex;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import java.util.List;

/** Keeps one index of a table up with the changes to its rows, and checks that a unique key stays so. It is for one thread. */
final class IndexEditor implements AutoCloseable {
    private final TableShape shape;
    private final int index;
    private final Unpacking unpacking;
    private final IndexBuilder builder;

    IndexEditor(TableShape shape, int index, TableIndex before, Unpacking unpacking, Workspace work) {
        this.shape = shape;
        this.index = index;
        this.unpacking = unpacking;
        this.builder = new IndexBuilder(before, work);
    }

    /** Adds the live rows of a group, apart from those whose key has a NULL. */
    void add(RowGroup group) {
        Scratch.runBriefly(() -> add(group, newScan()));
    }

    private void add(RowGroup group, KeyScan rows) {
        rows.start(group, group.livePositions(), group.liveRows);
        for (int size = rows.next(ColumnReader.ROWS_PER_COPY); size > 0; size = rows.next(ColumnReader.ROWS_PER_COPY)) {
            KeyCodes codes = rows.codes();
            for (int row = 0; row < size; row++) {
                if (!codes.hasNull(row)) {
                    builder.add(codes.code(row), rows.idAt(row));
                }
            }
        }
    }

    /** Adds those of the rows at some positions whose keys differ between two versions of a group. */
    void update(RowGroup before, RowGroup after, int[] positions, int count) {
        Scratch.runBriefly(() -> {
            KeyScan old = newScan();
            KeyScan now = newScan();
            old.start(before, positions, count);
            now.start(after, positions, count);
            int oldRow = 0;
            int oldSize = 0;
            for (int size = now.next(ColumnReader.ROWS_PER_COPY);
                    size > 0;
                    size = now.next(ColumnReader.ROWS_PER_COPY)) {
                for (int row = 0; row < size; row++, oldRow++) {
                    if (oldRow == oldSize) {
                        oldSize = old.next(ColumnReader.ROWS_PER_COPY);
                        oldRow = 0;
                    }
                    update(old.codes(), oldRow, now, row);
                }
            }
        });
    }

    /** {@code groups} are the table's rows with all changes. */
    TableIndex build(RowGroups groups) {
        RowIds ids = new RowIds(unpacking);
        return builder.build(id -> {
            RowGroup group = groups.find(id);
            return group != null && ids.open(group).positionOf(id) >= 0;
        });
    }

    /** After {@link #build}, fails if a new key must be unique and is not. */
    void requireUnique(TableData data) {
        Constraint.Key constraint = shape.uniqueBy().get(index).orElse(null);
        if (constraint == null) {
            return;
        }
        IndexLookup rows = new IndexLookup(shape, data, index);
        builder.forEachShared(unpacking, code -> {
            List<Value> twice = rows.duplicateAt(code);
            if (twice != null) {
                throw new DuplicateKey(shape.definition(), constraint, twice);
            }
        });
    }

    /** After {@link #build}, fails if a new key must be unique, and another transaction has given it to a row between two versions. */
    void requireUntaken(TableData data, TableData older, TableData newer) {
        Constraint.Key constraint = shape.uniqueBy().get(index).orElse(null);
        if (constraint == null) {
            return;
        }
        IndexLookup own = new IndexLookup(shape, data, index);
        IndexLookup before = new IndexLookup(shape, older, index);
        IndexLookup others = new IndexLookup(shape, newer, index);
        builder.forEachNew(unpacking, code -> {
            for (List<Value> key : others.keysAt(code)) {
                if (has(own, code, key) && !has(before, code, key)) {
                    throw new DuplicateKey(shape.definition(), constraint, key).asConflict();
                }
            }
        });
    }

    @Override
    public void close() {
        builder.close();
    }

    private static boolean has(IndexLookup table, long code, List<Value> key) {
        return table.keysAt(code).stream().map(IndexLookup::comparable).anyMatch(IndexLookup.comparable(key)::equals);
    }

    private void update(KeyCodes old, int oldRow, KeyScan now, int row) {
        boolean hasKey = !now.codes().hasNull(row);
        if (hasKey && now.codes().matches(row, old, oldRow)) {
            return;
        }
        if (!old.hasNull(oldRow)) {
            builder.outdate();
        }
        if (hasKey) {
            builder.add(now.codes().code(row), now.idAt(row));
        }
    }

    private KeyScan newScan() {
        return new KeyScan(shape.types(), shape.keys().get(index), unpacking);
    }
}
