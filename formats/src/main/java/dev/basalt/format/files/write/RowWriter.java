package dev.basalt.format.files.write;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.TableWriter;
import dev.basalt.engine.vector.Batch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One process's part of a COPY: distributes rows into their partitions' pieces, and sends those to their destinations. */
final class RowWriter implements TableWriter {
    private final TaskContext jobs;
    private final PieceEncoder pieces;
    private final BiFunction<List<String>, Reservation, Destination> opener;
    private final Map<List<String>, Destination> destinations = new LinkedHashMap<>();
    private final @Nullable Partitioner partitioner;
    private PieceEncoder.@Nullable File whole;

    /** {@code opener} gets the names of a partition's folders, which are none without partitions. */
    RowWriter(CopyPlan copy, FileContext fileContext, BiFunction<List<String>, Reservation, Destination> opener) {
        this.jobs = fileContext.jobs();
        this.pieces = new PieceEncoder(copy.request().path(), copy.encoder(), fileContext);
        this.opener = opener;
        this.partitioner = copy.partitioning().keys().isEmpty()
                ? null
                : new Partitioner(
                        copy.partitioning(), pieces, this::destination, fileContext.memory(), fileContext.zone());
    }

    Destination destination(List<String> folders) {
        return destinations.computeIfAbsent(folders, unused -> opener.apply(folders, pieces.memory()));
    }

    @Override
    public void write(Batch batch) {
        jobs.run(() -> add(batch));
    }

    private void add(Batch batch) {
        if (partitioner != null) {
            partitioner.add(batch);
            return;
        }
        if (whole == null) {
            whole = pieces.open(destination(List.of()));
        }
        whole.add(batch);
    }

    @Override
    public void commit() {
        jobs.run(this::finish);
    }

    private void finish() {
        if (partitioner != null) {
            partitioner.flush();
        } else if (whole != null) {
            whole.flush();
        }
        pieces.drain();
        for (Destination destination : destinations.values()) {
            TaskContext.checkpoint();
            destination.commit();
        }
    }

    @Override
    public void close() {
        try (pieces) {
            destinations.values().forEach(Destination::close);
        }
    }
}
