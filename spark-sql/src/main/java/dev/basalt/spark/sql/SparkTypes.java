package dev.basalt.spark.sql;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.FileNames;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Spark's types and Basalt's. */
final class SparkTypes {
    private static final int UBIGINT_DIGITS = 20;

    private SparkTypes() {}

    /** Fails for a type that Basalt lacks. */
    static Type typeOf(DataType type) {
        return switch (type) {
            case UserDefinedType<?> own -> typeOf(own.sqlType());
            case DecimalType decimal -> Type.decimal(decimal.precision(), decimal.scale());
            case StringType text when text.isUTF8BinaryCollation() -> Type.VARCHAR;
            case DayTimeIntervalType interval -> Type.INTERVAL;
            case YearMonthIntervalType interval -> Type.INTERVAL;
            case ArrayType array -> Type.list(typeOf(array.elementType()));
            case MapType map -> Type.map(typeOf(map.keyType()), typeOf(map.valueType()));
            case StructType struct
            when !struct.isEmpty() -> {
                List<String> names = FileNames.unique(List.of(struct.fieldNames()));
                yield Type.struct(IntStream.range(0, names.size())
                        .mapToObj(index -> new Type.Member(names.get(index), typeOf(struct.fields()[index].dataType())))
                        .toList());
            }
            // Not every version of Spark has a class for each of these.
            default ->
                switch (type.typeName().replaceFirst("\\(.*", "")) {
                    case "void" -> Type.NULL;
                    case "boolean" -> Type.BOOLEAN;
                    case "byte" -> Type.TINYINT;
                    case "short" -> Type.SMALLINT;
                    case "integer" -> Type.INTEGER;
                    case "long" -> Type.BIGINT;
                    case "float" -> Type.FLOAT;
                    case "double" -> Type.DOUBLE;
                    case "binary" -> Type.BLOB;
                    case "date" -> Type.DATE;
                    case "time" -> Type.TIME;
                    case "interval" -> Type.INTERVAL;
                    case "variant" -> Type.JSON;
                    default -> {
                        if (type.equals(DataTypes.TimestampType) || type.equals(DataTypes.TimestampNTZType)) {
                            yield type.equals(DataTypes.TimestampType) ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
                        }
                        throw ErrorCode.UNSUPPORTED.error(
                                "Basalt has no type for Spark's " + type.sql() + "; cast it in Spark");
                    }
                };
        };
    }

    /** Names may repeat, as after a join in Spark. */
    static StructType schemaOf(List<String> names, List<Type> types) {
        return new StructType(IntStream.range(0, names.size())
                .mapToObj(index ->
                        DataTypes.createStructField(names.get(index), sparkTypeOf(forSpark(types.get(index))), true))
                .toArray(StructField[]::new));
    }

    /** The type to which values are cast before Spark gets them. */
    static Type forSpark(Type type) {
        return switch (type.kind()) {
            case UTINYINT -> Type.SMALLINT;
            case USMALLINT -> Type.INTEGER;
            case UINTEGER -> Type.BIGINT;
            case UBIGINT -> Type.decimal(UBIGINT_DIGITS, 0);
            case HUGEINT, UHUGEINT -> Type.decimal(Type.MAX_PRECISION, 0);
            case UUID, ENUM, TIME, TIMETZ, BIT -> Type.VARCHAR;
            case UNION, VARIANT -> Type.JSON;
            case LIST, STRUCT, MAP -> type.mapMembers(SparkTypes::forSpark);
            default -> type;
        };
    }

    /** For a type that {@link #forSpark} has given. */
    static DataType sparkTypeOf(Type type) {
        return switch (type.kind()) {
            case NULL -> DataTypes.NullType;
            case BOOLEAN -> DataTypes.BooleanType;
            case TINYINT -> DataTypes.ByteType;
            case SMALLINT -> DataTypes.ShortType;
            case INTEGER -> DataTypes.IntegerType;
            case BIGINT -> DataTypes.LongType;
            case FLOAT -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
            case VARCHAR, JSON -> DataTypes.StringType;
            case BLOB -> DataTypes.BinaryType;
            case DATE -> DataTypes.DateType;
            case TIMESTAMP, TIMESTAMP_NS -> DataTypes.TimestampNTZType;
            case TIMESTAMPTZ -> DataTypes.TimestampType;
            case INTERVAL -> DataTypes.CalendarIntervalType;
            case LIST -> DataTypes.createArrayType(sparkTypeOf(type.element()));
            case MAP ->
                DataTypes.createMapType(
                        sparkTypeOf(type.element().member(0)),
                        sparkTypeOf(type.element().member(1)));
            case STRUCT ->
                DataTypes.createStructType(IntStream.range(0, type.members().size())
                        .mapToObj(index -> DataTypes.createStructField(
                                type.isTuple()
                                        ? "col" + (index + 1)
                                        : type.members().get(index).name(),
                                sparkTypeOf(type.member(index)),
                                true))
                        .toArray(StructField[]::new));
            case UTINYINT,
                    USMALLINT,
                    UINTEGER,
                    UBIGINT,
                    HUGEINT,
                    UHUGEINT,
                    UUID,
                    ENUM,
                    TIME,
                    TIMETZ,
                    BIT,
                    UNION,
                    VARIANT -> throw new IllegalArgumentException(type + " must be cast first");
        };
    }
}
