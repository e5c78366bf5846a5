package dev.basalt.spark.plan;

import dev.basalt.engine.evaluate.ScanRequests;
import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Spares exchanges where a table is clustered by a key, as one in the order of an id or a time is. Each task then scans one range of the
 * key's values, and so has all rows that agree on it.
 */
final class Clustering {
    /** With so many files for each task, whole files divide evenly enough. */
    private static final int FILES_PER_TASK = 8;

    private final ClusterOptions options;
    private final Predicate<TableSource> tasksCanRead;

    /** The query's tables share their ranges where they can, so that they meet without an exchange. */
    private final List<KeyRanges> used = new ArrayList<>();

    /** The scan from which a column comes unchanged. */
    private record Origin(Plan.Scan scan, int field) {}

    Clustering(ClusterOptions options, Predicate<TableSource> tasksCanRead) {
        this.options = options;
        this.tasksCanRead = tasksCanRead;
    }

    /** The fragment with its tasks divided by one of the keys if that is possible, and otherwise as it is. */
    Fragment together(Fragment fragment, List<? extends Expression> keys) {
        return fragment.keepsTogether(keys)
                ? fragment
                : keys.stream()
                        .flatMap(key ->
                                rangesOf(fragment.plan(), key)
                                        .flatMap(ranges -> divided(fragment, key, ranges))
                                        .stream())
                        .findFirst()
                        .orElse(fragment);
    }

    /** Ranges by which the table that a key comes from can be scanned. The plan need not be distributed yet. */
    Optional<KeyRanges> rangesOf(Plan plan, Expression key) {
        return originOf(plan, key).filter(unused -> options.keyRanges()).flatMap(this::rangesOf);
    }

    private Optional<KeyRanges> rangesOf(Origin origin) {
        TableSource table = origin.scan.source();
        Type type = table.fields().get(origin.field).type();
        if (!KeyRanges.suit(type)) {
            return Optional.empty();
        }
        if (table instanceof DealtSplits dealt) {
            return rangesOf(dealt.bounds(origin.field), dealt.tasks());
        }
        if (table instanceof StageInput || table.rowCount() <= options.localRows() || !tasksCanRead.test(table)) {
            return Optional.empty();
        }
        // The dynamic filters are not known yet, and may rule out most files before they are opened.
        List<ColumnStatistics> files = ScanRequests.starting(origin.scan, new DynamicFilters())
                .source()
                .statisticsOfFiles(origin.field);
        if (files.size() >= FILES_PER_TASK * options.partitions()) {
            return rangesOf(
                    SplitBounds.of(type, IntStream.range(0, files.size()).toArray(), files::get), options.partitions());
        }
        DealtSplits dealt = DealtSplits.of(0, origin.scan, new DynamicFilters(), options.partitions());
        return rangesOf(dealt.bounds(origin.field), dealt.tasks());
    }

    private Optional<KeyRanges> rangesOf(Optional<SplitBounds> known, int tasks) {
        Optional<KeyRanges> found = known.filter(unused -> tasks > 1)
                .flatMap(bounds -> Stream.concat(used.reversed().stream(), Stream.of(bounds.evenRanges(tasks)))
                        .filter(ranges ->
                                ranges.count() >= tasks && bounds.shares(ranges).isPresent())
                        .findFirst());
        found.filter(ranges -> !used.contains(ranges)).ifPresent(used::add);
        return found;
    }

    /** The fragment with a task for each range of the key, if it has that already or its scan allows it. */
    Optional<Fragment> divided(Fragment fragment, Expression key, KeyRanges ranges) {
        if (fragment.placement() instanceof Placement.Ranged ranged) {
            return Optional.of(fragment)
                    .filter(unused ->
                            ranged.ranges().equals(ranges) && ranged.keys().contains(key));
        }
        return originOf(fragment.plan(), key)
                .flatMap(origin -> origin.scan.source() instanceof DealtSplits dealt
                        ? dealt.byRanges(origin.field, ranges)
                                .map(ranged -> rescanned(fragment.plan(), origin.scan, ranged))
                        : Optional.empty())
                .map(plan -> new Fragment(plan, false, new Placement.Ranged(ranges, Set.of(key)).above(plan)));
    }

    private static Plan rescanned(Plan plan, Plan.Scan scan, TableSource source) {
        return plan == scan
                ? new Plan.Scan(source, scan.fields(), scan.output(), scan.filters())
                : Plans.mapInputs(plan, input -> rescanned(input, scan, source));
    }

    /** It passes only operators that give the same rows in all if each task has one range of the key. */
    private static Optional<Origin> originOf(Plan plan, Expression key) {
        if (!(key instanceof Column column) || !plan.output().contains(column)) {
            return Optional.empty();
        }
        return switch (plan) {
            case Plan.Scan scan -> Optional.of(new Origin(scan, scan.fieldOf(column)));
            case Plan.Filter filter -> originOf(filter.input(), key);
            case Plan.Aggregate aggregate when aggregate.keys().contains(column) -> originOf(aggregate.input(), key);
            case Plan.Project project ->
                project.assignments().stream()
                        .filter(assignment -> assignment.column().equals(key))
                        .findFirst()
                        .flatMap(assignment -> originOf(project.input(), assignment.expression()));
            // Above a scan that is not divided by ranges yet, a join has all of its build side.
            case Plan.Join join
            when join.kind().outputsLeft() && !join.kind().padsLeft() ->
                originOf(join.left(), Placement.leftKeys(join).getOrDefault(key, key));
            default -> Optional.empty();
        };
    }
}
