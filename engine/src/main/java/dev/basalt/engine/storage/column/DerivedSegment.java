package dev.basalt.engine.storage.column;

import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.VectorDecoder;
import dev.basalt.engine.type.Type;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An integer for each row of a segment of strings, which is read without the strings. It lasts for one query, whose table holds the blocks. */
final class DerivedSegment extends Segment implements Decodable {
    private final EncodedSegment strings;
    private final @Nullable Supplier<ByteReader> substitutes;
    private final ColumnStatistics bounds;

    /** {@code substitutes} are as in {@link VectorDecoder#openStrings}. */
    DerivedSegment(EncodedSegment strings, @Nullable Supplier<ByteReader> substitutes, ColumnStatistics bounds) {
        super(strings.rows);
        this.strings = strings;
        this.substitutes = substitutes;
        this.bounds = bounds;
    }

    @Override
    public void openValues(VectorDecoder decoder) {
        decoder.openStrings(strings.vector(), rows, substitutes == null ? null : substitutes.get());
    }

    @Override
    public long heldBytes() {
        return strings.heldBytes();
    }

    @Override
    ColumnStatistics bounds(Type type) {
        return bounds;
    }

    @Override
    long rawBytes() {
        return (long) Integer.BYTES * rows;
    }

    @Override
    long storedBytes() {
        return rows;
    }

    @Override
    protected long countParts(int change) {
        return strings.count(change);
    }
}
