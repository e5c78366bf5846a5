package dev.basalt.engine.execute.scan;

import dev.basalt.engine.evaluate.ScanRequests;
import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.vector.Value;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Scans any table source, with a split or a piece of one as its morsel. */
public final class TableScan implements Source {
    private final Plan.Scan planned;

    /** What is read: the planned scan, or once the dynamic filters are known, perhaps just the rows that an index names or the files that may match. */
    private Plan.Scan scan;

    private boolean usesIndex;
    private final List<Column> output;
    private final QueryContext context;
    private final @Nullable SortKey bestFirst;
    private final int firstSplit;
    private final boolean isHeavy;
    private final List<ScanFilter> filters;
    private final LongAdder splitsRead = new LongAdder();
    private final LongAdder rowsRead = new LongAdder();
    private List<SplitRange> pieces = List.of();

    /**
     * @param bestFirst an order that a top-N above wants of one of the scan's columns. The most promising splits are then
     *     read first, so that its dynamic filter prunes the others.
     * @param firstSplit those before it are not read
     * @param isHeavy whether each row takes so much work later on that even small splits are to be cut
     */
    public TableScan(
            Plan.Scan scan,
            List<Column> output,
            @Nullable SortKey bestFirst,
            int firstSplit,
            boolean isHeavy,
            QueryContext context) {
        this.isHeavy = isHeavy;
        this.firstSplit = firstSplit;
        this.planned = scan;
        this.scan = scan;
        this.output = output;
        this.context = context;
        this.bestFirst = bestFirst;
        this.filters = ScanFilter.of(scan);
        context.sharedPages().expect(scan.source(), scan.fields());
        Profile profile = context.profile(scan);
        profile.note(() -> usesIndex
                ? "read " + rowsRead.sum() + " rows by an index"
                : "read %s%d of %d row groups, %d rows"
                        .formatted(
                                this.scan
                                        .source()
                                        .report()
                                        .map(text -> text + ", ")
                                        .orElse(""),
                                splitsRead.sum(),
                                pieces.stream().mapToInt(SplitRange::splits).sum(),
                                rowsRead.sum()));
        filters.forEach(filter -> profile.note(() -> filter.report(context.evaluation())));
    }

    @Override
    public int morsels() {
        DynamicFilters dynamic = context.evaluation().dynamicFilters();
        Plan.Scan indexed = IndexedScan.of(planned, dynamic);
        usesIndex = indexed != planned;
        scan = ScanRequests.starting(indexed, dynamic);
        IntStream all = IntStream.range(firstSplit, scan.source().splitCount());
        int[] splits = bestFirst == null
                ? all.toArray()
                : all.boxed()
                        .sorted(byPromise(bestFirst))
                        .mapToInt(split -> split)
                        .toArray();
        pieces = SplitRange.of(scan, splits, context.options().threads(), isHeavy);
        filters.forEach(filter -> filter.weigh(usesIndex ? planned : scan));
        return pieces.size();
    }

    @Override
    public Reader open() {
        return new ScanReader(scan, output, filters, pieces, context, splitsRead, rowsRead);
    }

    private Comparator<Integer> byPromise(SortKey key) {
        int field = scan.fieldOf(key.column());
        Comparator<Value> ascending = Value::compare;
        Comparator<@Nullable Value> order = Comparator.nullsFirst(key.descending() ? ascending.reversed() : ascending);
        return (one, other) -> order.compare(bestValue(one, field, key), bestValue(other, field, key));
    }

    private @Nullable Value bestValue(int split, int field, SortKey key) {
        ColumnStatistics statistics = scan.source().statistics(split, field);
        return key.descending() ? statistics.maximum() : statistics.minimum();
    }
}
