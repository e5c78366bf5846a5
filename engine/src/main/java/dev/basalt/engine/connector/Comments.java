package dev.basalt.engine.connector;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What COMMENT ON has said of an entry and its parts.
 *
 * @param text the comment on the entry itself
 * @param columns by their names in lower case, as are {@code indexes}
 */
public record Comments(@Nullable String text, Map<String, String> columns, Map<String, String> indexes) {
    public static final Comments NONE = new Comments(null, Map.of(), Map.of());

    public Optional<String> own() {
        return Optional.ofNullable(text);
    }

    public Optional<String> ofColumn(String name) {
        return Optional.ofNullable(columns.get(key(name)));
    }

    public Optional<String> ofIndex(String name) {
        return Optional.ofNullable(indexes.get(key(name)));
    }

    /** Null removes a comment, here and for the parts. */
    public Comments withOwn(@Nullable String comment) {
        return new Comments(comment, columns, indexes);
    }

    public Comments withColumn(String name, @Nullable String comment) {
        return new Comments(text, with(columns, name, comment), indexes);
    }

    public Comments withIndex(String name, @Nullable String comment) {
        return new Comments(text, columns, with(indexes, name, comment));
    }

    private static Map<String, String> with(Map<String, String> comments, String name, @Nullable String comment) {
        Map<String, String> changed = new HashMap<>(comments);
        changed.compute(key(name), (unused, old) -> comment);
        return Map.copyOf(changed);
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
