package dev.basalt.engine.execute.sort;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.project.Limit;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.io.Reader;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of an order. Each task keeps candidates, and whenever it has twice as many as are wanted cuts them down to
 * the best. The last of those is the boundary: a vectorized test then lets only better rows in, and its first key is
 * published as a dynamic filter. Once the candidates outgrow their room, they go to a full sort, which can spill, and so do
 * all later rows that pass the boundary.
 */
public final class TopN implements Source {
    /** A top-N of no more rows than this gains nothing from a spilling sort, which needs as many in memory. */
    private static final int FEWEST_SORTED = 2;

    private final Plan.TopN plan;
    private final List<Column> layout;
    private final QueryContext context;
    private final Reservation memory;
    private final int wanted;
    private final Candidates overall;
    private final Profile profile;
    private final Spill spill;
    private volatile @Nullable Sort sort;

    private TopN(Plan.TopN plan, Flow input) {
        this.plan = plan;
        this.layout = input.layout();
        this.context = input.context();
        this.memory = context.reserve(MemoryTag.ORDER_BY, "a top-N sort");
        this.wanted = Math.toIntExact(plan.limit() + plan.offset());
        this.profile = context.profile(plan);
        this.spill = new Spill(context, memory, profile);
        this.overall = new Candidates();
        memory.onClose(() -> overall.rows = new Batch(0));
    }

    /** The limit must be at least 1. */
    public static Flow plan(Plan.TopN plan, Flow input) {
        TopN top = new TopN(plan, input);
        input.into(top.profile, () -> top.new Candidates());
        return Flow.from(top.context, top.profile, top, top.layout).holding(top.memory);
    }

    @Override
    public int morsels() {
        return 1;
    }

    @Override
    public Reader open() {
        if (sort != null) {
            return new SortReader();
        }
        OrderedRows rows = new OrderedRows(layout.size(), BatchSizes.rows(context, layout));
        return new Reader() {
            @Override
            public void start(int morsel) {
                Batch best = overall.rows;
                rows.start(best, order(best), (int) plan.offset(), Math.min(wanted, best.size()));
            }

            @Override
            public @Nullable Batch next() {
                return rows.next();
            }
        };
    }

    private Batch noRows() {
        return new Batch(
                layout.stream()
                        .map(column -> FlatVector.create(column.type().layout(), 0))
                        .toArray(FlatVector[]::new),
                0);
    }

    private synchronized Sort sort() {
        if (sort == null) {
            sort = Sort.within(memory, context, layout, plan.keys(), profile);
        }
        return sort;
    }

    /** Cutting the candidates down, or handing them to the sort, makes a copy of them. */
    private boolean needsSort() {
        return sort != null || (wanted > FEWEST_SORTED && spill.isNeededFor(2 * memory.held()));
    }

    /** Reads the sort's ranges one after the other, as far as the wanted rows reach. */
    private final class SortReader implements Reader {
        private final Limit limit = new Limit(plan.limit(), plan.offset());
        private @Nullable Reader ranges;
        private int rangeCount;
        private int range;

        @Override
        public void start(int morsel) {
            overall.handOver();
            overall.finishRuns();
            Source sorted = sort().read();
            rangeCount = sorted.morsels();
            if (rangeCount > 0) {
                ranges = sorted.open();
                ranges.start(0);
            }
        }

        @Override
        public @Nullable Batch next() {
            while (ranges != null && range < rangeCount && !limit.isSatisfied()) {
                TaskContext.checkpoint();
                Batch batch = ranges.next();
                Batch passed = batch == null ? null : Scratch.briefly(() -> limit.apply(batch));
                if (passed != null) {
                    return passed;
                }
                if (batch == null && ++range < rangeCount) {
                    ranges.start(range);
                }
            }
            return null;
        }

        @Override
        public void close() {
            if (ranges != null) {
                ranges.close();
            }
        }
    }

    /** Uses a new sorter each time, since an old one would keep the strings of dropped rows reachable. */
    private int[] order(Batch batch) {
        return new RowSorter(plan.keys(), layout).sort(batch);
    }

    private final class Candidates implements Sink.Writer {

        private final Subset subset =
                new Subset(IntStream.range(0, layout.size()).toArray());
        private Batch rows = noRows();
        private @Nullable Selector better;
        private Sink.@Nullable Writer runs;
        private long reserved;

