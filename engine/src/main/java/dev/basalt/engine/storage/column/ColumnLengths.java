package dev.basalt.engine.storage.column;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;

/** The lengths in bytes of a column's strings, which are stored apart from those. */
public final class ColumnLengths {
    private ColumnLengths() {}

    /** What {@link #of} takes of its memory. */
    public static long mostBytes(StoredColumn strings) {
        return (long) Integer.BYTES * (strings.patchedRows() + (strings.isRaw() ? strings.segments[0].rows : 0));
    }

    /** The lengths of the column of one row group, for one query. */
    public static StoredColumn of(StoredColumn strings, Type type, Reservation memory) {
        return strings.derived(segment -> new DerivedSegment(segment, null, bounds(segment.bounds(type))), segment -> {
            memory.grow((long) Integer.BYTES * segment.rows);
            int[] lengths = new int[segment.rows];
            Arrays.setAll(lengths, row -> Views.length(((ViewVector) segment.values).head(row)));
            return segment.withValues(lengths);
        });
    }

    /** The statistics of the lengths of some strings. They tell whether none of those is empty, or all are. */
    public static ColumnStatistics bounds(ColumnStatistics strings) {
        Value least = strings.minimum();
        Value greatest = strings.maximum();
        return new ColumnStatistics(
                Value.ofBits(Type.INTEGER, least == null || least.bytes().length == 0 ? 0 : 1),
                Value.ofBits(Type.INTEGER, greatest != null && greatest.bytes().length == 0 ? 0 : Integer.MAX_VALUE),
                strings.mayHaveNulls(),
                strings.mayHaveValues(),
                strings.distinct());
    }
}
