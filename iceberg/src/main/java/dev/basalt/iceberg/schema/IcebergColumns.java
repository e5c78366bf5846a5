package dev.basalt.iceberg.schema;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.lake.FieldPath;
import dev.basalt.format.lake.LakeField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** A schema's fields as Basalt's. */
public final class IcebergColumns {
    private final NameMapping mapping;

    public IcebergColumns(TableMetadata table) {
        String json = table.property(TableProperties.DEFAULT_NAME_MAPPING, "");
        this.mapping = json.isEmpty() ? NameMapping.empty() : NameMappingParser.fromJson(json);
    }

    /** For writing, and for files that are sure to have ids: each field is stored under its own name. */
    public static List<LakeField> asWritten(List<LakeField> fields) {
        return fields.stream()
                .map(field -> new LakeField(
                        field.name(),
                        field.type(),
                        field.id(),
                        List.of(field.name()),
                        field.required(),
                        asWritten(field.parts()),
                        field.absent(),
                        null))
                .toList();
    }

    /** Iceberg tells names apart by case, and SQL does not. */
    public List<LakeField> of(Schema schema) {
        List<String> names = FileNames.unique(
                schema.columns().stream().map(NestedField::name).toList());
        List<LakeField> columns = new ArrayList<>();
        for (NestedField column : schema.columns()) {
            String name = names.get(columns.size());
            try {
                columns.add(of(column, name));
            } catch (BasaltException refusal) {
                columns.add(LakeField.unsupported(name, "column \"" + name + "\": " + refusal.detail()));
            }
        }
        return List.copyOf(columns);
    }

    /** The way to a field that lies in no list or map, if the schema has it. */
    public Optional<FieldPath> pathTo(int id, Schema schema) {
        return of(schema).stream()
                .flatMap(column -> pathTo(id, new FieldPath(column)))
                .findFirst();
    }

    private static Stream<FieldPath> pathTo(int id, FieldPath path) {
        if (path.field().id() == id) {
            return Stream.of(path);
        }
        return path.field().type().isList()
                ? Stream.empty()
                : path.field().parts().stream().flatMap(member -> pathTo(id, path.then(member)));
    }

    private LakeField of(NestedField field, String name) {
        List<NestedField> inner =
                field.type().isNestedType() ? field.type().asNestedType().fields() : List.of();
        List<String> names =
                FileNames.unique(inner.stream().map(NestedField::name).toList());
        List<LakeField> parts = IntStream.range(0, inner.size())
                .mapToObj(part -> of(inner.get(part), names.get(part)))
                .toList();
        Type type = typeOf(field.type(), parts);
        MappedField mapped = mapping.find(field.fieldId());
        return new LakeField(
                name,
                type,
                field.fieldId(),
                mapped == null ? List.of() : List.copyOf(mapped.names()),
                field.isRequired(),
                parts,
                valueOf(field.initialDefault(), field, type),
                null);
    }

    /** A field's default. */
    public static Value valueOf(@Nullable Object internal, NestedField field, Type type) {
        return internal instanceof Long nanos && isNanosecondInstant(field.type())
                ? Value.ofBits(type, Math.floorDiv(nanos, 1000))
                : IcebergValues.from(internal, type);
    }

    /** Basalt's instants count microseconds, so the numbers in the metadata are not its own. */
    public static boolean isNanosecondInstant(org.apache.iceberg.types.Type type) {
        return type instanceof Types.TimestampNanoType nanos && nanos.shouldAdjustToUTC();
    }

    public static Type typeOf(org.apache.iceberg.types.Type type, List<LakeField> parts) {
        return switch (type.typeId()) {
            case BOOLEAN -> Type.BOOLEAN;
            case INTEGER -> Type.INTEGER;
            case LONG -> Type.BIGINT;
            case FLOAT -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
            case DATE -> Type.DATE;
            case TIME -> Type.TIME;
            case TIMESTAMP -> ((Types.TimestampType) type).shouldAdjustToUTC() ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
            case TIMESTAMP_NANO -> isNanosecondInstant(type) ? Type.TIMESTAMPTZ : Type.TIMESTAMP_NS;
            case STRING -> Type.VARCHAR;
            case UUID -> Type.UUID;
            case FIXED, BINARY -> Type.BLOB;
            case DECIMAL -> Type.decimal(((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
            case VARIANT -> Type.VARIANT;
            case UNKNOWN -> Type.NULL;
            case STRUCT -> {
                if (parts.isEmpty()) {
                    throw ErrorCode.UNSUPPORTED.error("Basalt cannot read a struct without fields");
                }
                yield Type.struct(parts.stream()
                        .map(part -> new Type.Member(part.name(), part.type()))
                        .toList());
            }
            case LIST -> Type.list(parts.getFirst().type());
            case MAP -> Type.map(parts.getFirst().type(), parts.getLast().type());
            case GEOMETRY, GEOGRAPHY ->
                throw ErrorCode.UNSUPPORTED.error("Basalt cannot read the Iceberg type " + type);
        };
    }
}
