package dev.basalt.spark.plan;

import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.execute.write.ChangeTasks;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.PartitionedSource;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Walks a plan from the leaves up, and cuts a stage wherever an operator needs rows that are in other tasks. */
public final class Distributor {
    /** A task gives a large result in up to so many pieces, which the driver fetches as they are read. */
    private static final int RESULT_PIECES = 32;

    private final Exchanges exchanges;
    private final Ids ids;
    private final Function<Plan.Write, Optional<ChangeTasks>> changeTasks;
    private final Predicate<Serializable> canShip;
    private final Map<Integer, Output> shares = new HashMap<>();

    /** How a query ends. */
    public sealed interface Ending {
        /** With a stage on the driver, which has not run yet. */
        record OnDriver(Stage stage) implements Ending {}

        /** With its rows in shuffle files, in the order of the partitions. */
        record Shuffled(Output output) implements Ending {}
    }

    /**
     * @param canShip whether another JVM can read a table or a plan
     * @param changeTasks how tasks can do a write, if they can
     */
    public Distributor(
            StageRunner runner,
            ClusterOptions options,
            int cores,
            Ids ids,
            Predicate<Serializable> canShip,
            Function<Plan.Write, Optional<ChangeTasks>> changeTasks) {
        this.exchanges = new Exchanges(runner, options, cores, new Clustering(options, this::tasksCanRead));
        this.ids = ids;
        this.canShip = canShip;
        this.changeTasks = changeTasks;
    }