        @Override
        public void accept(Batch batch) {
            int count = better == null ? batch.size() : better.select(batch);
            if (count == 0) {
                return;
            }
            Batch entering = better == null ? batch : subset.of(batch, better.selection(), count);
            if (count > 2L * wanted) {
                // Most of these would be copied only to be dropped.
                count = wanted;
                entering = best(entering);
            }
            if (runs != null) {
                runs.accept(entering);
                return;
            }
            append(entering, count);
            reserve(rows.retainedBytes());
            if (needsSort()) {
                handOver();
            } else if (rows.size() >= (better == null ? wanted : 2L * wanted)) {
                Batch best = best(rows);
                // The copy is made while the candidates are still there.
                reserve(reserved + Math.min(reserved, BatchCutter.bytes(best, 0, wanted)));
                rows = best.copy();
                reserve(rows.retainedBytes());
                setBoundary();
            }
        }

        /** Moves the candidates to the sort. The boundary stays as it is. */
        private void handOver() {
            if (runs == null) {
                runs = sort().writer();
            }
            inPieces(runs);
            rows = noRows();
            reserve(0);
        }

        private void finishRuns() {
            if (runs != null) {
                runs.finish();
                runs = null;
            }
        }

        private void inPieces(Sink.Writer writer) {
            if (rows.size() > 0) {
                BatchCutter cutter = BatchCutter.forCopying(BatchSizes.bytes(context));
                cutter.start(rows);
                for (Batch piece = cutter.next(); piece != null; piece = cutter.next()) {
                    writer.accept(piece);
                }
            }
        }

        private void append(Batch entering, int count) {
            for (int column = 0; column < layout.size(); column++) {
                FlatVector into = rows.flat(column);
                FlatVector from = entering.flat(column);
                // The candidates are reserved as a whole, and are no scratch.
                Scratch.runBriefly(() -> into.copy(from, 0, rows.size(), count));
            }
            rows.setSize(rows.size() + count);
        }

        private void reserve(long bytes) {
            if (bytes > reserved) {
                memory.grow(bytes - reserved);
            } else {
                memory.shrink(reserved - bytes);
            }
            reserved = bytes;
        }

        @Override
        public void finish() {
            if (sort != null) {
                handOver();
                finishRuns();
                return;
            }
            synchronized (overall) {
                if (overall.rows.size() == 0) {
                    overall.takeOver(this);
                } else {
                    inPieces(overall);
                    overall.finishRuns();
                }
            }
            reserve(0);
            rows = new Batch(0);
        }

        private void takeOver(Candidates other) {
            rows = other.rows;
            reserved += other.reserved;
            other.reserved = 0;
        }

        /** The wanted number of rows, in order, borrowed from a batch that has at least as many. */
        private Batch best(Batch batch) {
            int[] order = Scratch.briefly(() -> order(batch));
            Batch best = new Batch(layout.size()).setSize(wanted);
            for (int column = 0; column < layout.size(); column++) {
                best.setColumn(column, pick(batch.column(column), order));
            }
            return best;
        }

        private Vector pick(Vector column, int[] order) {
            return Scratch.briefly(() -> new Gatherer().gather(column, order, wanted));
        }

        private void setBoundary() {
            if (better != null) {
                better.release();
            }
            Expression isBetter = SortKey.before(
                    plan.keys(), plan.keys().stream().map(this::boundary).toList());
            better = new Selector(isBetter, layout, context.evaluation());
            if (plan.filter() != null) {
                publish(plan.filter(), plan.keys().getFirst());
            }
        }

        /** The bound is inclusive, since later keys may still put a row that ties on this one ahead. */
        private void publish(int filter, SortKey key) {
            Value boundary = boundary(key);
            if (!boundary.isNull()) {
                context.evaluation()
                        .dynamicFilters()
                        .tighten(filter, KeyFilter.bounded(boundary, !key.descending(), key.nullsFirst()));
            } else if (key.nullsFirst()) {
                context.evaluation().dynamicFilters().tighten(filter, KeyFilter.noValues(true));
            }
        }

        private Value boundary(SortKey key) {
            return rows.column(layout.indexOf(key.column())).get(key.column().type(), wanted - 1);
        }
    }
}
