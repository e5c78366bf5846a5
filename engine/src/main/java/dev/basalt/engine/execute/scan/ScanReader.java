package dev.basalt.engine.execute.scan;

import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.evaluate.StatisticsPruning;
import dev.basalt.engine.evaluate.predicate.RangePredicate;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.kernel.Comparisons;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One thread's scan. A split is pruned by its statistics, Bloom filters and dictionaries, and a page by its statistics; in the others each filter reads its columns
 * for the rows that are left, and the remaining columns are read for the survivors alone.
 */
final class ScanReader implements Source.Reader {
    /** A dynamic filter that passes more than this share of a split's first rows is dropped for the rest of it. */
    private static final double USELESS_PASS_RATE = 0.8;

    private static final int TRIAL_ROWS = 4096;

    private final Plan.Scan scan;
    private final int[] outputIndexes;
    private final List<SplitRange> pieces;
    private final QueryContext context;
    private final LongAdder splitsRead;
    private final LongAdder rowsRead;
    private final Reservation memory;
    private final SplitReader reader;
    private final SplitIndexes indexes;
    private final LazyBatch rows;
    private final Batch output;
    private final int batchRows;
    private final Comparisons comparisons;
    private final List<Test> tests = new ArrayList<>();
    private final List<Test> active = new ArrayList<>();
    private SplitRange piece = new SplitRange(0, 0, 0, false);
    private boolean pruned;
    private long[] bits = {};

    private int[] selection = {};

    /** A filter with this thread's selector, and its record in the current split. */
    private static final class Test {
        final ScanFilter filter;
        final Selector selector;
        double rank;
        long tested;
        long passed;

        Test(ScanFilter filter, Selector selector) {
            this.filter = filter;
            this.selector = selector;
        }

        boolean isUseless() {
            return filter.optional && tested >= TRIAL_ROWS && passed > tested * USELESS_PASS_RATE;
        }
    }

    ScanReader(
            Plan.Scan scan,
            List<Column> outputColumns,
            List<ScanFilter> filters,
            List<SplitRange> pieces,
            QueryContext context,
            LongAdder splitsRead,
            LongAdder rowsRead) {
        this.scan = scan;
        this.outputIndexes =
                outputColumns.stream().mapToInt(scan.output()::indexOf).toArray();
        this.pieces = pieces;
        this.comparisons = context.kernels().get(Comparisons.class);
        this.batchRows = BatchSizes.rows(context, scan.output());
        this.context = context;
        this.splitsRead = splitsRead;
        this.rowsRead = rowsRead;
        for (ScanFilter filter : filters) {
            tests.add(new Test(filter, new Selector(filter.condition, scan.output(), context.evaluation())));
        }
        this.memory =
                context.reserve(MemoryTag.SCAN, "the scan of " + scan.source().name());
        this.reader =
                scan.source().open(scan.fields(), new ScanOptions(memory, context.kernels(), context.sharedPages()));
        this.indexes = new SplitIndexes(scan, reader, context.evaluation().dynamicFilters());
        this.rows = new LazyBatch(reader, scan.output().size(), 2 * filters.size());
        this.output = new Batch(outputIndexes.length);
    }

    @Override
    public void start(int morsel) {
        piece = pieces.get(morsel);
        pruned = !chooseTests(piece.split());
        if (!pruned) {
            reader.start(piece.split());
            indexes.start(piece);
            pruned = active.stream().anyMatch(this::lacksValues)
                    || active.stream().anyMatch(this::rejectsDictionary);
        }
        if (!pruned) {
            active.forEach(test -> indexes.exclude(test.filter));
        }
        splitsRead.add(pruned ? 0 : piece.splits());
    }

    @Override
    public @Nullable Batch next() {
        int count = pruned ? 0 : indexes.next(batchRows);
        if (count == 0) {
            return null;
        }
        rowsRead.add(count);
        rows.begin(count);
        for (Test test : active) {
            if (!test.isUseless() && !apply(test)) {
                return output.setSize(0);
            }
        }
        return output.pick(rows.read(outputIndexes), outputIndexes);
    }

    @Override
    public void close() {
        reader.close();
        memory.close();
    }

