package dev.basalt.bridge;

import static java.util.Objects.requireNonNull;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.variant.VariantReader;
import dev.basalt.engine.session.ValueText;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of the current batch as Java values. A value in its own type comes straight from the vector; another
 * type takes SQL's cast, so that what does not fit fails as it would in a query. Callers rule out NULL first.
 */
public final class JavaColumnReader {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private final Type type;
    private final boolean narrowInteger;
    private final Zone zone;
    private final Caster caster;
    private final @Nullable JavaColumnReader[] members;
    private final Slice text = new Slice();
    private FlatVector vector;
    private int size;
    private @Nullable ValueText printer;
    /** The whole batch as text, made when the first value is asked for in that form. */
    private @Nullable String @Nullable [] texts;

    public JavaColumnReader(Type type, Zone zone) {
        this.zone = zone;
        this.caster = new Caster(zone);
        this.type = type;
        this.narrowInteger =
                (type.isInteger() || type.equals(Type.BOOLEAN)) && type.layout().isNarrow();
        this.vector = FlatVector.create(type.layout());
        this.members = new JavaColumnReader
                [type.kind() == Type.Kind.MAP ? 2 : type.members().size()];
    }

    public static JavaColumnReader of(Type type, List<Value> values, Zone zone) {
        return new JavaColumnReader(type, zone).load(values);
    }

    public Type type() {
        return type;
    }

    public int size() {
        return size;
    }

    public Value value(int row) {
        return vector.get(type, row);
    }

    /** Readers of a list's elements, of a map's keys and of its values, or of each field of a struct. They hold until the next call. */
    public JavaColumnReader[] parts(int row) {
        List<Value> parts = value(row).parts();
        return switch (type.kind()) {
            case LIST -> new JavaColumnReader[] {member(0, type.element()).load(parts)};
            case MAP -> {
                List<List<Value>> entries = parts.stream().map(Value::parts).toList();
                yield new JavaColumnReader[] {
                    member(0, type.element().member(0))
                            .load(entries.stream().map(List::getFirst).toList()),
                    member(1, type.element().member(1))
                            .load(entries.stream().map(List::getLast).toList())
                };
            }
            default ->
                IntStream.range(0, members.length)
                        .mapToObj(index -> member(index, type.member(index)).load(List.of(parts.get(index))))
                        .toArray(JavaColumnReader[]::new);
        };
    }

    /** As {@link #asObject(int, java.lang.reflect.Type)}, but also for NULL. An error calls the value {@code name}. */
    public @Nullable Object get(int row, java.lang.reflect.Type target, String name) {
        if (!isNull(row)) {
            return asObject(row, target);
        }
        if (target instanceof Class<?> plain && plain.isPrimitive()) {
            throw ErrorCode.CONVERSION.error(name + " is NULL, which a primitive " + plain + " cannot hold");
        }
        return null;
    }

    public void load(FlatVector column, int rows) {
        vector = column;
        size = rows;
        texts = null;
    }

    /** A union whose member is NULL has no Java value either. */
    public boolean isNull(int row) {
        return vector.isNull(row)
                || (type.kind() == Type.Kind.UNION && held(row).isNull());
    }

    /** Whether each value has a type of its own, which {@link #content} reads it as. */
    public boolean hasContent() {
        return type.kind() == Type.Kind.UNION || type.kind() == Type.Kind.VARIANT;
    }

    /** A reader whose only row is the member of a UNION, or what a VARIANT holds. */
    public JavaColumnReader content(int row) {
        Value held = held(row);
        return of(held.type(), List.of(held), zone);
    }

    private Value held(int row) {
        if (type.kind() == Type.Kind.VARIANT) {
            return VariantReader.content(value(row));
        }
        List<Value> parts = value(row).parts();
        return parts.get(1 + (int) parts.getFirst().bits());
    }

    public boolean asBoolean(int row) {
        return (narrowInteger ? bits(row) : as(Type.BOOLEAN, row).bits()) != 0;
    }

    /** The value as the signed integer type {@code target}, of at most 64 bits. */
    public long asInteger(int row, Type target) {
        if (narrowInteger) {
            long value = bits(row);
            int spare = Long.SIZE - target.layout().width() * Byte.SIZE;
            if (value << spare >> spare == value) {
                return value;
            }
        }
        return as(target, row).bits();
    }

    public float asFloat(int row) {
        return Float.intBitsToFloat((int) bits(Type.FLOAT, row));
    }

    public double asDouble(int row) {
        return narrowInteger ? (double) bits(row) : Double.longBitsToDouble(bits(Type.DOUBLE, row));
    }

