package dev.basalt.engine.function;

import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.cast.UnionCasts;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which types meet without an explicit cast, and in which type. */
public final class Coercion {
    private enum Purpose {
        COMMON,
        COMPARISON,
        SET_OPERATION
    }

    private Coercion() {}

    /** The type for the branches of CASE, COALESCE or VALUES, if there is one. */
    public static Optional<Type> common(List<Argument> arguments) {
        return fold(arguments, false);
    }

    /** The type in which =, IN and BETWEEN compare their operands, if there is one. */
    public static Optional<Type> forComparison(List<Argument> arguments) {
        return fold(arguments, true);
    }

    /** The type of a column of a set operation, which always exists: VARCHAR at worst. */
    public static Type forSetOperation(List<Type> types) {
        Type result = Type.NULL;
        for (Type type : types) {
            result = Objects.requireNonNull(meet(result, type, Purpose.SET_OPERATION));
        }
        return result;
    }

    private static Optional<Type> fold(List<Argument> arguments, boolean comparing) {
        Argument result = arguments.isEmpty() ? Argument.of(Type.NULL) : arguments.getFirst();
        for (Argument next : arguments.stream().skip(1).toList()) {
            if (result.type().kind() == Kind.NULL || next.type().kind() == Kind.NULL) {
                // An integer literal takes its own type from any meeting, even one with NULL.
                Argument other = result.type().kind() == Kind.NULL ? next : result;
                result = other.type().isInteger() ? Argument.of(other.type()) : other;
            } else if (!ImplicitCasts.isStringLiteral(next) || result.type().kind() == Kind.ENUM) {
                Type met = meet(result, next, comparing);
                if (met == null) {
                    return Optional.empty();
                }
                result = Argument.of(met);
            }
        }
        return Optional.of(result.type());
    }

    private static @Nullable Type meet(Argument left, Argument right, boolean comparing) {
        if ((ImplicitCasts.isStringLiteral(left) && right.type().kind() != Kind.ENUM)
                || (!right.literal() && ImplicitCasts.isLiteralOf(left, right.type()))) {
            return right.type();
        }
        if (!left.literal() && ImplicitCasts.isLiteralOf(right, left.type())) {
            return left.type();
        }
        return meet(left.type(), right.type(), comparing ? Purpose.COMPARISON : Purpose.COMMON);
    }

    private static @Nullable Type meet(Type left, Type right, Purpose purpose) {
        if (left.equals(right) || right.kind() == Kind.NULL) {
            return left;
        }
        if (left.kind() == Kind.NULL) {
            return right;
        }
        if (left.kind() == Kind.VARIANT || right.kind() == Kind.VARIANT) {
            return Type.VARIANT;
        }
        if (left.kind() == Kind.UNION || right.kind() == Kind.UNION) {
            Type union = UnionCasts.takes(left, right) ? left : UnionCasts.takes(right, left) ? right : null;
            return union == null && purpose == Purpose.SET_OPERATION ? Type.VARCHAR : union;
        }
        if (left.kind() == Kind.ENUM || right.kind() == Kind.ENUM) {
            return meet(
                    left.kind() == Kind.ENUM ? Type.VARCHAR : left,
                    right.kind() == Kind.ENUM ? Type.VARCHAR : right,
                    purpose);
        }
        if (left.kind() == VARCHAR && right.kind() == VARCHAR) {
            if (left.refinement() != null && right.refinement() != null) {
                throw ErrorCode.BINDING.error("strings of different collations cannot meet");
            }
            return left.refinement() == null ? right : left;
        }
        if (left.kind() == Kind.TIMESTAMP && right.kind() == Kind.TIMESTAMP) {
            return left.refinement() == null || right.refinement() == Refinement.Unit.TIMESTAMP_S ? left : right;
        }
        if (purpose == Purpose.COMPARISON) {
            for (Kind text : List.of(Kind.JSON, VARCHAR)) {
                if (left.kind() == text || right.kind() == text) {
                    return left.kind() == text ? right : left;
                }
            }
        }
        Type met = left.isNested() && left.kind() == right.kind()
                ? meetNested(left, right, purpose)
                : meetScalars(left, right);
        if (met == null && purpose == Purpose.SET_OPERATION) {
            if (left.kind() == BLOB || right.kind() == BLOB) {
                return Type.BLOB;
            }
            return left.kind() == VARCHAR ? left : right.kind() == VARCHAR ? right : Type.VARCHAR;
        }
        if (purpose == Purpose.COMPARISON && met != null && met.isDecimal()) {
            // Dropping decimals would make different values equal; a value that is too large fails instead.
            return Type.decimal(met.precision(), Math.max(left.scale(), right.scale()));
        }
        return met;
    }

