package dev.basalt.engine.evaluate;

import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.SharedExpression;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Vector;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The subexpressions that occur more than once in a list, and evaluators that compute each once per batch. */
final class CommonSubexpressions {
    private final Set<Expression> common = new HashSet<>();
    private final Map<Expression, Remembered> evaluators = new HashMap<>();
    private @Nullable SharedValues sharedValues;

    CommonSubexpressions(List<? extends Expression> expressions) {
        Set<Expression> seen = new HashSet<>();
        expressions.forEach(expression -> collect(expression, seen));
    }

    boolean isCommon(Expression expression) {
        return !common.isEmpty() && common.contains(expression);
    }

    Evaluator share(Expression expression, Supplier<Evaluator> compile) {
        Remembered evaluator = evaluators.get(expression);
        if (evaluator == null) {
            evaluator = new Remembered(compile.get());
            evaluators.put(expression, evaluator);
        }
        return evaluator;
    }

    /** Those of all the expressions, whose batches have this many columns. */
    SharedValues sharedValues(int width) {
        if (sharedValues == null) {
            sharedValues = new SharedValues(width);
        }
        return sharedValues;
    }

    /** Called before each batch. */
    void forget() {
        if (sharedValues != null) {
            sharedValues.forget();
        }
        for (Remembered evaluator : evaluators.values()) {
            evaluator.result = null;
        }
    }

    private void collect(Expression expression, Set<Expression> seen) {
        List<Expression> children = Expressions.children(expression);
        if (children.isEmpty() || expression instanceof SharedExpression) {
            return;
        }
        if (seen.add(expression)) {
            children.forEach(child -> collect(child, seen));
        } else if (!Expressions.isVolatile(expression)) {
            common.add(expression);
        }
    }

    private static final class Remembered implements Evaluator {
        private final Evaluator evaluator;
        private @Nullable Vector result;

        Remembered(Evaluator evaluator) {
            this.evaluator = evaluator;
        }

        @Override
        public Vector evaluate(Batch batch) {
            if (result == null) {
                result = evaluator.evaluate(batch);
            }
            return result;
        }
    }
}
