package dev.basalt.format.parquet.footer;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.plan.source.ColumnFacts;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import java.util.Objects;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Takes from a chunk's statistics what the format's specification lets a reader rely on. */
final class StatisticsDecoder {
    /** A guess at a dictionary page's header, and at an entry of a dictionary of strings once it is compressed. */
    private static final int HEADER_BYTES = 14;

    private static final int STRING_BYTES = 12;

    private final Leaf leaf;
    private final FlatVector scratch;

    /** Whether the order of the old fields, which is always the signed one, is this type's. */
    private final boolean signed;

    /** Whether {@code min_value} and {@code max_value} follow this type's order. */
    private final boolean ordered;

    StatisticsDecoder(Leaf leaf, @Nullable ColumnOrder order) {
        this.leaf = leaf;
        this.scratch = FlatVector.create(leaf.type());
        this.signed = switch (leaf.physical()) {
            case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> !leaf.type().isUnsigned();
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> false;
        };
        this.ordered = order == null
                ? signed
                : order.isSetTYPE_ORDER()
                        || (order.isSetIEEE_754_TOTAL_ORDER() && leaf.type().isFloating());
    }

    ColumnStatistics decode(ColumnMetaData column, long rows) {
        if (rows == 0) {
            return ColumnStatistics.NO_ROWS;
        }
        Statistics stored = Objects.requireNonNullElseGet(column.getStatistics(), Statistics::new);
        long values = rows - Math.clamp(stored.getNull_count(), 0, rows);
        return decode(stored, rows, Math.min(distinct(column, stored, values), values));
    }

    /** A bound counts only if the writer calls it exact.  */
    ColumnFacts facts(ColumnMetaData column, long rows) {
        Statistics stored = Objects.requireNonNullElseGet(column.getStatistics(), Statistics::new);
        long nulls = leaf.optional() ? stored.getNull_count() : 0;
        Long values = (leaf.optional() && !stored.isSetNull_count()) || nulls < 0 || nulls > rows ? null : rows - nulls;
        ColumnStatistics bounds = decode(column, rows);

        return new ColumnFacts(
                values,
                stored.isIs_min_value_exact() ? asResult(bounds.minimum()) : null,
                stored.isIs_max_value_exact() ? asResult(bounds.maximum()) : null);
    }

    /**
     * The bound if it can serve as the result of {@code min} or {@code max}, or else null. Floating-point bounds leave out NaN
     * and the sign of zero, and invalid text must be refused by the scan.
     */
    private static @Nullable Value asResult(@Nullable Value bound) {
        if (bound == null || bound.type().isFloating()) {
            return null;
        }
        boolean isText = bound.type().layout() == Layout.VIEW && !bound.type().equals(Type.BLOB);
        return isText && !Utf8.isValid(new Slice().wrap(bound.bytes(), 0, bound.bytes().length)) ? null : bound;
    }

    /** The statistics of a chunk or page that has rows. */
    ColumnStatistics decode(Statistics stored, long rows, long distinct) {
        boolean counted = leaf.optional() && stored.isSetNull_count();
        if (counted && stored.getNull_count() == rows) {
            return new ColumnStatistics(null, null, true, false, 0);
        }
        // Not every writer counts a NULL struct among the NULLs of its fields.
        boolean nulls = counted && !leaf.nested() ? stored.getNull_count() != 0 : leaf.optional();

        boolean modern = stored.isSetMin_value() || stored.isSetMax_value();
        byte[] low = modern ? stored.getMin_value() : stored.getMin();
        byte[] high = modern ? stored.getMax_value() : stored.getMax();
        boolean trusted = modern ? ordered : signed;
        Value minimum = trusted ? value(low) : null;
        Value maximum = trusted ? value(high) : null;
        if (isNaN(minimum)
                || isNaN(maximum)
                || (minimum != null && maximum != null && Value.compare(minimum, maximum) > 0)) {
            return new ColumnStatistics(null, null, nulls, true, distinct);
        }
        if (leaf.type().isFloating()) {
            minimum = withZeroAs(minimum, -0.0f);
            maximum = stored.isSetNan_count() && stored.getNan_count() == 0 ? withZeroAs(maximum, 0.0f) : null;
        }
        return new ColumnStatistics(minimum, maximum, nulls, true, distinct);
    }

    private @Nullable Value value(byte @Nullable [] bytes) {
        boolean unordered = leaf.conversion() == Conversion.INT96 || leaf.conversion() == Conversion.INTERVAL;
        if (bytes == null || unordered) {
            return null;
        }
        if (leaf.conversion() == Conversion.VIEW) {
            return Value.ofBytes(leaf.type(), bytes);
        }
        if (bytes.length == 0 || (leaf.width() != 0 && bytes.length != leaf.width())) {
            return null;
        }
        try {
            scratch.reset(1);
            leaf.conversion().convert(bytes, 0, bytes.length, 1, scratch, 0);
        } catch (BasaltException beyondTheType) {
            return null;
        }
        Value value = scratch.get(leaf.type(), 0);
        // A bound that was cut down to a narrow type bounds nothing.
        boolean narrowed = leaf.physical() == Physical.INT32
                && leaf.type().isInteger()
                && (int) value.bits() != LittleEndian.getInt(bytes, 0);
        return narrowed || (leaf.physical() == Physical.BOOLEAN && value.bits() >>> 1 != 0) ? null : value;
    }

    private static boolean isNaN(@Nullable Value bound) {
        return bound != null && bound.type().isFloating() && Double.isNaN(bound.asDouble());
    }

    /** Either zero may stand for both. */
    private static @Nullable Value withZeroAs(@Nullable Value bound, float zero) {
        if (bound == null || bound.asDouble() != 0) {
            return bound;
        }
        return bound.type().equals(Type.FLOAT) ? Value.of(zero) : Value.of((double) zero);
    }

    private long distinct(ColumnMetaData column, Statistics stored, long values) {
        if (stored.getDistinct_count() > 0) {
            return stored.getDistinct_count();
        }
        long dictionaryBytes = column.getData_page_offset() - column.getDictionary_page_offset();
        if (column.getDictionary_page_offset() <= 0 || dictionaryBytes <= 0) {
            return 0;
        }
        boolean compressed = column.getCodec() != CompressionCodec.UNCOMPRESSED;
        int entryBytes = leaf.width() == 0 ? STRING_BYTES : compressed ? Math.min(leaf.width(), 4) : leaf.width();
        long entries = Math.max(1, (dictionaryBytes - HEADER_BYTES) / entryBytes);
        // A writer that gave up on its dictionary has met more values than that holds.
        boolean gaveUp = column.getEncoding_statsSize() > 0 && !Footer.onlyDictionary(column);
        return gaveUp ? 0 : Math.min(entries, values);
    }
}
