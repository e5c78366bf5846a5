package dev.basalt.format.values;

import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The types that neither Parquet nor Arrow can hold exactly. A file has their text, with the type's name beside it, so that Basalt reads
 * the same values back and any other reader gets strings.
 */
public final class TextualTypes {
    private static final List<Type> TYPES = List.of(Type.TIMETZ, Type.BIT, Type.UHUGEINT);

    private TextualTypes() {}

    public static boolean has(Type type) {
        return TYPES.contains(type);
    }

    public static String nameOf(Type type) {
        return "basalt." + type.kind().name().toLowerCase(Locale.ROOT);
    }

    public static Optional<Type> named(String name) {
        return TYPES.stream().filter(type -> nameOf(type).equals(name)).findFirst();
    }
}
