package dev.basalt.spark.plan;

import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.spark.plan.StageInput.Reading;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Ends stages: runs a fragment, and gives the fragment that reads its rows. */
final class Exchanges {
    /** The most that the driver takes of rows that were expected to be few. */
    static final long COLLECTED_BYTES = 64L << 20;

    /** By how much a size may differ from its estimate before a choice made by the estimate is given up. */
    static final int TOLERANCE = 4;

    private final StageRunner runner;
    private final ClusterOptions options;
    private final Portions portions;
    private final Clustering clustering;
    private final Set<Integer> wanted = new TreeSet<>();
    private int lastStage;

    /** The options' partitions are not 0. */
    Exchanges(StageRunner runner, ClusterOptions options, int cores, Clustering clustering) {
        this.clustering = clustering;
        this.portions = new Portions(options, cores);
        this.runner = runner;
        this.options = options;
    }

    ClusterOptions options() {
        return options;
    }

    Clustering clustering() {
        return clustering;
    }

    Portions portions() {
        return portions;
    }

    /** The filters of a scan that the joins above it have completed. */
    DynamicFilters knownTo(Plan.Scan scan) {
        return runner.known(
                Filters.consumedIn(scan).stream().filter(wanted::contains).collect(Collectors.toSet()));
    }

    StageRunner runner() {
        return runner;
    }

    Routing byHash(List<? extends Expression> keys) {
        return new Routing.Hash(List.copyOf(keys), options.partitions());
    }

    static Routing inOrder(Fragment fragment) {
        return new Routing.InOrder(fragment.onDriver() ? 1 : Tasks.count(fragment.plan()), 1);
    }

    /**
     * Plans what lies below the producer of some filters. Each exchange that is made meanwhile gets an anchor for those of the
     * filters that have a consumer below it.
     */
    <T> T below(List<Integer> filters, Supplier<T> planning) {
        wanted.addAll(filters);
        T planned = planning.get();
        filters.forEach(wanted::remove);
        return planned;
    }

    Stage cut(Fragment fragment, List<Column> columns, Routing routing, List<Plan.JoinFilter> filters) {
        Set<Integer> reached = new HashSet<>(Filters.consumedIn(fragment.plan()));
        Plans.nodes(fragment.plan()).forEach(node -> {
            if (node instanceof Plan.Scan scan && scan.source() instanceof StageInput input) {
                reached.addAll(input.anchors());
            }
        });
        return new Stage(
                ++lastStage,
                fragment.plan(),
                columns,
                fragment.onDriver(),
                routing,
                filters,
                wanted.stream().filter(reached::contains).toList());
    }

    /** Runs a stage into the driver if it gives at most {@code maxHeldBytes}, and otherwise into shuffle files. */
    Output run(Stage stage, long maxHeldBytes) {
        long most = stage.onDriver() ? Long.MAX_VALUE : maxHeldBytes;
        Output held = most == 0 ? null : runner.collect(stage, most);
        return held != null ? held : runner.shuffle(stage);
    }

    /** A task for each of the table's partitions. */
    Fragment lent(Plan.Scan scan) {
        Fragment rows = partitioned(runner.lend(++lastStage, scan.withFilters(List.of())));
        return Fragment.onCluster(((Plan.Scan) rows.plan()).withFilters(scan.filters()));
    }

    /** Runs a fragment, into the driver if its rows are few. */
    Output run(Fragment fragment, Set<Column> needed, Routing routing) {
        boolean few = Sizes.rows(fragment.plan()) <= options.localRows();
        return run(cut(fragment, fragment.only(needed), routing, List.of()), few ? COLLECTED_BYTES : 0);
    }

    /** The partitions shared out among tasks, or all on the driver if it has them and they are few. */
    Fragment read(Output output) {
        return suitsDriver(output) ? whole(output) : partitioned(output);
    }

    boolean suitsDriver(Output output) {
        return output.held() && output.rows() <= TOLERANCE * options.localRows();
    }

    Fragment partitioned(Output output) {
        return partitioned(output, portions.merged(output));
    }

    static Fragment partitioned(Output output, List<Portion> portions) {
        return new Fragment(
                StageInput.scan(output, Reading.PARTITION, portions),
                false,
                output.stage().routing() instanceof Routing.Hash hash
                        ? new Placement.Hashed(hash.keys(), Map.of(), portions)
                        : Placement.ANYWHERE);
    }

    /** A task for each range of the key. */
    static Fragment ranged(Output output, Routing.Keys routing) {
        KeyRanges ranges = routing.ranges();
        List<Portion> portions = IntStream.range(0, ranges.count())
                .mapToObj(range -> new Portion(range, range + 1))
                .toList();
        return new Fragment(
                StageInput.scan(output, Reading.PARTITION, portions),
                false,
                new Placement.Ranged(ranges, Set.of(routing.key())));
    }

    /** All rows in order, on the driver if it has them, and otherwise in one task. */
    static Fragment whole(Output output) {
        return new Fragment(StageInput.scan(output, Reading.GATHER), output.held());
    }

    Fragment gather(Fragment fragment, Set<Column> needed) {
        return fragment.isWhole() ? fragment : whole(run(fragment, needed, inOrder(fragment)));
    }

    /** Brings together the rows that agree on the keys: all rows, if there is no key. */
    Fragment group(Fragment fragment, Set<Column> needed, List<? extends Expression> keys) {
        if (keys.isEmpty()) {
            return gather(fragment, needed);
        }
        return fragment.keepsTogether(keys) ? fragment : read(run(fragment, needed, byHash(keys)));
    }

    Fragment toCluster(Fragment fragment, Set<Column> needed) {
        return fragment.onDriver() ? partitioned(run(fragment, needed, inOrder(fragment))) : fragment;
    }
}
