package dev.basalt.engine.storage.column;

import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.storage.statistics.Bounds;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import org.jspecify.annotations.Nullable;

/** Values as a flat vector, for a table's newest rows and changes. */
final class RawSegment extends Segment {
    /** The objects around the values, which count where a table has many single rows. */
    private static final int OWN_BYTES = 128;

    final FlatVector values;
    private final long bytes;
    private volatile @Nullable ColumnStatistics bounds;
    private volatile @Nullable DistinctSketch sketch;

    RawSegment(FlatVector values, int rows) {
        super(rows);
        this.values = values;
        this.bytes = values.retainedBytes();
    }

    /** They are computed when they are first asked for. A race only computes them twice. */
    @Override
    ColumnStatistics bounds(Type type) {
        ColumnStatistics known = bounds;
        if (known == null) {
            known = Bounds.of(type, values, 0, rows);
            bounds = known;
        }
        return known;
    }

    /** Other values for the same rows, which are NULL where these are. */
    IntVector withValues(int[] others) {
        IntVector vector = new IntVector(others);
        vector.shareValidity(values.validity());
        return vector;
    }

    DistinctSketch sketch() {
        DistinctSketch known = sketch;
        if (known == null) {
            known = new DistinctSketch();
            known.add(values, rows);
            sketch = known;
        }
        return known;
    }

    @Override
    long rawBytes() {
        return bytes;
    }

    @Override
    long storedBytes() {
        return bytes;
    }

    @Override
    protected long countParts(int change) {
        return OWN_BYTES + bytes;
    }
}
