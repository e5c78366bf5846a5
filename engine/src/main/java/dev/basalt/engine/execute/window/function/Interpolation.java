package dev.basalt.engine.execute.window.function;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.WideVector;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * FILL: a missing value lies on the line through the nearest known ones, which are on either side of it if they can be. For
 * integers, decimals and times the point is computed exactly. As in DuckDB, it is then rounded towards zero between the known
 * ones, and to the nearest, or even, beyond them.
 */
public final class Interpolation {
    private final Axis values;
    private final Axis keys;
    private final FlatVector result;
    private final Int128 point = new Int128();
    private final Int128 rise = new Int128();
    private final Int128 run = new Int128();
    private final Int128 span = new Int128();
    private final Int128 origin = new Int128();

    /** The stored values of an argument: a word for each row, or two if it is wide. */
    private record Axis(Type type, long[] words) {
        static Axis of(Expression input, WindowWorkArea space) {
            return new Axis(
                    input.type(),
                    input.type().layout().isNarrow() ? space.longs(input) : ((WideVector) space.flat(input)).values());
        }

        Int128 get(int row, Int128 into) {
            return type.layout().isNarrow() ? into.set(words[row]) : into.set(words[2 * row + 1], words[2 * row]);
        }

        double real(int row) {
            return Lanes.real(type.layout().width(), words[row]);
        }

        BigDecimal exact(int row) {
            return type.isFloating()
                    ? new BigDecimal(real(row))
                    : new BigDecimal(get(row, new Int128()).toBig());
        }

        boolean isFinite(int row) {
            if (type.isFloating()) {
                return Double.isFinite(real(row));
            }
            return type.equals(Type.DATE)
                    ? Civil.isFiniteDate(words[row])
                    : !type.isTimestamp() || Civil.isFinite(words[row]);
        }
    }

    private Interpolation(WindowCall call, WindowWorkArea space) {
        values = Axis.of(call.arguments().getFirst(), space);
        keys = Axis.of(call.arguments().getLast(), space);
        result = space.newResult(values.type());
    }

    public static FlatVector compute(WindowCall call, WindowWorkArea space) {
        Interpolation line = new Interpolation(call, space);
        long[] hasValue = space.wanted(call.arguments().subList(0, 1), null);
        long[] hasKey = space.wanted(call.arguments().subList(1, 2), null);
        int[] known = space.ints();
        for (int start = 0; start < space.size; start = space.partitions.end(start)) {
            int end = space.partitions.end(start);
            int count = 0;
            for (int row = start; row < end; row++) {
                known[count] = row;
                count += line.keys.isFinite(row) && line.values.isFinite(row)
                        ? Validity.bit(hasValue, row) & Validity.bit(hasKey, row)
                        : 0;
            }
            for (int row = start, before = 0; row < end; row++) {
                space.poll(row);
                before += before + 2 < count && known[before + 1] < row ? 1 : 0;
                if (Validity.bit(hasValue, row) != 0) {
                    line.set(row, line.values.get(row, line.point));
                } else if (count == 0 || Validity.bit(hasKey, row) == 0 || !line.keys.isFinite(row)) {
                    line.result.setNull(row);
                } else {
                    line.set(row, line.at(row, known[before], known[Math.min(before + 1, count - 1)]));
                }
            }
        }
        return line.result;
    }

    private void set(int row, Int128 stored) {
        if (result instanceof WideVector wide) {
            wide.set(row, stored.high(), stored.low());
        } else {
            Lanes.set(values.type().layout().width(), Lanes.array(result), row, stored.low());
        }
    }

    private Int128 at(int row, int first, int second) {
        Type type = values.type();
        if (distance(first, second) == 0) {
            return values.get(first, point);
        }
        if (type.isFloating()) {
            double from = values.real(first);
            double to = values.real(second);
            double value = from + (to - from) * distance(first, row) / distance(first, second);
            double share = distance(first, row) / distance(first, second);
            return point.set(Lanes.bits(
                    type.layout().width(), Double.isFinite(value) ? value : from * (1 - share) + to * share));
        }
        boolean beyond = row < first || row > second;
        try {
            moveOnLine(row, first, second, beyond);
        } catch (ArithmeticException beyond128Bits) {
            BigDecimal value = onLine(row, first, second, beyond);
            if (value.toBigInteger().bitLength() >= 2 * Long.SIZE) {
                throw overflow();
            }
            point.setBig(value.toBigInteger());
        }
        if (!point.fits(type) || (!type.isExact() && !isTime(point.low()))) {
            throw overflow();
        }
        return point;
    }

    /** Computes {@code (first value * span + rise * run) / span}, which has only one rounding. */
    private void moveOnLine(int row, int first, int second, boolean toNearest) {
        if (keys.type().isFloating()) {
            // Scaled to 62 bits, the distances are whole numbers. They lose no bit unless one is hundreds of times the
            // other.
            double toRow = distance(first, row);
            double toSecond = distance(first, second);
            int shift = 61 - Math.getExponent(Math.max(Math.abs(toRow), Math.abs(toSecond)));
            run.setWhole(Math.rint(Math.scalb(toRow, shift)));
            span.setWhole(Math.rint(Math.scalb(toSecond, shift)));
        } else {
            keys.get(row, run).subtract(keys.get(first, origin));
            keys.get(second, span).subtract(origin);
        }
        values.get(second, rise).subtract(values.get(first, point));
        point.multiply(span).add(rise.multiply(run));
        Int128 rest = rise.set(point.high(), point.low());
        int sign = point.signum() * span.signum();
        point.divide(span);
        if (toNearest) {
            int pastHalf =
                    rest.remainder(span).abs().multiply(2).subtract(span.abs()).signum();
            point.add(pastHalf > 0 || (pastHalf == 0 && (point.low() & 1) == 1) ? sign : 0);
        }
    }

    /** The same with numbers of any size. */
    private BigDecimal onLine(int row, int first, int second, boolean toNearest) {
        BigDecimal toSecond = keys.exact(second).subtract(keys.exact(first));
        BigDecimal toRow = keys.exact(row).subtract(keys.exact(first));
        return values.exact(first)
                .multiply(toSecond)
                .add(values.exact(second).subtract(values.exact(first)).multiply(toRow))
                .divide(toSecond, 0, toNearest ? RoundingMode.HALF_EVEN : RoundingMode.DOWN);
    }

    private double distance(int from, int to) {
        if (keys.type().isFloating()) {
            return keys.real(to) - keys.real(from);
        }
        keys.get(from, origin);
        keys.get(to, run);
        return (origin.high() ^ run.high()) < 0
                ? run.toDouble() - origin.toDouble()
                : run.subtract(origin).toDouble();
    }

    private boolean isTime(long stored) {
        if (values.type().equals(Type.TIME)) {
            return stored >= 0 && stored <= 24 * Civil.MICROS_PER_HOUR;
        }
        long infinite = values.type().equals(Type.DATE) ? Civil.INFINITE_DATE : Civil.INFINITE_TIMESTAMP;
        return stored > -infinite && stored < infinite;
    }

    private RuntimeException overflow() {
        return ErrorCode.OUT_OF_RANGE.error("overflow: a value of fill does not fit " + values.type());
    }
}
