package dev.basalt.format.values;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import java.util.List;

/** SQL's cast, of one column after another. Times are converted as if in UTC. */
public final class ColumnCast {
    private final Type to;
    private final Projection cast;
    private final Batch input = new Batch(1);

    public ColumnCast(Type from, Type to, Kernels kernels) {
        Column column = new Column(0, "stored", from);
        this.to = to;
        this.cast = new Projection(
                List.of(Expressions.cast(column, to, Zone.UTC)), List.of(column), new EvaluationContext(kernels));
    }

    /** The result holds until the next call. */
    public Vector apply(Vector values, int count) {
        if (count == 0) {
            return FlatVector.create(to);
        }
        input.setSize(count).setColumn(0, values);
        return cast.apply(input).column(0);
    }
}
