package dev.basalt.engine.execute;

import dev.basalt.engine.execute.aggregate.HashAggregation;
import dev.basalt.engine.execute.collect.CollectedRows;
import dev.basalt.engine.execute.join.HashJoin;
import dev.basalt.engine.execute.join.SharedBuilds;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Step;
import dev.basalt.engine.execute.project.Limit;
import dev.basalt.engine.execute.project.StreamingOperators;
import dev.basalt.engine.execute.recursion.Recursion;
import dev.basalt.engine.execute.scan.SplitRange;
import dev.basalt.engine.execute.scan.TableScan;
import dev.basalt.engine.execute.scan.ValuesSource;
import dev.basalt.engine.execute.sort.Sort;
import dev.basalt.engine.execute.sort.TopN;
import dev.basalt.engine.execute.unnest.Unnest;
import dev.basalt.engine.execute.window.WindowOperator;
import dev.basalt.engine.execute.write.TableWrite;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.DynamicFilter;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a plan into operators, and those into a graph of steps. A pipeline is added when it meets its sink. It waits for the
 * operators whose results it reads or probes, and its scan for the joins that publish its dynamic filters.
 */
final class PipelinePlanner {
    /** About two row groups. */
    private static final int FEW_ROWS_PER_THREAD = 1 << 18;

    private final QueryContext context;
    private final SharedBuilds sharedBuilds;
    private final Map<Integer, Shared> shared = new HashMap<>();
    private final Map<Integer, Set<Column>> readColumns = new HashMap<>();
    private final Map<Integer, SortKey> topNKeys = new HashMap<>();
    private final IdentityHashMap<Plan.Scan, Integer> skippedSplits = new IdentityHashMap<>();
    private final IdentityHashMap<Plan.Aggregate, Long> wantedGroups = new IdentityHashMap<>();
    /** The scans whose rows each take so much work that their morsels should be small. */
    private final Set<Plan> heavy = Collections.newSetFromMap(new IdentityHashMap<>());

    private @Nullable Step lastWrite;

    /** {@code collected} is the step that ends the collecting, or null if that is over. */
    private record Shared(
            CollectedRows rows,
            List<Column> layout,
            @Nullable Step collected) {
        Flow await(Flow flow) {
            return collected == null ? flow : flow.after(collected);
        }
    }

    PipelinePlanner(QueryContext context) {
        this(context, SharedBuilds.NONE);
    }

    PipelinePlanner(QueryContext context, SharedBuilds sharedBuilds) {
        this.sharedBuilds = sharedBuilds;
        this.context = context;
    }

    /** The rows of a plan with exactly these columns, in this order. */
    Flow exactly(Plan plan, List<Column> columns) {
        return StreamingOperators.arrange(plan(plan, Set.copyOf(columns)), columns);
    }

