package dev.basalt.engine.function.numeric;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.DECIMAL;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.INTEGER;

import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;

/** {@code round_even}, which rounds a half to the even neighbour. */
final class EvenRounding {
    private EvenRounding() {}

    static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "round_even roundbankers",
                "Rounds to so many decimal places, and a half to the even neighbour.",
                "round_even(2.345, 2)",
                "2.34")) {
            for (Kind kind : ImplicitCasts.INTEGERS) {
                functions.add(List.of(kind, INTEGER), kind, rows(row -> exact(row, 0)));
            }
            functions.addGeneric(List.of(DECIMAL, INTEGER), DECIMAL, arguments -> {
                Type type = arguments.getFirst().type();
                int scale = Math.clamp(
                        arguments
                                .getLast()
                                .requireConstant("the number of places for a decimal")
                                .bits(),
                        0,
                        type.scale());
                return Implementation.of(
                        List.of(type, Type.INTEGER),
                        Type.decimal(type.precision(), scale),
                        rows(row -> exact(row, type.scale())));
            });
            functions.add(List.of(DOUBLE, INTEGER), DOUBLE, rows(EvenRounding::real), NEVER_FAILS);
        }
    }

    private static void exact(ArgumentRow row, int scale) {
        Int128 value = row.wide(0);
        int indexes = Math.clamp(row.bits(1), -Type.MAX_PRECISION, scale);
        if (indexes < scale) {
            boolean lost = value.dropDigits(scale - indexes - 1);
            long digit = value.divideBy(10);
            if (Math.abs(digit) > 5 || (Math.abs(digit) == 5 && (lost || (value.low() & 1) != 0))) {
                value.add(Long.signum(digit));
            }
        }
        row.set(value.scaleUp(Math.max(-indexes, 0)));
    }

    private static void real(ArgumentRow row) {
        long indexes = row.bits(1);
        double unit = Math.pow(10, Math.abs((double) indexes));
        double value = row.real(0);
        double rounded = indexes < 0 ? Math.rint(value / unit) * unit : Math.rint(value * unit) / unit;
        row.setReal(Double.isFinite(rounded) ? rounded : indexes < 0 && Double.isFinite(value) ? 0 : value);
    }
}
