package dev.basalt.spark.plan;

import dev.basalt.engine.evaluate.StatisticsPruning;
import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some splits of a table, to be shared out in consecutive runs among so many tasks. */
record DealtSplits(TableSource table, int[] splits, int tasks) implements TableSource {
    /** Assigns to tasks the splits that statistics do not rule out, so that no task is left with nothing but pruning. */
    static Plan.Scan deal(Plan.Scan scan, int mostTasks) {
        TableSource table = scan.source();
        Expression condition = Expressions.and(scan.filters());
        DynamicFilters none = new DynamicFilters();
        int[] splits = IntStream.range(0, table.splitCount())
                .filter(split -> StatisticsPruning.of(
                                condition, column -> table.statistics(split, scan.fieldOf(column)), none)
                        .canBeTrue())
                .toArray();
        return new Plan.Scan(
                new DealtSplits(table, splits, Math.clamp(splits.length, 1, mostTasks)),
                scan.fields(),
                scan.output(),
                scan.filters());
    }

    DealtSplits shareOf(int task) {
        return new DealtSplits(table, Arrays.copyOfRange(splits, firstOf(task), firstOf(task + 1)), 1);
    }

    private int firstOf(int task) {
        return (int) ((long) splits.length * task / tasks);
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public List<Field> fields() {
        return table.fields();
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
    public ColumnStatistics statistics(int split, int field) {
        return table.statistics(splits[split], field);
    }

    @Override
    public int splitCount() {
        return splits.length;
    }

    @Override
    public long storedBytes(int field) {
        return table.storedBytes(field);
    }

    @Override
    public SplitReader open(List<Integer> fields, ScanOptions options) {
        SplitReader reader = table.open(fields, options);
        return new SplitReader() {
            @Override
            public void start(int split) {
                reader.start(splits[split]);
            }

            @Override
            public @Nullable Dictionary completeDictionary(int column) {
                return reader.completeDictionary(column);
            }

            @Override
            public int next(int maxRows) {
                return reader.next(maxRows);
            }

            @Override
            public Vector read(int column, int @Nullable [] rows, int count) {
                return reader.read(column, rows, count);
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }
}