    /** Runs all stages but the driver's last. A query that calls an application's function which cannot be serialized stays on the driver.
     * If the rows are for a writer and end up in tasks, those write them, and the query gives their messages. */
    public Ending distribute(Plan plan, List<Column> columns, @Nullable SharedWriter writer, boolean staysOnCluster) {
        Plan withoutTables = Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Scan scan
                        ? Plans.filter(Plan.Values.empty(scan.output()), scan.filters())
                        : node);
        Fragment top = isLocal(plan) || !canShip.test(withoutTables)
                ? Fragment.onDriver(plan)
                : plan instanceof Plan.Write write && !Plans.writes(write.input())
                        ? write(write, changeTasks.apply(write))
                        : fragment(plan, Set.copyOf(columns));
        List<Column> fileKeys = writer == null
                ? List.of()
                : writer.fileKeys().stream().map(columns::get).toList();
        boolean grouped = !fileKeys.isEmpty() && !sorts(plan);
        if (grouped) {
            top = exchanges.group(top, Set.copyOf(columns), fileKeys);
        }
        List<Column> given = columns;
        if (!top.onDriver()) {
            Stage stage =
                    exchanges.cut(top, columns, new Routing.InOrder(Tasks.count(top.plan()), RESULT_PIECES), List.of());
            long most = Exchanges.COLLECTED_BYTES;
            boolean few = !staysOnCluster && Sizes.bytes(top.plan(), columns) <= Exchanges.TOLERANCE * most;
            if (writer != null) {
                SharedWriter.TaskWriterFactory taskWriters = writer.taskWriters(stage.tasks(), grouped);
                stage = stage.writtenBy(taskWriters, ids.column("message", Type.BLOB));
                given = stage.columns();
                few |= taskWriters.writesFiles();
            }
            Output output = exchanges.run(stage, few ? most : 0);
            if (!output.held()) {
                return new Ending.Shuffled(output);
            }
            top = Exchanges.whole(output);
        }
        return new Ending.OnDriver(exchanges.cut(top, given, Exchanges.inOrder(top), List.of()));
    }

    /** The plan's rows, with at least those of its columns that are needed. */
    private Fragment fragment(Plan plan, Set<Column> needed) {
        if (isLocal(plan)) {
            return onDriver(plan);
        }
        Set<Column> read = new HashSet<>(needed);
        read.addAll(Expressions.columns(Plans.expressions(plan)));
        return switch (plan) {
            case Plan.Scan scan -> scan(scan, needed);
            case Plan.Values values -> onDriver(plan);
            case Plan.Write write -> write(write, Optional.empty());
            case Plan.Recursion recursion -> onDriver(plan);
            case Plan.Filter filter -> fragment(filter.input(), read).under(filter);
            case Plan.Unnest unnest -> fragment(unnest.input(), read).under(unnest);
            case Plan.Project project -> project(project, needed);
            case Plan.Join join -> new Joins(exchanges, join, read).plan(input -> fragment(input, read));
            case Plan.Aggregate aggregate ->
                new Aggregations(exchanges, ids, aggregate)
                        .plan(fragment(aggregate.input(), Expressions.columns(Plans.expressions(aggregate))));
            case Plan.Sort sort -> new Orderings(exchanges, read).sort(sort, fragment(sort.input(), read));
            case Plan.Limit limit -> new Orderings(exchanges, read).limit(limit, fragment(limit.input(), read));
            case Plan.TopN top -> new Orderings(exchanges, read).top(top, fragment(top.input(), read));
            case Plan.GroupLimit limit ->
                new Orderings(exchanges, read).groupLimit(limit, fragment(limit.input(), read));
            case Plan.Window window ->
                exchanges
                        .group(
                                exchanges.clustering().together(fragment(window.input(), read), window.partition()),
                                read,
                                window.partition())
                        .under(window);
            case Plan.Union union -> union(union, needed);
            case Plan.MaterializedCte share -> share(share, needed);
            case Plan.CteScan scan -> {
                Fragment rows = exchanges.read(Objects.requireNonNull(shares.get(scan.id())));
                yield rows.then(renamed(rows, scan));
            }
        };
    }

    /** Whether all of the plan's input is so small that the driver is done before a stage would have started. */
    private boolean isLocal(Plan plan) {
        return !Plans.contains(plan, node -> switch (node) {
            case Plan.Scan scan ->
                scan.source() instanceof ClusterRows
                        || scan.source().rowCount() > exchanges.options().localRows();
            case Plan.CteScan scan -> shares.containsKey(scan.id()) && !exchanges.suitsDriver(shares.get(scan.id()));
            default -> false;
        });
    }

    private Fragment onDriver(Plan plan) {
        return Fragment.onDriver(Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.CteScan scan && shares.containsKey(scan.id())
                        ? renamed(Exchanges.whole(shares.get(scan.id())), scan)
                        : node));
    }

    /** The driver reads a table that only it can, such as one in memory, and distributes the rows that pass its filters. */
    private Fragment scan(Plan.Scan scan, Set<Column> needed) {
        int partitions = exchanges.options().partitions();
        TableSource table = scan.source();
        if (table instanceof ClusterRows) {
            return exchanges.lent(scan);
        }
        if (tasksCanRead(table)) {
            // A task prunes the row groups of one file just as well.
            boolean hasFiles = table.narrows() || (table instanceof PartitionedSource files && files.partCount() > 1);
            DealtSplits dealt = DealtSplits.of(
                    ids.next(), scan, hasFiles ? exchanges.knownTo(scan) : new DynamicFilters(), partitions);
            return Fragment.onCluster(new Plan.Scan(dealt, scan.fields(), scan.output(), scan.filters()));
        }
        Routing evenly = new Routing.Evenly(Math.ceilDiv(scan.source().rowCount(), partitions), partitions);
        return exchanges.read(exchanges.run(Fragment.onDriver(scan), needed, evenly));
    }

    private boolean tasksCanRead(TableSource table) {
        return !(table instanceof LocalSource || table instanceof ClusterRows)
                && (table.narrows() || canShip.test(table.onlySplits(new int[0])));
    }

    /** An exchange would lose an order that the files are meant to have. */
    private static boolean sorts(Plan plan) {
        return Plans.contains(plan, node -> node instanceof Plan.Sort || node instanceof Plan.TopN);
    }

    /** The driver changes the table. It gathers the rows, or the messages of tasks that have written them to files. */
    private Fragment write(Plan.Write write, Optional<ChangeTasks> byTasks) {
        Set<Column> read = Expressions.columns(Plans.expressions(write));
        Fragment input = fragment(write.input(), read);
        if (byTasks.isPresent() && !input.onDriver()) {
            ChangeTasks tasks = byTasks.get();
            Fragment rows = tasks.fileKeys().isEmpty() || sorts(write)
                    ? input
                    : exchanges.toCluster(exchanges.group(input, read, tasks.fileKeys()), read);
            Column message = ids.column("message", Type.BLOB);
            Stage stage = exchanges
                    .cut(rows, tasks.layout(), Exchanges.inOrder(rows), List.of())
                    .writtenBy(tasks, message);
            return Fragment.onDriver(tasks.receiving(
                    write, Exchanges.whole(exchanges.run(stage, Long.MAX_VALUE)).plan(), message));
        }
        return (input.onDriver()
                        ? input
                        : Exchanges.whole(exchanges.run(
                                exchanges.cut(input, input.only(read), Exchanges.inOrder(input), List.of()),
                                Long.MAX_VALUE)))
                .under(write);
    }

    private Fragment project(Plan.Project project, Set<Column> needed) {
        List<Plan.Assignment> kept = project.assignments().stream()
                .filter(assignment -> needed.contains(assignment.column()))
                .toList();
        Fragment input = fragment(
                project.input(),
                Expressions.columns(
                        kept.stream().map(Plan.Assignment::expression).toList()));
        return input.then(new Plan.Project(input.plan(), kept));
    }

    private Fragment union(Plan.Union union, Set<Column> needed) {
        List<Column> output = union.output().stream().filter(needed::contains).toList();
        List<List<Column>> sources = union.branches().stream()
                .map(branch -> output.stream()
                        .map(column -> branch.columns().get(union.output().indexOf(column)))
                        .toList())
                .toList();
        List<Fragment> inputs = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            inputs.add(fragment(union.branches().get(i).plan(), Set.copyOf(sources.get(i))));
        }
        boolean onDriver = inputs.stream().allMatch(Fragment::onDriver);
        List<Plan.Branch> branches = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            Fragment input = onDriver ? inputs.get(i) : exchanges.toCluster(inputs.get(i), Set.copyOf(sources.get(i)));
            branches.add(new Plan.Branch(input.plan(), sources.get(i)));
        }
        return new Fragment(new Plan.Union(output, branches), onDriver);
    }

    /**
     * Runs a materialized CTE as a stage. If a recursive CTE reads it, its rows are collected, since recursions run on the
     * driver.
     */
    private Fragment share(Plan.MaterializedCte share, Set<Column> needed) {
        Set<Column> shared = Plans.sharedColumns(share.body(), share.id());
        Fragment definition = fragment(share.definition(), shared);
        Routing routing = Exchanges.inOrder(definition);
        shares.put(
                share.id(),
                Plans.contains(
                                share.body(),
                                node -> node instanceof Plan.Recursion
                                        && Plans.contains(
                                                node,
                                                part -> part instanceof Plan.CteScan scan && scan.id() == share.id()))
                        ? exchanges.run(
                                exchanges.cut(definition, definition.only(shared), routing, List.of()), Long.MAX_VALUE)
                        : exchanges.run(definition, shared, routing));
        return fragment(share.body(), needed);
    }

    private static Plan renamed(Fragment rows, Plan.CteScan scan) {
        return new Plan.Project(
                rows.plan(),
                IntStream.range(0, scan.output().size())
                        .mapToObj(i -> new Plan.Assignment(
                                scan.output().get(i), scan.sources().get(i)))
                        .toList());
    }
}
