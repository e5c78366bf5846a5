package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Gives the value that a parameter has in the current run. */
public final class ParameterEvaluator implements Evaluator {
    private final int number;
    private final EvaluationContext context;
    private @Nullable ConstantVector last;

    public ParameterEvaluator(int number, EvaluationContext context) {
        this.number = number;
        this.context = context;
    }

    @Override
    public Vector evaluate(Batch batch) {
        Value value = context.parameter(number);
        if (last == null || !last.value().equals(value)) {
            last = new ConstantVector(value, 1);
        }
        return last.extend(batch.size());
    }
}
