package dev.basalt.engine.execute.project;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.Transform;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The operators that need nothing but the batch at hand. */
public final class StreamingOperators {
    private StreamingOperators() {}

    /** Keeps the rows that pass, and of those only the {@code output} columns. */
    public static Flow filter(Flow input, Profile profile, Expression condition, List<Column> output) {
        EvaluationContext evaluation = input.context().evaluation();
        int[] indexes = input.indexes(output);
        return map(input, profile, output, () -> {
            Selector selector = new Selector(condition, input.layout(), evaluation);
            Subset subset = new Subset(indexes);
            Batch result = new Batch(indexes.length);
            return batch -> {
                int count = selector.select(batch);
                return count == 0
                        ? result.setSize(0)
                        : result.pick(subset.of(batch, selector.selection(), count), indexes);
            };
        });
    }

    public static Flow project(Flow input, Profile profile, List<Assignment> assignments) {
        EvaluationContext evaluation = input.context().evaluation();
        List<Expression> expressions =
                assignments.stream().map(Assignment::expression).toList();
        List<Column> output = assignments.stream().map(Assignment::column).toList();
        return input.then(profile, output, () -> new Project(new Projection(expressions, input.layout(), evaluation)));
    }

    /** Gives one batch for each, by an operation that is made once per task. */
    public static Flow map(
            Flow input, Profile profile, List<Column> output, Supplier<UnaryOperator<Batch>> operations) {
        return input.then(profile, output, () -> new OneToOne(operations.get()));
    }

    /** Just these columns, in this order. */
    public static Flow arrange(Flow input, List<Column> columns) {
        return input.layout().equals(columns) ? input : rename(input, new Profile(), columns, columns);
    }

    /** Gives column {@code sources[i]} as {@code output[i]}. */
    public static Flow rename(Flow input, Profile profile, List<Column> sources, List<Column> output) {
        int[] indexes = input.indexes(sources);
        return map(input, profile, output, () -> {
            Batch result = new Batch(indexes.length);
            return batch -> result.pick(batch, indexes);
        });
    }

    private record Project(Projection projection) implements Transform {
        @Override
        public void accept(Batch input) {
            projection.start(input);
        }

        @Override
        public @Nullable Batch next() {
            return projection.next();
        }
    }

    private static final class OneToOne implements Transform {
        private final UnaryOperator<Batch> operation;
        private @Nullable Batch pending;

        OneToOne(UnaryOperator<Batch> operation) {
            this.operation = operation;
        }

        @Override
        public void accept(Batch input) {
            pending = input;
        }

        @Override
        public @Nullable Batch next() {
            Batch input = pending;
            pending = null;
            return input == null ? null : operation.apply(input);
        }
    }
}
