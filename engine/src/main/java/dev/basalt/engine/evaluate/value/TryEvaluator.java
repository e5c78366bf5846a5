package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import java.util.Set;

/** TRY. Where a batch fails, its halves are tried, and so on down to the rows that fail. */
public final class TryEvaluator implements Evaluator {
    private static final Set<ErrorCode> OF_VALUES =
            Set.of(ErrorCode.CONVERSION, ErrorCode.OUT_OF_RANGE, ErrorCode.INVALID_INPUT);

    private final BranchMerger.Branch input;
    private final FlatVector result;
    private int[] rows = {};

    public TryEvaluator(Expression input, ExpressionCompiler compiler) {
        this.input = new BranchMerger.Branch(input, compiler);
        this.result = FlatVector.create(input.type());
    }

    @Override
    public Vector evaluate(Batch batch) {
        result.reset(batch.size());
        rows = Selections.ensure(rows, batch.size());
        attempt(batch, 0, batch.size());
        return result;
    }

    public static boolean isAboutValues(BasaltException failure) {
        return OF_VALUES.contains(failure.code());
    }

    private void attempt(Batch batch, int first, int count) {
        Selections.ascending(rows, first, count);
        try {
            result.copy(input.evaluate(batch, rows, count), 0, first, count);
        } catch (BasaltException failure) {
            if (!isAboutValues(failure)) {
                throw failure;
            }
            if (count == 1) {
                result.setNull(first);
            } else {
                attempt(batch, first, count / 2);
                attempt(batch, first + count / 2, count - count / 2);
            }
        }
    }
}
