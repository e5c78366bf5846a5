package dev.basalt.engine.bind.macro;

import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.syntax.tree.Expr;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The arguments that a macro or a built-in macro uses several times in its body. Each is bound once and shared, since
 * otherwise nested calls would double the work at each level.
 */
public final class RepeatedArguments {
    /** For each argument, by identity, what it has been bound to by each binder. */
    private final IdentityHashMap<Expr, Map<ExpressionBinder, Expression>> bindings = new IdentityHashMap<>();

    public void add(Expr argument) {
        bindings.computeIfAbsent(argument, key -> new HashMap<>());
    }

    boolean contains(Expr argument) {
        return bindings.containsKey(argument);
    }

    /** Binds any expression. A volatile one is bound anew for each position, where it gives its own value. */
    public Expression bind(Expr expr, ExpressionBinder binder, Function<Expr, Expression> binding) {
        Map<ExpressionBinder, Expression> known = bindings.isEmpty() ? null : bindings.get(expr);
        if (known == null) {
            return binding.apply(expr);
        }
        Expression bound = known.get(binder);
        if (bound == null) {
            bound = binding.apply(expr);
            if (!Expressions.isVolatile(bound)) {
                bound = Operand.of(bound).shared().expression();
                known.put(binder, bound);
            }
        }
        return bound;
    }
}
