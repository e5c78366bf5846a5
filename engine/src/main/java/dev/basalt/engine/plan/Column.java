package dev.basalt.engine.plan;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of a plan, and the expression that reads it. The id alone is its identity; the name is for people. */
public record Column(int id, String name, Type type) implements Expression {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column && id == column.id;
    }

    @Override
    public int hashCode() {
        return id;
    }

    public static List<Layout> layouts(List<Column> columns) {
        return columns.stream().map(column -> column.type().layout()).toList();
    }
}
