package dev.basalt.engine.session;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values as text, which is what a cast to VARCHAR gives. An instance serves one column on one thread. */
public final class ValueText {
    private final Projection cast;
    private final Slice slice = new Slice();

    public ValueText(Type type, Zone zone) {
        Column column = new Column(0, "value", type);
        cast = new Projection(
                List.of(new Expression.Cast(column, Type.VARCHAR, false, zone)),
                List.of(column),
                new EvaluationContext(Kernels.scalar()));
    }

    public static @Nullable String of(Value value, Zone zone) {
        return value.isNull() ? null : Casts.toText(value, zone);
    }

    /** Each row's text, or null for NULL. */
    public @Nullable String[] of(Vector column, int count) {
        ViewVector texts =
                (ViewVector) cast.apply(new Batch(new Vector[] {column}, count)).flat(0);
        @Nullable String[] strings = new String[count];
        for (int row = 0; row < count; row++) {
            strings[row] = texts.isNull(row) ? null : texts.read(row, slice).toString();
        }
        return strings;
    }
}
