package dev.basalt.engine.optimize.start;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.optimize.limit.LateMaterialization;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.ColumnBounds.Origin;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.plan.source.Allowance;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries a row's id in the place of its wide columns, through joins' payloads, groupings and sorts, and fetches those columns for the few rows that a
 * limit leaves. The fetch is a second scan, which the ids reach as a dynamic filter.
 *
 * <pre>{@code TopN(Join(X, Scan(k, wide)))   =>   Sort(by rank, Join(id2 = id, Scan(id2, wide), rank := row_number(TopN(Join(X, Scan(k, id))))))}</pre>
 */
public final class LateFetch {
    private static final int MOST_FETCHED_ROWS = 1 << 10;

    /** The columns must be spared for so many rows, and take so many bytes in the table, to repay two more pipelines. */
    private static final int LEAST_CARRIED_ROWS = 1 << 15;

    private static final int LEAST_BYTES = 1 << 20;

    /** A file's page is decompressed whole even for one row, so there it pays to spare far fewer. */
    private static final int LEAST_ROWS_PER_FETCHED = 16;

    /** An id takes the place of one word. */
    private static final int LEAST_WORDS = 2;

    /** Grouping a row by wide keys takes as long as checking the order of so many values on one thread. */
    private static final int CHECKED_ROWS_PER_GROUPED = 8;

    private final Plan whole;
    private final Ids ids;
    private final int threads;
    private final Allowance allowance;
    private final Set<Plan.Scan> fetchScans = Collections.newSetFromMap(new IdentityHashMap<>());

    private @Nullable Estimator estimator;

    private LateFetch(Plan whole, Ids ids, int threads, Allowance allowance) {
        this.whole = whole;
        this.ids = ids;
        this.threads = threads;
        this.allowance = allowance;
    }

    public static Plan apply(Plan plan, Ids ids, int threads, Allowance allowance) {
        return Plans.contains(plan, LateFetch::isLimit) && Plans.scannedRows(plan) >= LEAST_CARRIED_ROWS
                ? new LateFetch(plan, ids, threads, allowance).rewrite(plan)
                : plan;
    }

    private Plan rewrite(Plan plan) {
        if (plan instanceof Plan.Recursion) {
            return plan;
        }
        Plan node = Plans.mapInputs(plan, this::rewrite);
        return isLimit(plan) ? withLateFetches((Plan.Unary) node) : node;
    }

    private double rows(Plan plan) {
        if (estimator == null) {
            estimator = new Estimator().knowing(whole);
        }
        return estimator.rows(plan);
    }

    private static boolean isLimit(Plan plan) {
        return plan instanceof Plan.TopN || plan instanceof Plan.GroupLimit || plan instanceof Plan.Limit;
    }

    /** Whether a scan's rows stream to the plan's output, so that a limit there stops the scan. */
    private static boolean streams(Plan.Scan scan, Plan plan) {
        return switch (plan) {
            case Plan.Join join -> streams(scan, join.left());
            case Plan.Window window ->
                window.partition().isEmpty() && window.order().isEmpty() && streams(scan, window.input());
            case Plan.Unary node ->
                (node instanceof Plan.Project || node instanceof Plan.Filter || node instanceof Plan.Unnest)
                        && streams(scan, node.input());
            default -> plan == scan;
        };
    }

