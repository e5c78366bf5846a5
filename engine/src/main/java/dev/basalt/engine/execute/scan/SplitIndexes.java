package dev.basalt.engine.execute.scan;

import dev.basalt.engine.evaluate.StatisticsPruning;
import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.evaluate.dynamic.KeySet;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.vector.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/** Uses what a reader knows of a split beyond its statistics: which values it lacks, and the statistics of its pages. */
final class SplitIndexes {
    private final Plan.Scan scan;
    private final SplitReader reader;
    private final DynamicFilters dynamicFilters;
    private final Map<Column, List<PageRange>> stretches = new HashMap<>();

    private final Map<Column, Predicate<Value>> tests = new HashMap<>();

    /** The ranges of rows that filters have ruled out, by their first rows. They may overlap. */
    private final PriorityQueue<Gap> gaps = new PriorityQueue<>(Comparator.comparingLong(Gap::from));

    private SplitRange piece = new SplitRange(0, 0, 0, false);
    private long position;

    private record Gap(long from, long to, ScanFilter filter) {}

    SplitIndexes(Plan.Scan scan, SplitReader reader, DynamicFilters dynamicFilters) {
        this.scan = scan;
        this.reader = reader;
        this.dynamicFilters = dynamicFilters;
    }

    /** Comes after the reader has started the split. */
    void start(SplitRange next) {
        piece = next;
        position = 0;
        stretches.clear();
        tests.clear();
        gaps.clear();
    }

    /** False if the condition needs a value that the split is known to lack. */
    boolean mayMatch(Expression condition) {
        return switch (condition) {
            case Expression.And and -> and.operands().stream().allMatch(this::mayMatch);
            case Expression.Or or -> or.operands().stream().anyMatch(this::mayMatch);
            case Expression.Comparison(Relation relation, Expression input, Expression.Constant(Value value))
            when relation == Relation.EQUAL -> mayHave(input, test -> test.test(value));
            case Expression.InList list ->
                mayHave(
                        list.input(),
                        test -> list.values().size() > KeySet.Listed.MAX_VALUES
                                || list.values().stream().anyMatch(test));
            case Expression.DynamicFilter dynamic -> {
                KeyFilter filter = dynamicFilters.get(dynamic.id());
                yield filter == null
                        || filter.passesNull()
                        || mayHave(
                                dynamic.input(),
                                test -> filter.mayPassAny(dynamic.input().type(), test));
            }
            default -> true;
        };
    }

    /** Runs a search with the reader's test for the values of a column, or of an integer column that has been widened. */
    private boolean mayHave(Expression input, Predicate<Predicate<Value>> search) {
        Expression stored = input instanceof Expression.Cast cast
                        && cast.type().isInteger()
                        && cast.input().type().isInteger()
                ? cast.input()
                : input;
        if (!(stored instanceof Column column)) {
            return true;
        }
        return search.test(value -> !value.isNull()
                && tests.computeIfAbsent(column, this::readTest)
                        .test(stored == input ? value : Value.ofWide(column.type(), value.high(), value.bits())));
    }

    private Predicate<Value> readTest(Column column) {
        return Objects.requireNonNullElse(reader.mayHave(scan.output().indexOf(column)), value -> true);
    }

    /** Rules out the stretches of rows in which statistics show that the filter passes nothing. */
    void exclude(ScanFilter filter) {
        if (StatisticsPruning.of(filter.condition, unused -> ColumnStatistics.NO_ROWS, dynamicFilters)
                .canBeTrue()) {
            return;
        }
        Map<Column, NavigableMap<Long, ColumnStatistics>> known = new HashMap<>();
        NavigableSet<Long> ends = new TreeSet<>();
        for (int index : filter.columns) {
            Column column = scan.output().get(index);
            NavigableMap<Long, ColumnStatistics> byFirstRow = new TreeMap<>();
            byFirstRow.put(0L, scan.source().statistics(piece.split(), scan.fieldOf(column)));
            long row = 0;
            for (PageRange stretch : stretches.computeIfAbsent(column, unused -> reader.stretches(index))) {
                byFirstRow.put(row, stretch.statistics());
                row += stretch.rows();
                ends.add(row);
            }
            known.put(column, byFirstRow);
        }
        for (long end : ends) {
            long from = Objects.requireNonNullElse(ends.lower(end), 0L);
            Function<Column, ColumnStatistics> columns = column ->
                    Objects.requireNonNull(known.get(column)).floorEntry(from).getValue();
            if (!StatisticsPruning.of(filter.condition, columns, dynamicFilters).canBeTrue()) {
                gaps.add(new Gap(from, end, filter));
            }
        }
    }

    /** Moves the reader to its next batch of rows that are not ruled out, and returns its size. */
    int next(int maxRows) {
        if (position < piece.from() && piece.seeks()) {
            reader.skip(piece.from());
            position = piece.from();
        }
        while (position < piece.from()) {
            int passed = reader.next((int) Math.min(maxRows, piece.from() - position));
            if (passed == 0) {
                return 0;
            }
            position += passed;
        }
        while (!gaps.isEmpty() && gaps.element().from <= position) {
            Gap gap = gaps.remove();
            long skipped = Math.min(gap.to, piece.to()) - position;
            if (skipped > 0) {
                reader.skip(skipped);
                gap.filter.rowsSkipped.add(skipped);
                position += skipped;
            }
        }
        long end = gaps.isEmpty() ? piece.to() : Math.min(gaps.element().from, piece.to());
        int count = end == position ? 0 : reader.next((int) Math.min(maxRows, end - position));
        position += count;
        return count;
    }
}
