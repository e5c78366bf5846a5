package dev.basalt.engine.evaluate;

import dev.basalt.engine.evaluate.value.BranchMerger;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.SharedExpression;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of the {@link SharedExpression}s in one batch. Each is compiled once, and computed for a row only when one of its
 * uses first reaches that row. It therefore fails no sooner than a separate copy at each use would.
 *
 * <p>A use may see only some of the batch's rows. It tells which by one more column, {@link #ROW}, that numbers the rows.
 */
final class SharedValues {
    static final Column ROW = new Column(Integer.MIN_VALUE, "row", Type.INTEGER);

    private final Map<SharedExpression, Values> values = new HashMap<>();
    private final IntVector numbers = new IntVector(new int[0]);
    private final int rowIndex;
    private final Batch whole;
    private boolean entered;

    /** The batches have {@code width} columns, and {@link #ROW} comes after those. */
    SharedValues(int width) {
        rowIndex = width;
        whole = new Batch(width + 1);
    }

    /** Called before each batch. */
    void forget() {
        entered = false;
    }

    /** The batch with the numbers of its rows. */
    Batch enter(Batch batch) {
        if (!entered) {
            for (int index = 0; index < Math.min(rowIndex, batch.width()); index++) {
                whole.setColumn(index, batch.column(index));
            }
            numbers.reset(batch.size());
            Selections.ascending(numbers.values(), 0, batch.size());
            whole.setColumn(rowIndex, numbers);
            whole.setSize(batch.size());
            for (Values known : values.values()) {
                known.forget();
            }
            entered = true;
        }
        return whole;
    }

    /**
     * An evaluator for one use.
     *
     * @param index that of {@link #ROW} in the batches that it gets
     * @param compiler one for the whole batch
     */
    Evaluator reader(SharedExpression expression, int index, ExpressionCompiler compiler) {
        Values known = values.get(expression);
        if (known == null) {
            known = new Values(expression, compiler);
            values.put(expression, known);
        }
        Values source = known;
        Gatherer gatherer = new Gatherer();
        return batch -> {
            int[] rows = ((IntVector) batch.column(index)).values();
            Vector all = source.including(rows, batch.size());
            return batch.size() == whole.size() ? all : gatherer.gather(all, rows, batch.size());
        };
    }

    /** One expression's values, by row of the whole batch. */
    private final class Values {
        private final BranchMerger.Branch input;
        private final FlatVector result;
        private boolean[] computed = {};
        private int computedCount;

        /** The values, where the first use wanted all of them. */
        private @Nullable Vector complete;

        private int[] missing = {};

        Values(SharedExpression expression, ExpressionCompiler compiler) {
            input = new BranchMerger.Branch(expression.input(), compiler);
            result = FlatVector.create(expression.type());
        }

        void forget() {
            computedCount = 0;
            complete = null;
        }

        /** A vector in which at least these rows have their values. */
        Vector including(int[] rows, int count) {
            int size = whole.size();
            if (computedCount == 0 && count == size) {
                // It keeps its form, since a list would be packed for a flat vector and unpacked for each use.
                complete = input.evaluator().evaluate(whole);
                computedCount = size;
            }
            if (computedCount == size) {
                return complete == null ? result : complete;
            }
            if (computedCount == 0) {
                computed = computed.length < size ? new boolean[size] : computed;
                Arrays.fill(computed, 0, size, false);
                missing = Selections.ensure(missing, size);
                result.reset(size);
            }
            int missingCount = 0;
            for (int i = 0; i < count; i++) {
                missing[missingCount] = rows[i];
                missingCount += computed[rows[i]] ? 0 : 1;
            }
            if (missingCount > 0) {
                result.scatter(input.evaluate(whole, missing, missingCount), missing, missingCount);
                for (int i = 0; i < missingCount; i++) {
                    computed[missing[i]] = true;
                }
                computedCount += missingCount;
            }
            return result;
        }
    }
}
