package dev.basalt.engine.function.declare;

import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.DECIMAL;
import static dev.basalt.engine.type.Type.Kind.HUGEINT;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.SMALLINT;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.TINYINT;
import static dev.basalt.engine.type.Type.Kind.UBIGINT;
import static dev.basalt.engine.type.Type.Kind.UINTEGER;
import static dev.basalt.engine.type.Type.Kind.USMALLINT;
import static dev.basalt.engine.type.Type.Kind.UTINYINT;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.List;

/** Which conversions happen without CAST, and how overloads are ranked by them. The ranks are DuckDB's. */
public final class ImplicitCasts {
    public static final int IMPOSSIBLE = Integer.MAX_VALUE;

    /** The integer kinds, the signed ones first and each group from narrow to wide. */
    public static final List<Kind> INTEGERS =
            List.of(TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT, UTINYINT, USMALLINT, UINTEGER, UBIGINT);

    private static final int ANY_COST = 200;
    private static final int TO_VARIANT_COST = 300;
    private static final int TO_TIMESTAMP_COST = 140;
    private static final int STRING_LITERAL_COST = 20;
    private static final int INTEGER_LITERAL_DISCOUNT = 90;

    private ImplicitCasts() {}

    public static boolean isStringLiteral(Argument argument) {
        return argument.literal() && argument.type().kind() == VARCHAR;
    }

    /** Whether the argument is an integer literal that an integer type can hold. */
    public static boolean isLiteralOf(Argument argument, Type type) {
        Value value = argument.constant();
        return argument.literal()
                && value != null
                && argument.type().isInteger()
                && (type.kind() == Kind.UHUGEINT
                        ? value.high() >= 0
                        : type.isInteger()
                                && new Int128().set(value.high(), value.bits()).fits(type));
    }

    public static int cost(Argument argument, Kind to) {
        Type from = argument.type();
        if (to == ANY) {
            return ANY_COST;
        }
        if (from.kind() == to) {
            return 0;
        }
        if (isStringLiteral(argument)) {
            return switch (to) {
                case DECIMAL, LIST, STRUCT, UNION, MAP -> IMPOSSIBLE;
                case TIMESTAMPTZ, TIMESTAMP_NS, JSON, TIMETZ, BIT, UHUGEINT, VARIANT -> STRING_LITERAL_COST + 1;
                default -> STRING_LITERAL_COST;
            };
        }
        if (to == Kind.VARIANT) {
            return TO_VARIANT_COST;
        }
        if (from.kind() == Kind.VARIANT) {
            // No integer is among these, since the cast would round a fraction that only the data shows.
            int preference = List.of(VARCHAR, Kind.DOUBLE).indexOf(to);
            return preference < 0 ? IMPOSSIBLE : 1 + preference;
        }
        if (to == TIMESTAMP && from.isTimestamp()) {
            // A function without an overload of its own sees an instant as the local time, and nanoseconds rounded.
            return TO_TIMESTAMP_COST;
        }
        if (to == VARCHAR && (from.kind() == Kind.JSON || from.kind() == Kind.ENUM)) {
            return 1;
        }
        if (to != DECIMAL && isLiteralOf(argument, Type.of(to))) {
            return rank(to) - INTEGER_LITERAL_DISCOUNT;
        }
        return widens(from, to) ? rank(to) : IMPOSSIBLE;
    }

    /** Whether a type converts implicitly to another kind. */
    public static boolean widens(Type from, Kind to) {
        return from.kind() == Kind.NULL
                || switch (to) {
                    case DOUBLE -> from.isNumeric() || from.kind() == Kind.UHUGEINT;
                    case FLOAT -> from.isExact() || from.kind() == Kind.UHUGEINT;
                    case DECIMAL -> from.isInteger() || from.kind() == Kind.UHUGEINT;
                    case UHUGEINT -> from.isUnsigned();
                    case TIMETZ -> from.kind() == Kind.TIME;
                    case TIMESTAMP -> from.kind() == DATE;
                    case TIMESTAMPTZ, TIMESTAMP_NS -> from.kind() == DATE || from.kind() == TIMESTAMP;
                    default -> from.isInteger() && Type.of(to).isInteger() && holds(Type.of(to), from);
                };
    }

    /** Whether one integer type has all the values of another. */
    public static boolean holds(Type wide, Type narrow) {
        return (narrow.isUnsigned() || !wide.isUnsigned()) && valueBits(wide) >= valueBits(narrow);
    }

    /** The bits of an integer type, without its sign. */
    public static int valueBits(Type integer) {
        int stored = integer.layout().width() * Byte.SIZE;
        return integer.isUnsigned() ? stored / 2 : stored - 1;
    }

    /** The decimal that stands in for an integer or decimal type. That of HUGEINT lacks a digit. */
    public static Type asDecimal(Type exact) {
        return switch (exact.kind()) {
            case DECIMAL -> exact;
            case TINYINT, UTINYINT -> Type.decimal(3, 0);
            case SMALLINT, USMALLINT -> Type.decimal(5, 0);
            case INTEGER, UINTEGER -> Type.decimal(10, 0);
            case BIGINT -> Type.decimal(19, 0);
            case UBIGINT -> Type.decimal(20, 0);
            case HUGEINT, UHUGEINT -> Type.decimal(Type.MAX_PRECISION, 0);
            default -> Type.decimal(1, 0);
        };
    }

    private static int rank(Kind to) {
        return switch (to) {
            case BIGINT -> 101;
            case INTEGER -> 102;
            case HUGEINT -> 103;
            case DOUBLE -> 104;
            case DECIMAL -> 105;
            case UHUGEINT, TIMETZ, BIT -> 111;
            case TIMESTAMP -> 120;
            case TIMESTAMPTZ -> 121;
            case TIMESTAMP_NS -> 122;
            case VARCHAR -> 149;
            case LIST -> 160;
            case STRUCT, MAP -> 161;
            default -> 110;
        };
    }
}
