package dev.basalt.engine.execute;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.join.SharedBuilds;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the join tables of a recursion's step that are the same in every round. A step starts out building on the last round's few rows, and scans the
 * other side for them. Once many rounds have taken as long as indexing that side would, the sides are swapped and the table is built once.
 */
final class InvariantBuilds implements SharedBuilds {
    private static final int LEAST_ROUNDS = 8;

    /** A recursion over small tables keeps its plan, and so the order of its rows. */
    private static final int LEAST_ROWS = 1 << 14;

    /** About what building takes for each row, on one thread. */
    private static final int NANOS_PER_ROW = 40;

    /** Building may take so many times as long as the rounds so far. Its conditions may be costly for rows that no round would read.  */
    private static final int OVERRUN = 3;

    /** Code that is not compiled yet needs so long. */
    private static final long LEAST_ALLOWED_NANOS = 300_000_000;

    private static final int BYTES_PER_ROW = 40;
    private static final int BYTES_PER_VALUE = 48;

    private final Plan step;
    private final QueryContext context;
    private final Function<QueryContext, PipelinePlanner> planners;

    /** The joins of {@link #swapped} whose right sides never change, with their tables once those are built. */
    private final IdentityHashMap<Plan.Join, @Nullable Built> kept = new IdentityHashMap<>();

    private final Plan swapped;
    private final Set<Integer> outerShares;
    private double rows;
    private double bytes;
    private long rounds;
    private long start;
    private boolean isSwapped;
    private boolean hasFailed;

    /** The planners know the materialized CTEs with the ids {@code outerShares}, which are complete before the recursion starts. */
    InvariantBuilds(
            Plan.Recursion recursion,
            Set<Integer> outerShares,
            QueryContext context,
            Function<QueryContext, PipelinePlanner> planners) {
        this.step = recursion.step().plan();
        this.outerShares = outerShares;
        this.context = context;
        this.planners = planners;
        this.swapped = swap(step);
        if (!kept.isEmpty()) {
            context.profile(recursion)
                    .note(() -> isSwapped && !hasFailed
                            ? "later rounds reuse the tables of their joins"
                            : "each round builds the tables of its joins");
        }
    }

    /** Plans the next round. {@code planner} puts a step's operators together in a context. */
    Flow planRound(QueryContext round, BiFunction<Plan, QueryContext, Flow> planner) {
        long now = System.nanoTime();
        start = rounds++ == 0 ? now : start;
        if (!isSwapped
                && rows >= LEAST_ROWS
                && rounds > LEAST_ROUNDS
                && now - start >= NANOS_PER_ROW * rows
                && bytes <= context.budget().limit() / 4.0 - context.budget().used()) {
            isSwapped = true;
            buildTables(planner);
        }
        return planner.apply(isSwapped && !hasFailed ? swapped : step, round);
    }

    /** The table is given up if it does not fit after all, if it takes much longer than expected, or if it meets an error in a row that no round has asked for. */
    @Override
    public @Nullable Built obtain(Plan.Join join, QueryContext user, Recipe recipe) {
        if (kept.containsKey(join) && kept.get(join) == null && !hasFailed) {
            QueryContext holder = context.nested();
            long deadline = System.nanoTime() + Math.max(OVERRUN * (System.nanoTime() - start), LEAST_ALLOWED_NANOS);
            holder.onCheck(() -> {
                if (System.nanoTime() - deadline > 0) {
                    throw ErrorCode.LIMIT_EXCEEDED.error("a join's table takes too long to build");
                }
            });
            try {
                kept.put(join, InlineExecution.build(recipe, holder, planners));
            } catch (BasaltException failure) {
                if (failure.code() == ErrorCode.CANCELLED) {
                    throw failure;
                }
                hasFailed = true;
            }
        }
        return kept.get(join);
    }

    /** Joins {@linkplain #obtain obtain} their tables as they are planned. These operators never run, so the step can stay as it was if a table is given up. */
    private void buildTables(BiFunction<Plan, QueryContext, Flow> planner) {
        QueryContext trial = context.nested();
        Flow unused = planner.apply(swapped, trial);
        trial.releaseMemory();
    }

    private Plan swap(Plan plan) {
        // A recursion inside the step has rounds of its own.
        Plan node = plan instanceof Plan.Recursion || isInvariant(plan) ? plan : Plans.mapInputs(plan, this::swap);
        if (!(node instanceof Plan.Join join) || isInvariant(join.left()) == isInvariant(join.right())) {
            return node;
        }
        boolean mirrors = isInvariant(join.left());
        if (mirrors && !join.kind().canMirror()) {
            return node;
        }
        Plan.Join result = mirrors ? join.mirrored() : join;
        if (result.kind().tracksRight()) {
            return node;
        }
        double own = Math.max(context.estimatedRows(result.right()), (double) Plans.scannedRows(result.right()));
        rows += own;
        bytes +=
                own * (BYTES_PER_ROW + BYTES_PER_VALUE * result.right().output().size());
        kept.put(result, null);
        return result;
    }

    /** Whether it gives the same rows in each round, and shows none to the application's code that no round needs. */
    private boolean isInvariant(Plan plan) {
        return Plans.isRepeatable(plan)
                && Plans.nodes(plan)
                        .flatMap(node -> Plans.expressions(node).stream())
                        .noneMatch(expression -> Expressions.mayCall(expression, Trait.USER_CODE))
                && Plans.nodes(plan).allMatch(node -> switch (node) {
                    case Plan.CteScan scan -> outerShares.contains(scan.id());
                    default -> node instanceof Plan.Scan || node instanceof Plan.Project || node instanceof Plan.Filter;
                });
    }
}
