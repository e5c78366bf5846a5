package dev.basalt.engine.execute.recursion;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.execute.direct.RowWise;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The step of a recursion that only filters and projects the round before, as one that makes a series does. While it has few rows, round after round
 * goes through the same operators, since planning each would take longer than running it.
 */
final class StreamingStep {
    private static final int MOST_ROWS = 256;

    private final Plan.Recursion recursion;

    /** From the scan of the last round up. */
    private final List<Plan> nodes;

    private StreamingStep(Plan.Recursion recursion, List<Plan> nodes) {
        this.recursion = recursion;
        this.nodes = nodes;
    }

    /** Null unless the recursion has such a step, and that calls none of the application's code. */
    static @Nullable StreamingStep of(Plan.Recursion recursion) {
        List<Plan> nodes = Plans.nodes(recursion.step().plan()).toList().reversed();
        boolean streams = recursion.keying() == null
                && nodes.stream()
                        .allMatch(node -> RowWise.serves(node)
                                || (node instanceof Plan.CteScan scan && scan.id() == recursion.id()))
                && nodes.stream()
                        .flatMap(node -> Plans.expressions(node).stream())
                        .noneMatch(expression -> Expressions.mayCall(expression, Trait.USER_CODE));
        return streams ? new StreamingStep(recursion, nodes) : null;
    }

    static boolean suits(List<Batch> round) {
        return round.size() == 1 && round.getFirst().size() <= MOST_ROWS;
    }

    /** Operators for one thread, which give a copy of the next round's rows. */
    UnaryOperator<Batch> compile(QueryContext context) {
        List<UnaryOperator<Batch>> operators = nodes.stream()
                .map(node -> operatorOf(node, context.evaluation()))
                .toList();
        List<Profile> profiles = nodes.stream().map(context::profile).toList();
        UnaryOperator<Batch> output =
                picking(recursion.step().plan().output(), recursion.step().columns());
        return round -> {
            Batch rows = round;
            for (int index = 0; index < operators.size(); index++) {
                rows = operators.get(index).apply(rows);
                profiles.get(index).add(rows.size(), 0);
                if (rows.size() == 0) {
                    return rows;
                }
            }
            return output.apply(rows).copy();
        };
    }

    private UnaryOperator<Batch> operatorOf(Plan node, EvaluationContext evaluation) {
        return node instanceof Plan.CteScan scan
                ? picking(recursion.roundColumns(), scan.sources())
                : RowWise.compile((Plan.Unary) node, evaluation);
    }

    private static UnaryOperator<Batch> picking(List<Column> layout, List<Column> wanted) {
        int[] indexes = wanted.stream().mapToInt(layout::indexOf).toArray();
        Batch picked = new Batch(indexes.length);
        return rows -> picked.pick(rows, indexes);
    }
}
