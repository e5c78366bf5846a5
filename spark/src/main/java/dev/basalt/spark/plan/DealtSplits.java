package dev.basalt.spark.plan;

import dev.basalt.engine.evaluate.ScanRequests;
import dev.basalt.engine.evaluate.StatisticsPruning;
import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some splits of a table, shared out among tasks in consecutive runs, or by ranges of a key. In a stage's plan, a task gets only its name and fields. */
public final class DealtSplits implements TableSource {
    private static final long serialVersionUID = 1;

    private final int id;
    private final String name;
    private final List<Field> fields;
    private final int tasks;
    private final transient TableSource table;
    private final transient int[] splits;

    /** Null unless the tasks are divided by the values of {@code keyField}. */
    private final @Nullable KeyRanges ranges;

    private final int keyField;
    private final transient List<int[]> shares;

    private DealtSplits(
            int id, TableSource table, int[] splits, List<int[]> shares, int keyField, @Nullable KeyRanges ranges) {
        this.id = id;
        this.name = table.name();
        this.fields = table.fields();
        this.table = table;
        this.splits = splits;
        this.shares = shares;
        this.tasks = shares.size();
        this.keyField = keyField;
        this.ranges = ranges;
    }

    /** Assigns to tasks the splits that statistics and the filters do not rule out, so that no task is left with nothing but pruning. */
    static DealtSplits of(int id, Plan.Scan scan, DynamicFilters known, int mostTasks) {
        TableSource table = ScanRequests.starting(scan, known).source();
        Expression condition = Expressions.and(scan.filters());
        int[] splits = IntStream.range(0, table.splitCount())
                .filter(split -> StatisticsPruning.of(
                                condition, column -> table.statistics(split, scan.fieldOf(column)), known)
                        .canBeTrue())
                .toArray();
        int tasks = Math.clamp(splits.length, 1, mostTasks);
        IntUnaryOperator first = task -> (int) ((long) splits.length * task / tasks);
        List<int[]> runs = IntStream.range(0, tasks)
                .mapToObj(task -> Arrays.copyOfRange(splits, first.applyAsInt(task), first.applyAsInt(task + 1)))
                .toList();
        return new DealtSplits(id, table, splits, runs, -1, null);
    }

    /** Empty once the tasks are divided by ranges. */
    Optional<SplitBounds> bounds(int field) {
        return ranges == null
                ? SplitBounds.of(fields.get(field).type(), splits, split -> table.statistics(split, field))
                : Optional.empty();
    }

    /** The same splits with a task for each range of a field, if that suits them. */
    Optional<DealtSplits> byRanges(int field, KeyRanges wanted) {
        return bounds(field)
                .flatMap(bounds -> bounds.shares(wanted))
                .map(ranged -> new DealtSplits(id, table, splits, ranged, field, wanted));
    }

    /** A scan's conditions in one task. */
    List<Expression> filtersOf(Plan.Scan scan, int task) {
        if (ranges == null) {
            return scan.filters();
        }
        Column key = scan.output().get(scan.fields().indexOf(keyField));
        return Stream.concat(ranges.conditions(key, task).stream(), scan.filters().stream())
                .toList();
    }

    /** Tells it from the query's other scans. */
    public int id() {
        return id;
    }

    int tasks() {
        return tasks;
    }

    /** Only on the driver. */
    public TableSource shareOf(int task) {
        return table.onlySplits(shares.get(task));
    }

    @Override
    public Optional<String> report() {
        return Optional.of("the driver gave out %s%d of %d row groups%s"
                .formatted(
                        table.report().map(files -> files + ", ").orElse(""),
                        splits.length,
                        table.splitCount(),
                        ranges == null
                                ? ""
                                : ", by ranges of " + fields.get(keyField).name()));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public long rowCount() {
        return table.rowCount();
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return table.statistics(field);
    }

    @Override
    public int splitCount() {
        return splits.length;
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        throw new IllegalStateException("the splits of " + name + " are not bound");
    }
}
