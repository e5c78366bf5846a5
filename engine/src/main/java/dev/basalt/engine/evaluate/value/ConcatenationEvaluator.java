package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;

/** A chain such as {@code a || b || c}, which writes each row once and makes no string in between. */
public final class ConcatenationEvaluator implements Evaluator {
    /** After a longer string, it checks for cancellation. */
    private static final int BYTES_PER_CHECKPOINT = 1 << 10;

    private final Evaluator[] operands;
    private final ViewVector[] parts;
    private final Slice part = new Slice();
    private final TextBuilder joined = new TextBuilder();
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
        join(count);
        return result;
    }

    private void join(int count) {
        long[] validity = result.validity();
        for (int row = 0; row < count; row++) {
            joined.clear();
            if (!Validity.isNull(validity, row)) {
                for (ViewVector operand : parts) {
                    joined.append(operand.read(row, part));
                }
            }
            if (joined.length() > BYTES_PER_CHECKPOINT) {
                TaskContext.checkpoint();
            }
            result.set(row, joined.array(), 0, joined.length());
        }
    }
}
