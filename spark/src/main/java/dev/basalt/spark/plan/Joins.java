package dev.basalt.spark.plan;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Distributes a join. The build side runs first, so its size is known when the method is chosen, and its filters are complete before any of
 * the probe side is scanned. Only two sides that are both {@link Clustering clustered} by a key share a stage.
 */
final class Joins {
    private final Exchanges exchanges;
    private final Plan.Join join;
    private final Set<Column> read;
    private final List<JoinKey> keys;

    Joins(Exchanges exchanges, Plan.Join join, Set<Column> read) {
        this.exchanges = exchanges;
        this.join = join;
        this.read = read;
        this.keys = JoinKey.of(join);
    }

    /** A key by whose ranges the probe side's table can be scanned. */
    private record RangedKey(JoinKey key, KeyRanges ranges) {}

    Fragment plan(Function<Plan, Fragment> distribute) {
        Fragment input = distribute.apply(join.right());
        Optional<RangedKey> ranged = rangedKey(input);
        Optional<Fragment> fused =
                ranged.filter(unused -> isScan(join.left())).flatMap(by -> inOneStage(input, by, distribute));
        if (fused.isPresent()) {
            return fused.get();
        }
        boolean mayVary = Determinism.mayVary(join.right());
        Output build = build(input, ranged, mayVary);
        // Rows that the driver holds are never computed again.
        List<Plan.JoinFilter> filters =
                mayVary && !build.held() ? List.of() : build.stage().filters();
        return exchanges.below(
                filters.stream().map(Plan.JoinFilter::id).toList(),
                () -> probe(distribute.apply(join.left()), build, ranged));
    }

    /** A small build side is better broadcast. Its filters may then spare the driver most of the table's footers. */
    private Optional<RangedKey> rangedKey(Fragment build) {
        if (build.onDriver() || Sizes.rows(build.plan()) <= exchanges.options().localRows()) {
            return Optional.empty();
        }
        return keys.stream()
                .flatMap(
                        key -> exchanges
                                .clustering()
                                .rangesOf(join.left(), key.left())
                                .map(ranges -> new RangedKey(key, ranges))
                                .stream())
                .findFirst();
    }

    /** Such a probe side has no earlier stage that would miss the join's filters. */
    private static boolean isScan(Plan plan) {
        return Plans.nodes(plan)
                .allMatch(node ->
                        node instanceof Plan.Scan || node instanceof Plan.Filter || node instanceof Plan.Project);
    }

    /** Both sides are clustered by the key, so each task scans the same range of both. */
    private Optional<Fragment> inOneStage(Fragment build, RangedKey by, Function<Plan, Fragment> distribute) {
        Clustering clustering = exchanges.clustering();
        return clustering
                .divided(build, by.key.right(), by.ranges)
                .flatMap(built -> clustering
                        .divided(distribute.apply(join.left()), by.key.left(), by.ranges)
                        .map(probe -> joined(probe, built, join.filters())));
    }

    /** The rows are partitioned by their keys even if they may be broadcast, which leaves both methods open. */
    private Output build(Fragment input, Optional<RangedKey> ranged, boolean mayVary) {
        Routing routing = ranged.<Routing>map(by -> new Routing.Keys(by.key.right(), by.ranges))
                .orElseGet(() -> keys.isEmpty() ? Exchanges.inOrder(input) : exchanges.byHash(side(JoinKey::right)));
        List<Column> columns = input.only(read);
        long most = exchanges.options().broadcastBytes();
        boolean isSmall = Sizes.bytes(input.plan(), columns) / Exchanges.TOLERANCE <= most;
        long held = isSmall && (mayVary || ranged.isEmpty()) ? most : 0;
        return exchanges.run(
                exchanges.cut(input, columns, routing, mayVary && held == 0 ? List.of() : join.filters()), held);
    }

