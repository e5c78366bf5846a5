package dev.basalt.engine.plan;

import dev.basalt.engine.type.Type;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;

/**
 * How a primary, unique or foreign key is computed from a table's row. Most values are plain columns. A collated column gives what
 * its collation compares, and a foreign key has the order and types of the key that it refers to.
 *
 * @param values expressions over the {@linkplain #column columns of the table}
 */
public record TableKey(List<Expression> values) implements Serializable {
    /** Stands for a table's column. Its id is negative, and so is no plan's. */
    public static Column column(int position, String name, Type type) {
        return new Column(-1 - position, name, type);
    }

    public static int positionOf(Column column) {
        return -1 - column.id();
    }

    /** The table's columns that the key reads. */
    public List<Column> columns() {
        return List.copyOf(Expressions.columns(values));
    }

    public boolean readsAny(Collection<Integer> positions) {
        for (Expression value : values) {
            if (Expressions.contains(
                    value, part -> part instanceof Column column && positions.contains(positionOf(column)))) {
                return true;
            }
        }
        return false;
    }

    /** For each value, the name of its column. */
    public List<String> names() {
        return values.stream()
                .map(value -> Expressions.firstColumns(value, 1).getFirst().name())
                .toList();
    }

    /** The key of a row that has these values. */
    public List<Expression> of(List<? extends Expression> row) {
        return Expressions.mapAll(values, Expressions.substitution(column -> row.get(positionOf(column))));
    }
}
