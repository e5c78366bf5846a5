package dev.basalt.engine.execute.write;

import dev.basalt.engine.connector.RowWriters;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.plan.source.TableWriter;
import dev.basalt.engine.transaction.Transaction;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A change of a table whose rows tasks in other processes check and write. They send the statement's {@link TableChange} messages: the
 * ids of the rows that they have updated or deleted, what the table's own writers have to say, and the number of rows that they have inserted.
 *
 * @param layout the columns of the tasks' batches
 */
public record ChangeTasks(Change.ToTable change, List<Column> layout, RowWriters rows, Zone zone)
        implements SharedWriter.TaskWriterFactory {
    /** A message's first byte. Row ids follow as their differences, which compress well. */
    enum Kind {
        ROW_IDS,
        OF_TABLE,
        INSERTED
    }

    /** Empty if the table can only be written here. */
    public static Optional<ChangeTasks> of(Plan.Write write, Transaction transaction, Zone zone) {
        if (!(write.change() instanceof Change.ToTable change) || write.count() == null) {
            return Optional.empty();
        }
        return transaction
                .changing(change.table().catalog())
                .rowWriters(change.table().schema().schema(), change.table().name())
                .map(rows ->
                        new ChangeTasks(change, List.copyOf(Expressions.columns(change.expressions())), rows, zone));
    }

    /** As {@link RowWriters#fileKeys}. Updated rows come from their files in order, and so are together already. */
    public List<Expression> fileKeys() {
        Change.Part first = change.parts().getFirst();
        return change.parts().size() == 1 && first.action() == Change.Action.INSERT
                ? rows.fileKeys(first.columns())
                : List.of();
    }

    /** The write that takes the tasks' messages in the place of the rows. */
    public Plan.Write receiving(Plan.Write write, Plan messages, Column message) {
        Change.Part part = new Change.Part(Change.Action.RECEIVE, Expressions.TRUE, List.of(message));
        return new Plan.Write(
                messages,
                new Change.ToTable(change.verb(), change.table(), List.of(part), List.of(), List.of()),
                List.of(),
                write.count());
    }

    @Override
    public boolean writesFiles() {
        return true;
    }

    @Override
    public TableWriter open(int task, FileContext fileContext, Consumer<byte[]> messages) {
        RowRouter router = new RowRouter(change, layout, new EvaluationContext(Kernels.scalar()));
        TableWriter files = rows.open(
                fileContext,
                own -> messages.accept(
                        message(Kind.OF_TABLE, own.length).put(own).array()));
        return new TableWriter() {
            private long inserted;

            @Override
            public void write(Batch batch) {
                router.route(batch, zone, Batch::copy, this::write);
            }

            private void write(Change.Action action, Batch batch) {
                if (action == Change.Action.INSERT) {
                    inserted += batch.size();
                    files.write(batch);
                    return;
                }
                messages.accept(encodeRowIds(batch));
                if (action == Change.Action.UPDATE) {
                    files.write(new Batch(batch.width() - 1)
                            .pick(batch, IntStream.range(1, batch.width()).toArray()));
                }
            }

            @Override
            public void commit() {
                files.commit();
                messages.accept(
                        message(Kind.INSERTED, Long.BYTES).putLong(inserted).array());
            }

            @Override
            public void close() {
                files.close();
            }
        };
    }

    private static ByteBuffer message(Kind kind, int bytes) {
        return ByteBuffer.allocate(1 + bytes).put((byte) kind.ordinal());
    }

    private static byte[] encodeRowIds(Batch rows) {
        long[] ids = ((LongVector) rows.column(0)).values();
        ByteBuffer message = ByteBuffer.allocate(1 + Long.BYTES * rows.size());
        message.put((byte) Kind.ROW_IDS.ordinal());
        for (int row = 0; row < rows.size(); row++) {
            message.putLong(ids[row] - (row == 0 ? 0 : ids[row - 1]));
        }
        return message.array();
    }

    static Batch decodeRowIds(ByteBuffer rest) {
        long[] ids = new long[rest.remaining() / Long.BYTES];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = rest.getLong() + (row == 0 ? 0 : ids[row - 1]);
        }
        return new Batch(new Vector[] {new LongVector(ids)}, ids.length);
    }
}
