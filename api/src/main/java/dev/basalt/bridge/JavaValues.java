package dev.basalt.bridge;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns Java objects into the engine's values. Time finer than a microsecond is dropped; any other loss is an error. */
public final class JavaValues {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private JavaValues() {}

    /** The zone serves a collection that has both instants and local times. */
    public static Value of(@Nullable Object object, Zone zone) {
        return object != null && NestedValues.isNested(object)
                ? NestedValues.of(object, new Caster(zone))
                : scalar(object);
    }

    static Value scalar(@Nullable Object object) {
        try {
            return switch (object) {
                case null -> Value.nullOf(Type.NULL);
                case Boolean truth -> Value.of(truth);
                case Byte number -> Value.ofBits(Type.TINYINT, number);
                case Short number -> Value.ofBits(Type.SMALLINT, number);
                case Integer number -> Value.of(number.intValue());
                case Long number -> Value.of(number.longValue());
                case Float number -> Value.of(number.floatValue());
                case Double number -> Value.of(number.doubleValue());
                case BigInteger number -> hugeInteger(number);
                case BigDecimal number -> decimal(number);
                case Value value -> value;
                case Enum<?> constant -> text(constant.name());
                case CharSequence charSequence -> text(object.toString());
                case Character character -> text(object.toString());
                case byte[] bytes -> Value.ofBytes(Type.BLOB, bytes.clone());
                case Blob blob -> Value.ofBytes(Type.BLOB, bytes(blob));
                case UUID id ->
                    Value.ofWide(Type.UUID, id.getMostSignificantBits() ^ Long.MIN_VALUE, id.getLeastSignificantBits());
                case LocalDate date -> date(date);
                case LocalTime time -> Value.ofBits(Type.TIME, time.toNanoOfDay() / NANOS_PER_MICRO);
                case OffsetTime time ->
                    Value.ofBits(
                            Type.TIMETZ,
                            OffsetTimes.of(
                                    time.toLocalTime().toNanoOfDay() / NANOS_PER_MICRO,
                                    time.getOffset().getTotalSeconds()));
                case LocalDateTime time -> timestamp(Type.TIMESTAMP, time.toInstant(ZoneOffset.UTC));
                case Instant time -> timestamp(Type.TIMESTAMPTZ, time);
                case OffsetDateTime time -> scalar(time.toInstant());
                case ZonedDateTime time -> scalar(time.toInstant());
                case Date date -> scalar(LegacyTimes.local(date, null).toLocalDate());
                case Time time -> scalar(LegacyTimes.local(time, null).toLocalTime());
                case java.util.Date time -> scalar(LegacyTimes.local(time, null));
                case Duration length ->
                    Value.ofWide(Type.INTERVAL, length.dividedBy(Duration.ofNanos(NANOS_PER_MICRO)), 0);
                case Period length ->
                    Value.ofWide(Type.INTERVAL, 0, Intervals.low(Math.toIntExact(length.toTotalMonths()), (int)
                            length.get(ChronoUnit.DAYS)));

                default ->
                    throw ErrorCode.UNSUPPORTED.error(
                            "a value of class " + object.getClass().getName());
            };
        } catch (ArithmeticException e) {
            throw ErrorCode.OUT_OF_RANGE.error(object + " is beyond the range of its SQL type", e);
        }
    }

    /** As {@link #of(Object, Zone)}, then cast to one of {@link Types}. */
    public static Value of(@Nullable Object object, int sqlType, Zone zone) {
        Value value = of(object, zone);
        if (value.isNull()) {
            return value;
        }
        return switch (sqlType) {
            case Types.OTHER, Types.JAVA_OBJECT, Types.ARRAY, Types.STRUCT -> value;
            case Types.TIMESTAMP_WITH_TIMEZONE -> cast(value, Type.TIMESTAMPTZ, zone);
            case Types.DECIMAL, Types.NUMERIC -> decimal(number(value, zone));
            case Types.BOOLEAN, Types.BIT -> cast(value, Type.BOOLEAN, zone);
            case Types.TINYINT -> cast(value, Type.TINYINT, zone);
            case Types.SMALLINT -> cast(value, Type.SMALLINT, zone);
            case Types.INTEGER -> cast(value, Type.INTEGER, zone);
            case Types.BIGINT -> cast(value, Type.BIGINT, zone);
            case Types.REAL -> cast(value, Type.FLOAT, zone);
            case Types.FLOAT, Types.DOUBLE -> cast(value, Type.DOUBLE, zone);
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB,
                    Types.NCLOB -> cast(value, Type.VARCHAR, zone);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> cast(value, Type.BLOB, zone);
            case Types.DATE -> cast(value, Type.DATE, zone);
            case Types.TIME_WITH_TIMEZONE -> cast(value, Type.TIMETZ, zone);
            case Types.TIME -> cast(value, Type.TIME, zone);
            case Types.TIMESTAMP -> cast(value, Type.TIMESTAMP, zone);
            default -> throw ErrorCode.UNSUPPORTED.error("a parameter of JDBC type " + sqlType);
        };
    }

