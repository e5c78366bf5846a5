package dev.basalt.format.parquet.write;

import dev.basalt.engine.type.Type;
import dev.basalt.format.parquet.footer.Physical;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.UUIDType;

/**
 * How a SQL type that is not nested is written.
 *
 * @param width the bytes of a value, or 0 where they vary; a boolean is collected as one
 */
record StoredType(Type type, Physical physical, int width) {
    private static final int MAX_INT_PRECISION = 9;

    static StoredType of(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> new StoredType(type, Physical.BOOLEAN, 1);
            case NULL, TINYINT, SMALLINT, INTEGER, UTINYINT, USMALLINT, UINTEGER, DATE ->
                new StoredType(type, Physical.INT32, 4);
            case LIST, STRUCT, UNION, MAP, VARIANT, TIMETZ, BIT, UHUGEINT -> throw nested(type);
            case BIGINT, UBIGINT, TIME, TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ -> new StoredType(type, Physical.INT64, 8);
            case FLOAT -> new StoredType(type, Physical.FLOAT, 4);
            case DOUBLE -> new StoredType(type, Physical.DOUBLE, 8);
            case VARCHAR, ENUM, JSON, BLOB -> new StoredType(type, Physical.BYTE_ARRAY, 0);
            case HUGEINT, UUID -> new StoredType(type, Physical.FIXED_LEN_BYTE_ARRAY, 16);
            case INTERVAL -> new StoredType(type, Physical.FIXED_LEN_BYTE_ARRAY, 12);
            case DECIMAL -> {
                if (type.precision() <= MAX_INT_PRECISION) {
                    yield new StoredType(type, Physical.INT32, 4);
                }
                yield type.layout().isNarrow()
                        ? new StoredType(type, Physical.INT64, 8)
                        : new StoredType(type, Physical.FIXED_LEN_BYTE_ARRAY, 16);
            }
        };
    }

    /** Gives an element of the schema this type, with both kinds of annotation so that old readers understand it too. */
    SchemaElement describe(SchemaElement element) {
        element.setType(physical.toThrift());
        if (physical == Physical.FIXED_LEN_BYTE_ARRAY) {
            element.setType_length(width);
        }
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return switch (type.kind()) {
            case BOOLEAN, FLOAT, DOUBLE, BLOB, INTEGER, BIGINT -> element;
            case NULL -> element.setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case TINYINT -> integer(element, 8, ConvertedType.INT_8);
            case SMALLINT -> integer(element, 16, ConvertedType.INT_16);
            case UTINYINT -> integer(element, 8, ConvertedType.UINT_8);
            case USMALLINT -> integer(element, 16, ConvertedType.UINT_16);
            case UINTEGER -> integer(element, 32, ConvertedType.UINT_32);
            case UBIGINT -> integer(element, 64, ConvertedType.UINT_64);
            case HUGEINT -> decimal(element, Type.MAX_PRECISION, 0);
            case DECIMAL -> decimal(element, type.precision(), type.scale());
            case VARCHAR, ENUM ->
                element.setLogicalType(LogicalType.STRING(new StringType())).setConverted_type(ConvertedType.UTF8);
            case UUID -> element.setLogicalType(LogicalType.UUID(new UUIDType()));
            case DATE ->
                element.setLogicalType(LogicalType.DATE(new DateType())).setConverted_type(ConvertedType.DATE);
            case TIME ->
                element.setLogicalType(LogicalType.TIME(new TimeType(false, micros)))
                        .setConverted_type(ConvertedType.TIME_MICROS);
            case TIMESTAMP ->
                element.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, micros)))
                        .setConverted_type(ConvertedType.TIMESTAMP_MICROS);
            case TIMESTAMPTZ ->
                element.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(true, micros)))
                        .setConverted_type(ConvertedType.TIMESTAMP_MICROS);
            case TIMESTAMP_NS ->
                element.setLogicalType(
                        LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.NANOS(new NanoSeconds()))));
            case JSON ->
                element.setLogicalType(LogicalType.JSON(new JsonType())).setConverted_type(ConvertedType.JSON);
            case LIST, STRUCT, UNION, MAP, VARIANT, TIMETZ, BIT, UHUGEINT -> throw nested(type);
            case INTERVAL -> element.setConverted_type(ConvertedType.INTERVAL);
        };
    }

    private SchemaElement integer(SchemaElement element, int bits, ConvertedType converted) {
        return element.setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, !type.isUnsigned())))
                .setConverted_type(converted);
    }

    private static SchemaElement decimal(SchemaElement element, int precision, int scale) {
        return element.setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)))
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(precision)
                .setScale(scale);
    }

    private static IllegalArgumentException nested(Type type) {
        return new IllegalArgumentException(type + " is stored as its parts, or as text");
    }
}
