package dev.basalt.engine.storage.column;

import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;

/** Consecutive values of one column. It never changes. */
abstract sealed class Segment extends RefCounted permits RawSegment, EncodedSegment, DerivedSegment {
    final int rows;

    Segment(int rows) {
        this.rows = rows;
    }

    /** They cover deleted rows too, so they may be wider than they need be. */
    abstract ColumnStatistics bounds(Type type);

    /** What the values take as a flat vector. */
    abstract long rawBytes();

    abstract long storedBytes();
}