    public static Value cast(Value value, Type type, Zone zone) {
        return Constants.evaluate(Expressions.cast(new Expression.Constant(value), type, zone));
    }

    /** The exact number that a value which is not NULL stands for; of a float, the one that its text shows. */
    public static BigDecimal number(Value value, Zone zone) {
        if (value.type().isExact() || value.type().equals(Type.BOOLEAN)) {
            return value.asDecimal();
        }
        String text = Casts.toText(value, zone);
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw ErrorCode.CONVERSION.error("the %s '%s' is not a decimal number".formatted(value.type(), text), e);
        }
    }

    public static Value text(String text) {
        // Encoding would quietly put a question mark in its place.
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index)) && Character.isBmpCodePoint(text.codePointAt(index++))) {
                throw ErrorCode.INVALID_INPUT.error(
                        "the string holds half of a surrogate pair, which is not Unicode text");
            }
        }
        return Value.of(text);
    }

    private static Value hugeInteger(BigInteger number) {
        if (number.signum() > 0 && number.bitLength() == 2 * Long.SIZE) {
            return Value.ofUnsigned(number);
        }
        if (number.bitLength() >= 2 * Long.SIZE) {
            throw ErrorCode.OUT_OF_RANGE.error(number + " does not fit in a HUGEINT");
        }
        return Value.ofUnscaled(Type.HUGEINT, number);
    }

    private static Value decimal(BigDecimal number) {
        BigDecimal fitted = digits(number) > Type.MAX_PRECISION ? number.stripTrailingZeros() : number;
        if (digits(fitted) > Type.MAX_PRECISION) {
            throw ErrorCode.OUT_OF_RANGE.error(number + " has more than the 38 digits of a DECIMAL");
        }
        fitted = fitted.setScale(Math.max(fitted.scale(), 0));
        return Value.ofUnscaled(Type.decimal((int) digits(fitted), fitted.scale()), fitted.unscaledValue());
    }

    private static long digits(BigDecimal number) {
        return Math.max(number.precision() - Math.min(number.scale(), 0L), number.scale());
    }

    private static Value date(LocalDate date) {
        if (Math.abs(date.toEpochDay()) > Integer.MAX_VALUE) {
            throw ErrorCode.OUT_OF_RANGE.error(date + " does not fit in a DATE");
        }
        return Value.ofBits(Type.DATE, date.toEpochDay());
    }

    static Value nanoseconds(LocalDateTime time) {
        try {
            return Value.ofBits(
                    Type.TIMESTAMP_NS, Instant.EPOCH.until(time.toInstant(ZoneOffset.UTC), ChronoUnit.NANOS));
        } catch (ArithmeticException e) {
            throw ErrorCode.OUT_OF_RANGE.error(time + " does not fit in a TIMESTAMP_NS", e);
        }
    }

    private static Value timestamp(Type type, Instant time) {
        // Before 1970 the whole seconds alone may overflow, so the fraction is counted back from the next second.
        int carry = time.getEpochSecond() < 0 ? 1 : 0;
        long whole = Math.multiplyExact(time.getEpochSecond() + carry, MICROS_PER_SECOND);
        long micros = Math.addExact(whole, time.getNano() / NANOS_PER_MICRO - carry * MICROS_PER_SECOND);
        if (micros == Long.MIN_VALUE) {
            throw ErrorCode.OUT_OF_RANGE.error(time + " does not fit in a TIMESTAMP");
        }
        return Value.ofBits(type, micros);
    }

    private static byte[] bytes(Blob blob) {
        try {
            return blob.length() == 0 ? new byte[0] : blob.getBytes(1, Math.toIntExact(blob.length()));
        } catch (SQLException e) {
            throw ErrorCode.IO.error("the Blob cannot be read: " + e.getMessage(), e);
        }
    }
}
