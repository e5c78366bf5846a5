package dev.basalt.engine.plan.source;

import dev.basalt.engine.type.Type;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or file.
 *
 * @param refusal why the column cannot be read, if so; a query that uses it is refused with this text
 */
public record Field(String name, Type type, @Nullable String refusal) implements Serializable {
    public Field(String name, Type type) {
        this(name, type, null);
    }

    public static Field unsupported(String name, String refusal) {
        return new Field(name, Type.NULL, refusal);
    }
}