    private Fragment probe(Fragment input, Output build, Optional<RangedKey> ranged) {
        long most = exchanges.options().broadcastBytes();
        // Whether a build row has a match is known only to a task that sees all the probe rows that it could match.
        boolean tracksBuildRows = join.kind().tracksRight();
        if (keys.isEmpty()) {
            return broadcast(tracksBuildRows ? exchanges.gather(input, read) : input, build);
        }
        boolean canBroadcast = most > 0 && build.bytes() <= most && (input.isWhole() || !tracksBuildRows);
        if (build.stage().routing() instanceof Routing.Keys routing
                && !(canBroadcast && build.rows() <= exchanges.options().localRows())) {
            Optional<Fragment> inPlace = ranged.filter(by -> !crowds(build, input, by.ranges))
                    .flatMap(by -> exchanges.clustering().divided(input, by.key.left(), by.ranges));
            if (inPlace.isPresent()) {
                return joined(inPlace.get(), Exchanges.ranged(build, routing), join.filters());
            }
        }
        return canBroadcast ? broadcast(input, build) : partitioned(input, ranged.isPresent() ? byHash(build) : build);
    }

    /** The ranges were chosen for the probe side alone. The build side may have most of its keys in one, as when they lie beyond the table's. */
    private boolean crowds(Output build, Fragment probe, KeyRanges ranges) {
        return exchanges.portions().isSkewed(build, Sizes.bytes(probe.plan(), probe.only(read)) / ranges.count());
    }

    /** One of the sides has turned out not to suit the ranges that these rows were partitioned for. */
    private Output byHash(Output build) {
        return exchanges.run(
                exchanges.cut(
                        exchanges.partitioned(build),
                        build.stage().columns(),
                        exchanges.byHash(side(JoinKey::right)),
                        List.of()),
                0);
    }

    /** Each task has the whole build side, and so makes the filters for its own scans. */
    private Fragment broadcast(Fragment input, Output build) {
        Fragment probe = build.held() ? input : exchanges.toCluster(input, read);
        StageInput.Reading reading = build.bytes() <= exchanges.options().broadcastBytes() && !probe.isWhole()
                ? StageInput.Reading.SHARED
                : StageInput.Reading.BROADCAST;
        Plan joined = join.with(probe.plan(), StageInput.scan(build, reading), join.conditions());
        return probe.then(joined);
    }

    private Fragment partitioned(Fragment input, Output build) {
        List<Expression> probeKeys = side(JoinKey::left);
        // Rows that are partitioned already stay, unless they are in far fewer tasks than the build side needs.
        if (input.placement() instanceof Placement.Hashed hashed
                && hashed.keys().equals(probeKeys)
                && 2 * hashed.portions().size()
                        >= exchanges.portions().merged(build).size()) {
            return joined(input, Exchanges.partitioned(build, hashed.portions()), List.of());
        }
        Output probe = exchanges.run(exchanges.cut(input, input.only(read), exchanges.byHash(probeKeys), List.of()), 0);
        boolean givesOnlyMatchedLeft =
                join.kind() == JoinKind.INNER || (join.kind().tracksRight() && join.kind() != JoinKind.FULL);
        Portions.Paired portions =
                exchanges.portions().forJoin(probe, build, !join.kind().tracksRight(), givesOnlyMatchedLeft);
        Fragment joined = joined(
                Exchanges.partitioned(probe, portions.probe()),
                Exchanges.partitioned(build, portions.build()),
                List.of());
        return portions.splitsAny() ? Fragment.onCluster(joined.plan()) : joined;
    }

    /** Each task makes the given filters from its own part of the build side, for its own scans. */
    private Fragment joined(Fragment probe, Fragment built, List<Plan.JoinFilter> filters) {
        Plan joined = new Plan.Join(join.kind(), probe.plan(), built.plan(), join.conditions(), join.mark(), filters);
        return switch (join.kind()) {
            case FULL -> Fragment.onCluster(joined);
            case RIGHT, RIGHT_SEMI, RIGHT_ANTI -> built.then(joined);
            default -> probe.then(joined);
        };
    }

    private List<Expression> side(Function<JoinKey, Expression> key) {
        return keys.stream().map(key).toList();
    }
}
