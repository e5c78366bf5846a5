package dev.basalt.engine.catalog;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table on the heap, safe for any thread. Stored batches never change, so a snapshot is a list of splits that it
 * shares with later snapshots, and stays readable after the table is dropped.
 */
public final class MemoryTable implements CatalogEntry, AutoCloseable {
    /** As a Parquet row group of DuckDB's: enough rows to repay a task, few enough to prune and to spread. */
    static final int SPLIT_ROWS = 122_880;

    /** A batch of this many rows is worth scanning on its own, and is never copied again. */
    private static final int LARGE_BATCH_ROWS = 2048;

    /** Nor are batches joined into one of this size. */
    private static final int LARGE_BATCH_BYTES = 2 << 20;

    private final String name;
    private final List<TableColumn> columns;
    private final TableDefinition definition;
    private final List<Field> fields;
    private final Reservation memory;
    private volatile MemorySource current;
    private boolean closed;

    /** The rows while {@link #atomically} runs, and what its changes have reserved and no longer need. */
    private @Nullable MemorySource draft;

    private long taken;
    private long spare;

    public MemoryTable(String name, List<TableColumn> columns, MemoryBudget budget) {
        this(new TableDefinition(name, List.copyOf(columns), List.of()), budget);
    }

    public MemoryTable(TableDefinition definition, MemoryBudget budget) {
        this(definition, budget.open(MemoryTag.IN_MEMORY_TABLE, "table \"" + definition.name() + "\""), List.of());
    }

    private MemoryTable(TableDefinition definition, Reservation memory, List<MemorySplit> splits) {
        this.definition = definition;
        this.name = definition.name();
        this.columns = definition.columns();
        this.fields = columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
        this.memory = memory;
        this.current = new MemorySource(name, fields, splits);
    }

    public TableDefinition definition() {
        return definition;
    }

    /**
     * Ends this table in favour of the one that holds its altered rows, or without one, of a new one that takes over its rows.
     *
     * @param seen the snapshot that the alteration was worked out from
     */
    public synchronized MemoryTable succeed(TableSource seen, TableDefinition altered, @Nullable MemoryTable rebuilt) {
        checkOpen();
        if (!current.equals(seen)) {
            throw ErrorCode.INVALID_INPUT.error("rows were added to table \"" + name + "\" while it was being altered");
        }
        if (rebuilt != null) {
            close();
            return rebuilt;
        }
        closed = true;
        return new MemoryTable(altered, memory, current.splits());
    }

    /** Makes several changes, and has the result checked before anybody else sees it. If either fails, nothing has changed. */
    public synchronized void atomically(Runnable changes, Consumer<TableSource> check) {
        draft = current;
        taken = 0;
        spare = 0;
        try {
            changes.run();
            check.accept(rows());
            current = rows();
            memory.shrink(spare);
        } catch (RuntimeException | Error e) {
            memory.shrink(taken);
            throw e;
        } finally {
            draft = null;
        }
    }

    private MemorySource rows() {
        return draft == null ? current : draft;
    }

    private void store(List<MemorySplit> splits) {
        if (draft == null) {
            current = new MemorySource(name, fields, splits);
        } else {
            draft = new MemorySource(name, fields, splits);
        }
    }

    @Override
    public String name() {
        return name;
    }

    public List<TableColumn> columns() {
        return columns;
    }

    public TableSource snapshot() {
        return current;
    }

    /** A snapshot with a last field that numbers its rows from 0. Appending rows leaves the numbers valid; deleting does not. */
    public static TableSource numbered(TableSource snapshot) {
        return ((MemorySource) snapshot).numbered();
    }

    /** Gives rows new values, all or none, and returns how many. The changes are as {@link RowChanges} takes them. */
    public long update(List<Integer> assigned, List<Batch> changes) {
        return change(new RowChanges(changes), assigned);
    }

    /** Removes the rows with these numbers, all or none, and returns how many. */
    public long delete(List<Batch> numbers) {
        return change(new RowChanges(numbers), List.of());
    }

    /** Removes all rows, and returns how many. */
    public synchronized long clear() {
        checkOpen();
        long rows = current.rowCount();
        memory.shrink(current.splits().stream()
                .mapToLong(split -> bytes(split.batches()))
                .sum());
        current = new MemorySource(name, fields, List.of());
        return rows;
    }

