package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.function.value.Concatenator;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;

/** A chain such as {@code a || b || c}, which writes each row once and makes no string in between. */
public final class ConcatenationEvaluator implements Evaluator {

    private final Evaluator[] operands;
    private final ViewVector[] parts;
    private final Concatenator concatenator = new Concatenator("");
    private final ViewVector result = new ViewVector(new long[0]);

    public ConcatenationEvaluator(List<Evaluator> operands) {
        this.operands = operands.toArray(Evaluator[]::new);
        this.parts = new ViewVector[operands.size()];
    }

    @Override
    public Vector evaluate(Batch batch) {
        int count = batch.size();
        result.reset(count);
        for (int i = 0; i < operands.length; i++) {
            parts[i] = (ViewVector) operands[i].evaluate(batch).flat(count);
            result.intersectValidity(parts[i].validity(), count);
        }
        concatenator.join(parts, count, result);
        return result;
    }
}