    private Plan withLateFetches(Plan.Unary top) {
        Map<Column, Origin> unread = unreadColumns(top.input());
        unread.keySet().removeAll(Expressions.columns(Plans.expressions(top)));
        Set<Plan.Scan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Plan narrow = top;
        List<UnaryOperator<Plan>> fetches = new ArrayList<>();
        for (Plan.Scan scan :
                unread.values().stream().map(Origin::scan).filter(seen::add).toList()) {
            List<Column> late = unread.keySet().stream()
                    .filter(column -> Objects.requireNonNull(unread.get(column)).scan() == scan)
                    .toList();
            List<Integer> fields = late.stream()
                    .map(column -> Objects.requireNonNull(unread.get(column)).field())
                    .toList();
            TableSource source = pays(top, scan, late, fields) && groupsByRow(top, late.getFirst(), scan)
                    ? NumberedSource.of(scan.source())
                    : null;
            if (source != null) {
                Column id = ids.column("rowid", Type.BIGINT);
                narrow = withId(narrow, Set.copyOf(late), source, id);
                fetches.add(rows -> fetch(rows, id, source, fields, late));
            }
        }
        if (fetches.isEmpty()) {
            return top;
        }
        Column rank = ids.column("rank", Type.BIGINT);
        Plan rows =
                new Plan.Window(narrow, List.of(), List.of(), List.of(WindowCall.of(rank, WindowFunction.ROW_NUMBER)));
        for (UnaryOperator<Plan> fetch : fetches) {
            rows = fetch.apply(rows);
        }
        return Plans.keep(new Plan.Sort(rows, List.of(SortKey.ascending(rank))), top.output());
    }

    private boolean pays(Plan.Unary top, Plan.Scan scan, List<Column> late, List<Integer> fields) {
        // Estimates come last, since they cost the most and this runs at each start.
        return !fetchScans.contains(scan)
                && scan.source().isRepeatable()
                && !scan.source().isProvisional()
                && scan.source().rowCount() >= LEAST_CARRIED_ROWS
                && late.stream()
                                .mapToInt(column -> column.type().layout().isNarrow() ? 1 : 2)
                                .sum()
                        >= LEAST_WORDS
                && fields.stream().mapToLong(scan.source()::storedBytes).sum() >= LEAST_BYTES
                && !(top instanceof Plan.Limit && streams(scan, top.input()))
                && rows(top) <= MOST_FETCHED_ROWS
                && sparesMany(top, scan);
    }

    private boolean sparesMany(Plan.Unary top, Plan.Scan scan) {
        double carried = Math.min(rows(scan), rows(top.input()));
        if (scan.source().rowIdField().isEmpty()) {
            return carried >= LEAST_ROWS_PER_FETCHED * rows(top)
                    || (top instanceof Plan.TopN first
                            && first.input() == scan
                            && LateMaterialization.sparesSplits(first, scan));
        }
        // Under the top-N's own filter, a stored table decodes few rows as it is.
        return carried >= LEAST_CARRIED_ROWS
                && !(top instanceof Plan.TopN first
                        && scan.filters().stream()
                                .anyMatch(filter -> filter instanceof Expression.DynamicFilter own
                                        && Objects.equals(own.id(), first.filter())));
    }

    /** The plan's columns that come from a scan, and that nothing on the way reads but as a grouping key. Those below a limit are left to that. */
    private static Map<Column, Origin> unreadColumns(Plan plan) {
        Map<Column, Origin> unread = new LinkedHashMap<>();
        switch (plan) {
            case Plan.Scan scan -> {
                for (int index = 0; index < scan.output().size(); index++) {
                    unread.put(
                            scan.output().get(index),
                            new Origin(scan, scan.fields().get(index)));
                }
                unread.keySet().removeAll(Expressions.columns(scan.filters()));
            }
            case Plan.Project project -> {
                Map<Column, Origin> below = unreadColumns(project.input());
                Set<Column> passed = new HashSet<>();
                List<Expression> reads = Plans.expressions(project).stream()
                        .filter(expression -> !(expression instanceof Column column && passed.add(column)))
                        .toList();
                below.keySet().removeAll(Expressions.columns(reads));
                project.assignments()
                        .forEach(assignment -> Optional.ofNullable(
                                        assignment.expression() instanceof Column source ? below.get(source) : null)
                                .ifPresent(origin -> unread.put(assignment.column(), origin)));
            }
            case Plan.Aggregate aggregate -> {
                unread.putAll(unreadColumns(aggregate.input()));
                aggregate.calls().forEach(call -> call.inputs().forEach(unread::remove));
            }
            default -> {
                if ((plan instanceof Plan.Unary && !isLimit(plan)) || plan instanceof Plan.Join) {
                    Plans.inputs(plan).forEach(input -> unread.putAll(unreadColumns(input)));
                }
                unread.keySet().removeAll(Expressions.columns(Plans.expressions(plan)));
            }
        }
        unread.keySet().retainAll(plan.outputSet());
        return unread;
    }

