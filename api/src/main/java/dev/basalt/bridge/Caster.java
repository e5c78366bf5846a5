package dev.basalt.bridge;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Casts single values as SQL does, and keeps each cast ready for the next value. An instance serves one thread. */
public final class Caster {
    private record Route(Type from, Type to) {}

    private record Cast(FlatVector input, Projection projection) {}

    private final Map<Route, Cast> casts;
    private final boolean exact;
    private final @Nullable Zone zone;

    /** The zone may be null only if no cast will involve instants. */
    public Caster(@Nullable Zone zone) {
        this(zone, new HashMap<>(), false);
    }

    private Caster(@Nullable Zone zone, Map<Route, Cast> casts, boolean exact) {
        this.zone = zone;
        this.casts = casts;
        this.exact = exact;
    }

    /** A view that fails where a cast would round a decimal. It is for a type that Basalt has chosen, and not the user. */
    Caster exact() {
        return exact ? this : new Caster(zone, casts, true);
    }

    public Value cast(Value value, Type target) {
        if (value.type().equals(target)) {
            return value;
        }
        if (value.isNull()) {
            return Value.nullOf(target);
        }
        if (exact
                && target.isDecimal()
                && value.type().scale() > target.scale()
                && value.asDecimal().stripTrailingZeros().scale() > target.scale()) {
            throw ErrorCode.OUT_OF_RANGE.error(
                    "the BigDecimal %s has more places than %s keeps; round it, or give a function more with decimalPlaces"
                            .formatted(value, target));
        }
        Cast cast = casts.computeIfAbsent(new Route(value.type(), target), this::prepare);
        cast.input.reset(1);
        cast.input.set(0, value);
        return cast.projection
                .apply(new Batch(new Vector[] {cast.input}, 1))
                .flat(0)
                .get(target, 0);
    }

    private Cast prepare(Route route) {
        Column column = new Column(0, "value", route.from);
        return new Cast(
                FlatVector.create(route.from),
                new Projection(
                        List.of(new Expression.Cast(column, route.to, false, zone)),
                        List.of(column),
                        new EvaluationContext(Kernels.scalar())));
    }
}
