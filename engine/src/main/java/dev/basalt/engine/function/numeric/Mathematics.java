package dev.basalt.engine.function.numeric;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.binary;
import static dev.basalt.engine.function.loop.Bodies.realBinary;
import static dev.basalt.engine.function.loop.Bodies.realUnary;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.function.loop.Bodies.unary;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.FLOAT;
import static dev.basalt.engine.type.Type.Kind.HUGEINT;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.Int128;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Roots, logarithms, trigonometry and divisors. */
public final class Mathematics {
    private static final double LOG_OF_TWO = Math.log(2);

    private Mathematics() {}

    public static void declare(Declarations<Body> functions) {
        declarePowers(functions);
        declareAngles(functions);
        if (functions.declares("isnan", "Whether a value is NaN.", "isnan('nan'::DOUBLE)", "true")) {
            functions.add(List.of(DOUBLE), BOOLEAN, rows(row -> row.set(Double.isNaN(row.real(0)))), NEVER_FAILS);
        }
        if (functions.declares("isinf", "Whether a number or date is infinite.", "isinf(1 / 0)", "true")) {
            functions.add(List.of(DOUBLE), BOOLEAN, rows(row -> row.set(Double.isInfinite(row.real(0)))), NEVER_FAILS);
            addFiniteDates(functions, false);
        }
        if (functions.declares(
                "isfinite", "Whether a number or date is neither infinite nor NaN.", "isfinite(1 / 0)", "false")) {
            functions.add(List.of(DOUBLE), BOOLEAN, rows(row -> row.set(Double.isFinite(row.real(0)))), NEVER_FAILS);
            addFiniteDates(functions, true);
        }
        if (functions.declares("signbit", "Whether the sign bit is set.", "signbit(-1)", "true")) {
            functions.add(List.of(DOUBLE), BOOLEAN, unary(bits -> bits >>> 63), NEVER_FAILS);
        }
        if (functions.declares(
                "nextafter",
                "The neighbour of the first value in the direction of the second.",
                "nextafter(1, 2)",
                "1.0000000000000002")) {
            functions.add(List.of(DOUBLE, DOUBLE), DOUBLE, realBinary(Math::nextAfter), NEVER_FAILS);
            functions.add(
                    List.of(FLOAT, FLOAT), FLOAT, realBinary((x, y) -> Math.nextAfter((float) x, y)), NEVER_FAILS);
        }
        if (functions.declares("gcd greatest_common_divisor", "The greatest common divisor.", "gcd(12, 18)", "6")) {
            functions.add(List.of(BIGINT, BIGINT), BIGINT, binary(Mathematics::commonDivisor));
        }
        if (functions.declares("lcm least_common_multiple", "The least common multiple.", "lcm(12, 18)", "36")) {
            Body body = binary((a, b) ->
                    a == 0 || b == 0 ? 0 : Math.absExact(Math.multiplyExact(a, b / commonDivisor(a, b))));
            functions.add(List.of(BIGINT, BIGINT), BIGINT, body);
        }
        if (functions.declares(
                "gamma", "The gamma function, which at n is the factorial of n - 1.", "gamma(5)", "24.0")) {
            add(functions, Gamma::of);
        }
        if (functions.declares("lgamma", "The natural logarithm of the size of gamma.", "lgamma(2)", "0.0")) {
            add(functions, Gamma::logarithm);
        }
        if (functions.declares("asinh", "The inverse hyperbolic sine.", "asinh(0)", "0.0")) {
            add(functions, Mathematics::asinh);
        }
        if (functions.declares("acosh", "The inverse hyperbolic cosine.", "acosh(1)", "0.0")) {
            add(functions, x -> x < 1 ? Double.NaN : asinh(Math.sqrt(x - 1) * Math.sqrt(x + 1)));
        }
        if (functions.declares("atanh", "The inverse hyperbolic tangent.", "atanh(0)", "0.0")) {
            add(functions, x -> (Math.log1p(x) - Math.log1p(-x)) / 2);
        }
        if (functions.declares("factorial", "The product of the numbers from 1 to this one.", "factorial(5)", "120")) {
            functions.add(List.of(INTEGER), HUGEINT, rows(row -> {
                if (row.bits(0) < 0) {
                    throw ErrorCode.OUT_OF_RANGE.error("a negative number has no factorial");
                }
                Int128 product = row.scratch().set(1);
                for (long factor = 2; factor <= row.bits(0); factor++) {
                    product.multiply(factor);
                }
                row.set(product);
            }));
        }
    }