    /** Lists the filters that the split's statistics leave open, best first. False if one of them rules the split out. */
    private boolean chooseTests(int split) {
        active.clear();
        for (Test test : tests) {
            StatisticsPruning outcomes = StatisticsPruning.of(
                    test.filter.condition,
                    column -> scan.source().statistics(split, scan.fieldOf(column)),
                    context.evaluation().dynamicFilters());
            if (!outcomes.canBeTrue()) {
                test.filter.splitsPruned.add(piece.splits());
                return false;
            }
            if (!outcomes.isAlwaysTrue()) {
                test.rank = test.filter.rank();
                test.tested = 0;
                test.passed = 0;
                active.add(test);
            }
        }
        active.sort(Comparator.comparingDouble(test -> test.rank));
        return true;
    }

    private boolean lacksValues(Test test) {
        if (indexes.mayMatch(test.filter.condition)) {
            return false;
        }
        test.filter.splitsPruned.add(piece.splits());
        return true;
    }

    /**
     * Whether no value of the split's dictionary passes. Only the first filter is asked, whose column is read anyway, and
     * only if it looks for particular values: others seldom reject a whole dictionary that statistics let through.
     */
    private boolean rejectsDictionary(Test test) {
        Expression condition = test.filter.condition;
        if (test != active.getFirst() || !test.filter.looksForValues()) {
            return false;
        }
        int index = test.filter.columns[0];
        Dictionary dictionary =
                Expressions.rejectsNulls(condition, Set.of(scan.output().get(index)))
                        ? reader.completeDictionary(index)
                        : null;
        if (dictionary == null || test.selector.selectsAny(index, dictionary)) {
            return false;
        }
        test.filter.splitsPruned.add(piece.splits());
        return true;
    }

    /** Narrows the batch to the rows that pass, and tells whether any do. */
    private boolean apply(Test test) {
        int tested = rows.size();
        DecidingText text = test.filter.text;
        if (testsEncoded(test.filter)) {
            rows.narrow(selection, comparisons.select(bits, tested, selection));
        } else if (text != null && marksText(test.filter.columns[0], text)) {
            testMarked(test, text);
        } else {
            testDecoded(test);
        }
        int passed = rows.size();
        test.tested += tested;
        test.passed += passed;
        test.filter.rowsTested.add(tested);
        test.filter.rowsPassed.add(passed);
        return passed > 0;
    }

    private void testDecoded(Test test) {
        int passed = test.selector.select(rows.read(test.filter.columns));
        rows.narrow(test.selector.selection(), passed);
    }

    /** Sets {@link #bits} for the rows that are left and may have the text, if the reader can tell those. */
    private boolean marksText(int column, DecidingText text) {
        bits = Selections.ensureBits(bits, rows.originalSize());
        selection = Selections.ensure(selection, rows.size());
        if (!rows.isUnread(column)
                || !reader.mayContain(column, rows.size(), text.text().bytes(), bits)) {
            return false;
        }
        rows.narrowBits(bits);
        return true;
    }

    /** Decodes and tests only the marked rows. The outcome for the others is known. */
    private void testMarked(Test test, DecidingText text) {
        int marked = comparisons.select(bits, rows.size(), selection);
        if (!text.passesWithout()) {
            rows.narrow(selection, marked);
            if (marked > 0) {
                testDecoded(test);
            }
        } else if (marked > 0) {
            int passed = test.selector.select(rows.peek(test.filter.columns[0], selection, marked));
            Selections.invert(bits, rows.size(), bits);
            for (int i = 0; i < passed; i++) {
                int row = selection[test.selector.selection()[i]];
                bits[row >>> 6] |= 1L << row;
            }
            rows.narrow(selection, comparisons.select(bits, rows.size(), selection));
        }
    }

    /** Has the reader set {@link #bits}, if it can do that for a filter. */
    private boolean testsEncoded(ScanFilter filter) {
        RangePredicate.Range range = filter.range;
        if (range == null || !rows.isUntouched(filter.columns[0])) {
            return false;
        }
        bits = Selections.ensureBits(bits, rows.size());
        selection = Selections.ensure(selection, rows.size());
        return reader.between(filter.columns[0], range.low(), range.high(), range.negated(), bits);
    }
}
