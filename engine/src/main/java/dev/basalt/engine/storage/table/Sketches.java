package dev.basalt.engine.storage.table;

import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For each column, the distinct values of a table's encoded groups. It never changes. Values that have gone since still count. */
final class Sketches extends RefCounted {
    /** A column has none before it has encoded values. */
    private final @Nullable DistinctSketch[] columns;

    Sketches(int width) {
        this(new DistinctSketch[width]);
    }

    private Sketches(@Nullable DistinctSketch[] columns) {
        this.columns = columns;
    }

    /** Empty ones, to be filled and then {@linkplain #plus added}. */
    static DistinctSketch[] fresh(int width) {
        return Stream.generate(DistinctSketch::new).limit(width).toArray(DistinctSketch[]::new);
    }

    static Sketches read(int width, ByteReader in) {
        Sketches read = new Sketches(width);
        for (int column = 0; column < width; column++) {
            read.columns[column] = in.getOptional(() -> DistinctSketch.read(in));
        }
        return read;
    }

    void write(ByteWriter out) {
        for (DistinctSketch sketch : columns) {
            out.putOptional(sketch, own -> own.write(out));
        }
    }

    void addTo(DistinctSketch sum, int column) {
        DistinctSketch own = columns[column];
        if (own != null) {
            sum.addAll(own);
        }
    }

    Sketches plus(DistinctSketch[] added) {
        return plus(IntStream.range(0, columns.length).boxed().toList(), added, false);
    }

    /** Adds sketch {@code i} to column {@code targets[i]}, or with {@code replaces} puts it in the place of the column's own. */
    Sketches plus(List<Integer> targets, DistinctSketch[] added, boolean replaces) {
        Sketches sum = new Sketches(columns.clone());
        for (int index = 0; index < targets.size(); index++) {
            DistinctSketch own = columns[targets.get(index)];
            sum.columns[targets.get(index)] = own == null || replaces ? added[index] : own.plus(added[index]);
        }
        return sum;
    }

    /** {@code sources} are as in {@code CatalogTransaction.alterTable}. */
    Sketches rearranged(List<Integer> sources) {
        Sketches result = new Sketches(sources.size());
        for (int column = 0; column < sources.size(); column++) {
            result.columns[column] = sources.get(column) < 0 ? null : columns[sources.get(column)];
        }
        return result;
    }

    @Override
    protected long countParts(int change) {
        long bytes = 0;
        for (DistinctSketch sketch : columns) {
            bytes += sketch == null ? 0 : DistinctSketch.BYTES;
        }
        return bytes;
    }
}
