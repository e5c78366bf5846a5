package dev.basalt.format.files;

import dev.basalt.engine.data.Batch;
import dev.basalt.engine.data.memory.Reservation;
import dev.basalt.engine.plan.source.Facilities;
import dev.basalt.engine.plan.source.TableWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One process's part of a COPY: deals rows into their partitions' pieces, and those to their destinations. */
final class RowWriter implements TableWriter {
    private final Facilities facilities;
    private final Pieces pieces;
    private final BiFunction<List<String>, Reservation, Destination> opener;
    private final Map<List<String>, Destination> destinations = new LinkedHashMap<>();
    private final @Nullable Partitioner partitioner;
    private Pieces.@Nullable File whole;

    /** {@code opener} gets the names of a partition's folders, which are none without partitions. */
    RowWriter(Copy copy, Facilities facilities, BiFunction<List<String>, Reservation, Destination> opener) {
        this.facilities = facilities;
        this.pieces = new Pieces(copy.request().path(), copy.encoder(), facilities);
        this.opener = opener;
        this.partitioner = copy.partitioning().keys().isEmpty()
                ? null
                : new Partitioner(copy.partitioning(), pieces, this::destination, facilities);
    }

    Destination destination(List<String> folders) {
        return destinations.computeIfAbsent(folders, unused -> opener.apply(folders, pieces.memory()));
    }

    @Override
    public void write(Batch batch) {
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
        if (partitioner != null) {
            partitioner.flush();
        } else if (whole != null) {
            whole.flush();
        }
        pieces.drain();
        for (Destination destination : destinations.values()) {
            facilities.checkpoint().run();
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
