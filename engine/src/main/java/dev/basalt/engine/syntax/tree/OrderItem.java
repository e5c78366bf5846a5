package dev.basalt.engine.syntax.tree;

/** One key of an ORDER BY. {@code ORDER BY ALL} is a single item whose expression is {@link Expr.All}. */
public record OrderItem(Expr expr, Direction direction, Nulls nulls) {
    public enum Direction {
        DEFAULT,
        ASCENDING,
        DESCENDING
    }

    public enum Nulls {
        DEFAULT,
        FIRST,
        LAST
    }
}
