package dev.basalt.engine.execute.join.spill;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.evaluate.dynamic.KeyCollector;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.execute.exchange.HashRouter;
import dev.basalt.engine.execute.join.JoinSpec;
import dev.basalt.engine.execute.join.build.BuildSteps;
import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.execute.join.probe.Probe;
import dev.basalt.engine.execute.join.probe.RemainingBuildRows;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.pipeline.Transform;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.spill.SpilledPartitions;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Validity;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a join's two inputs go. The build side is collected in a table as long as there is room to build that. Otherwise both
 * sides are partitioned to disk by their keys, and {@link PartitionJoins} joins them partition by partition.
 */
public final class JoinInputs implements Sink {
    private static final int FEWEST_PARTITIONS = 16;
    private static final int MOST_PARTITIONS = 256;

    /**
     * Differs from the hash seed of every exchange. With the same seed, all of a task's rows could fall into one partition again.
     */
    private static final long SEED = -1;

    private final JoinTable table;
    private final JoinSpec spec;
    private final List<Plan.JoinFilter> filters;
    private final double expectedRows;
    private final QueryContext context;
    private final Reservation spillMemory;
    private final Spill spill;
    private final Set<Column> nullable = ConcurrentHashMap.newKeySet();
    private final Map<Integer, KeyFilter> partialFilters = new ConcurrentHashMap<>();
    private volatile @Nullable OnDisk onDisk;

    /** The spilled sides. */
    record OnDisk(int partitions, SpilledPartitions build, SpilledPartitions probe) {}

    public JoinInputs(
            JoinTable table,
            List<Plan.JoinFilter> filters,
            double expectedRows,
            QueryContext context,
            Profile profile) {
        this.table = table;
        this.spec = table.spec();
        this.filters = filters;
        this.expectedRows = expectedRows;
        this.context = context;
        this.spillMemory = context.reserve(MemoryTag.HASH_TABLE, "a hash join");
        this.spill = new Spill(context, spillMemory, profile);
    }

    @Override
    public Writer open() {
        return new BuildWriter();
    }

    /** Adds the steps that follow the build pipeline. */
    public void addSteps(Profile profile) {
        table.addBuildSteps(filters, BuildSteps.scheduled(context, profile, () -> onDisk == null));
        context.addStep(profile, () -> {
            if (onDisk != null) {
                // A thread may have left its last chunk just before another decided to spill.
                new BuildSpiller(onDisk).finish();
                table.memory().close();
                partialFilters.forEach(context.evaluation().dynamicFilters()::publish);
            }
        });
    }

    /** One task's operator for the probe side. */
    public Transform newProbe() {
        OnDisk sides = onDisk;
        if (sides == null) {
            return new Probe(table, null, context);
        }
        HashRouter router = router(sides, JoinKey::left, spec.probeLayout());
        BlockWriter writer = sides.probe.newWriter(sides.partitions);
        BatchCutter pieces = BatchCutter.forCopying(BatchSizes.bytes(context));
        return new Transform() {
            @Override
            public void accept(Batch batch) {
                pieces.start(batch);
            }

            @Override
            public @Nullable Batch next() {
                Batch piece = pieces.next();
                if (piece == null) {
                    return null;
                }
                writer.deal(piece, router.route(piece));
                return new Batch(0);
            }
        };
    }

    /** The rows that come out after the probe side has gone by. */
    public Source remainder() {
        return Source.later(() -> {
            OnDisk sides = onDisk;
            if (sides == null) {
                return spec.kind().tracksRight() ? new RemainingBuildRows(table, context) : null;
            }
            sides.probe.flush();
            return new PartitionJoins(spec, sides, nullable, spill, context);
        });
    }

    public Reservation spillMemory() {
        return spillMemory;
    }

    private synchronized OnDisk moveToDisk() {
        OnDisk sides = onDisk;
        if (sides == null) {
            // Estimates are often far too low, and what has been seen is only the start.
            double bytes = table.peakBytes() * Math.max(4, expectedRows / Math.max(table.rows(), 1));
            int partitions = spec.keys().isEmpty()
                    ? 1
                    : Math.clamp(
                            (long) (2 * bytes * context.options().threads() / room()),
                            FEWEST_PARTITIONS,
                            MOST_PARTITIONS);
            sides = new OnDisk(
                    partitions,
                    new SpilledPartitions(spill, partitions, spillMemory),
                    new SpilledPartitions(spill, partitions, spillMemory));
            onDisk = sides;
        }
        return sides;
    }

    /** The room that there would be without the table's chunks, which have a reservation of their own. */
    private long room() {
        return spill.room(table.memory().held());
    }

    private HashRouter router(OnDisk sides, Function<JoinKey, Expression> side, List<Column> layout) {
        return new HashRouter(
                spec.keys().stream().map(side).map(Column.class::cast).toList(),
                layout,
                sides.partitions,
                SEED,
                context.evaluation());
    }

    private final class BuildWriter implements Writer {
        private final Writer collector = table.open();
        private @Nullable BuildSpiller spiller;

        @Override
        public void accept(Batch batch) {
            if (spiller != null) {
                spiller.accept(batch);
                return;
            }
            collector.accept(batch);
            spillIfNeeded();
        }

        @Override
        public void finish() {
            collector.finish();
            spillIfNeeded();
            if (spiller != null) {
                spiller.finish();
            }
        }

        private void spillIfNeeded() {
            if (spiller == null
                    && (onDisk != null
                            || (table.memory().held() > 0 && spill.isNeededFor(table.peakBytes(), room())))) {
                collector.finish();
                spiller = new BuildSpiller(moveToDisk());
            }
        }
    }

    private final class BuildSpiller {
        private final HashRouter router;
        private final BlockWriter writer;
        private final List<KeyCollector> collectors;
        private final long collectorBytes;

        BuildSpiller(OnDisk sides) {
            router = router(sides, JoinKey::right, spec.buildLayout());
            writer = sides.build.newWriter(sides.partitions);
            int words = Integer.highestOneBit(Math.clamp(
                    room() / context.options().threads() / 64 / Math.max(filters.size(), 1), 1 << 12, 1 << 21));
            collectors = filters.stream()
                    .map(filter -> new KeyCollector(filter, words))
                    .toList();
            collectorBytes = 2L * words * Long.BYTES * filters.size();
            spillMemory.growRegardless(collectorBytes);
            spillChunks();
        }

        void accept(Batch batch) {
            for (int filter = 0; filter < filters.size(); filter++) {
                collectors
                        .get(filter)
                        .add(
                                batch.column(spec.buildLayout()
                                        .indexOf((Column) filters.get(filter).key())),
                                batch.size());
            }
            for (int column = 0; column < batch.width(); column++) {
                if (Validity.countValid(batch.column(column).validity(), batch.size()) < batch.size()) {
                    nullable.add(spec.buildLayout().get(column));
                }
            }
            writer.deal(batch, router.route(batch));
        }

        void finish() {
            spillChunks();
            writer.flush();
            for (int filter = 0; filter < filters.size(); filter++) {
                partialFilters.merge(
                        filters.get(filter).id(),
                        collectors.get(filter).finish(context.options().threads()),
                        KeyFilter::merge);
            }
            spillMemory.shrink(collectorBytes / 2);
        }

        /** Takes other threads' chunks too, since they may have finished. */
        void spillChunks() {
            for (Chunk chunk = table.removeChunk(); chunk != null; chunk = table.removeChunk()) {
                TaskContext.checkpoint();
                accept(chunk.batch());
                chunk.free();
            }
        }
    }
}