    public BigDecimal asDecimal(int row) {
        return type.isExact() && type.layout().isNarrow()
                ? BigDecimal.valueOf(bits(row), type.scale())
                : JavaValues.number(vector.get(type, row), zone);
    }

    public String asString(int row) {
        if (type.equals(Type.VARCHAR) || type.equals(Type.JSON)) {
            return ((ViewVector) vector).read(row, text).toString();
        }
        if (texts == null) {
            if (printer == null) {
                printer = new ValueText(type, zone);
            }
            texts = printer.of(vector, size);
        }
        return requireNonNull(texts[row]);
    }

    public byte[] asBytes(int row) {
        return (type.plain().equals(Type.VARCHAR) || type.equals(Type.JSON)
                        ? vector.get(type, row)
                        : as(Type.BLOB, row))
                .bytes();
    }

    public LocalDate asDate(int row) {
        return LocalDate.ofEpochDay(bits(Type.DATE, row));
    }

    /** {@code 24:00:00}, which LocalTime lacks, is the last nanosecond of the day. */
    public LocalTime asTime(int row) {
        return localTime(bits(Type.TIME, row));
    }

    private OffsetTime asOffsetTime(int row) {
        long stored = bits(Type.TIMETZ, row);
        return localTime(OffsetTimes.time(stored)).atOffset(ZoneOffset.ofTotalSeconds(OffsetTimes.offset(stored)));
    }

    private static LocalTime localTime(long micros) {
        return LocalTime.ofNanoOfDay(Math.min(micros * NANOS_PER_MICRO, LocalTime.MAX.toNanoOfDay()));
    }

