package dev.basalt.format.arrow.schema;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import dev.basalt.format.values.TextualTypes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/** Describes columns as an Arrow schema. Everything but a map's entries and keys may be NULL. */
public final class SchemaEncoder {
    private final FlatBufferBuilder builder;

    /** A type's number, and the offset of its table. */
    private record Described(byte kind, int details) {}

    private SchemaEncoder(FlatBufferBuilder builder) {
        this.builder = builder;
    }

    /** Adds the schema to a flat buffer, and returns its offset. */
    public static int encode(List<Field> fields, FlatBufferBuilder builder) {
        SchemaEncoder encoder = new SchemaEncoder(builder);
        int[] encoded = fields.stream()
                .mapToInt(field -> encoder.field(field.name(), field.type(), Role.VALUE, 1))
                .toArray();
        return Schema.createSchema(builder, Endianness.Little, Schema.createFieldsVector(builder, encoded), 0, 0);
    }

    private enum Role {
        VALUE,
        ENTRY,
        KEY
    }

    private int field(String name, Type type, Role role, int depth) {
        if (depth > SchemaDecoder.DEEPEST) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "a type would nest more than " + SchemaDecoder.DEEPEST + " levels deep in Arrow");
        }
        List<Type.Member> members = type.kind() == Type.Kind.UNION ? type.alternatives() : type.members();
        int[] children = new int[members.size()];
        Arrays.setAll(children, index -> switch (type.kind()) {
            case LIST -> field("item", type.element(), Role.VALUE, depth + 1);
            case MAP -> field("entries", type.element(), Role.ENTRY, depth + 1);
            default ->
                field(
                        type.isTuple()
                                ? "element" + (index + 1)
                                : members.get(index).name(),
                        members.get(index).type(),
                        role == Role.ENTRY && index == 0 ? Role.KEY : Role.VALUE,
                        depth + 1);
        });
        Described described = describe(type);
        return org.apache.arrow.flatbuf.Field.createField(
                builder,
                builder.createString(name),
                role == Role.VALUE,
                described.kind,
                described.details,
                0,
                org.apache.arrow.flatbuf.Field.createChildrenVector(builder, children),
                extension(type));
    }

    private int extension(Type type) {
        String name = switch (type.kind()) {
            case UUID -> SchemaDecoder.UUID_EXTENSION;
            case JSON, VARIANT -> SchemaDecoder.JSON_EXTENSION;
            default -> TextualTypes.has(type) ? TextualTypes.nameOf(type) : "";
        };
        if (name.isEmpty()) {
            return 0;
        }
        return org.apache.arrow.flatbuf.Field.createCustomMetadataVector(
                builder, new int[] {entry(SchemaDecoder.EXTENSION, name), entry("ARROW:extension:metadata", "")});
    }

    private int entry(String key, String value) {
        return KeyValue.createKeyValue(builder, builder.createString(key), builder.createString(value));
    }

    private Described describe(Type type) {
        int bits = type.layout().width() * Byte.SIZE;
        return switch (type.kind()) {
            case NULL -> bare(org.apache.arrow.flatbuf.Type.Null);
            case BOOLEAN -> bare(org.apache.arrow.flatbuf.Type.Bool);
            case TINYINT, SMALLINT, INTEGER, BIGINT ->
                new Described(org.apache.arrow.flatbuf.Type.Int, Int.createInt(builder, bits, true));
            case UTINYINT, USMALLINT, UINTEGER, UBIGINT ->
                new Described(org.apache.arrow.flatbuf.Type.Int, Int.createInt(builder, bits / 2, false));
            case FLOAT ->
                new Described(
                        org.apache.arrow.flatbuf.Type.FloatingPoint,
                        FloatingPoint.createFloatingPoint(builder, Precision.SINGLE));
            case DOUBLE ->
                new Described(
                        org.apache.arrow.flatbuf.Type.FloatingPoint,
                        FloatingPoint.createFloatingPoint(builder, Precision.DOUBLE));
            case HUGEINT -> describe(Type.decimal(Type.MAX_PRECISION, 0));
            case DECIMAL ->
                new Described(
                        org.apache.arrow.flatbuf.Type.Decimal,
                        Decimal.createDecimal(builder, type.precision(), type.scale(), 2 * Long.SIZE));
            case VARCHAR, ENUM, JSON, VARIANT, TIMETZ, BIT, UHUGEINT -> bare(org.apache.arrow.flatbuf.Type.Utf8);
            case BLOB -> bare(org.apache.arrow.flatbuf.Type.Binary);
            case UUID ->
                new Described(
                        org.apache.arrow.flatbuf.Type.FixedSizeBinary,
                        FixedSizeBinary.createFixedSizeBinary(builder, 2 * Long.BYTES));
            case DATE -> new Described(org.apache.arrow.flatbuf.Type.Date, Date.createDate(builder, DateUnit.DAY));
            case TIME ->
                new Described(org.apache.arrow.flatbuf.Type.Time, Time.createTime(builder, TimeUnit.MICROSECOND, bits));
            case TIMESTAMP -> timestamp(TimeUnit.MICROSECOND, 0);
            case TIMESTAMP_NS -> timestamp(TimeUnit.NANOSECOND, 0);
            case TIMESTAMPTZ -> timestamp(TimeUnit.MICROSECOND, builder.createString("UTC"));
            case INTERVAL ->
                new Described(
                        org.apache.arrow.flatbuf.Type.Interval,
                        Interval.createInterval(builder, IntervalUnit.MONTH_DAY_NANO));
            case LIST -> bare(org.apache.arrow.flatbuf.Type.List);
            case STRUCT -> bare(org.apache.arrow.flatbuf.Type.Struct_);
            case UNION -> {
                if (type.alternatives().size() > Byte.MAX_VALUE + 1) {
                    throw ErrorCode.LIMIT_EXCEEDED.error("a union has at most 128 members in Arrow");
                }
                int ids = Union.createTypeIdsVector(
                        builder, IntStream.range(0, type.alternatives().size()).toArray());
                yield new Described(
                        org.apache.arrow.flatbuf.Type.Union, Union.createUnion(builder, UnionMode.Sparse, ids));
            }
            case MAP -> bare(org.apache.arrow.flatbuf.Type.Map);
        };
    }

    private Described timestamp(short unit, int zone) {
        return new Described(org.apache.arrow.flatbuf.Type.Timestamp, Timestamp.createTimestamp(builder, unit, zone));
    }

    /** A type whose table is empty, or has only defaults. */
    private Described bare(byte kind) {
        builder.startTable(0);
        return new Described(kind, builder.endTable());
    }
}
