package dev.basalt.engine.bind.macro;

import dev.basalt.engine.bind.SessionAccess;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.general.SeededRandom;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;

/** Binds {@code setseed}, and {@code random} on a connection that has called it. */
public final class RandomMacros {
    private RandomMacros() {}

    static void declare(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "setseed",
                "Makes the connection's `random()` and samples [repeatable](sql.md#samples), by a seed from -1 to 1.",
                "setseed(0.5) IS NULL",
                "true")) {
            BuiltInMacros.add(macros, RandomMacros::seed, Kind.DOUBLE);
        }
        if (macros.declares(
                "random", "After setseed, the next number of the connection's own series.", "random() >= 0", "true")) {
            BuiltInMacros.add(macros, call -> random(call.binder().context().session()));
        }
    }

    public static Expression random(SessionAccess session) {
        SeededRandom random = session.random();
        if (!random.isInUse()) {
            return Expressions.call("random");
        }
        session.runAlone();
        return SessionMacros.volatileCall("random", List.of(), Kind.DOUBLE, row -> row.setReal(random.next()));
    }

    private static Expression seed(BuiltInMacroCall call) {
        SessionAccess session = call.binder().context().session();
        SeededRandom random = session.random();
        session.runAlone();
        // Already now, so that a random() further on in this statement sees the seed.
        random.use();
        return SessionMacros.volatileCall(
                "setseed", List.of(call.binder().bind(call.argument(0), Type.DOUBLE)), Kind.NULL, row -> {
                    random.seed(row.real(0));
                    row.setNull();
                });
    }
}
