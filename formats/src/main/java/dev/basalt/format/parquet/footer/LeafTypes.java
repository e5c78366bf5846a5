package dev.basalt.format.parquet.footer;

import dev.basalt.engine.type.Type;
import dev.basalt.format.values.LongDecimals;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The SQL types of primitive columns, which are those that DuckDB gives them. */
final class LeafTypes {
    private final ReadOptions options;

    /** {@code longScale} is the scale of a decimal that is too long for SQL's type and is read as a blob; else -1. */
    record Mapping(Type type, Conversion conversion, int longScale) {
        Mapping(Type type, Conversion conversion) {
            this(type, conversion, -1);
        }
    }

    LeafTypes(ReadOptions options) {
        this.options = options;
    }

    /** See {@link Leaf#width}. */
    static int width(Physical physical, SchemaElement element) {
        return switch (physical) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case BYTE_ARRAY -> 0;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    }

    /** Null where the annotation does not fit the physical type. One that is unknown is ignored, as the format asks. */
    @Nullable
    Mapping map(SchemaElement element, Physical physical, int width) {
        if (physical == Physical.FIXED_LEN_BYTE_ARRAY && width <= 0) {
            return null;
        }
        LogicalType logical = element.getLogicalType();
        if (logical != null && logical.getSetField() != null) {
            return mapLogical(logical, physical, width);
        }
        ConvertedType converted = element.getConverted_type();
        if (converted == null) {
            return mapBare(physical);
        }
        return switch (converted) {
            case JSON -> when(isBinary(physical), Type.JSON, Conversion.VIEW);
            case UTF8, ENUM -> when(isBinary(physical), Type.VARCHAR, Conversion.VIEW);
            case BSON -> when(isBinary(physical), Type.BLOB, Conversion.VIEW);
            case DECIMAL -> decimal(physical, element.getPrecision(), element.getScale());
            case DATE -> when(physical == Physical.INT32, Type.DATE, Conversion.INT);
            case TIME_MILLIS -> when(physical == Physical.INT32, Type.TIME, Conversion.TIME_MILLIS);
            case TIME_MICROS -> when(physical == Physical.INT64, Type.TIME, Conversion.LONG);
            case TIMESTAMP_MILLIS -> when(physical == Physical.INT64, Type.TIMESTAMP, Conversion.TIMESTAMP_MILLIS);
            case TIMESTAMP_MICROS -> when(physical == Physical.INT64, Type.TIMESTAMP, Conversion.LONG);
            case INT_8 -> integer(physical, 8, true);
            case INT_16 -> integer(physical, 16, true);
            case INT_32 -> integer(physical, 32, true);
            case INT_64 -> integer(physical, 64, true);
            case UINT_8 -> integer(physical, 8, false);
            case UINT_16 -> integer(physical, 16, false);
            case UINT_32 -> integer(physical, 32, false);
            case UINT_64 -> integer(physical, 64, false);
            case INTERVAL -> when(isBinary(physical) && width == 12, Type.INTERVAL, Conversion.INTERVAL);
            case MAP, MAP_KEY_VALUE, LIST -> null;
        };
    }

    private Mapping mapBare(Physical physical) {
        return switch (physical) {
            case BOOLEAN -> new Mapping(Type.BOOLEAN, Conversion.BYTE);
            case INT32 -> new Mapping(Type.INTEGER, Conversion.INT);
            case INT64 -> new Mapping(Type.BIGINT, Conversion.LONG);
            case INT96 -> new Mapping(Type.TIMESTAMP, Conversion.INT96);
            case FLOAT -> new Mapping(Type.FLOAT, Conversion.INT);
            case DOUBLE -> new Mapping(Type.DOUBLE, Conversion.LONG);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                new Mapping(options.binaryAsString() ? Type.VARCHAR : Type.BLOB, Conversion.VIEW);
        };
    }