    /** The rows of a plan with at least those of its columns that are needed. */
    Flow plan(Plan plan, Set<Column> needed) {
        Profile profile = context.profile(plan);
        List<Column> output = only(plan, needed);
        return switch (plan) {
            case Plan.Scan scan ->
                afterFilters(
                        scan.filters(),
                        Flow.ofLeaf(
                                context,
                                profile,
                                new TableScan(
                                        scan,
                                        output,
                                        bestFirst(scan),
                                        Objects.requireNonNullElse(skippedSplits.remove(scan), 0),
                                        heavy.contains(scan),
                                        context),
                                output));
            case Plan.Values values ->
                Flow.ofLeaf(
                        context,
                        profile,
                        new ValuesSource(values, BatchSizes.rows(context, values.output())),
                        values.output());
            case Plan.Filter filter ->
                StreamingOperators.filter(
                        plan(filter.input(), withOwn(filter, needed)), profile, filter.condition(), output);
            case Plan.Project project -> {
                List<Assignment> assignments = project.assignments().stream()
                        .filter(assignment -> needed.contains(assignment.column()))
                        .toList();
                Set<Column> read = Expressions.columns(
                        assignments.stream().map(Assignment::expression).toList());
                yield StreamingOperators.project(plan(project.input(), read), profile, assignments);
            }
            case Plan.Join join -> {
                Plan start = startOfPipeline(join.left());
                if (hasFewMorsels(start) && HashJoin.isHeavyPerRow(join, context)) {
                    heavy.add(start);
                }
                yield HashJoin.plan(join, output, context, sharedBuilds, this::plan);
            }
            case Plan.Aggregate aggregate ->
                HashAggregation.plan(
                        aggregate,
                        plan(aggregate.input(), withOwn(aggregate, Set.of())),
                        Objects.requireNonNullElse(wantedGroups.remove(aggregate), Plan.NO_LIMIT));
            case Plan.Unnest unnest ->
                Unnest.plan(unnest, plan(unnest.input(), withOwn(unnest, needed)), profile, output);
            case Plan.Sort sort -> Sort.plan(sort, stored(sort, needed));
            case Plan.GroupLimit limit -> Sort.plan(limit, stored(limit, needed));
            case Plan.TopN top -> {
                if (top.filter() != null) {
                    topNKeys.put(top.filter(), top.keys().getFirst());
                }
                yield TopN.plan(top, stored(top, needed));
            }
            case Plan.Limit limit -> {
                if (limit.input() instanceof Plan.Aggregate aggregate
                        && limit.limit() < Plan.NO_LIMIT - limit.offset()) {
                    wantedGroups.put(aggregate, limit.limit() + limit.offset());
                }
                long offset = limit.offset() - skipSplits(limit.input(), limit.offset());
                yield exactly(limit.input(), output)
                        .thenInOrder(profile, output, "a limit", new Limit(limit.limit(), offset));
            }
            case Plan.Union union -> union(union, output);
            case Plan.Window window -> WindowOperator.plan(window, stored(window, needed), output);
            case Plan.Write write -> write(write);
            case Plan.Recursion recursion -> recursion(recursion);
            case Plan.MaterializedCte share -> share(share, needed);
            case Plan.CteScan scan -> {
                Shared source = Objects.requireNonNull(shared.get(scan.id()));
                Flow rows = source.await(Flow.ofLeaf(
                        context,
                        profile.timeOnly(),
                        source.rows.source(
                                heavy.contains(scan)
                                        ? SplitRange.PER_THREAD
                                                * context.options().threads()
                                        : 1),
                        source.layout));
                yield StreamingOperators.rename(rows, profile, scan.sources(), scan.output());
            }
        };
    }

    /** Has a scan that gives all of its rows leave out the splits that lie before an offset, and returns how many rows those have. */
    private long skipSplits(Plan input, long offset) {
        if (input instanceof Plan.Project project
                && Plans.expressions(project).stream().noneMatch(Expressions::isVolatile)) {
            return skipSplits(project.input(), offset);
        }
        if (offset == 0
                || !(input instanceof Plan.Scan scan)
                || !scan.filters().isEmpty()
                || scan.source().narrows()) {
            return 0;
        }
        long skipped = 0;
        int split = 0;
        for (; split < scan.source().splitCount(); split++) {
            long rows = scan.source().exactRows(split).orElse(Long.MAX_VALUE);
            if (rows >= offset - skipped) {
                break;
            }
            skipped += rows;
        }
        skippedSplits.put(scan, split);
        return skipped;
    }

    /** The input of an operator that keeps its rows, and so should get no column too many. */
    private Flow stored(Plan.Unary plan, Set<Column> needed) {
        return exactly(plan.input(), only(plan.input(), withOwn(plan, needed)));
    }

    /** The writes of one statement run one after the other, in the order in which it has them. */
    private Flow write(Plan.Write write) {
        Flow input = stored(write, Set.of());
        Flow output = TableWrite.plan(write, lastWrite == null ? input : input.after(lastWrite));
        lastWrite = context.steps().last();
        return output;
    }

    private Flow afterFilters(List<Expression> filters, Flow scan) {
        Flow flow = scan;
        for (Expression filter : filters) {
            if (filter instanceof DynamicFilter dynamic) {
                flow = context.publisherOf(dynamic.id()).map(flow::after).orElse(flow);
            } else if (filter instanceof Expression.Or or) {
                flow = afterFilters(or.operands(), flow);
            }
        }
        return flow;
    }