    private static void declarePowers(Declarations<Body> functions) {
        if (functions.declares("sqrt", "The square root.", "sqrt(9)", "3.0")) {
            add(functions, Math::sqrt);
        }
        if (functions.declares("cbrt", "The cube root.", "cbrt(8)", "2.0")) {
            add(functions, Math::cbrt);
        }
        if (functions.declares("exp", "e to a power.", "exp(0)", "1.0")) {
            add(functions, Math::exp);
        }
        if (functions.declares("ln", "The natural logarithm.", "ln(1)", "0.0")) {
            add(functions, Math::log);
        }
        if (functions.declares("log10", "The logarithm to base 10.", "log10(1000)", "3.0")) {
            add(functions, Math::log10);
        }
        if (functions.declares("log2", "The logarithm to base 2.", "log2(8)", "3.0")) {
            add(
                    functions,
                    x -> x == Math.scalb(1.0, Math.getExponent(x)) && Double.isFinite(x)
                            ? Math.getExponent(x)
                            : Math.log(x) / LOG_OF_TWO);
        }
        if (functions.declares(
                "log", "The logarithm to base 10, or to the base that is given first.", "log(100)", "2.0")) {
            add(functions, Math::log10);
            functions.add(
                    List.of(DOUBLE, DOUBLE),
                    DOUBLE,
                    realBinary((base, x) -> Math.log10(x) / Math.log10(base)),
                    NEVER_FAILS);
        }
    }

    private static void declareAngles(Declarations<Body> functions) {
        if (functions.declares("pi", "The number π.", "pi()", "3.141592653589793")) {
            functions.add(List.of(), DOUBLE, rows(row -> row.setReal(Math.PI)), NEVER_FAILS);
        }
        if (functions.declares("degrees", "Radians as degrees.", "degrees(pi())", "180.0")) {
            add(functions, x -> x * (180 / Math.PI));
        }
        if (functions.declares("radians", "Degrees as radians.", "radians(180)", "3.141592653589793")) {
            add(functions, x -> x * (Math.PI / 180));
        }
        if (functions.declares("sin", "The sine.", "sin(0)", "0.0")) {
            add(functions, Math::sin);
        }
        if (functions.declares("cos", "The cosine.", "cos(0)", "1.0")) {
            add(functions, Math::cos);
        }
        if (functions.declares("tan", "The tangent.", "tan(0)", "0.0")) {
            add(functions, Math::tan);
        }
        if (functions.declares("cot", "The cotangent.", "round(cot(1), 3)", "0.642")) {
            add(functions, x -> 1 / Math.tan(x));
        }
        if (functions.declares("asin", "The inverse sine.", "asin(0)", "0.0")) {
            add(functions, Math::asin);
        }
        if (functions.declares("acos", "The inverse cosine.", "acos(1)", "0.0")) {
            add(functions, Math::acos);
        }
        if (functions.declares("atan", "The inverse tangent.", "atan(0)", "0.0")) {
            add(functions, Math::atan);
        }
        if (functions.declares(
                "atan2", "The angle of the point with these y and x.", "atan2(0, -1)", "3.141592653589793")) {
            functions.add(List.of(DOUBLE, DOUBLE), DOUBLE, realBinary(Math::atan2), NEVER_FAILS);
        }
        if (functions.declares("sinh", "The hyperbolic sine.", "sinh(0)", "0.0")) {
            add(functions, Math::sinh);
        }
        if (functions.declares("cosh", "The hyperbolic cosine.", "cosh(0)", "1.0")) {
            add(functions, Math::cosh);
        }
        if (functions.declares("tanh", "The hyperbolic tangent.", "tanh(0)", "0.0")) {
            add(functions, Math::tanh);
        }
    }

    /** Adds a function that gives NaN outside its domain. */
    private static void add(Declarations<Body> functions, DoubleUnaryOperator function) {
        functions.add(List.of(DOUBLE), DOUBLE, realUnary(function), NEVER_FAILS);
    }

    private static void addFiniteDates(Declarations<Body> functions, boolean finite) {
        functions.add(List.of(DATE), BOOLEAN, unary(date -> Civil.isFiniteDate(date) == finite ? 1 : 0), NEVER_FAILS);
        functions.add(
                List.of(TIMESTAMP), BOOLEAN, unary(instant -> Civil.isFinite(instant) == finite ? 1 : 0), NEVER_FAILS);
    }

    private static long commonDivisor(long a, long b) {
        return b == 0 ? Math.absExact(a) : commonDivisor(b, a % b);
    }

    private static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > 0x1p28
                        ? Math.log(size) + LOG_OF_TWO
                        : Math.log1p(size + size * size / (1 + Math.sqrt(1 + size * size))),
                x);
    }
}
