package dev.basalt.engine.evaluate;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a list of expressions over batches, on one thread. What they have in common is computed once. Where the values
 * are large, a batch is computed in pieces.
 */
public final class Projection {
    private final Piecewise<Compiled> pieces;

    /** The results of a batch that took several pieces. */
    private FlatVector @Nullable [] joined;

    private static final class Compiled {
        private final CommonSubexpressions commonParts;
        private final Evaluator[] evaluators;
        private final Batch output;

        Compiled(List<? extends Expression> expressions, List<Column> layout, EvaluationContext context) {
            commonParts = new CommonSubexpressions(expressions);
            ExpressionCompiler compiler = new ExpressionCompiler(layout, context).sharing(commonParts);
            evaluators = expressions.stream().map(compiler::value).toArray(Evaluator[]::new);
            output = new Batch(evaluators.length);
        }

        Batch apply(Batch input) {
            commonParts.forget();
            for (int i = 0; i < evaluators.length; i++) {
                output.setColumn(i, evaluators[i].evaluate(input));
            }
            return output.setSize(input.size());
        }
    }

    /** {@code layout} names the input batches' columns, in order. */
    public Projection(List<? extends Expression> expressions, List<Column> layout, EvaluationContext context) {
        pieces = new Piecewise<>(expressions, layout, () -> new Compiled(expressions, layout, context));
    }

    /** Starts on a batch, which must hold until {@link #next} has given null. */
    public void start(Batch input) {
        pieces.start(input);
    }

    /** The results of the batch's next rows, which hold until the next call, or null after the last. */
    public @Nullable Batch next() {
        return pieces.hasNext() ? pieces.next(Compiled::apply) : null;
    }

    /** The row of the batch that is the first of those that {@link #next} gave last. */
    public int first() {
        return pieces.first();
    }

    /** The results of a whole batch, for a caller that needs them together. */
    public Batch apply(Batch input) {
        pieces.start(input);
        Batch piece = pieces.next(Compiled::apply);
        return pieces.hasNext() ? join(piece, input.size()) : piece;
    }

    private Batch join(Batch first, int count) {
        if (joined == null) {
            joined = IntStream.range(0, first.width())
                    .mapToObj(column -> FlatVector.create(first.column(column).layout()))
                    .toArray(FlatVector[]::new);
        }
        for (FlatVector column : joined) {
            column.reset(count);
        }
        for (Batch piece = first; piece != null; piece = next()) {
            for (int column = 0; column < joined.length; column++) {
                joined[column].copy(piece.flat(column), 0, pieces.first(), piece.size());
            }
        }
        return new Batch(Arrays.copyOf(joined, joined.length, Vector[].class), count);
    }
}
