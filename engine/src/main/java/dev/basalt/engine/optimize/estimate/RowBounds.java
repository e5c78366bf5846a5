package dev.basalt.engine.optimize.estimate;

import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.TableSource;

/** The most rows that a plan can give, whatever its conditions pass. A rule uses it where a low estimate would cost too much. */
public final class RowBounds {
    private RowBounds() {}

    /** Infinite where there is no bound. The size of a text file's table is itself an estimate. */
    public static double mostRows(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan ->
                isGuessed(scan)
                        ? Double.POSITIVE_INFINITY
                        : (double) scan.source().rowCount();
            case Plan.Values values -> values.rows().size();
            case Plan.Limit limit ->
                limit.limit() == Plan.NO_LIMIT
                        ? mostRows(limit.input())
                        : Math.min((double) limit.limit(), mostRows(limit.input()));
            case Plan.TopN top -> Math.min((double) top.limit(), mostRows(top.input()));
            case Plan.Aggregate aggregate when aggregate.keys().isEmpty() -> 1;
            case Plan.Unnest unnest -> Double.POSITIVE_INFINITY;
            case Plan.Unary unary -> mostRows(unary.input());
            case Plan.Union union ->
                Plans.inputs(union).stream().mapToDouble(RowBounds::mostRows).sum();
            case Plan.Join join
            when !join.kind().outputsRight() || join.kind() == JoinKind.SINGLE -> mostRows(join.left());
            case Plan.Join join when !join.kind().outputsLeft() -> mostRows(join.right());
            case Plan.Join join -> (mostRows(join.left()) + 1) * (mostRows(join.right()) + 1);
            case Plan.MaterializedCte share -> mostRows(share.body());
            default -> Double.POSITIVE_INFINITY;
        };
    }

    /** A stream does not know its length, and another database may not tell. */
    private static boolean isGuessed(Plan.Scan scan) {
        TableSource source = scan.source();
        return !source.isRepeatable()
                || (source.narrows() && scan.fields().stream().allMatch(field -> source.storedBytes(field) == 0));
    }
}
