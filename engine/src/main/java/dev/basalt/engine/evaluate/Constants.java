package dev.basalt.engine.evaluate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.HeapSizes;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;

/** Evaluates expressions that read no column, with the code that runs queries. */
public final class Constants {
    /** The estimate of a plan from its size covers values up to this length. */
    private static final int SHORT_BYTES = 64;

    private Constants() {}

    /** While a statement is planned, a long result counts as part of its plan, until it is {@link #drop dropped}. */
    public static Value evaluate(Expression expression) {
        if (expression instanceof Expression.Constant(Value value)) {
            return value;
        }
        Value result = Scratch.briefly(() -> {
            Evaluator evaluator =
                    new ExpressionCompiler(List.of(), new EvaluationContext(Kernels.scalar())).value(expression);
            Vector vector = evaluator.evaluate(new Batch(0).setSize(1));
            return vector instanceof ConstantVector
                    ? vector.get(expression.type(), 0)
                    : copyFirst(vector, expression.type());
        });
        TaskContext.chargePlan(planBytes(result));
        return result;
    }

    /** Says that the plan does not keep a value that {@link #evaluate} has computed. */
    public static void drop(Value value) {
        TaskContext.chargePlan(-planBytes(value));
    }

    /** The first row's value, whose bytes are counted as {@link Scratch} before they are copied. */
    public static Value copyFirst(Vector vector, Type type) {
        FlatVector flat = vector.flat(1);
        if (flat instanceof ViewVector views && !views.isNull(0)) {
            Scratch.resize(0, views.lengths(0, 1));
        }
        return flat.get(type, 0);
    }

    private static long planBytes(Value value) {
        return value.bytes().length <= SHORT_BYTES ? 0 : HeapSizes.ofOneOfMany(value.bytes().length);
    }
}
