package dev.basalt.engine.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows OVER. {@code base} names the window of the WINDOW clause that this one is, or extends. */
public record WindowSpec(
        @Nullable String base,
        List<Expr> partitionBy,
        List<OrderItem> orderBy,
        @Nullable Frame frame,
        int position) {
    /** A frame written without BETWEEN ends at the current row. */
    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {}

    /** {@code offset} is there for PRECEDING and FOLLOWING only. */
    public record Bound(BoundKind kind, @Nullable Expr offset) {}

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    public enum BoundKind {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }
}
