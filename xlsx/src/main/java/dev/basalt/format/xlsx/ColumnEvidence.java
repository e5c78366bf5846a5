package dev.basalt.format.xlsx;

import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;

/** Counts what the cells of one column hold, and finds the type that fits them. */
final class ColumnEvidence {
    private final long[] counts = new long[Cell.Kind.values().length];
    private long spelledNumbers;
    private long spelledTruths;
    private long spelledMoments;
    private boolean spelledTimes;
    private boolean blanks;

    void add(Cell cell) {
        if (cell.isBlank()) {
            blanks = true;
            return;
        }
        if (cell.kind == Cell.Kind.TEXT) {
            spelledNumbers += cell.spelledNumber() == null ? 0 : 1;
            spelledTruths += cell.spelledTruth() == null ? 0 : 1;
            Long moment = cell.spelledMoment();
            spelledMoments += moment == null ? 0 : 1;
            spelledTimes |= moment != null && moment % Intervals.MICROS_PER_DAY != 0;
        }
        counts[cell.kind.ordinal()]++;
    }

    /** The type of all values, or else VARCHAR, and NULL if there are none. Where errors are ignored, it is the type of at least half of them. */
    Type type(ReadOptions options) {
        long numbers = count(Cell.Kind.NUMBER);
        long truths = count(Cell.Kind.BOOLEAN) + spelledTruths;
        long moments = count(Cell.Kind.DATE) + count(Cell.Kind.TIMESTAMP);
        long times = count(Cell.Kind.TIME) + count(Cell.Kind.DURATION);
        long all = numbers + count(Cell.Kind.BOOLEAN) + moments + times + count(Cell.Kind.TEXT);
        if (all == 0) {
            return options.emptyAsVarchar() || blanks || count(Cell.Kind.ERROR) > 0 ? Type.VARCHAR : Type.NULL;
        }
        long needed = options.ignoreErrors() ? Math.ceilDiv(all, 2) : all;
        if (numbers > 0 && numbers + spelledNumbers >= needed) {
            return Type.DOUBLE;
        }
        if (moments > 0 && moments + spelledMoments >= needed) {
            return count(Cell.Kind.TIMESTAMP) > 0 || spelledTimes ? Type.TIMESTAMP : Type.DATE;
        }
        if (times >= needed) {
            return count(Cell.Kind.DURATION) > 0 ? Type.INTERVAL : Type.TIME;
        }
        return truths >= needed ? Type.BOOLEAN : Type.VARCHAR;
    }

    private long count(Cell.Kind kind) {
        return counts[kind.ordinal()];
    }
}
