package dev.basalt.format.files.write;

import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.vector.Batch;
import dev.basalt.format.storage.Storage;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file or a folder, from rows or from what tasks have made of theirs. A task writes files of its own if the target is
 * a folder that it can reach and no file has rows of two tasks, and otherwise sends its encoded pieces here.
 */
public final class CopyWriter implements SharedWriter {
    private final CopyPlan copy;

    private final Runnable checkTarget;
    private final Storage.@Nullable Folder folder;
    private final RowWriter rows;
    private boolean adopted;

    public CopyWriter(CopyPlan copy, FileContext fileContext) {
        String path = copy.request().path();
        Partitioning partitioning = copy.partitioning();
        this.copy = copy;

        Storage storage = Storage.of(path, fileContext.access());
        this.checkTarget = () -> TargetCheck.check(copy, storage, fileContext);
        checkTarget.run();
        if (!partitioning.isFolder()) {
            this.folder = null;
            this.rows = new RowWriter(
                    copy,
                    fileContext,
                    (unused, memory) ->
                            new EncodedFiles(copy.encoder(), partitioning, ignored -> storage.create(path), memory));
            // A path that cannot be written is to fail before the query runs.
            rows.destination(List.of());
            return;
        }
        Storage.Folder created = storage.createFolder(path);
        this.folder = created;
        this.rows = new RowWriter(copy, fileContext, (folders, memory) -> copy.filesIn(created, folders, "", memory));
    }

    /** Writes one file of a folder that the caller commits. */
    CopyWriter(CopyPlan copy, FileContext fileContext, Supplier<Storage.Output> file) {
        this.copy = copy;
        this.checkTarget = () -> {};
        this.folder = null;
        this.rows = new RowWriter(
                copy,
                fileContext,
                (unused, memory) ->
                        new EncodedFiles(copy.encoder(), copy.partitioning(), ignored -> file.get(), memory));
    }

    @Override
    public void write(Batch batch) {
        rows.write(batch);
    }

    @Override
    public List<Integer> fileKeys() {
        return copy.partitioning().perTask() ? List.of() : copy.partitioning().keys();
    }

    @Override
    public TaskWriterFactory taskWriters(int tasks, boolean grouped) {
        boolean ownFiles = grouped || copy.partitioning().perTask();
        return new TaskWriter.Order(copy.request(), tasks, folder != null && ownFiles ? folder.share() : null);
    }

    @Override
    public long receive(byte[] encoded) {
        TaskMessage message = TaskMessage.decode(encoded);
        switch (message.kind()) {
            case PART_OF_PIECE -> rows.destination(message.names()).write(message.bytes(), message.bytes().length);
            case END_OF_PIECE -> rows.destination(message.names()).endPiece(message.bytes());
            case DONE -> {
                if (folder != null && !message.names().isEmpty()) {
                    folder.adopt(message.names());
                    adopted |= message.rows() > 0;
                }
            }
        }
        return message.rows();
    }

    @Override
    public void commit() {
        if (copy.partitioning().keys().isEmpty() && !adopted) {
            // Without rows there is still a file, which tells the columns.
            rows.destination(List.of());
        }
        // Files may have arrived while the query ran, so the target is checked again.
        if (folder == null) {
            checkTarget.run();
            rows.commit();
        } else {
            rows.commit();
            checkTarget.run();
            folder.commit(copy.partitioning().existing() == Partitioning.Existing.OVERWRITE);
        }
    }

    @Override
    public void close() {
        try (folder) {
            rows.close();
        }
    }
}
