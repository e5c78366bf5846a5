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
    private final IdentityHashMap<Expr, Map<ExpressionBinder, Binding>> bindings = new IdentityHashMap<>();

    /** One with a subquery is for its own item, since one item may be computed before the rows are grouped and another after. */
    private record Binding(Expression bound, int item, boolean isForAllItems) {}

    public void add(Expr argument) {
        bindings.computeIfAbsent(argument, key -> new HashMap<>());
    }

    boolean contains(Expr argument) {
        return bindings.containsKey(argument);
    }

    /** Binds any expression. A volatile one is bound anew for each position, where it gives its own value. */
    public Expression bind(Expr expr, ExpressionBinder binder, Function<Expr, Expression> binding) {
        Map<ExpressionBinder, Binding> known = bindings.isEmpty() ? null : bindings.get(expr);
        if (known == null) {
            return binding.apply(expr);
        }
        // Items of a select list that see the same aliases can share a binding, as the fields of an unnested struct do.
        ExpressionBinder first = new ExpressionBinder(
                binder.block(), binder.clause(), binder.block().endOfAliases(binder.visibleItems()), binder.locals());
        Binding earlier = known.get(first);
        if (earlier != null && (earlier.isForAllItems || earlier.item == binder.visibleItems())) {
            return earlier.bound;
        }
        Expression bound = binding.apply(expr);
        if (!Expressions.isVolatile(bound)) {
            bound = Operand.of(bound).shared().expression();
            known.put(
                    first,
                    new Binding(
                            bound,
                            binder.visibleItems(),
                            !binder.block().deferred().isNeededBy(bound)));
        }
        return bound;
    }
}
