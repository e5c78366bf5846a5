package dev.basalt.engine.optimize;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.optimize.aggregate.AggregatesFromStatistics;
import dev.basalt.engine.optimize.aggregate.ConditionalAggregates;
import dev.basalt.engine.optimize.aggregate.EagerAggregation;
import dev.basalt.engine.optimize.aggregate.GroupKeys;
import dev.basalt.engine.optimize.aggregate.ShiftedSums;
import dev.basalt.engine.optimize.aggregate.WindowAggregation;
import dev.basalt.engine.optimize.filter.BuildRanges;
import dev.basalt.engine.optimize.filter.ConstantFolding;
import dev.basalt.engine.optimize.filter.CteFilterPushdown;
import dev.basalt.engine.optimize.filter.DynamicFilterPlacement;
import dev.basalt.engine.optimize.filter.FilterPushdown;
import dev.basalt.engine.optimize.filter.PartitionPruning;
import dev.basalt.engine.optimize.filter.SourcePushdown;
import dev.basalt.engine.optimize.join.BuildSide;
import dev.basalt.engine.optimize.join.DifferenceKeys;
import dev.basalt.engine.optimize.join.DisjunctiveJoins;
import dev.basalt.engine.optimize.join.JoinElimination;
import dev.basalt.engine.optimize.join.JoinExtremes;
import dev.basalt.engine.optimize.join.ListJoins;
import dev.basalt.engine.optimize.join.NullAwareJoins;
import dev.basalt.engine.optimize.join.NullSafeKeys;
import dev.basalt.engine.optimize.join.SemiJoinReduction;
import dev.basalt.engine.optimize.joinorder.JoinOrder;
import dev.basalt.engine.optimize.limit.ExistenceTests;
import dev.basalt.engine.optimize.limit.LateMaterialization;
import dev.basalt.engine.optimize.limit.LimitedGroups;
import dev.basalt.engine.optimize.limit.RankLimit;
import dev.basalt.engine.optimize.limit.SortElimination;
import dev.basalt.engine.optimize.limit.TopNRewrite;
import dev.basalt.engine.optimize.projection.JsonPaths;
import dev.basalt.engine.optimize.projection.ProjectionPushdown;
import dev.basalt.engine.optimize.projection.StructFields;
import dev.basalt.engine.optimize.projection.StructSplitting;
import dev.basalt.engine.optimize.share.CommonSubplans;
import dev.basalt.engine.optimize.start.LateFetch;
import dev.basalt.engine.optimize.start.StoredStrings;
import dev.basalt.engine.optimize.unnest.Unnester;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.Allowance;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** The optimizer's passes. Each can be switched off, by its name in lower case, and none depends on another having run. */
public enum Pass {
    CONSTANT_FOLDING,
    JOIN_EXTREMES,
    EXISTENCE_TESTS,
    SORT_ELIMINATION,
    FILTER_PUSHDOWN,
    CTE_FILTER_PUSHDOWN,
    PARTITION_PRUNING,
    STRUCT_SPLITTING,
    STRUCT_FIELDS,
    SOURCE_PUSHDOWN,
    GROUP_KEYS,
    SHIFTED_SUMS,
    CONDITIONAL_AGGREGATES,
    KNOWN_AGGREGATES,
    RANK_LIMIT,
    WINDOW_AGGREGATION,
    TOP_N,
    JOIN_ELIMINATION,
    PROJECTION_PUSHDOWN,
    COMMON_SUBPLANS,
    JSON_PATHS,
    JOIN_KEYS,
    JOIN_ORDER,
    DISJUNCTIVE_JOINS,
    NULL_AWARE_JOINS,
    EAGER_AGGREGATION,
    BUILD_SIDE,
    DIFFERENCE_KEYS,
    BUILD_RANGES,
    SEMI_JOIN_REDUCTION,
    LATE_MATERIALIZATION,
    LIMITED_GROUPS,
    DYNAMIC_FILTERS,
    /** This and the next run {@linkplain #optimizeAtStart as a query starts}, and not with the others. */
    LATE_FETCH,
    STORED_STRINGS;

    /** Folding runs again because pushing a filter through a projection can make more of it constant. */
    private static final List<Pass> ORDER = List.of(
            JOIN_EXTREMES,
            FILTER_PUSHDOWN,
            EXISTENCE_TESTS,
            SORT_ELIMINATION,
            CTE_FILTER_PUSHDOWN,
            CONSTANT_FOLDING,
            PARTITION_PRUNING,
            STRUCT_SPLITTING,
            STRUCT_FIELDS,
            SOURCE_PUSHDOWN,
            GROUP_KEYS,
            SHIFTED_SUMS,
            CONDITIONAL_AGGREGATES,
            KNOWN_AGGREGATES,
            RANK_LIMIT,
            WINDOW_AGGREGATION,
            TOP_N,
            JOIN_ELIMINATION,
            PROJECTION_PUSHDOWN,
            COMMON_SUBPLANS,
            JSON_PATHS,
            JOIN_KEYS,
            JOIN_ORDER,
            DISJUNCTIVE_JOINS,
            NULL_AWARE_JOINS,
            EAGER_AGGREGATION,
            BUILD_SIDE,
            DIFFERENCE_KEYS,
            BUILD_RANGES,
            SEMI_JOIN_REDUCTION,
            LATE_MATERIALIZATION,
            LIMITED_GROUPS,
            DYNAMIC_FILTERS);