    /** Copies only the batches that change, and of those only the assigned columns. With none assigned, the rows go. */
    private synchronized long change(RowChanges changes, List<Integer> assigned) {
        checkOpen();
        List<MemorySplit> splits = new ArrayList<>();
        long first = 0;
        long copied = 0;
        long growth = 0;
        try {
            for (MemorySplit split : rows().splits()) {
                if (changes.next() >= first + split.rows()) {
                    splits.add(split);
                    first += split.rows();
                    continue;
                }
                List<Batch> batches = new ArrayList<>();
                for (Batch stored : split.batches()) {
                    Batch batch = stored;
                    if (changes.next() < first + stored.size()) {
                        batch = assigned.isEmpty()
                                ? changes.delete(stored, first)
                                : changes.update(stored, first, assigned);
                        checkNotNull(batch);
                        long fresh = assigned.isEmpty() ? batch.retainedBytes() : bytes(batch, assigned);
                        memory.grow(fresh);
                        copied += fresh;
                    }
                    if (batch.size() > 0) {
                        push(batches, batch);
                    }
                    first += stored.size();
                }
                growth += bytes(batches) - bytes(split.batches());
                if (!batches.isEmpty()) {
                    splits.add(new MemorySplit(fields, batches));
                }
            }
            resize(growth - copied);
        } catch (RuntimeException | Error e) {
            memory.shrink(copied);
            throw e;
        }
        taken += copied;
        store(splits);
        return changes.applied();
    }

    private static long bytes(List<Batch> batches) {
        return batches.stream().mapToLong(Batch::retainedBytes).sum();
    }

    private static long bytes(Batch batch, List<Integer> columns) {
        return columns.stream()
                .mapToLong(column -> batch.flat(column).retainedBytes())
                .sum();
    }

    private void resize(long growth) {
        if (growth >= 0) {
            memory.grow(growth);
            taken += growth;
        } else if (draft != null) {
            spare -= growth;
        } else {
            memory.shrink(-growth);
        }
    }

    private void checkOpen() {
        if (closed) {
            throw ErrorCode.NAME.error("table \"" + name + "\" has been dropped or altered");
        }
    }

    /** Takes over batches that {@link Batch#copy} made, and adds all of their rows or, if it fails, none. */
    public synchronized void append(List<Batch> batches) {
        checkOpen();
        batches.forEach(this::checkNotNull);
        List<MemorySplit> splits = new ArrayList<>(rows().splits());
        List<Batch> open = new ArrayList<>();
        int openRows = 0;
        if (!splits.isEmpty() && splits.getLast().rows() < SPLIT_ROWS) {
            openRows = splits.getLast().rows();
            open.addAll(splits.removeLast().batches());
        }
        long growth = 0;
        for (Batch batch : batches) {
            growth += batch.size() == 0 ? 0 : push(open, batch);
            openRows += batch.size();
            if (openRows >= SPLIT_ROWS) {
                splits.add(new MemorySplit(fields, open));
                open.clear();
                openRows = 0;
            }
        }
        if (openRows > 0) {
            splits.add(new MemorySplit(fields, open));
        }
        resize(growth);
        store(splits);
    }

    /** Gives the table's memory back to the budget. */
    @Override
    public synchronized void close() {
        closed = true;
        memory.close();
    }

    /**
     * Adds a batch and returns the change in bytes. Small batches merge like the digits of a binary counter, so that each
     * is more than twice the size of the next, and a row is copied a logarithmic number of times.
     */
    private static long push(List<Batch> open, Batch batch) {
        Batch last = batch;
        long growth = 0;
        while (!open.isEmpty()
                && last.size() < LARGE_BATCH_ROWS
                && open.getLast().size() < Math.min(LARGE_BATCH_ROWS, 2 * last.size() + 1)
                && open.getLast().retainedBytes() + last.retainedBytes() < LARGE_BATCH_BYTES) {
            Batch before = open.removeLast();
            growth -= before.retainedBytes();
            last = concatenate(before, last);
        }
        open.add(last);
        return growth + last.retainedBytes();
    }

    private static Batch concatenate(Batch first, Batch second) {
        Batch both = new Batch(first.width()).setSize(first.size() + second.size());
        for (int index = 0; index < both.width(); index++) {
            FlatVector column = FlatVector.create(first.column(index).layout(), both.size());
            column.copy(first.flat(index), 0, 0, first.size());
            column.copy(second.flat(index), 0, first.size(), second.size());
            both.setColumn(index, column);
        }
        return both;
    }

    private void checkNotNull(Batch batch) {
        for (int index = 0; index < columns.size(); index++) {
            TableColumn column = columns.get(index);
            if (column.notNull() && Validity.countValid(batch.column(index).validity(), batch.size()) < batch.size()) {
                throw ErrorCode.CONSTRAINT.error("NOT NULL constraint failed: " + name + "." + column.name());
            }
        }
    }
}
