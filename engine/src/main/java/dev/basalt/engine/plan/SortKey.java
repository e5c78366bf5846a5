package dev.basalt.engine.plan;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** One term of an ordering. */
public record SortKey(Column column, boolean descending, boolean nullsFirst) implements Serializable {
    public static SortKey ascending(Column column) {
        return new SortKey(column, false, false);
    }

    /** The same direction on another column. */
    public SortKey on(Column other) {
        return new SortKey(other, descending, nullsFirst);
    }

    /** The condition that a row comes before one whose keys have these values. It may be NULL where it is not true. */
    public static Expression before(List<SortKey> keys, List<Value> boundary) {
        List<Expression> ahead = new ArrayList<>();
        List<Expression> tied = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            ahead.add(keys.get(i).before(boundary.get(i)));
            tied.add(new Comparison(Relation.NOT_DISTINCT, keys.get(i).column, new Constant(boundary.get(i))));
        }
        return Expressions.lexicographic(ahead, tied.subList(0, keys.size() - 1));
    }

    private Expression before(Value boundary) {
        if (boundary.isNull()) {
            return nullsFirst ? Expressions.FALSE : Expressions.isNotNull(column);
        }
        Expression ahead =
                new Comparison(descending ? Relation.GREATER : Relation.LESS, column, new Constant(boundary));
        return nullsFirst ? Expressions.or(List.of(ahead, new Expression.IsNull(column))) : ahead;
    }
}
