package dev.basalt.engine.function.loop;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import java.lang.invoke.MethodHandles;
import java.math.BigInteger;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** The loop for one or two arguments of up to 64 bits. Only its {@link Clones} run. */
final class NarrowLoop implements ScalarKernel {
    private static final NarrowShape SHAPE = Clones.shape(MethodHandles.lookup(), NarrowShape.class);
    private static final int FIRST = SHAPE.firstWidth();
    private static final int SECOND = SHAPE.secondWidth();
    private static final int RESULT = SHAPE.resultWidth();
    private static final boolean FALLIBLE = SHAPE.fallible();
    private static final boolean BOUNDED = FALLIBLE && SHAPE.bounded();
    private static final boolean UNARY = LongUnaryOperator.class.isAssignableFrom(SHAPE.operation());
    private static final boolean BINARY = LongBinaryOperator.class.isAssignableFrom(SHAPE.operation());
    private static final boolean REAL_UNARY = DoubleUnaryOperator.class.isAssignableFrom(SHAPE.operation());

    private final Site site;
    private final Object operation;
    private final long least;
    private final long greatest;

    NarrowLoop(Site site, Object operation) {
        this.site = site;
        this.operation = operation;
        Type result = site.signature().result();
        least = BOUNDED
                ? result.minimum().max(BigInteger.valueOf(Long.MIN_VALUE)).longValue()
                : 0;
        greatest = BOUNDED
                ? result.maximum().min(BigInteger.valueOf(Long.MAX_VALUE)).longValue()
                : 0;
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        Object first = Lanes.array(arguments[0]);
        Object second = Lanes.array(arguments[arguments.length - 1]);
        Object results = Lanes.array(result);
        long[] validity = result.validity();
        if ((!FALLIBLE || validity == null) && runDense(first, second, results, count)) {
            return;
        }
        for (int start = 0; start < count; start += Long.SIZE) {
            for (long rest = Lanes.wanted(validity, start, count); rest != 0; rest &= rest - 1) {
                int row = start + Long.numberOfTrailingZeros(rest);
                if (!runOne(first, second, results, row)) {
                    site.fail(arguments, row, result);
                }
            }
        }
    }

    /** Computes every row, and tells whether all went well. It leaves finding the row that did not to the caller. */
    private boolean runDense(Object first, Object second, Object results, int count) {
        Object lambda = operation;
        long lowest = least;
        long highest = greatest;
        try {
            for (int row = 0; row < count; row++) {
                long value = compute(lambda, first, second, row);
                if (BOUNDED && (value < lowest || value > highest)) {
                    return false;
                }
                Lanes.set(RESULT, results, row, value);
            }
            return true;
        } catch (ArithmeticException overflow) {
            return false;
        }
    }

    private boolean runOne(Object first, Object second, Object results, int row) {
        try {
            long value = compute(operation, first, second, row);
            Lanes.set(RESULT, results, row, value);
            return !BOUNDED || (value >= least && value <= greatest);
        } catch (ArithmeticException overflow) {
            return false;
        }
    }

    @Inlined
    private static long compute(Object lambda, Object first, Object second, int row) {
        long left = Lanes.get(FIRST, first, row);
        if (UNARY) {
            return ((LongUnaryOperator) lambda).applyAsLong(left);
        }
        if (REAL_UNARY) {
            return Lanes.bits(RESULT, ((DoubleUnaryOperator) lambda).applyAsDouble(Lanes.real(FIRST, left)));
        }
        long right = Lanes.get(SECOND, second, row);
        if (BINARY) {
            return ((LongBinaryOperator) lambda).applyAsLong(left, right);
        }
        DoubleBinaryOperator real = (DoubleBinaryOperator) lambda;
        return Lanes.bits(RESULT, real.applyAsDouble(Lanes.real(FIRST, left), Lanes.real(SECOND, right)));
    }
}
