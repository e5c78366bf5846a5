package dev.basalt.engine.function.numeric;

import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic with a result of 128 bits, for batches whose operands all fit 64. Nearly all do, whatever their types allow. The result then has
 * at most 38 digits, so no row needs a check. Other batches go to a general kernel.
 */
public final class SmallOperands implements ScalarKernel {
    private final Operation operation;
    private final ScalarKernel general;
    private final long[][] lowHalves = {{}, {}};
    private final Words[] wideners = {new Words(), new Words()};

    /** For an operation of one argument, the other operand. */
    private final long constant;

    enum Operation {
        SUM,
        DIFFERENCE,
        PRODUCT
    }

    private SmallOperands(Operation operation, long constant, ScalarKernel general) {
        this.operation = operation;
        this.constant = constant;
        this.general = general;
    }

    static Body of(Operation operation, Body general) {
        return site -> holdsAll(site) ? new SmallOperands(operation, 0, general.kernel(site)) : general.kernel(site);
    }

    /** Multiplies the one argument by a factor. */
    public static Body scaling(long factor, Body general) {
        return site -> holdsAll(site)
                ? new SmallOperands(Operation.PRODUCT, factor, general.kernel(site))
                : general.kernel(site);
    }

    /** Whether the result's type takes whatever 64-bit operands of the parameters' types can give. */
    private static boolean holdsAll(Site site) {
        Type result = site.signature().result();
        return result.equals(Type.HUGEINT)
                || (result.kind() == Type.Kind.DECIMAL
                        && result.layout() == Layout.WIDE
                        && (result.precision() == Type.MAX_PRECISION
                                || site.traits().contains(Trait.NEVER_FAILS)));
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        long[] left = asLongs(0, arguments[0], count);
        long[] right = left == null ? null : arguments.length == 1 ? constants(count) : asLongs(1, arguments[1], count);
        if (left == null || right == null) {
            general.apply(arguments, count, result);
            return;
        }
        long[] into = ((WideVector) result).values();
        switch (operation) {
            case SUM -> add(left, right, count, into);
            case DIFFERENCE -> subtract(left, right, count, into);
            case PRODUCT -> multiply(left, right, count, into);
        }
    }

    private long[] constants(int count) {
        if (lowHalves[1].length < count) {
            lowHalves[1] = Words.ensure(lowHalves[1], count);
            Arrays.fill(lowHalves[1], constant);
        }
        return lowHalves[1];
    }

    /** Null if a value does not fit. The leftovers in NULL rows count too, which costs only time. */
    private long @Nullable [] asLongs(int argument, FlatVector values, int count) {
        if (!(values instanceof WideVector wide)) {
            return wideners[argument].of(values, count);
        }
        long[] halves = wide.values();
        long[] lows = Words.ensure(lowHalves[argument], count);
        lowHalves[argument] = lows;
        long lost = 0;
        for (int row = 0; row < count; row++) {
            lows[row] = halves[2 * row];
            lost |= halves[2 * row + 1] ^ (halves[2 * row] >> 63);
        }
        return lost == 0 ? lows : null;
    }

    private static void add(long[] left, long[] right, int count, long[] into) {
        for (int row = 0; row < count; row++) {
            into[2 * row] = left[row] + right[row];
            into[2 * row + 1] = (left[row] >> 63) + (right[row] >> 63) + Int128.carry(left[row], right[row]);
        }
    }

    private static void subtract(long[] left, long[] right, int count, long[] into) {
        for (int row = 0; row < count; row++) {
            into[2 * row] = left[row] - right[row];
            into[2 * row + 1] = (left[row] >> 63) - (right[row] >> 63) - Int128.carry(~left[row], right[row]);
        }
    }

    private static void multiply(long[] left, long[] right, int count, long[] into) {
        for (int row = 0; row < count; row++) {
            into[2 * row] = left[row] * right[row];
            into[2 * row + 1] = Math.multiplyHigh(left[row], right[row]);
        }
    }
}