    /**
     * Unnests the plan's subqueries, which is not optional, and runs the enabled passes. The result has at least the given
     * columns.
     */
    public static Plan optimize(Plan plan, List<Column> columns, Set<Pass> enabled, Ids ids) {
        // The rules see only the parts between a plan's writes, and so cannot move one or drop it.
        if (plan instanceof Plan.Write write) {
            Plan.Write narrow = new Plan.Write(
                    write.input(), write.change(), write.count() == null ? columns : List.of(), write.count());
            return Plans.withInput(
                    narrow,
                    optimize(write.input(), List.copyOf(Expressions.columns(Plans.expressions(narrow))), enabled, ids));
        }
        if (plan instanceof Plan.MaterializedCte cte && Plans.writes(cte)) {
            Plan body = optimize(cte.body(), columns, enabled, ids);
            return new Plan.MaterializedCte(
                    cte.id(),
                    optimize(cte.definition(), List.copyOf(Plans.sharedColumns(body, cte.id())), enabled, ids),
                    body);
        }
        Plan result = Unnester.unnest(enabled.contains(CONSTANT_FOLDING) ? ConstantFolding.apply(plan) : plan, ids);
        for (Pass pass : ORDER) {
            TaskContext.checkpoint();
            if (enabled.contains(pass)) {
                result = pass.apply(result, columns, enabled, ids);
            }
        }
        return result;
    }

    /** Runs the enabled passes that need the tables' rows in place, on an optimized plan that is about to run in this process. */
    public static Plan optimizeAtStart(
            Plan plan, Predicate<Pass> isEnabled, Ids ids, int threads, Allowance allowance) {
        Plan fetching = isEnabled.test(LATE_FETCH) ? LateFetch.apply(plan, ids, threads, allowance) : plan;
        return isEnabled.test(STORED_STRINGS) ? StoredStrings.apply(fetching, ids, threads, allowance) : fetching;
    }

    /** The passes in a list of names with commas between them; {@code all} names every pass. */
    public static Set<Pass> parse(String names) {
        Set<Pass> passes = EnumSet.noneOf(Pass.class);
        List<String> known = Arrays.stream(values())
                .map(pass -> pass.name().toLowerCase(Locale.ROOT))
                .toList();
        for (String written : names.split(",", -1)) {
            String name = written.strip().toLowerCase(Locale.ROOT);
            if (name.equals("all")) {
                passes.addAll(EnumSet.allOf(Pass.class));
            } else if (known.contains(name)) {
                passes.add(values()[known.indexOf(name)]);
            } else if (!name.isEmpty()) {
                throw ErrorCode.NAME.error("there is no optimizer \"%s\".%s The optimizers are %s"
                        .formatted(name, NameSuggestions.suggestion(name, known), String.join(", ", known)));
            }
        }
        return passes;
    }

    private Plan apply(Plan plan, List<Column> columns, Set<Pass> enabled, Ids ids) {
        return switch (this) {
            case CONSTANT_FOLDING -> ConstantFolding.apply(plan);
            case FILTER_PUSHDOWN -> FilterPushdown.apply(plan);
            case CTE_FILTER_PUSHDOWN -> CteFilterPushdown.apply(plan);
            case RANK_LIMIT -> RankLimit.apply(plan);
            case JOIN_ELIMINATION -> JoinElimination.apply(plan, columns);
            case JOIN_EXTREMES -> JoinExtremes.apply(plan, ids);
            case PARTITION_PRUNING -> PartitionPruning.apply(plan);
            case STRUCT_SPLITTING -> StructSplitting.apply(plan, ids);
            case STRUCT_FIELDS -> StructFields.apply(plan, ids);
            case SOURCE_PUSHDOWN -> SourcePushdown.apply(plan);
            case GROUP_KEYS -> GroupKeys.apply(plan);
            case SHIFTED_SUMS -> ShiftedSums.apply(plan, ids);
            case KNOWN_AGGREGATES -> AggregatesFromStatistics.apply(plan);
            case EAGER_AGGREGATION -> EagerAggregation.apply(plan, ids);
            case TOP_N -> TopNRewrite.apply(plan);
            case PROJECTION_PUSHDOWN -> ProjectionPushdown.apply(plan, columns);
            case CONDITIONAL_AGGREGATES -> ConditionalAggregates.apply(plan, ids);
            case WINDOW_AGGREGATION -> WindowAggregation.apply(plan, ids);
            case COMMON_SUBPLANS -> CommonSubplans.apply(plan, ids);
            case NULL_AWARE_JOINS -> NullAwareJoins.apply(plan, ids);
            case JOIN_KEYS -> ListJoins.apply(NullSafeKeys.apply(plan), columns, ids);
            case DISJUNCTIVE_JOINS -> DisjunctiveJoins.apply(plan, ids);
            case LATE_MATERIALIZATION -> LateMaterialization.apply(plan, enabled.contains(LATE_FETCH), ids);
            case LIMITED_GROUPS -> LimitedGroups.apply(plan, ids);
            case DIFFERENCE_KEYS -> DifferenceKeys.apply(plan);
            case JSON_PATHS -> JsonPaths.apply(plan, ids);
            case JOIN_ORDER -> JoinOrder.apply(plan);
            case BUILD_SIDE -> BuildSide.apply(plan);
            case DYNAMIC_FILTERS -> DynamicFilterPlacement.apply(plan, columns, ids);
            case BUILD_RANGES -> BuildRanges.apply(plan);
            case EXISTENCE_TESTS -> ExistenceTests.apply(plan);
            case SORT_ELIMINATION -> SortElimination.apply(plan);
            case SEMI_JOIN_REDUCTION -> SemiJoinReduction.apply(plan, columns, ids);
            case LATE_FETCH, STORED_STRINGS -> throw new IllegalStateException(this + " runs as a query starts");
        };
    }
}
