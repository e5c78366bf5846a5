package dev.basalt.engine.connector;

import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import org.jspecify.annotations.Nullable;

/** A column of a {@link Table}. Its default, or the expression that generates it, is kept as written, and computed for each row that needs it. */
public record TableColumn(
        String name,
        Type type,
        boolean notNull,
        @Nullable Expr defaultValue,
        @Nullable Expr generated) {
    public TableColumn(String name, Type type) {
        this(name, type, false, null);
    }

    public TableColumn(String name, Type type, boolean notNull, @Nullable Expr defaultValue) {
        this(name, type, notNull, defaultValue, null);
    }

    public TableColumn withNotNull(boolean required) {
        return new TableColumn(name, type, required, defaultValue, generated);
    }
}
