package dev.basalt.engine.execute.join.probe;

import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.execute.join.payload.Payload;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Assembles batches with columns of both sides, on one thread. One call fills in the probe side and another the build side. */
final class PairBatch {
    private static final int NOT_PROBE = -1;

    private final Vector[] vectors;
    private final Batch batch;
    private final int[] probeIndexes;
    private final boolean[] isBuild;
    private final Gatherer[] gatherers;
    private final ConstantVector[] nulls;
    private final Payload.Reader payload;

    /** A build column with an entry in {@code twins} is read from that probe column. */
    PairBatch(List<Column> layout, JoinTable table, Map<Column, Column> twins) {
        List<Column> sources = layout.stream()
                .map(column -> twins.getOrDefault(column, column))
                .toList();
        vectors = new Vector[layout.size()];
        batch = new Batch(vectors, 0);
        probeIndexes =
                sources.stream().mapToInt(table.spec().probeLayout()::indexOf).toArray();
        isBuild = new boolean[vectors.length];
        gatherers = new Gatherer[vectors.length];
        nulls = new ConstantVector[vectors.length];
        for (int column = 0; column < vectors.length; column++) {
            isBuild[column] = table.spec().buildLayout().contains(sources.get(column));
            gatherers[column] = new Gatherer();
            nulls[column] = new ConstantVector(Value.nullOf(layout.get(column).type()), 1);
        }
        payload = table.payload().reader(sources);
    }

    /** Takes the given probe rows, or with null all of them. */
    PairBatch probe(Batch input, int @Nullable [] rows, int count) {
        for (int column = 0; column < vectors.length; column++) {
            if (probeIndexes[column] != NOT_PROBE) {
                Vector source = input.column(probeIndexes[column]);
                vectors[column] = rows == null ? source : gatherers[column].gather(source, rows, count);
            }
        }
        batch.setSize(count);
        return this;
    }

    PairBatch nullProbe(int count) {
        for (int column = 0; column < vectors.length; column++) {
            if (probeIndexes[column] != NOT_PROBE) {
                vectors[column] = nulls[column].extend(count);
            }
        }
        batch.setSize(count);
        return this;
    }

    /** Adds the build rows at these positions; see {@link Payload.Reader}. */
    Batch build(int[] positions, long @Nullable [] present) {
        payload.read(positions, batch.size(), present, vectors);
        return batch;
    }

    Batch nullBuild() {
        for (int column = 0; column < vectors.length; column++) {
            if (isBuild[column]) {
                vectors[column] = nulls[column].extend(batch.size());
            }
        }
        return batch;
    }
}