    /** An instant is read in UTC. */
    public LocalDateTime asDateTime(int row) {
        if (type.equals(Type.TIMESTAMP_NS)) {
            return LocalDateTime.ofInstant(Instant.ofEpochSecond(0, bits(row)), ZoneOffset.UTC);
        }
        long micros = type.equals(Type.TIMESTAMPTZ) ? bits(row) : bits(Type.TIMESTAMP, row);
        int nanos = (int) Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO;
        return LocalDateTime.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND), nanos, ZoneOffset.UTC);
    }

    /** A TIMESTAMPTZ is its instant; any other value is read on the calendar's clock, or else on the JVM's. */
    public Timestamp asTimestamp(int row, @Nullable Calendar zone) {
        return type.equals(Type.TIMESTAMPTZ)
                ? Timestamp.from(asInstant(row))
                : LegacyTimes.timestamp(asDateTime(row), zone);
    }

    /** The value in the Java type that stands for its SQL type. */
    public Object asObject(int row) {
        return switch (type.kind()) {
            case BOOLEAN -> asBoolean(row);
            case TINYINT -> (byte) bits(row);
            case SMALLINT, UTINYINT -> (short) bits(row);
            case NULL, INTEGER, USMALLINT -> (int) bits(row);
            case BIGINT, UINTEGER -> bits(row);
            case HUGEINT, UBIGINT -> vector.get(type, row).unscaled();
            case FLOAT -> asFloat(row);
            case DOUBLE -> asDouble(row);
            case DECIMAL -> asDecimal(row);
            case VARCHAR, ENUM, INTERVAL, JSON -> asString(row);
            case LIST, STRUCT, MAP -> requireNonNull(NestedObjects.read(this, row, Object.class));
            case BLOB -> asBytes(row);
            case UHUGEINT -> value(row).unsigned();
            case BIT -> asString(row);
            case TIMETZ -> asOffsetTime(row);
            case UNION, VARIANT -> content(row).asObject(0);
            case UUID -> asUuid(row);
            case DATE -> asDate(row);
            case TIME -> asTime(row);
            case TIMESTAMP, TIMESTAMP_NS -> asDateTime(row);
            case TIMESTAMPTZ -> asInstant(row).atZone(zone.id()).toOffsetDateTime();
        };
    }

    public Object asObject(int row, java.lang.reflect.Type generic) {
        Class<?> target = JavaTypes.erase(generic);
        if (hasContent() && target != String.class) {
            return content(row).asObject(0, generic);
        }
        return switch (target.getName()) {
            case "java.lang.Object" -> asObject(row);
            case "java.lang.String" -> asString(row);
            case "java.lang.Boolean", "boolean" -> asBoolean(row);
            case "java.lang.Byte", "byte" -> (byte) asInteger(row, Type.TINYINT);
            case "java.lang.Short", "short" -> (short) asInteger(row, Type.SMALLINT);
            case "java.lang.Integer", "int" -> (int) asInteger(row, Type.INTEGER);
            case "java.lang.Long", "long" -> asInteger(row, Type.BIGINT);
            case "java.lang.Float", "float" -> asFloat(row);
            case "java.lang.Double", "double" -> asDouble(row);
            case "java.math.BigInteger" ->
                type.equals(Type.UHUGEINT)
                        ? value(row).unsigned()
                        : as(Type.HUGEINT, row).unscaled();
            case "java.math.BigDecimal" -> asDecimal(row);
            case "[B" -> asBytes(row);
            case "java.util.UUID" -> asUuid(row);
            case "java.time.LocalDate" -> asDate(row);
            case "java.time.LocalTime" -> asTime(row);
            case "java.time.OffsetTime" -> asOffsetTime(row);
            case "java.time.LocalDateTime" -> asDateTime(row);
            case "java.time.Instant" -> asInstant(row);
            case "java.time.OffsetDateTime" -> asInstant(row).atZone(zone.id()).toOffsetDateTime();
            case "java.time.ZonedDateTime" -> asInstant(row).atZone(zone.id());
            case "java.time.Duration" -> asDuration(row);
            case "java.time.Period" -> asPeriod(row);
            case "java.sql.Date" -> LegacyTimes.date(asDate(row), null);
            case "java.sql.Time" -> LegacyTimes.time(asTime(row), null);
            case "java.sql.Timestamp", "java.util.Date" -> asTimestamp(row, null);
            case String unused when target.isEnum() -> asEnum(row, target);
            default -> {
                Object own = type.isNested() ? NestedObjects.read(this, row, generic) : asObject(row);
                if (own == null || !target.isInstance(own)) {
                    throw ErrorCode.CONVERSION.error("a " + type + " cannot be read as a " + target.getName());
                }
                yield own;
            }
        };
    }

    private JavaColumnReader member(int index, Type memberType) {
        JavaColumnReader member = members[index];
        if (member == null) {
            member = new JavaColumnReader(memberType, zone);
            members[index] = member;
        }
        return member;
    }

    private JavaColumnReader load(List<Value> values) {
        vector.reset(values.size());
        for (int index = 0; index < values.size(); index++) {
            vector.set(index, values.get(index));
        }
        load(vector, values.size());
        return this;
    }

    private Instant asInstant(int row) {
        boolean stored = type.kind() == Type.Kind.TIMESTAMP || type.equals(Type.TIMESTAMP_NS) || type.equals(Type.DATE);
        return stored
                ? asDateTime(row).toInstant(ZoneOffset.UTC)
                : Instant.EPOCH.plus(bits(Type.TIMESTAMPTZ, row), ChronoUnit.MICROS);
    }

    private Object asEnum(int row, Class<?> target) {
        String name = asString(row);
        for (Object constant : target.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        throw ErrorCode.CONVERSION.error("'" + name + "' is no constant of " + target.getSimpleName());
    }

    private UUID asUuid(int row) {
        Value id = as(Type.UUID, row);
        return new UUID(id.high() ^ Long.MIN_VALUE, id.bits());
    }

    private Duration asDuration(int row) {
        Value interval = as(Type.INTERVAL, row);
        if (Intervals.months(interval.bits()) != 0) {
            throw ErrorCode.CONVERSION.error("a Duration cannot hold the months of the interval " + asString(row));
        }
        return Duration.ofNanos(NANOS_PER_MICRO)
                .multipliedBy(interval.high())
                .plusDays(Intervals.days(interval.bits()));
    }

    private Period asPeriod(int row) {
        Value interval = as(Type.INTERVAL, row);
        if (interval.high() != 0) {
            throw ErrorCode.CONVERSION.error("a Period cannot hold the time of the interval " + asString(row));
        }
        return Period.of(0, Intervals.months(interval.bits()), Intervals.days(interval.bits()))
                .normalized();
    }

    private Value as(Type target, int row) {
        return caster.cast(hasContent() ? held(row) : value(row), target);
    }

    private long bits(Type target, int row) {
        return type.kind() == target.kind() ? bits(row) : as(target, row).bits();
    }

    private long bits(int row) {
        return switch (vector) {
            case LongVector longs -> longs.values()[row];
            case IntVector ints -> ints.values()[row];
            case ShortVector shorts -> shorts.values()[row];
            case ByteVector bytes -> bytes.values()[row];
            default -> throw new IllegalStateException(type + " is wider than 64 bits");
        };
    }

    /** The time zone in which instants are shown. */
    public Zone zone() {
        return zone;
    }
}
