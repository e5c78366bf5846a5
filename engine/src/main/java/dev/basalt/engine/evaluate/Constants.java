package dev.basalt.engine.evaluate;

import dev.basalt.engine.data.Batch;
import dev.basalt.engine.data.Scratch;
import dev.basalt.engine.data.Value;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Expression;
import java.util.List;

/** Evaluates expressions that read no column, with the code that runs queries. */
public final class Constants {
    private Constants() {}

    public static Value evaluate(Expression expression) {
        if (expression instanceof Expression.Constant(Value value)) {
            return value;
        }
        return Scratch.briefly(() -> {
            Evaluator evaluator =
                    new ExpressionCompiler(List.of(), new EvaluationContext(Kernels.scalar())).value(expression);
            return evaluator.evaluate(new Batch(0).setSize(1)).get(expression.type(), 0);
        });
    }
}
