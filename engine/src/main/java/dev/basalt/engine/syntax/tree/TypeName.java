package dev.basalt.engine.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type as it was written. */
public sealed interface TypeName {
    int position();

    /**
     * A type with optional numbers, such as {@code DECIMAL(10, 2)}. The name has its ASCII letters in upper case, and is one word: the
     * standard's longer spellings arrive as DOUBLE, VARCHAR, TIMESTAMP, TIMESTAMPTZ, TIME and TIMETZ. Other synonyms
     * (INT, TEXT, NUMERIC) are left as written.
     */
    record Simple(String name, List<Integer> modifiers, int position) implements TypeName {}

    /** A type's name after that of its schema or database, such as {@code shop.size}. */
    record Qualified(List<String> qualifier, TypeName type, int position) implements TypeName {}

    /** {@code T[]}, or {@code T[size]}. */
    record ListOf(TypeName element, @Nullable Integer size, int position) implements TypeName {}

    record StructOf(List<Field> fields, int position) implements TypeName {}

    record UnionOf(List<Field> members, int position) implements TypeName {}

    /** A struct whose fields have no names. */
    record TupleOf(List<TypeName> fields, int position) implements TypeName {}

    record MapOf(TypeName key, TypeName value, int position) implements TypeName {}

    record EnumOf(List<String> labels, int position) implements TypeName {}

    record Field(String name, TypeName type) {}
}
