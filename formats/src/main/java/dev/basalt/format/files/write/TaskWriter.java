package dev.basalt.format.files.write;

import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.plan.source.TableWriter;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.format.storage.Storage;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One attempt at a task's part of a COPY that a {@link CopyWriter} in another process leads. */
final class TaskWriter implements TableWriter {
    private final Storage.@Nullable Folder folder;
    private final RowWriter rows;
    private final Consumer<byte[]> messages;
    private long count;

    /** @param ticket what {@link Storage.Folder#share} gave, if tasks are to write files themselves */
    record Order(
            CopyPlan.Request request, int tasks, @Nullable String ticket) implements SharedWriter.TaskWriterFactory {
        @Override
        public TableWriter open(int task, FileContext fileContext, Consumer<byte[]> messages) {
            return new TaskWriter(this, task, fileContext, messages);
        }

        @Override
        public Zone zone() {
            return request.zone();
        }

        @Override
        public boolean writesFiles() {
            return ticket != null;
        }
    }

    private TaskWriter(Order order, int task, FileContext fileContext, Consumer<byte[]> messages) {
        CopyPlan copy = order.request.understand();
        Storage.Folder joined = order.ticket == null
                ? null
                : Storage.join(order.request.path(), order.request.access(), order.ticket)
                        .orElse(null);
        // Leading zeros make the order of the names that of the rows.
        String prefix = copy.partitioning().perTask()
                ? String.format(
                        Locale.ROOT, "%0" + Integer.toString(order.tasks - 1).length() + "d_", task)
                : "";
        this.folder = joined;
        this.messages = messages;
        this.rows = new RowWriter(
                copy,
                fileContext,
                (folders, memory) -> joined == null
                        ? TaskMessage.relay(folders, messages)
                        : copy.filesIn(joined, folders, prefix, memory));
    }

    @Override
    public void write(Batch batch) {
        count += batch.size();
        rows.write(batch);
    }

    @Override
    public void commit() {
        rows.commit();
        messages.accept(new TaskMessage(
                        TaskMessage.Kind.DONE, folder == null ? List.of() : folder.handOver(), new byte[0], count)
                .encode());
    }

    @Override
    public void close() {
        try (folder) {
            rows.close();
        }
    }
}
