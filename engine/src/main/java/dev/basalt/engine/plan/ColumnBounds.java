package dev.basalt.engine.plan;

import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.CteScan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.MaterializedCte;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plan.Scan;
import dev.basalt.engine.plan.Plan.Unary;
import dev.basalt.engine.plan.Plan.Union;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.TableSource;
import java.util.Optional;

/** Follows a column down to its source, to find what is certain of it: its range, and whether it can be NULL. */
public final class ColumnBounds {
    private ColumnBounds() {}

    /** Whether an expression is a column of the plan that has no NULLs, or a lossless cast of one. */
    public static boolean isNeverNull(Plan plan, Expression expression) {
        return expression instanceof Column column
                ? !of(plan, column).mayHaveNulls()
                : expression instanceof Expression.Cast cast
                        && Casts.isLossless(cast.input().type(), cast.type())
                        && isNeverNull(plan, cast.input());
    }

    public static ColumnStatistics of(Plan plan, Column column) {
        return switch (plan) {
            case Scan scan ->
                scan.output().contains(column) ? of(scan.source(), scan.fieldOf(column)) : ColumnStatistics.UNKNOWN;
            case Plan.Write write -> ColumnStatistics.UNKNOWN;
            case Project project ->
                project.definition(column) instanceof Column source
                        ? of(project.input(), source)
                        : ColumnStatistics.UNKNOWN;
            case Aggregate aggregate ->
                aggregate.keys().contains(column) ? of(aggregate.input(), column) : ColumnStatistics.UNKNOWN;
            case Unary unary -> of(unary.input(), column);
            case Join join -> {
                boolean isLeft = join.left().output().contains(column);
                ColumnStatistics input = of(isLeft ? join.left() : join.right(), column);
                boolean padded = isLeft ? join.kind().padsLeft() : join.kind().padsRight();
                yield padded ? input.union(ColumnStatistics.ONLY_NULLS) : input;
            }
            case Union union -> {
                int index = union.output().indexOf(column);
                yield index < 0
                        ? ColumnStatistics.UNKNOWN
                        : union.branches().stream()
                                .map(branch ->
                                        of(branch.plan(), branch.columns().get(index)))
                                .reduce(ColumnStatistics.NO_ROWS, ColumnStatistics::union);
            }
            case MaterializedCte share -> of(share.body(), column);
            case Values values -> ColumnStatistics.UNKNOWN;
            case CteScan sharedScan -> ColumnStatistics.UNKNOWN;
            case Plan.Recursion recursion -> ColumnStatistics.UNKNOWN;
        };
    }

    /** The scan from which all of a column's values come, and their field in its source. */
    public record Origin(Scan scan, int field) {
        public TableSource source() {
            return scan.source();
        }
    }

    public static Optional<Origin> originOf(Plan plan, Column column) {
        return switch (plan) {
            case Scan scan ->
                scan.output().contains(column) ? Optional.of(new Origin(scan, scan.fieldOf(column))) : Optional.empty();
            case Plan.Write write -> Optional.empty();
            case Project project ->
                project.definition(column) instanceof Column source
                        ? originOf(project.input(), source)
                        : Optional.empty();
            case Aggregate aggregate ->
                aggregate.keys().contains(column) ? originOf(aggregate.input(), column) : Optional.empty();
            case Unary unary -> originOf(unary.input(), column);
            case Join join -> originOf(join.left().output().contains(column) ? join.left() : join.right(), column);
            case MaterializedCte share -> originOf(share.body(), column);
            default -> Optional.empty();
        };
    }

    private static ColumnStatistics of(TableSource source, int field) {
        if (source instanceof TableReference table) {
            table.relyOnRows();
        }
        return source.statistics(field);
    }
}
