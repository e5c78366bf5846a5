package dev.basalt.spark.plan;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a key of at most 64 bits, divided into one range for each task. NULL belongs to the first.
 *
 * @param cuts the least value of each range after the first, in ascending order
 */
public record KeyRanges(Type type, long[] cuts) implements Serializable {
    static boolean suit(Type type) {
        return type.layout().isNarrow() && type.isOwnKey();
    }

    public int count() {
        return cuts.length + 1;
    }

    public int rangeOf(long key) {
        int low = 0;
        for (int high = cuts.length; low < high; ) {
            int middle = (low + high) >>> 1;
            low = cuts[middle] <= key ? middle + 1 : low;
            high = cuts[middle] <= key ? high : middle;
        }
        return low;
    }

    /** The conditions under which a key that is not NULL lies in a range. */
    List<Expression> conditions(Column key, int range) {
        List<Expression> conditions = new ArrayList<>();
        if (range > 0) {
            conditions.add(compared(Relation.GREATER_OR_EQUAL, key, cuts[range - 1]));
        }
        if (range < cuts.length) {
            conditions.add(compared(Relation.LESS, key, cuts[range]));
        }
        return conditions;
    }

    private Expression compared(Relation relation, Column key, long cut) {
        return new Expression.Comparison(relation, key, new Expression.Constant(Value.ofBits(type, cut)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyRanges that && type.equals(that.type) && Arrays.equals(cuts, that.cuts);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(cuts);
    }
}
