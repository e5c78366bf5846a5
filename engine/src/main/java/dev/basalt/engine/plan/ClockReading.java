package dev.basalt.engine.plan;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parameter that is a TIMESTAMP, but knows more than one holds: its nanoseconds, or the instant at which it was read. Where it meets
 * a TIMESTAMP_NS or a TIMESTAMPTZ, that value takes the place of a cast. It cannot simply have one of those types, since it would then
 * differ from itself once a TIMESTAMP column has stored it.
 *
 * <p>It travels as a struct with a field for each type, and stands in a plan as the extraction of one field.
 */
public final class ClockReading {
    private static final String FIELD = "clock reading as ";
    private static final String LOCAL = FIELD + Type.Kind.TIMESTAMP;

    private ClockReading() {}

    /** {@code exact} has at most one TIMESTAMP_NS and one TIMESTAMPTZ. */
    public static Value of(Value timestamp, List<Value> exact) {
        if (exact.isEmpty()) {
            return timestamp;
        }
        List<Value> parts = new ArrayList<>(List.of(timestamp));
        parts.addAll(exact);
        return Value.ofParts(
                Type.struct(parts.stream()
                        .map(part -> new Type.Member(FIELD + part.type().kind(), part.type()))
                        .toList()),
                parts);
    }

    /** What a parameter stands for: a reading for its TIMESTAMP, and any other for itself. */
    public static Expression unpacked(Expression parameter) {
        return isReading(parameter.type()) ? field(parameter, LOCAL) : parameter;
    }

    /** What takes the place of a cast, if the expression is an {@linkplain #unpacked unpacked} reading that has a value of this type. */
    public static @Nullable Expression converted(Expression expression, Type type) {
        if (!isUnpacked(expression)) {
            return null;
        }
        Expression reading = ((Expression.Call) expression).arguments().getFirst();
        return reading.type().memberTypes().contains(type) ? field(reading, FIELD + type.kind()) : null;
    }

    /** Such an expression must not be folded before it has met its type. */
    public static boolean isUnpacked(Expression expression) {
        return expression instanceof Expression.Call call
                && call.arguments().size() == 2
                && call.type().equals(Type.TIMESTAMP)
                && isReading(call.arguments().getFirst().type());
    }

    /** The value of a parameter for a column of this type. */
    public static Value valueFor(Value parameter, Type type) {
        return isReading(parameter.type())
                ? parameter
                        .parts()
                        .get(Math.max(0, parameter.type().memberTypes().indexOf(type)))
                : parameter;
    }

    public static boolean isReading(Type type) {
        return type.kind() == Type.Kind.STRUCT
                && !type.members().isEmpty()
                && type.members().getFirst().name().equals(LOCAL);
    }

    private static Expression field(Expression reading, String name) {
        return Expressions.call("struct_extract", reading, new Expression.Constant(Value.of(name)));
    }
}
