package dev.basalt.engine.optimize.projection;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.WindowCall;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Removes the columns that nothing reads, so that scans skip them, and the projections that compute nothing.
 *
 * <pre>{@code Project(a, Scan(a, b, c))   =>   Scan(a)}</pre>
 */
public final class ProjectionPushdown {
    /** For each materialized CTE, the columns that its scans so far read. */
    private final Map<Integer, Set<Column>> shared = new HashMap<>();

    private final BiPredicate<Plan.Join, Set<Column>> isIdle;

    private ProjectionPushdown(BiPredicate<Plan.Join, Set<Column>> isIdle) {
        this.isIdle = isIdle;
    }

    /** The plan with at least those of its columns that are needed. */
    public static Plan apply(Plan plan, Collection<Column> columns) {
        return apply(plan, columns, (join, needed) -> false);
    }

    /** Also replaces a join by its left input, where the test says that this gives the same rows of the needed columns. */
    public static Plan apply(Plan plan, Collection<Column> columns, BiPredicate<Plan.Join, Set<Column>> isIdle) {
        return new ProjectionPushdown(isIdle).prune(plan, new HashSet<>(columns));
    }

    /** {@code above} may have columns of other nodes too, so it is added to and handed down without a copy. */
    private Plan prune(Plan plan, Set<Column> above) {
        Plan pruned = withoutUnneeded(plan, above);
        if (pruned instanceof Plan.MaterializedCte share) {
            Plan body = prune(share.body(), above);
            return new Plan.MaterializedCte(share.id(), prune(share.definition(), sharedColumns(share.id())), body);
        }
        if (pruned instanceof Plan.CteScan scan) {
            sharedColumns(scan.id()).addAll(scan.sources());
        }
        Set<Column> needed =
                pruned instanceof Plan.Project || pruned instanceof Plan.Aggregate || pruned instanceof Plan.Union
                        ? new HashSet<>()
                        : above;
        needed.addAll(Expressions.columns(Plans.expressions(pruned)));
        Plan result = Plans.mapInputs(pruned, input -> prune(input, needed));
        return result instanceof Plan.Project project
                        && project.assignments().stream().allMatch(Assignment::isIdentity)
                ? project.input()
                : result;
    }

    private Set<Column> sharedColumns(int share) {
        return shared.computeIfAbsent(share, id -> new HashSet<>());
    }

    private Plan withoutUnneeded(Plan plan, Set<Column> needed) {
        return switch (plan) {
            case Plan.Scan scan -> {
                Set<Column> read = Expressions.columns(scan.filters());
                scan.output().stream().filter(needed::contains).forEach(read::add);
                int[] kept = indexes(scan.output(), read);
                yield new Plan.Scan(
                        scan.source(), pick(scan.fields(), kept), pick(scan.output(), kept), scan.filters());
            }
            case Plan.Values values -> {
                int[] kept = indexes(values.output(), needed);
                yield new Plan.Values(
                        pick(values.output(), kept),
                        values.rows().stream().map(row -> pick(row, kept)).toList());
            }
            case Plan.CteScan scan -> {
                int[] kept = indexes(scan.output(), needed);
                yield new Plan.CteScan(scan.id(), pick(scan.sources(), kept), pick(scan.output(), kept));
            }
            case Plan.Union union -> {
                int[] kept = indexes(union.output(), needed);
                yield new Plan.Union(
                        pick(union.output(), kept),
                        union.branches().stream()
                                .map(branch -> new Plan.Branch(branch.plan(), pick(branch.columns(), kept)))
                                .toList());
            }
            case Plan.Project project ->
                new Plan.Project(project.input(), pick(project.assignments(), indexes(project.output(), needed)));
            case Plan.Aggregate aggregate ->
                new Plan.Aggregate(
                        aggregate.input(),
                        aggregate.keys(),
                        aggregate.calls().stream()
                                .filter(call -> needed.contains(call.output()))
                                .toList());
            case Plan.Join join when isIdle.test(join, needed) -> withoutUnneeded(join.left(), needed);
            case Plan.Window window -> {
                List<WindowCall> calls = window.calls().stream()
                        .filter(call -> needed.contains(call.output()))
                        .toList();
                yield calls.isEmpty()
                        ? withoutUnneeded(window.input(), needed)
                        : new Plan.Window(window.input(), window.partition(), window.order(), calls);
            }
            default -> plan;
        };
    }

    private static int[] indexes(List<Column> columns, Set<Column> needed) {
        return IntStream.range(0, columns.size())
                .filter(index -> needed.contains(columns.get(index)))
                .toArray();
    }

    private static <T> List<T> pick(List<T> items, int[] indexes) {
        return IntStream.of(indexes).mapToObj(items::get).toList();
    }
}
