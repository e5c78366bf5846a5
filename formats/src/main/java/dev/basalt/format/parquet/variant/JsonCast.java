package dev.basalt.format.parquet.variant;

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
import dev.basalt.engine.vector.ViewVector;
import java.util.List;

/** SQL's {@code to_json}, for one type. A variant's instants are written in UTC, whatever the statement's zone. */
final class JsonCast {
    private final Projection cast;
    private final Batch input = new Batch(1);

    /** Room for a value that is cast by itself. */
    final FlatVector single;

    JsonCast(Type type, Kernels kernels) {
        Column column = new Column(0, "value", type);
        cast = new Projection(
                List.of(Expressions.call(Zone.UTC, "to_json", column)),
                List.of(column),
                new EvaluationContext(kernels));
        single = FlatVector.create(type.layout(), 1);
    }

    ViewVector apply(Vector values, int count) {
        input.setSize(count).setColumn(0, values);
        return (ViewVector) cast.apply(input).flat(0);
    }
}
