package dev.basalt.format.json;

import dev.basalt.engine.function.value.JsonTape;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.format.text.ColumnEvidence;
import dev.basalt.format.text.Conventions;
import dev.basalt.format.text.FileConventions;
import dev.basalt.format.text.Spelling;
import dev.basalt.format.text.TextType;
import java.io.Serializable;
import java.util.List;

/** How JSON values become values of a SQL type. */
sealed interface JsonType extends Serializable {
    Type type();

    /** {@code kind} is the one kind of node that a detected type takes. A declared type takes any. */
    record Scalar(TextType text, int kind) implements JsonType {
        @Override
        public Type type() {
            return text.type();
        }
    }

    /** JSON itself: as it is written, or else in the form that the JSON functions give. */
    record Text(boolean verbatim) implements JsonType {
        @Override
        public Type type() {
            return Type.JSON;
        }
    }

    /** Only nulls were seen. */
    record Nothing() implements JsonType {
        @Override
        public Type type() {
            return Type.NULL;
        }
    }

    /** A declared type that takes only some values of the type that is read, as an array does of a list, or that is cast from JSON. */
    record Refined(Type type, JsonType plain, Zone zone) implements JsonType {}

    record ListOf(Type type, JsonType element, boolean guessed) implements JsonType {}

    record MapOf(Type type, TextType key, JsonType value, boolean guessed) implements JsonType {}

    /** A field's name may differ from its key, since names ignore case. Only a guessed struct minds other keys. */
    record StructOf(Type type, List<String> keys, List<JsonType> fields, boolean guessed) implements JsonType {}

    /** Whether it has dates that start with the day or the month, which each file must show by itself. */
    default boolean hasLocalDates() {
        return switch (this) {
            case Scalar scalar -> (scalar.text.possible() & (Spelling.DAY_FIRST | Spelling.MONTH_FIRST)) != 0;
            case ListOf list -> list.element.hasLocalDates();
            case MapOf map -> map.value.hasLocalDates();
            case StructOf struct -> struct.fields.stream().anyMatch(JsonType::hasLocalDates);
            default -> false;
        };
    }

    static JsonType declared(Type type, Conventions conventions) {
        if (type.isNested() && type.refinement() != null) {
            return new Refined(type, declared(type.plain(), conventions), conventions.zone());
        }
        return switch (type.kind()) {
            case JSON -> new Text(false);
            case VARIANT, UNION -> new Refined(type, new Text(false), conventions.zone());
            case LIST -> new ListOf(type, declared(type.element(), conventions), false);
            case MAP ->
                new MapOf(
                        type,
                        conventions.declared(type.element().member(0), ColumnEvidence.TEXT, FileConventions.NONE),
                        declared(type.element().member(1), conventions),
                        false);
            case STRUCT ->
                new StructOf(
                        type,
                        type.members().stream().map(Type.Member::name).toList(),
                        type.members().stream()
                                .map(field -> declared(field.type(), conventions))
                                .toList(),
                        false);
            default ->
                new Scalar(conventions.declared(type, ColumnEvidence.TEXT, FileConventions.NONE), JsonTape.STRING);
        };
    }
}
