package dev.basalt.engine.optimize.estimate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.Column;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A guess at a plan's rows, at least one, and at its columns. A column's estimate is worked out when it is first asked for, since
 * few ever are, and doing all of them at each node of a long chain would take quadratic time.
 */
public final class Estimate {
    private static final double MOST_ROWS = 1e100;

    private final double rows;
    private final Function<Column, @Nullable ColumnEstimate> source;
    private final Map<Column, ColumnEstimate> known = new ConcurrentHashMap<>();

    /** {@code source} gives null for a column that the plan lacks. */
    Estimate(double rows, Function<Column, @Nullable ColumnEstimate> source) {
        this.rows = Math.clamp(rows, 1, MOST_ROWS);
        this.source = source;
    }

    public double rows() {
        return rows;
    }

    public ColumnEstimate column(Column column) {
        ColumnEstimate found = find(column);
        return found == null ? ColumnEstimate.unknown(rows) : found.within(rows);
    }

    boolean has(Column column) {
        return find(column) != null;
    }

    /** The column's estimate before its distinct values are capped at the row count, or null if the plan lacks the column. */
    @Nullable
    ColumnEstimate find(Column column) {
        ColumnEstimate found = known.get(column);
        if (found == null) {
            TaskContext.checkpoint();
            found = source.apply(column);
            if (found != null) {
                known.put(column, found);
            }
        }
        return found;
    }

    Estimate withRows(double newRows) {
        return new Estimate(newRows, this::find);
    }

    /** An estimate with the columns of both inputs, each capped at the row count of its own input. */
    static Estimate combine(Estimate left, Estimate right, double rows) {
        return new Estimate(rows, column -> {
            Estimate side = right.has(column) ? right : left;
            ColumnEstimate found = side.find(column);
            return found == null ? null : found.within(side.rows);
        });
    }
}
