package dev.basalt.format.parquet.write;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import dev.basalt.format.parquet.footer.FileSchema;
import dev.basalt.format.parquet.variant.VariantEncoder;
import dev.basalt.format.values.TextualTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.VariantType;

/**
 * How a column, or a part of one, is laid out in a file. Everything but a map's entries and keys is optional, and lists
 * and maps have the standard three levels.
 *
 * @param given the type of the values, which are converted if the file has another
 * @param path the names that lead to it in the schema
 * @param definition the definition level from which it is not NULL
 * @param repetition the number of lists and maps that it lies in
 */
record ColumnShape(Type type, Type given, List<String> path, int definition, int repetition, List<ColumnShape> parts) {
    /** Lays out a column, and adds its elements to a schema. */
    static ColumnShape of(Field column, List<SchemaElement> schema) {
        return of(column.type(), List.of(column.name()), FieldRepetitionType.OPTIONAL, 1, 0, schema);
    }

    private static ColumnShape of(
            Type type,
            List<String> path,
            FieldRepetitionType kind,
            int definition,
            int repetition,
            List<SchemaElement> schema) {
        if (path.size() > FileSchema.DEEPEST) {
            throw ErrorCode.LIMIT_EXCEEDED.error("column \"%s\" would nest more than %d levels deep in Parquet"
                    .formatted(path.getFirst(), FileSchema.DEEPEST));
        }
        SchemaElement element = new SchemaElement(path.getLast()).setRepetition_type(kind);
        schema.add(element);
        List<ColumnShape> parts = new ArrayList<>();
        Type stored = type.equals(Type.VARIANT) ? VariantEncoder.STORED : TextualTypes.has(type) ? Type.VARCHAR : type;
        switch (type.kind()) {
            case LIST -> {
                element.setNum_children(1)
                        .setConverted_type(ConvertedType.LIST)
                        .setLogicalType(LogicalType.LIST(new ListType()));
                schema.add(new SchemaElement("list")
                        .setRepetition_type(FieldRepetitionType.REPEATED)
                        .setNum_children(1));
                parts.add(of(
                        type.element(),
                        below(below(path, "list"), "element"),
                        FieldRepetitionType.OPTIONAL,
                        definition + 2,
                        repetition + 1,
                        schema));
            }
            case MAP -> {
                element.setNum_children(1)
                        .setConverted_type(ConvertedType.MAP)
                        .setLogicalType(LogicalType.MAP(new MapType()));
                parts.add(of(
                        type.element(),
                        below(path, "key_value"),
                        FieldRepetitionType.REPEATED,
                        definition + 1,
                        repetition + 1,
                        schema));
            }
            case VARIANT -> {
                element.setNum_children(2)
                        .setLogicalType(LogicalType.VARIANT(new VariantType().setSpecification_version((byte) 1)));
                for (Type.Member blob : VariantEncoder.STORED.members()) {
                    parts.add(of(
                            blob.type(),
                            below(path, blob.name()),
                            FieldRepetitionType.REQUIRED,
                            definition,
                            repetition,
                            schema));
                }
            }
            case STRUCT, UNION -> {
                if (type.members().isEmpty()) {
                    throw ErrorCode.UNSUPPORTED.error(
                            "Parquet cannot hold the struct without fields in column \"" + path.getFirst() + "\"");
                }
                element.setNum_children(type.members().size());
                for (Type.Member field : type.members()) {
                    String name = field.name().isEmpty() ? "element" + (parts.size() + 1) : field.name();
                    boolean isKey = kind == FieldRepetitionType.REPEATED && parts.isEmpty();
                    parts.add(of(
                            field.type(),
                            below(path, name),
                            isKey ? FieldRepetitionType.REQUIRED : FieldRepetitionType.OPTIONAL,
                            isKey ? definition : definition + 1,
                            repetition,
                            schema));
                }
            }
            default -> StoredType.of(stored).describe(element);
        }
        return new ColumnShape(stored, type, path, definition, repetition, List.copyOf(parts));
    }

    Stream<ColumnShape> leaves() {
        return parts.isEmpty() ? Stream.of(this) : parts.stream().flatMap(ColumnShape::leaves);
    }

    private static List<String> below(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