    private @Nullable Mapping mapLogical(LogicalType logical, Physical physical, int width) {
        return switch (logical.getSetField()) {
            case STRING, ENUM -> when(isBinary(physical), Type.VARCHAR, Conversion.VIEW);
            case JSON -> when(isBinary(physical), Type.JSON, Conversion.VIEW);
            case BSON, GEOMETRY, GEOGRAPHY -> when(isBinary(physical), Type.BLOB, Conversion.VIEW);
            case DECIMAL ->
                decimal(
                        physical,
                        logical.getDECIMAL().getPrecision(),
                        logical.getDECIMAL().getScale());
            case DATE -> when(physical == Physical.INT32, Type.DATE, Conversion.INT);
            case TIME -> time(physical, Type.TIME, logical.getTIME().getUnit());
            case TIMESTAMP ->
                time(
                        physical,
                        logical.getTIMESTAMP().isIsAdjustedToUTC() ? Type.TIMESTAMPTZ : Type.TIMESTAMP,
                        logical.getTIMESTAMP().getUnit());
            case INTEGER ->
                integer(
                        physical,
                        logical.getINTEGER().getBitWidth(),
                        logical.getINTEGER().isIsSigned());
            case UUID -> when(width == 16, Type.UUID, Conversion.UUID_BYTES);
            case FLOAT16 -> when(width == 2, Type.FLOAT, Conversion.FLOAT16);
            case UNKNOWN -> physical == Physical.INT32 ? new Mapping(Type.NULL, Conversion.INT) : mapBare(physical);
            case MAP, LIST, VARIANT -> null;
        };
    }

    private static @Nullable Mapping integer(Physical physical, int bits, boolean signed) {
        if (physical != (bits == 64 ? Physical.INT64 : Physical.INT32)) {
            return null;
        }
        return switch (signed ? -bits : bits) {
            case -8 -> new Mapping(Type.TINYINT, Conversion.INT_TO_BYTE);
            case -16 -> new Mapping(Type.SMALLINT, Conversion.INT_TO_SHORT);
            case -32 -> new Mapping(Type.INTEGER, Conversion.INT);
            case -64 -> new Mapping(Type.BIGINT, Conversion.LONG);
            case 8 -> new Mapping(Type.UTINYINT, Conversion.UNSIGNED_BYTE);
            case 16 -> new Mapping(Type.USMALLINT, Conversion.UNSIGNED_SHORT);
            case 32 -> new Mapping(Type.UINTEGER, Conversion.UNSIGNED_INT);
            case 64 -> new Mapping(Type.UBIGINT, Conversion.UNSIGNED_LONG);
            default -> null;
        };
    }

    private static @Nullable Mapping decimal(Physical physical, int precision, int scale) {
        if (precision < 1 || precision > LongDecimals.MOST_DIGITS || scale < 0 || scale > precision) {
            return null;
        }
        if (precision > Type.MAX_PRECISION) {
            return isBinary(physical) ? new Mapping(Type.BLOB, Conversion.VIEW, scale) : null;
        }
        Type type = Type.decimal(precision, scale);
        return switch (physical) {
            case INT32 -> when(type.layout().isNarrow(), type, Conversion.INT_TO_LONG);
            case INT64 -> when(type.layout().isNarrow(), type, Conversion.LONG);
            default -> when(isBinary(physical), type, Conversion.DECIMAL);
        };
    }

    private @Nullable Mapping time(Physical physical, Type type, @Nullable TimeUnit unit) {
        if (unit == null) {
            return null;
        }
        if (unit.isSetMILLIS()) {
            return type.equals(Type.TIME)
                    ? when(physical == Physical.INT32, type, Conversion.TIME_MILLIS)
                    : when(physical == Physical.INT64, type, Conversion.TIMESTAMP_MILLIS);
        }
        if (!unit.isSetNANOS()) {
            return when(physical == Physical.INT64 && unit.isSetMICROS(), type, Conversion.LONG);
        }
        if (type.equals(Type.TIMESTAMP)) {
            return when(physical == Physical.INT64, Type.TIMESTAMP_NS, Conversion.LONG);
        }
        return when(
                physical == Physical.INT64,
                type,
                options.truncateNanoseconds() ? Conversion.TRUNCATED_NANOS : Conversion.NANOS);
    }

    private static boolean isBinary(Physical physical) {
        return physical == Physical.BYTE_ARRAY || physical == Physical.FIXED_LEN_BYTE_ARRAY;
    }

    private static @Nullable Mapping when(boolean fits, Type type, Conversion conversion) {
        return fits ? new Mapping(type, conversion) : null;
    }
}
