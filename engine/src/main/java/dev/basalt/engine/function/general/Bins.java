package dev.basalt.engine.function.general;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Bodies;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.type.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.DoubleStream;

/** {@code equi_width_bins}, which steps down from the greatest value. */
final class Bins {
    private static final int MOST_BINS = 1_000_000;

    /** Integers step by thousandths. */
    private static final double PARTS = 1000;

    private Bins() {}

    static Implementation<Body> bind(List<Argument> arguments) {
        Type common = Coercion.common(arguments.subList(0, 2))
                .filter(Type::isNumeric)
                .orElseThrow(
                        () -> ErrorCode.UNSUPPORTED.error("equi_width_bins of anything but numbers is not supported"));
        Type type = common.isInteger() && common.layout().isNarrow() ? common : Type.DOUBLE;
        return Implementation.of(
                List.of(Type.DOUBLE, Type.DOUBLE, Type.BIGINT, Type.BOOLEAN),
                Type.list(type),
                Bodies.lists((row, list) -> {
                    double[] bounds = bounds(row.real(0), row.real(1), row.bits(2), row.bits(3) != 0, type.isInteger());
                    for (int index = bounds.length - 1; index >= 0; index--) {
                        if (type.isInteger() && bounds[index] > type.maximum().doubleValue()) {
                            throw new ArithmeticException();
                        }
                        int at = list.add();
                        Lanes.set(
                                type.layout().width(),
                                Lanes.array(list.values()),
                                at,
                                type.isInteger() ? (long) bounds[index] : Double.doubleToRawLongBits(bounds[index]));
                    }
                    return true;
                }),
                Trait.COSTLY);
    }

    /** From the greatest down. */
    private static double[] bounds(double least, double greatest, long count, boolean round, boolean whole) {
        if (!(least <= greatest) || !Double.isFinite(greatest - least) || count < 1 || count > MOST_BINS) {
            throw ErrorCode.INVALID_INPUT.error(
                    "equi_width_bins takes a finite range, and from 1 to " + MOST_BINS + " bins");
        }
        double scale = whole ? PARTS : 1;
        double step =
                whole ? Math.floor((greatest - least) * scale / (double) count) : (greatest - least) / (double) count;
        if (step == 0) {
            return new double[] {greatest};
        }
        BigDecimal unit = round ? roundStep(step) : null;
        double bound = greatest * scale;
        long steps = unit == null ? 0 : (long) Math.ceil(bound / unit.doubleValue());
        DoubleStream.Builder bounds = DoubleStream.builder();
        for (long taken = 0; taken < (round ? 2 * count : count); taken++, bound -= step) {
            double next = unit == null
                    ? bound
                    : unit.multiply(BigDecimal.valueOf(steps - taken)).doubleValue();
            if (taken > 0 && next <= least * scale) {
                break;
            }
            bounds.add(whole ? (double) (long) (next / scale) : next);
        }
        return bounds.build().distinct().toArray();
    }

    /** One, two or five times a power of ten. */
    private static BigDecimal roundStep(double step) {
        int exponent = (int) Math.floor(Math.log10(step));
        double leading = step / Math.pow(10, exponent);
        return BigDecimal.valueOf(leading < 1.5 ? 1 : leading < 3 ? 2 : leading < 7.5 ? 5 : 10)
                .scaleByPowerOfTen(exponent);
    }
}
