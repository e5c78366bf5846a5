package dev.basalt.delta.log;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.lake.LakeField;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.types.VariantType;
import io.delta.kernel.types.VoidType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's schema as Basalt's fields, by its mode of column mapping. */
public final class DeltaSchema {
    private final boolean hasPhysicalNames;
    private final boolean hasIds;

    private DeltaSchema(boolean hasPhysicalNames, boolean hasIds) {
        this.hasPhysicalNames = hasPhysicalNames;
        this.hasIds = hasIds;
    }

    /** In the mode {@code name}, the ids in a file mean nothing: it may come from another table. */
    public static List<LakeField> forReading(StructType schema, Map<String, String> properties) {
        ColumnMapping.ColumnMappingMode mode = ColumnMapping.getColumnMappingMode(properties);
        return new DeltaSchema(
                        ColumnMapping.isColumnMappingModeEnabled(mode), mode == ColumnMapping.ColumnMappingMode.ID)
                .columns(schema);
    }

    /** A writer gives names and ids in both modes. */
    public static List<LakeField> forWriting(StructType schema, Map<String, String> properties) {
        boolean isMapped = ColumnMapping.isColumnMappingModeEnabled(ColumnMapping.getColumnMappingMode(properties));
        return new DeltaSchema(isMapped, isMapped).columns(schema);
    }

    private List<LakeField> columns(StructType schema) {
        return schema.fields().stream()
                .map(column -> {
                    LakeField field = member(column);
                    return field.withParts()
                            .map(LakeField::refusal)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .map(refusal -> LakeField.unsupported(
                                    field.name(),
                                    "column \"%s\" has %s, which Basalt does not support"
                                            .formatted(field.name(), refusal)))
                            .orElse(field);
                })
                .toList();
    }

    private LakeField member(StructField field) {
        return field(
                field.getName(),
                hasPhysicalNames ? ColumnMapping.getPhysicalName(field) : field.getName(),
                hasIds ? ColumnMapping.getColumnId(field) : LakeField.NO_ID,
                field.getDataType(),
                field.isNullable());
    }

    private LakeField part(String name, DataType type, boolean isNullable) {
        return field(name, name, LakeField.NO_ID, type, isNullable);
    }

    private LakeField field(String name, String storedName, int id, DataType stored, boolean isNullable) {
        List<LakeField> parts = switch (stored) {
            case StructType struct -> struct.fields().stream().map(this::member).toList();
            case ArrayType list -> List.of(part("element", list.getElementType(), list.containsNull()));
            case MapType map ->
                List.of(
                        part("key", map.getKeyType(), false),
                        part("value", map.getValueType(), map.isValueContainsNull()));
            default -> List.of();
        };
        Type type = typeOf(stored, parts);
        if (type == null) {
            return LakeField.unsupported(
                    name,
                    switch (stored) {
                        case StringType text -> "the collation " + text.getCollationIdentifier();
                        case StructType unused -> "a struct without members";
                        default -> "the type " + stored;
                    });
        }
        return new LakeField(name, type, id, List.of(storedName), !isNullable, parts, Value.nullOf(type), null);
    }

    private static @Nullable Type typeOf(DataType stored, List<LakeField> parts) {
        return switch (stored) {
            case BooleanType unused -> Type.BOOLEAN;
            case ByteType unused -> Type.TINYINT;
            case ShortType unused -> Type.SMALLINT;
            case IntegerType unused -> Type.INTEGER;
            case LongType unused -> Type.BIGINT;
            case FloatType unused -> Type.FLOAT;
            case DoubleType unused -> Type.DOUBLE;
            case DecimalType decimal -> Type.decimal(decimal.getPrecision(), decimal.getScale());
            case StringType text when text.isUTF8BinaryCollated() -> Type.VARCHAR;
            case BinaryType unused -> Type.BLOB;
            case DateType unused -> Type.DATE;
            case TimestampType unused -> Type.TIMESTAMPTZ;
            case TimestampNTZType unused -> Type.TIMESTAMP;
            case VariantType unused -> Type.VARIANT;
            case VoidType unused -> Type.NULL;
            case ArrayType unused -> Type.list(parts.getFirst().type());
            case MapType unused ->
                Type.map(parts.getFirst().type(), parts.getLast().type());
            case StructType unused
            when !parts.isEmpty() ->
                Type.struct(parts.stream()
                        .map(part -> new Type.Member(part.name(), part.type()))
                        .toList());
            default -> null;
        };
    }

    /** The position of a column that the table's metadata names. */
    public static int positionOf(String name, List<LakeField> columns) {
        return IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("it has no column \"" + name + "\" to be partitioned by"));
    }
}
