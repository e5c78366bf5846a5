package dev.basalt.engine.function;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.function.cast.Conversions;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Conversions between types. */
public final class Casts {
    /** The names in the signatures of casts. They are not lower-case, so no call in SQL can reach them. */
    static final String STRICT = "CAST";

    static final String LENIENT = "TRY_CAST";

    private Casts() {}

    /** Whether a cast may depend on a time zone, if only for the text of a value in an error. */
    public static boolean needsZone(Type from, Type to) {
        return from.hasInstants() || to.hasInstants();
    }

    /**
     * The function for CAST, or with {@code lenient} for TRY_CAST, which gives NULL where CAST fails. The zone may be null unless
     * the cast {@link #needsZone}.
     */
    public static BoundScalar resolve(Type from, Type to, boolean lenient, @Nullable Zone zone) {
        return bind(new Signature(lenient ? LENIENT : STRICT, List.of(from), to), lenient, zone);
    }

    /**
     * Whether the cast never fails and is strictly increasing, so that comparing the results is the same as comparing
     * the inputs. True of INTEGER to BIGINT or DOUBLE, but not of BIGINT to DOUBLE.
     */
    public static boolean isLossless(Type from, Type to) {
        return Conversions.isLossless(from, to);
    }

    /** A value's text, as a cast to VARCHAR gives it; "NULL" for NULL. Not for a loop over rows. */
    public static String toText(Value value, @Nullable Zone zone) {
        if (value.isNull()) {
            return "NULL";
        }
        FlatVector argument = FlatVector.create(value.type().layout(), 1);
        FlatVector text = FlatVector.create(Layout.VIEW, 1);
        argument.set(0, value);
        resolve(value.type(), Type.VARCHAR, false, zone)
                .factory()
                .create(List.of(Optional.empty()), Kernels.scalar())
                .apply(new FlatVector[] {argument}, 1, text);
        return text.get(Type.VARCHAR, 0).asString();
    }

    /** As {@link #toText(Value, Zone)}, in the zone of the statement that is being planned if the value needs one. */
    public static String toText(Value value) {
        return toText(value, value.type().hasInstants() ? TaskContext.planningZone() : null);
    }

    private static BoundScalar bind(Signature signature, boolean lenient, @Nullable Zone zone) {
        Type from = signature.parameters().getFirst();
        Implementation<Body> cast = Conversions.between(from, signature.result());
        Set<Trait> traits = new HashSet<>(cast.traits());
        if (lenient) {
            traits.add(NEVER_FAILS);
        }
        return new BoundScalar(
                List.of(Argument.of(from), Argument.of(signature.result())),
                traits,
                new BodyFactory(signature, cast, lenient ? FailureMode.NULL : FailureMode.CONVERSION, zone));
    }
}