    /** Fields with names meet by name, and the result has those of both sides. Other members meet by position. */
    private static @Nullable Type meetNested(Type left, Type right, Purpose purpose) {
        boolean byName = left.kind() == Kind.STRUCT && !left.isTuple() && !right.isTuple();
        if (!byName && left.members().size() != right.members().size()) {
            return null;
        }
        List<Type.Member> members = new ArrayList<>(left.members());
        for (int index = 0; index < right.members().size(); index++) {
            Type.Member other = right.members().get(index);
            int position = byName ? left.indexOf(other.name()) : index;
            if (position < 0) {
                members.add(other);
                continue;
            }
            Type met = meet(left.member(position), other.type(), purpose);
            if (met == null) {
                return null;
            }
            members.set(
                    position,
                    new Type.Member(
                            left.isTuple()
                                    ? other.name()
                                    : members.get(position).name(),
                            met));
        }
        return new Type(
                left.kind(),
                0,
                0,
                List.copyOf(members),
                Objects.equals(left.refinement(), right.refinement()) ? left.refinement() : null);
    }

    private static @Nullable Type meetScalars(Type left, Type right) {
        if (left.kind() == Kind.JSON || right.kind() == Kind.JSON) {
            return Type.JSON;
        }
        Type other = left.kind() == Kind.UHUGEINT ? right : left;
        if ((left.kind() == Kind.UHUGEINT || right.kind() == Kind.UHUGEINT) && other.isExact()) {
            return other.isUnsigned() ? Type.UHUGEINT : meetScalars(Type.HUGEINT, other);
        }
        if (left.isExact() && right.isExact()) {
            return left.isInteger() && right.isInteger() ? meetIntegers(left, right) : meetDecimals(left, right);
        }
        if (ImplicitCasts.widens(left, right.kind()) || (left.kind() == BOOLEAN && right.isInteger())) {
            return right;
        }
        if (ImplicitCasts.widens(right, left.kind()) || (right.kind() == BOOLEAN && left.isInteger())) {
            return left;
        }
        return null;
    }

    private static Type meetIntegers(Type left, Type right) {
        if (left.isUnsigned() == right.isUnsigned()) {
            return ImplicitCasts.holds(left, right) ? left : right;
        }
        for (Kind kind : ImplicitCasts.INTEGERS) {
            if (ImplicitCasts.holds(Type.of(kind), left) && ImplicitCasts.holds(Type.of(kind), right)) {
                return Type.of(kind);
            }
        }
        return Type.HUGEINT;
    }

    /** Beyond 38 digits, two decimals give up decimal places; a decimal and an integer give up whole digits. */
    private static Type meetDecimals(Type left, Type right) {
        int whole = Math.max(wholeDigits(left), wholeDigits(right));
        int scale = Math.max(left.scale(), right.scale());
        if (left.isDecimal() && right.isDecimal()) {
            scale = Math.min(scale, Type.MAX_PRECISION - whole);
        }
        return Type.decimal(Math.min(whole + scale, Type.MAX_PRECISION), scale);
    }

    private static int wholeDigits(Type exact) {
        return ImplicitCasts.asDecimal(exact).precision() - exact.scale();
    }
}
