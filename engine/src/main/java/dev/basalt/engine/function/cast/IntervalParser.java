package dev.basalt.engine.function.cast;

import static dev.basalt.engine.type.Intervals.DAYS_PER_MONTH;
import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;

import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.function.value.DatePart;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.type.Type;

/** Reads intervals such as {@code 1 year 2.5 days 03:00:00 ago}. */
final class IntervalParser implements RowFunction {
    private long months;
    private long days;
    private long micros;

    @Override
    public void apply(ArgumentRow row) {
        TextCursor text = row.cursor(0).trim();
        months = 0;
        days = 0;
        micros = 0;
        text.skip('@');
        text.skipSpaces();
        boolean first = true;
        do {
            if (!readAmount(text, first)) {
                row.fail();
                return;
            }
            first = false;
            text.skipSpaces();
            if (text.skipRest("ago")) {
                row.setInterval(-months, -days, Math.negateExact(micros));
                return;
            }
        } while (!text.atEnd());
        row.setInterval(months, days, micros);
    }

    private boolean readAmount(TextCursor text, boolean first) {
        int sign = text.skip('-') ? -1 : 1;
        long whole = text.number(Type.MAX_NARROW_PRECISION);
        if (whole < 0) {
            return false;
        }
        if (text.peek() == ':') {
            long clock = TimeParser.clock(text, whole);
            if (clock == TimeParser.INVALID) {
                return false;
            }
            micros = Math.addExact(micros, sign * clock);
            return true;
        }
        long millionths = text.skip('.') ? text.millionths() : 0;
        text.skipSpaces();
        DatePart unit = first && text.atEnd() ? DatePart.SECOND : DatePart.read(text);
        if (unit == null || !unit.isUnit()) {
            return false;
        }
        add(unit, sign * whole, sign * millionths);
        return true;
    }

    /** The fraction of a unit spills into the next smaller field, but that of a year or more no further than months. */
    private void add(DatePart unit, long whole, long millionths) {
        months = Math.addExact(months, Math.multiplyExact(whole, unit.months()));
        days = Math.addExact(days, Math.multiplyExact(whole, unit.days()));
        micros = Math.addExact(micros, Math.multiplyExact(whole, unit.micros()));
        long monthParts = millionths * unit.months();
        months += monthParts / 1_000_000;
        if (unit.months() > 0) {
            days += unit.months() < 12 ? monthParts % 1_000_000 * DAYS_PER_MONTH / 1_000_000 : 0;
            return;
        }
        long dayParts = millionths * unit.days();
        days += dayParts / 1_000_000;
        long spilled = dayParts % 1_000_000 * (MICROS_PER_DAY / 1_000_000) + millionths * unit.micros() / 1_000_000;
        micros = Math.addExact(micros, spilled);
    }
}