    /** Whether each grouping on a column's way up has a key that tells the scan's rows apart, so that their ids make the same groups. */
    private boolean groupsByRow(Plan plan, Column column, Plan.Scan scan) {
        if (plan instanceof Plan.Scan) {
            return true;
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            long mostRead = (long) (rows(aggregate.input()) * CHECKED_ROWS_PER_GROUPED / threads);
            if (aggregate.keys().stream()
                    .flatMap(key -> ColumnBounds.originOf(aggregate.input(), key).stream())
                    .noneMatch(key -> key.scan() == scan
                            && UniqueFields.isUnique(scan.source(), key.field(), mostRead, allowance))) {
                return false;
            }
        }
        Column below = sourceOf(plan, column);
        return groupsByRow(providerOf(plan, below), below, scan);
    }

    /** The plan without some of its unread columns, which are of one scan, and with that scan's row id. */
    private static Plan withId(Plan plan, Set<Column> late, TableSource source, Column id) {
        if (plan instanceof Plan.Scan scan) {
            List<Column> kept = scan.output().stream()
                    .filter(column -> !late.contains(column))
                    .toList();
            int idField = source.rowIdField().orElseThrow();
            return new Plan.Scan(
                    source,
                    Stream.concat(kept.stream().map(scan::fieldOf), Stream.of(idField))
                            .toList(),
                    Stream.concat(kept.stream(), Stream.of(id)).toList(),
                    scan.filters());
        }
        Set<Column> below = late.stream().map(column -> sourceOf(plan, column)).collect(Collectors.toSet());
        Plan provider = providerOf(plan, below.iterator().next());
        Plan input = withId(provider, below, source, id);
        return switch (plan) {
            case Plan.Project project ->
                new Plan.Project(
                        input,
                        Stream.concat(
                                        project.assignments().stream()
                                                .filter(assignment -> !late.contains(assignment.column())),
                                        Stream.of(Plan.Assignment.identity(id)))
                                .toList());
            case Plan.Aggregate aggregate ->
                new Plan.Aggregate(
                        input,
                        Stream.concat(aggregate.keys().stream().filter(key -> !late.contains(key)), Stream.of(id))
                                .toList(),
                        aggregate.calls());
            default -> Plans.mapInputs(plan, each -> each == provider ? input : each);
        };
    }

    /** The id is NULL where an outer join has found no row, and so are the columns then. */
    private Plan fetch(Plan rows, Column id, TableSource source, List<Integer> fields, List<Column> late) {
        Column own = ids.copy(id);
        int filter = ids.next();
        Plan.Scan scan = new Plan.Scan(
                source,
                Stream.concat(fields.stream(), Stream.of(source.rowIdField().orElseThrow()))
                        .toList(),
                Stream.concat(late.stream(), Stream.of(own)).toList(),
                List.of(new Expression.DynamicFilter(filter, own)));
        fetchScans.add(scan);
        return new Plan.Join(
                JoinKind.RIGHT,
                scan,
                rows,
                List.of(Expressions.equal(own, id)),
                null,
                List.of(new Plan.JoinFilter(filter, id, Relation.EQUAL)));
    }

    private static Column sourceOf(Plan plan, Column column) {
        return plan instanceof Plan.Project project
                ? (Column) Objects.requireNonNull(project.definition(column))
                : column;
    }

    private static Plan providerOf(Plan plan, Column column) {
        return Plans.inputs(plan).stream()
                .filter(input -> input.outputSet().contains(column))
                .findFirst()
                .orElseThrow();
    }
}
