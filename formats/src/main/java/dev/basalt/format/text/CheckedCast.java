package dev.basalt.format.text;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.function.IntConsumer;

/** Casts values that have been read to their declared type, such as an ENUM or an array, and tells which do not fit. */
public final class CheckedCast {
    private final Projection projection;
    private final Batch input = new Batch(1);

    public CheckedCast(Type from, Type to, Zone zone, Kernels kernels) {
        Column column = new Column(0, "value", from);
        this.projection =
                new Projection(List.of(orNull(column, to, zone)), List.of(column), new EvaluationContext(kernels));
    }

    /** A cast that gives NULL for the whole value if any part of it fails. */
    static Expression orNull(Expression value, Type type, Zone zone) {
        if (value.type().equals(type)) {
            return value;
        }
        return type.isNested()
                ? new Expression.Try(Expressions.cast(value, type, zone))
                : new Expression.Cast(value, type, true, zone);
    }

    /** The vector holds until the next call. {@code misfits} gets the rows that had a value and are now NULL. */
    public Vector apply(Vector values, int count, IntConsumer misfits) {
        input.setSize(count).setColumn(0, values);
        FlatVector cast = projection.apply(input).flat(0);
        if (cast.validity() != null) {
            FlatVector before = input.flat(0);
            for (int row = 0; row < count; row++) {
                if (cast.isNull(row) && !before.isNull(row)) {
                    misfits.accept(row);
                }
            }
        }
        return cast;
    }
}
