package dev.basalt.engine.function.aggregate;

import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;

import dev.basalt.engine.function.OrderStatistic;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.WideVector;
import org.jspecify.annotations.Nullable;

/** Which values a quantile picks, and how it interpolates between two. A fraction with a minus sign counts from the greatest value. */
final class Quantiles implements OrderStatistic {
    /** Keeps a product such as 100 * 0.07, which comes out just above 7, from being rounded up. */
    private static final double JUST_BELOW_ONE = 1 - 0x1p-51;

    private static final long EXACT_IN_DOUBLE = 1L << 52;

    private final Type type;
    private final Method method;
    private final double[] fractions;
    private final FlatVector values;
    private final @Nullable ListBuilder lists;
    private final Int128 wide = new Int128();
    private final Int128 step = new Int128();

    enum Method {
        /** The first value that reaches the fraction. */
        DISCRETE,
        CONTINUOUS,
        /** The lower of the two that CONTINUOUS takes. */
        LOWER
    }

    Quantiles(Type type, Method method, double[] fractions, boolean asList) {
        this.type = type;
        this.method = method;
        this.fractions = fractions;
        values = FlatVector.create(type);
        lists = asList ? new ListBuilder(Type.list(type)) : null;
    }

    @Override
    public int picks() {
        return 2 * fractions.length;
    }

    @Override
    public int index(int pick, int size) {
        double fraction = fractions[pick / 2];
        double share = Math.abs(fraction);
        double index = switch (method) {
            case DISCRETE -> Math.max(Math.ceil(size * share * JUST_BELOW_ONE), 1) - 1;
            case CONTINUOUS -> pick % 2 == 0 ? Math.floor((size - 1) * share) : Math.ceil((size - 1) * share);
            case LOWER -> Math.floor((size - 1) * share);
        };
        return Math.copySign(1, fraction) < 0 ? size - 1 - (int) index : (int) index;
    }

    @Override
    public void combine(FlatVector picked, int[] sizes, int count, FlatVector result, int first) {
        values.reset(count * fractions.length);
        for (int row = 0, at = 0; row < count; row++) {
            for (double fraction : fractions) {
                double weight = method == Method.CONTINUOUS ? (sizes[row] - 1) * Math.abs(fraction) % 1 : 0;
                if (sizes[row] == 0) {
                    values.setNull(at);
                } else if (weight == 0) {
                    values.copy(picked, 2 * at, at, 1);
                } else {
                    interpolate(picked, at, weight);
                }
                at++;
            }
        }
        result.copy(lists == null ? values : wrap(lists, sizes, count), 0, first, count);
    }

    /** Between two stored values of up to 64 bits. */
    static long between(Type type, long low, long high, double weight) {
        int width = type.layout().width();
        if (type.isFloating()) {
            return Lanes.bits(width, Lanes.real(width, low) * (1 - weight) + Lanes.real(width, high) * weight);
        }
        double distance = ((low ^ high) < 0 ? (double) high - (double) low : (double) (high - low)) * weight;
        if (type.isDecimal()) {
            return Math.abs(low) < EXACT_IN_DOUBLE
                    ? (long) ((double) low + distance)
                    : low + (long) ((double) (high - low) * weight);
        }
        return !Civil.isFinite(low) || low == high ? low : !Civil.isFinite(high) ? high : low + Math.round(distance);
    }

    private void interpolate(FlatVector picked, int at, double weight) {
        if (!(picked instanceof WideVector pairs)) {
            int width = type.layout().width();
            Object array = Lanes.array(picked);
            Lanes.set(
                    width,
                    Lanes.array(values),
                    at,
                    between(type, Lanes.get(width, array, 2 * at), Lanes.get(width, array, 2 * at + 1), weight));
        } else if (type.isDecimal()) {
            wide.set(pairs.high(2 * at), pairs.low(2 * at));
            step.set(pairs.high(2 * at + 1), pairs.low(2 * at + 1));
            // Values of one sign are subtracted before they are rounded, as their leading digits may cancel.
            double distance = weight
                    * ((wide.high() ^ step.high()) < 0
                            ? step.toDouble() - wide.toDouble()
                            : step.subtract(wide).toDouble());
            wide.add(step.setWhole(Math.floor(distance)));
            ((WideVector) values).set(at, wide.high(), wide.low());
        } else {
            double micros = Math.rint(micros(pairs, 2 * at) * (1 - weight) + micros(pairs, 2 * at + 1) * weight);
            ((WideVector) values)
                    .set(at, (long) (micros % MICROS_PER_DAY), Intervals.low(0, (int) (micros / MICROS_PER_DAY)));
        }
    }

    private static double micros(WideVector intervals, int row) {
        return (double) Intervals.wholeDays(intervals.low(row), 0) * MICROS_PER_DAY + (double) intervals.high(row);
    }

    private FlatVector wrap(ListBuilder builder, int[] sizes, int count) {
        builder.begin(count);
        for (int row = 0; row < count; row++) {
            builder.picks().addRange(row * fractions.length, (row + 1) * fractions.length);
            builder.endRow(sizes[row] == 0);
        }
        return builder.finishPicking(values, count * fractions.length).flat(count);
    }
}
