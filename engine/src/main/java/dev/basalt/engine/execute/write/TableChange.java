package dev.basalt.engine.execute.write;

import dev.basalt.engine.connector.CatalogState;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.connector.DuplicateKey;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Rule;
import dev.basalt.engine.transaction.Transaction;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One statement's change of one table, from its first row to the check of its foreign keys. Many threads may give it rows. */
public final class TableChange implements AutoCloseable {
    private final Change.ToTable change;
    private final Zone zone;
    private final CatalogTransaction catalog;
    private final ChangeWriter writer;
    private final List<KeyCheck> keyChecks = new ArrayList<>(0);

    /** The rows that a MERGE has updated or deleted so far. */
    private @Nullable RowIdSet merged;

    private final LongAdder insertedByTasks = new LongAdder();

    public TableChange(Change.ToTable change, Transaction transaction, int threads, MemoryBudget budget, Zone zone) {
        this.change = change;
        this.zone = zone;
        this.catalog = transaction.changing(change.table().catalog());
        for (Rule rule : change.rules()) {
            if (rule instanceof Rule.Reference keys) {
                keyChecks.add(new KeyCheck(keys, budget, zone));
                transaction.recheckAtCommit(keyChecks.getLast());
            }
        }
        this.writer =
                catalog.write(change.table().schema().schema(), change.table().name(), change.assigned(), threads);
        writer.omit(change.omitted());
    }

    /** Applies the rows, and returns how many have changed. */
    public long apply() {
        try {
            return writer.finish() + insertedByTasks.sum();
        } catch (DuplicateKey twice) {
            throw twice.explained(zone);
        }
    }

    /** After {@link #apply}, checks all foreign keys on the calling thread. */
    public void checkKeys() {
        for (KeyCheck check : keyChecks) {
            IntConsumer checker = checkerOf(check);
            for (int piece = 0; piece < check.pieces(); piece++) {
                checker.accept(piece);
            }
        }
    }

    @Override
    public void close() {
        writer.close();
    }

    Zone zone() {
        return zone;
    }

    /** One for each of the change's references, in their order. */
    List<KeyCheck> keyChecks() {
        return keyChecks;
    }

    IntConsumer checkerOf(KeyCheck check) {
        // The transaction keeps these rows in use until the statement has ended.
        try (CatalogState now = catalog.state()) {
            return check.checker(now);
        }
    }

    void write(Change.Action action, int order, Batch rows) {
        if (change.verb() == Change.Verb.MERGE && (action == Change.Action.UPDATE || action == Change.Action.DELETE)) {
            noteMerged(rows);
        }
        switch (action) {
            case INSERT -> writer.insert(order, rows);
            case UPDATE -> writer.update(order, rows);
            case DELETE -> writer.delete(rows);
            case RECEIVE -> {
                for (int row = 0; row < rows.size(); row++) {
                    receive(
                            order,
                            ByteBuffer.wrap(rows.column(0).get(Type.BLOB, row).bytes()));
                }
            }
        }
    }

    private void receive(int order, ByteBuffer message) {
        switch (ChangeTasks.Kind.values()[message.get()]) {
            case ROW_IDS -> write(Change.Action.DELETE, order, ChangeTasks.decodeRowIds(message));
            case OF_TABLE -> {
                byte[] rest = new byte[message.remaining()];
                message.get(rest);
                writer.receive(rest);
            }
            case INSERTED -> insertedByTasks.add(message.getLong());
        }
    }

    void endMorsel(int order) {
        writer.endMorsel(order);
    }

    /** The check of a MERGE that no row changes twice. */
    private synchronized void noteMerged(Batch rows) {
        if (merged == null) {
            merged = new RowIdSet();
        }
        long[] ids = ((LongVector) rows.column(0)).values();
        for (int row = 0; row < rows.size(); row++) {
            if (!merged.add(ids[row])) {
                throw ErrorCode.CARDINALITY.error("MERGE cannot change a row of \""
                        + change.table().name() + "\" twice, but it matches several rows of the source");
            }
        }
    }

    Batch copyForInsert(Batch rows, int from, int count) {
        return writer.copyForInsert(rows, from, count);
    }
}
