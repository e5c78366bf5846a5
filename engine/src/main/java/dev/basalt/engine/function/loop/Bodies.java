package dev.basalt.engine.function.loop;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.type.Type.Kind.BIGINT;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * Turns lambdas into function bodies. A lambda reports overflow by throwing {@link ArithmeticException}, and an integer
 * or decimal result is checked against its type unless the function has {@link Trait#NEVER_FAILS}.
 */
public final class Bodies {
    private Bodies() {}

    private record Narrow(Object operation) implements Body {
        @Override
        public ScalarKernel kernel(Site site) {
            Type result = site.signature().result();
            NarrowShape shape = new NarrowShape(
                    operation.getClass(),
                    site.parameter(0).layout().width(),
                    site.parameter(site.arity() - 1).layout().width(),
                    result.layout().width(),
                    !site.traits().contains(NEVER_FAILS),
                    result.isExact() && result.kind() != BIGINT);
            return Clones.create(ScalarKernel.class, NarrowLoop.class, shape, site, operation);
        }
    }

    private record Rows(RowFunction function) implements Body {
        @Override
        public ScalarKernel kernel(Site site) {
            return Clones.create(ScalarKernel.class, RowLoop.class, function.getClass(), site, function);
        }
    }

    /** Over a stored value of up to 64 bits. With {@link Trait#NEVER_FAILS} it also sees the leftovers in NULL rows. */
    public static Body unary(LongUnaryOperator operation) {
        return new Narrow(operation);
    }

    /** As {@link #unary}, for two arguments. */
    public static Body binary(LongBinaryOperator operation) {
        return new Narrow(operation);
    }

    /** From FLOAT or DOUBLE to either. */
    public static Body realUnary(DoubleUnaryOperator operation) {
        return new Narrow(operation);
    }

    /** As {@link #realUnary}, for two arguments. */
    public static Body realBinary(DoubleBinaryOperator operation) {
        return new Narrow(operation);
    }

    /** Over any arguments. A function with scratch space of its own must be made anew for each {@link Site}. */
    public static Body rows(RowFunction function) {
        return new Rows(function);
    }

    /** From scalar arguments to a list. */
    public static Body lists(ListFunction function) {
        return site -> Clones.create(ScalarKernel.class, ListLoop.class, function.getClass(), site, function);
    }

    /** An aggregate that combines BIGINT or DOUBLE values, in any order, with a binary operator of longs or of doubles. */
    public static Accumulator reduce(Object operator, boolean real) {
        return Clones.create(Accumulator.class, ReduceLoop.class, List.of(real, operator.getClass()), operator);
    }
}
