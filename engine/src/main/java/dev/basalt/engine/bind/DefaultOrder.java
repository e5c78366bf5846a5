package dev.basalt.engine.bind;

import dev.basalt.engine.syntax.tree.OrderItem;

/** What an order means where it names no direction, or no place for NULLs. */
public record DefaultOrder(boolean descending, Nulls nulls) {
    public static final DefaultOrder STANDARD = new DefaultOrder(false, Nulls.NULLS_LAST);

    public enum Nulls {
        NULLS_FIRST,
        NULLS_LAST,
        NULLS_FIRST_ON_ASC_LAST_ON_DESC,
        NULLS_LAST_ON_ASC_FIRST_ON_DESC
    }

    public boolean isDescending(OrderItem item) {
        return item.direction() == OrderItem.Direction.DEFAULT
                ? descending
                : item.direction() == OrderItem.Direction.DESCENDING;
    }

    public boolean hasNullsFirst(OrderItem item) {
        return item.nulls() == OrderItem.Nulls.DEFAULT
                ? hasNullsFirst(isDescending(item))
                : item.nulls() == OrderItem.Nulls.FIRST;
    }

    public boolean hasNullsFirst(boolean whenDescending) {
        return switch (nulls) {
            case NULLS_FIRST -> true;
            case NULLS_LAST -> false;
            case NULLS_FIRST_ON_ASC_LAST_ON_DESC -> !whenDescending;
            case NULLS_LAST_ON_ASC_FIRST_ON_DESC -> whenDescending;
        };
    }
}
