package dev.basalt.engine.type;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Packed;
import dev.basalt.engine.vector.StructVector;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type. Precision and scale are zero except for decimals.
 *
 * @param members a struct's fields, or the one element of a list or map; empty for other types
 */
public record Type(
        Kind kind,
        int precision,
        int scale,
        List<Member> members,
        @Nullable Refinement refinement) implements Serializable {
    public static final int MAX_NARROW_PRECISION = 18;
    public static final int MAX_PRECISION = 38;

    public static final Type NULL = of(Kind.NULL);
    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type TINYINT = of(Kind.TINYINT);
    public static final Type SMALLINT = of(Kind.SMALLINT);
    public static final Type INTEGER = of(Kind.INTEGER);
    public static final Type BIGINT = of(Kind.BIGINT);
    public static final Type HUGEINT = of(Kind.HUGEINT);
    public static final Type UTINYINT = of(Kind.UTINYINT);
    public static final Type USMALLINT = of(Kind.USMALLINT);
    public static final Type UINTEGER = of(Kind.UINTEGER);
    public static final Type UBIGINT = of(Kind.UBIGINT);
    public static final Type FLOAT = of(Kind.FLOAT);
    public static final Type DOUBLE = of(Kind.DOUBLE);
    public static final Type VARCHAR = of(Kind.VARCHAR);
    public static final Type BLOB = of(Kind.BLOB);
    public static final Type UUID = of(Kind.UUID);
    public static final Type DATE = of(Kind.DATE);
    public static final Type TIME = of(Kind.TIME);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
    public static final Type TIMESTAMP_NS = of(Kind.TIMESTAMP_NS);
    public static final Type TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
    public static final Type INTERVAL = of(Kind.INTERVAL);
    public static final Type JSON = of(Kind.JSON);
    public static final Type UHUGEINT = of(Kind.UHUGEINT);
    public static final Type TIMETZ = of(Kind.TIMETZ);
    public static final Type BIT = of(Kind.BIT);
    public static final Type VARIANT = of(Kind.VARIANT);

    /** A part of a nested type. The name is empty except in a struct with named fields. */
    public record Member(String name, Type type) implements Serializable {}

    /** An unsigned integer is stored in the next wider layout, so that no kernel can compare it as negative. */
    public enum Kind {
        /** The type of a bare NULL, which converts to any other. */
        NULL(Layout.INT),
        /** 0 or 1. */
        BOOLEAN(Layout.BYTE),
        TINYINT(Layout.BYTE),
        SMALLINT(Layout.SHORT),
        INTEGER(Layout.INT),
        BIGINT(Layout.LONG),
        HUGEINT(Layout.WIDE),
        UTINYINT(Layout.SHORT),
        USMALLINT(Layout.INT),
        UINTEGER(Layout.LONG),
        UBIGINT(Layout.WIDE),
        /** The 128 bits with the top one flipped. Since that is not its value, it is not among the types of {@link #isInteger}. */
        UHUGEINT(Layout.WIDE),
        /** The IEEE 754 bits. */
        FLOAT(Layout.INT),
        /** The IEEE 754 bits. */
        DOUBLE(Layout.LONG),
        /** The unscaled value; {@link Layout#WIDE} beyond 18 digits. */
        DECIMAL(Layout.LONG),
        /** Valid UTF-8. */
        VARCHAR(Layout.VIEW),
        BLOB(Layout.VIEW),
        /** See {@code BitStrings}. */
        BIT(Layout.VIEW),
        /** The 128 bits with the top one flipped, which makes signed order the order of the text. */
        UUID(Layout.WIDE),
        /** Days since 1970-01-01; plus and minus {@code Integer.MAX_VALUE} are the infinities. */
        DATE(Layout.INT),
        /** Microseconds since midnight. */
        TIME(Layout.LONG),
        /** See {@link OffsetTimes}. */
        TIMETZ(Layout.LONG),
        /** Microseconds since 1970-01-01 00:00; plus and minus {@code Long.MAX_VALUE} are the infinities. */
        TIMESTAMP(Layout.LONG),
        /** As TIMESTAMP, in nanoseconds. */
        TIMESTAMP_NS(Layout.LONG),
        /** An instant, as the TIMESTAMP that it is in UTC. */
        TIMESTAMPTZ(Layout.LONG),
        /** See {@link Intervals}. */
        INTERVAL(Layout.WIDE),
        /** The text of a JSON value. */
        JSON(Layout.VIEW),
        /** A value with its own type; see {@code VariantTag}. The binder compares it by a key, as it does a collated string. */
        VARIANT(Layout.VIEW),
        /** The position of a label, from 0. It becomes VARCHAR before it leaves the engine. */
        ENUM(Layout.INT),
        /** A {@link ListVector}, whose flat form is {@link Packed}. */
        LIST(Layout.VIEW),
        /** A {@link StructVector}, whose flat form is {@link Packed}. */
        STRUCT(Layout.VIEW),
        /** Stored as a struct of a tag and the members. The tag counts from 0, and all members but its own are NULL. */
        UNION(Layout.VIEW),
        /** Stored as a list of structs of a key and a value. Keys are distinct and never NULL. */
        MAP(Layout.VIEW);

        private final Layout layout;

        Kind(Layout layout) {
            this.layout = layout;
        }
    }

    public Type {
        if (kind == Kind.DECIMAL && (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision)) {
            throw ErrorCode.BINDING.error("DECIMAL(%d,%d) needs a precision from 1 to 38 and a scale no greater than it"
                    .formatted(precision, scale));
        }
        members = members.isEmpty() ? List.of() : members instanceof Members ? members : new Members(members);
    }

    public Type(Kind kind, int precision, int scale, List<Member> members) {
        this(kind, precision, scale, members, null);
    }

    /** Spelled out, since most types are shared constants, and the generated form is slow until it is fully compiled. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Type that
                        && kind == that.kind
                        && precision == that.precision
                        && scale == that.scale
                        && members.equals(that.members)
                        && Objects.equals(refinement, that.refinement));
    }

    @Override
    public int hashCode() {
        return ((kind.ordinal() * 41 + precision) * 41 + scale) * 31
                + members.hashCode() * 17
                + Objects.hashCode(refinement);
    }

    public static Type enumOf(List<String> labels) {
        return of(Kind.ENUM).refined(new Refinement.Labels(List.copyOf(labels)));
    }

    public Type refined(@Nullable Refinement other) {
        return new Type(kind, precision, scale, members, other);
    }

    /** The type without its own refinement, as a function sees it. That of an ENUM is VARCHAR. */
    public Type plain() {
        return refinement == null ? this : kind == Kind.ENUM ? VARCHAR : refined(null);
    }

    /** The type without any refinement in it, as a file holds it. */
    public Type plainThroughout() {
        return plain().mapMembers(Type::plainThroughout);
    }

    /** The type with plain text for each ENUM and collated string in it, as a result holds it. */
    public Type withPlainText() {
        return plain().equals(VARCHAR) ? VARCHAR : mapMembers(Type::withPlainText);
    }

    /** The values of an ENUM, and none for another type. */
    public List<String> labels() {
        return refinement instanceof Refinement.Labels labels ? labels.values() : List.of();
    }

    public static Type of(Kind kind) {
        return new Type(kind, 0, 0, List.of());
    }

    public static Type decimal(int precision, int scale) {
        return new Type(Kind.DECIMAL, precision, scale, List.of());
    }

    public static Type list(Type element) {
        return new Type(Kind.LIST, 0, 0, List.of(new Member("", element)));
    }

    public static Type struct(List<Member> fields) {
        return new Type(Kind.STRUCT, 0, 0, fields);
    }

    public static Type map(Type key, Type value) {
        Type entry = struct(List.of(new Member("key", key), new Member("value", value)));
        return new Type(Kind.MAP, 0, 0, List.of(new Member("", entry)));
    }

    public static Type union(List<Member> alternatives) {
        List<Member> members = new ArrayList<>(List.of(new Member("", UTINYINT)));
        members.addAll(alternatives);
        return new Type(Kind.UNION, 0, 0, members);
    }

    /** A union's members without its tag. */
    public List<Member> alternatives() {
        return members.subList(1, members.size());
    }

    /** A struct whose fields have no names. */
    public static Type tuple(List<Type> fields) {
        return struct(fields.stream().map(field -> new Member("", field)).toList());
    }

    public boolean isTuple() {
        return kind == Kind.STRUCT
                && !members.isEmpty()
                && members.getFirst().name().isEmpty();
    }

    /** The position of the field with a name, in any case, or -1. */
    public int indexOf(String field) {
        int found = -1;
        for (int index = members.size() - 1; index >= 0; index--) {
            if (members.get(index).name().equals(field)) {
                return index;
            }
            found = members.get(index).name().equalsIgnoreCase(field) ? index : found;
        }
        return found;
    }

    public List<Type> memberTypes() {
        return members.stream().map(Member::type).toList();
    }

    /** Whether this type, or one within it at any depth, passes a test. */
    public boolean contains(Predicate<Type> test) {
        return test.test(this)
                || members().stream().anyMatch(member -> member.type().contains(test));
    }

    public boolean isNested() {
        return kind == Kind.STRUCT || kind == Kind.UNION || isList();
    }

    /** Whether values are stored as lists, which maps are too. */
    public boolean isList() {
        return kind == Kind.LIST || kind == Kind.MAP;
    }

    /** A list's element, or a map's entry. */
    public Type element() {
        return member(0);
    }

    public Type member(int index) {
        return members.get(index).type();
    }

    /** This type with each member's type replaced. */
    public Type mapMembers(UnaryOperator<Type> map) {
        return new Type(
                kind,
                precision,
                scale,
                members.stream()
                        .map(member -> new Member(member.name(), map.apply(member.type())))
                        .toList(),
                refinement);
    }

    public Layout layout() {
        return precision > MAX_NARROW_PRECISION ? Layout.WIDE : kind.layout;
    }

    public boolean isInteger() {
        return switch (kind) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT -> true;
            default -> isUnsigned();
        };
    }

    public boolean isUnsigned() {
        return switch (kind) {
            case UTINYINT, USMALLINT, UINTEGER, UBIGINT -> true;
            default -> false;
        };
    }

    /** Whether this is a timestamp of any precision, with or without a time zone. */
    public boolean isTimestamp() {
        return kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ || kind == Kind.TIMESTAMP_NS;
    }

    /** Whether it is of this kind, or has such a part at any depth. */
    public boolean has(Kind wanted) {
        return kind == wanted || memberTypes().stream().anyMatch(part -> part.has(wanted));
    }

    /** Whether it is TIMESTAMPTZ or TIMETZ, or may have such a part at any depth. Only then can its values' text or conversion depend on a zone. */
    public boolean hasInstants() {
        return members instanceof Members nested
                ? nested.hasInstants()
                : kind == Kind.TIMESTAMPTZ || kind == Kind.TIMETZ || kind == Kind.VARIANT;
    }

    public boolean isDecimal() {
        return kind == Kind.DECIMAL;
    }

    /** Whether this is an integer or a decimal. */
    public boolean isExact() {
        return isInteger() || isDecimal();
    }

    public boolean isFloating() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    public boolean isNumeric() {
        return isExact() || isFloating();
    }

    /** Whether the stored values compare as SQL does. The others are first turned into order keys. */
    public boolean isOwnKey() {
        for (int index = 0; index < members.size(); index++) {
            if (!member(index).isOwnKey()) {
                return false;
            }
        }
        return !isFloating() && kind != Kind.INTERVAL;
    }

    /** The least stored value of an integer or decimal type. */
    public BigInteger minimum() {
        if (isDecimal()) {
            return maximum().negate();
        }
        return isUnsigned() ? BigInteger.ZERO : maximum().not();
    }

    /** The greatest stored value of an integer or decimal type. */
    public BigInteger maximum() {
        int bits = layout().width() * Byte.SIZE;
        BigInteger beyond = isDecimal()
                ? BigInteger.TEN.pow(precision)
                : BigInteger.ONE.shiftLeft(isUnsigned() ? bits / 2 : bits - 1);
        return beyond.subtract(BigInteger.ONE);
    }

    @Override
    public String toString() {
        return toString(name -> name.matches("[A-Za-z_]\\w*") ? name : '"' + name.replace("\"", "\"\"") + '"');
    }

    /** The type as SQL spells it, with the names of fields as {@code quote} writes them. */
    public String toString(UnaryOperator<String> quote) {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case TIMESTAMPTZ -> "TIMESTAMP WITH TIME ZONE";
            case TIMETZ -> "TIME WITH TIME ZONE";
            case UNION ->
                alternatives().stream()
                        .map(member -> quote.apply(member.name()) + " " + asMember(member.type(), quote))
                        .collect(Collectors.joining(", ", "UNION(", ")"));
            case TIMESTAMP -> refinement instanceof Refinement.Unit unit ? unit.name() : kind.name();
            case ENUM ->
                labels().stream()
                        .map(label -> "'" + label.replace("'", "''") + "'")
                        .collect(Collectors.joining(", ", "ENUM(", ")"));
            case LIST ->
                asMember(element(), quote)
                        + (refinement instanceof Refinement.Length(int elements) ? "[" + elements + "]" : "[]");
            case MAP ->
                "MAP(" + asMember(element().member(0), quote) + ", "
                        + asMember(element().member(1), quote) + ")";
            case STRUCT ->
                members.stream()
                        .map(field ->
                                (isTuple() ? "" : quote.apply(field.name()) + " ") + asMember(field.type(), quote))
                        .collect(Collectors.joining(", ", isTuple() ? "TUPLE(" : "STRUCT(", ")"));
            default -> kind.name();
        };
    }

    private static String asMember(Type type, UnaryOperator<String> quote) {
        return type.kind == Kind.NULL ? "\"NULL\"" : type.toString(quote);
    }
}
