package dev.basalt.format.parquet.read;

import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.parquet.footer.HybridCalendar;
import dev.basalt.format.parquet.footer.SchemaNode;
import dev.basalt.format.parquet.variant.Variants;
import dev.basalt.format.values.LongDecimals;

/** Turns the stored form of a {@link SchemaNode.Translated} into its SQL type, batch after batch. */
interface Translator {
    Vector apply(Vector stored, int count);

    static Translator of(SchemaNode.Translated node, ScanOptions options) {
        return switch (node) {
            case SchemaNode.Variant variant -> new Variants(variant.stored().type(), options)::toJson;
            case SchemaNode.Rebased rebased ->
                rebased.type().equals(Type.DATE) ? rebasedDates() : rebasedTimestamps(rebased.calendar());
            case SchemaNode.LongDecimal decimal -> longDecimals(decimal.scale());
        };
    }

    private static Translator rebasedDates() {
        IntVector rebased = new IntVector(new int[0]);
        return (stored, count) -> {
            IntVector days = (IntVector) stored.flat(count);
            rebased.reset(count);
            rebased.shareValidity(days.validity());
            for (int row = 0; row < count; row++) {
                rebased.values()[row] = HybridCalendar.rebaseDay(days.values()[row]);
            }
            return rebased;
        };
    }

    private static Translator rebasedTimestamps(HybridCalendar calendar) {
        LongVector rebased = new LongVector(new long[0]);
        return (stored, count) -> {
            LongVector micros = (LongVector) stored.flat(count);
            rebased.reset(count);
            rebased.shareValidity(micros.validity());
            for (int row = 0; row < count; row++) {
                rebased.values()[row] = calendar.rebaseMicros(micros.values()[row]);
            }
            return rebased;
        };
    }

    private static Translator longDecimals(int scale) {
        LongVector doubles = new LongVector(new long[0]);
        Slice slice = new Slice();
        return (stored, count) -> {
            ViewVector blobs = (ViewVector) stored.flat(count);
            doubles.reset(count);
            doubles.shareValidity(blobs.validity());
            for (int row = 0; row < count; row++) {
                blobs.read(row, slice);
                doubles.values()[row] = blobs.isNull(row)
                        ? 0
                        : LongDecimals.toDouble(slice.array(), slice.offset(), slice.length(), scale);
            }
            return doubles;
        };
    }
}
