package dev.basalt.format.parquet.write;

import dev.basalt.engine.type.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Gathers a chunk's statistics and page index as its pages are written. */
final class ChunkIndex {
    private static final byte[] NO_BYTES = {};

    private final Values values;
    private final Type type;
    private final OffsetIndex offsets = new OffsetIndex(new ArrayList<>());
    private final ColumnIndex index = new ColumnIndex().setBoundary_order(BoundaryOrder.UNORDERED);

    /** The bounds of the pages that have values; null for a page whose bounds cannot be published. */
    private final List<@Nullable MinMax> published = new ArrayList<>();

    private @Nullable MinMax whole;
    private long nulls;

    ChunkIndex(Values values) {
        this.values = values;
        this.type = values.stored.type();
    }

    /** Adds a page with so many entries and a range of the values. */
    void add(PageLocation location, int entries, int from, int to) {
        MinMax shown = null;
        if (from < to) {
            MinMax bounds = values.bounds(from, to);
            whole = whole == null ? bounds : whole.union(bounds, values);
            shown = bounds.published(type);
            published.add(shown);
        }
        nulls += entries - (to - from);
        offsets.addToPage_locations(location);
        index.addToNull_pages(from == to);
        index.addToNull_counts(entries - (to - from));
        index.addToMin_values(ByteBuffer.wrap(shown == null ? NO_BYTES : shown.least()));
        index.addToMax_values(ByteBuffer.wrap(shown == null ? NO_BYTES : shown.greatest()));
    }

    OffsetIndex offsets() {
        return offsets;
    }

    /** Null unless every page with values has bounds. */
    @Nullable
    ColumnIndex columnIndex() {
        if (published.contains(null)) {
            return null;
        }
        return index.setBoundary_order(
                follows(1)
                        ? BoundaryOrder.ASCENDING
                        : follows(-1) ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED);
    }

    private boolean follows(int direction) {
        return IntStream.range(1, published.size()).allMatch(page -> {
            MinMax before = Objects.requireNonNull(published.get(page - 1));
            MinMax after = Objects.requireNonNull(published.get(page));
            return direction * values.compare(before.least(), after.least()) <= 0
                    && direction * values.compare(before.greatest(), after.greatest()) <= 0;
        });
    }

    Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(nulls);
        // The zeros, and NaNs, are equal values with different bytes.
        if (type.isFloating()) {
            statistics.setNan_count(whole == null ? 0 : whole.nans());
        } else if (values.distinct > 0) {
            statistics.setDistinct_count(values.distinct);
        }
        MinMax shown = whole == null ? null : whole.published(type);
        if (whole != null && shown != null) {
            statistics.setMin_value(shown.least()).setIs_min_value_exact(Arrays.equals(shown.least(), whole.least()));
            statistics
                    .setMax_value(shown.greatest())
                    .setIs_max_value_exact(Arrays.equals(shown.greatest(), whole.greatest()));
        }
        return statistics;
    }
}