    private Flow union(Plan.Union union, List<Column> output) {
        List<Flow> flows = new ArrayList<>();
        Set<Column> wanted = Set.copyOf(output);
        int[] indexes = IntStream.range(0, union.output().size())
                .filter(index -> wanted.contains(union.output().get(index)))
                .toArray();
        for (Plan.Branch branch : union.branches()) {
            List<Column> sources =
                    Arrays.stream(indexes).mapToObj(branch.columns()::get).toList();
            flows.add(StreamingOperators.rename(
                    plan(branch.plan(), Set.copyOf(sources)), context.profile(union), sources, output));
        }
        return Flow.concatenate(flows);
    }

    private Flow share(Plan.MaterializedCte share, Set<Column> needed) {
        List<Column> layout = only(share.definition(), sharedColumns(share));
        Reservation memory = context.reserve(MemoryTag.COLUMN_DATA, "a shared subquery");
        Flow definition = exactly(share.definition(), layout);
        CollectedRows rows = CollectedRows.spilling(definition, memory, context.profile(share));
        definition.into(context.profile(share), rows);
        Shared collected = new Shared(rows, layout, context.steps().last());
        shared.put(share.id(), collected);
        return collected.await(plan(share.body(), needed)).holding(memory);
    }

    /** One walk finds the columns that are read of all the shared results below, which may be many. */
    private Set<Column> sharedColumns(Plan.MaterializedCte share) {
        if (!readColumns.containsKey(share.id())) {
            Plans.nodes(share).forEach(node -> {
                if (node instanceof Plan.MaterializedCte inner) {
                    readColumns.putIfAbsent(inner.id(), new HashSet<>());
                } else if (node instanceof Plan.CteScan scan) {
                    readColumns
                            .computeIfAbsent(scan.id(), id -> new HashSet<>())
                            .addAll(scan.sources());
                }
            });
        }
        return Objects.requireNonNull(readColumns.get(share.id()));
    }

    private Flow recursion(Plan.Recursion recursion) {
        Plan.Branch anchor = recursion.anchor();
        Flow first = exactly(anchor.plan(), anchor.columns());
        Map<Integer, Shared> visible = new HashMap<>();
        for (Map.Entry<Integer, Shared> entry : shared.entrySet()) {
            first = entry.getValue().await(first);
            visible.put(entry.getKey(), new Shared(entry.getValue().rows, entry.getValue().layout, null));
        }
        InvariantBuilds builds = new InvariantBuilds(
                recursion, visible.keySet(), context, building -> seeing(visible, building, SharedBuilds.NONE));
        return Recursion.plan(
                recursion,
                first,
                (round, previous, all) -> builds.planRound(round, (step, own) -> {
                    PipelinePlanner planner = seeing(visible, own, builds);
                    planner.shared.put(recursion.id(), new Shared(previous, recursion.roundColumns(), null));
                    planner.shared.put(recursion.recurringId(), new Shared(all, recursion.output(), null));
                    return planner.exactly(step, recursion.step().columns());
                }));
    }

    private static PipelinePlanner seeing(Map<Integer, Shared> visible, QueryContext context, SharedBuilds builds) {
        PipelinePlanner planner = new PipelinePlanner(context, builds);
        planner.shared.putAll(visible);
        return planner;
    }

    private @Nullable SortKey bestFirst(Plan.Scan scan) {
        for (Expression filter : scan.filters()) {
            if (filter instanceof DynamicFilter(int id, Column column) && topNKeys.containsKey(id)) {
                SortKey key = topNKeys.get(id);
                return new SortKey(column, key.descending(), key.nullsFirst());
            }
        }
        return null;
    }

    private boolean hasFewMorsels(Plan start) {
        int threads = context.options().threads();
        return threads > 1
                && (start instanceof Plan.CteScan
                        || (start instanceof Plan.Scan scan
                                && scan.source().rowCount() < (long) FEW_ROWS_PER_THREAD * threads));
    }

    private static Plan startOfPipeline(Plan plan) {
        return switch (plan) {
            case Plan.Project project -> startOfPipeline(project.input());
            case Plan.Filter filter -> startOfPipeline(filter.input());
            case Plan.Join join -> startOfPipeline(join.left());
            default -> plan;
        };
    }

    private static List<Column> only(Plan plan, Set<Column> needed) {
        return plan.output().stream().filter(needed::contains).toList();
    }

    private static Set<Column> withOwn(Plan plan, Set<Column> needed) {
        Set<Column> columns = new HashSet<>(needed);
        columns.addAll(Expressions.columns(Plans.expressions(plan)));
        return columns;
    }
}
