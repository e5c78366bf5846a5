package dev.basalt.engine.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Type;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One typed value in its stored form, for constants, statistics and results; never for a loop over rows. {@code equals}
 * compares the stored form, and {@link #compare} as SQL does.
 */
public final class Value implements Serializable {
    private static final long serialVersionUID = 1;
    private static final byte[] NO_BYTES = {};

    public static final Value TRUE = ofBits(Type.BOOLEAN, 1);
    public static final Value FALSE = ofBits(Type.BOOLEAN, 0);

    private final Type type;
    private final boolean isNull;
    private final long high;
    private final long low;
    private final byte[] bytes;

    private Value(Type type, boolean isNull, long high, long low, byte[] bytes) {
        this.type = type;
        this.isNull = isNull;
        this.high = high;
        this.low = low;
        this.bytes = bytes;
    }

    public static Value nullOf(Type type) {
        return new Value(type, true, 0, 0, NO_BYTES);
    }

    /** A fixed-width value from its stored integer. */
    public static Value ofBits(Type type, long bits) {
        return ofWide(type, bits >> 63, bits);
    }

    public static Value ofWide(Type type, long high, long low) {
        return new Value(type, false, high, low, NO_BYTES);
    }

    /** An integer, or a decimal from its unscaled value. The caller has checked the range. */
    public static Value ofUnscaled(Type type, BigInteger unscaled) {
        return ofWide(type, unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
    }

    /** A string or blob, which takes over the array. */
    public static Value ofBytes(Type type, byte[] bytes) {
        return new Value(type, false, 0, 0, bytes);
    }

    /** A list from its elements, a map from its entries, or a struct from its fields. */
    public static Value ofParts(Type type, List<Value> parts) {
        return Packer.pack(type, parts);
    }

    public static Value of(boolean value) {
        return value ? TRUE : FALSE;
    }

    public static Value of(int value) {
        return ofBits(Type.INTEGER, value);
    }

    public static Value of(long value) {
        return ofBits(Type.BIGINT, value);
    }

    public static Value of(float value) {
        return ofBits(Type.FLOAT, Float.floatToRawIntBits(value));
    }

    public static Value of(double value) {
        return ofBits(Type.DOUBLE, Double.doubleToRawLongBits(value));
    }

    public static Value of(String value) {
        return ofBytes(Type.VARCHAR, value.getBytes(UTF_8));
    }

    public Type type() {
        return type;
    }

    public boolean isNull() {
        return isNull;
    }

    /** The stored integer, or its low half. */
    public long bits() {
        return low;
    }

    /** The high half of the stored integer. */
    public long high() {
        return high;
    }

    /** The bytes of a string or blob, not to be changed. */
    public byte[] bytes() {
        return bytes;
    }

    /** The elements, entries or fields of a nested value that is not NULL. */
    public List<Value> parts() {
        return Unpacker.parts(this);
    }

    /** Whether this BOOLEAN is true, and so neither false nor NULL. */
    public boolean isTrue() {
        return low != 0;
    }

    public String asString() {
        return new Slice().wrap(bytes, 0, bytes.length).toString();
    }

    public BigInteger unscaled() {
        BigInteger lowHalf = BigInteger.valueOf(low);
        return high == low >> 63
                ? lowHalf
                : BigInteger.valueOf(high)
                        .subtract(BigInteger.valueOf(low >> 63))
                        .shiftLeft(Long.SIZE)
                        .add(lowHalf);
    }

    /** The caller has checked the range. */
    public static Value ofUnsigned(BigInteger number) {
        return ofUnscaled(Type.UHUGEINT, number.flipBit(2 * Long.SIZE - 1));
    }

    /** The value of a UHUGEINT. */
    public BigInteger unsigned() {
        return unscaled().add(BigInteger.ONE.shiftLeft(2 * Long.SIZE - 1));
    }

    /** The value of an integer or decimal. */
    public BigDecimal asDecimal() {
        return new BigDecimal(unscaled(), type.scale());
    }

    /** The nearest double to a number; for another fixed-width type, to its stored integer. */
    public double asDouble() {
        return switch (type.kind()) {
            case FLOAT -> Float.intBitsToFloat((int) low);
            case DOUBLE -> Double.longBitsToDouble(low);
            default -> asDecimal().doubleValue();
        };
    }

    /** Orders two values of one type that are not NULL: the zeros are equal, and NaN is greatest. */
    public static int compare(Value left, Value right) {
        return switch (left.type.kind()) {
            case VARCHAR, BLOB, JSON, BIT, VARIANT -> Arrays.compareUnsigned(left.bytes, right.bytes);
            case LIST, STRUCT, UNION, MAP ->
                left.type.isOwnKey()
                        ? Arrays.compareUnsigned(left.bytes, right.bytes)
                        : Arrays.compare(
                                left.parts().toArray(Value[]::new),
                                right.parts().toArray(Value[]::new),
                                Value::compareNullsLast);
            case FLOAT, DOUBLE -> Double.compare(left.asDouble() + 0.0, right.asDouble() + 0.0);
            case INTERVAL ->
                compareWide(
                        Intervals.wholeDays(left.low, left.high),
                        Intervals.restOfDay(left.high),
                        Intervals.wholeDays(right.low, right.high),
                        Intervals.restOfDay(right.high));
            default -> compareWide(left.high, left.low, right.high, right.low);
        };
    }

    private static int compareNullsLast(Value left, Value right) {
        return left.isNull || right.isNull ? Boolean.compare(left.isNull, right.isNull) : compare(left, right);
    }

    private static int compareWide(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Value value
                && low == value.low
                && high == value.high
                && isNull == value.isNull
                && type.equals(value.type)
                && Arrays.equals(bytes, value.bytes);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(low * 31 + high) * 31 + Arrays.hashCode(bytes);
    }

    /** The value as plans show it. A cast to VARCHAR gives the text that SQL defines. */
    @Override
    public String toString() {
        if (isNull) {
            return "NULL";
        }
        return switch (type.kind()) {
            case BOOLEAN -> String.valueOf(isTrue());
            case FLOAT, DOUBLE -> String.valueOf(asDouble());
            case LIST, STRUCT, UNION, MAP -> parts().toString();
            case VARCHAR, JSON -> "'" + asString().replace("'", "''") + "'";
            case ENUM -> of(type.labels().get((int) low)).toString();
            case BLOB, BIT, VARIANT -> "x'" + HexFormat.of().formatHex(bytes) + "'";
            case UUID -> "'" + new UUID(high ^ Long.MIN_VALUE, low) + "'";
            case DATE -> "'" + LocalDate.ofEpochDay(low) + "'";
            case TIME -> "'" + dateTime().toLocalTime() + "'";
            case TIMETZ ->
                "'" + ofBits(Type.TIME, OffsetTimes.time(low)).dateTime().toLocalTime()
                        + ZoneOffset.ofTotalSeconds(OffsetTimes.offset(low)) + "'";
            case UHUGEINT -> unsigned().toString();
            case TIMESTAMP -> "'" + dateTime() + "'";
            case TIMESTAMPTZ -> "'" + dateTime() + "Z'";
            case TIMESTAMP_NS ->
                "'" + LocalDateTime.ofEpochSecond(0, 0, ZoneOffset.UTC).plusNanos(low) + "'";
            case INTERVAL -> "'%d months %d days %d us'".formatted(Intervals.months(low), Intervals.days(low), high);
            default -> asDecimal().toPlainString();
        };
    }

    private LocalDateTime dateTime() {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(low, 1_000_000), Math.floorMod(low, 1_000_000) * 1000, ZoneOffset.UTC);
    }
}
