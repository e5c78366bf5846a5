package dev.basalt.engine.execute.join.spill;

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
import dev.basalt.engine.execute.spill.Extent;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.spill.SpillReader;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import java.io.Reader;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins spilled inputs, a partition per morsel, each in a table of its own. Where a partition's build rows do not fit, as
 * under a skewed key, they are taken in slices, and its probe rows are read once for each.
 */
final class PartitionJoins implements Source {
    private final JoinSpec spec;
    private final JoinInputs.OnDisk sides;
    private final Set<Column> nullable;
    private final Spill spill;
    private final QueryContext context;
    private final long roomPerThread;

    PartitionJoins(JoinSpec spec, JoinInputs.OnDisk sides, Set<Column> nullable, Spill spill, QueryContext context) {
        this.spec = spec;
        this.sides = sides;
        this.nullable = nullable;
        this.spill = spill;
        this.context = context;
        this.roomPerThread = spill.room() / Math.min(context.options().threads(), sides.partitions());
    }

    @Override
    public int morsels() {
        return sides.partitions();
    }

    @Override
    public Reader open() {
        return new PartitionReader();
    }

    private final class PartitionReader implements Reader {
        private final SpillReader buildRows = reader(spec.buildLayout());
        private final SpillReader probeRows = reader(spec.probeLayout());
        private final Reservation carryMemory = context.reserve(MemoryTag.HASH_TABLE, "a hash join");
        private List<Extent> probeExtents = List.of();
        private @Nullable Batch nextBuildRows;
        private @Nullable ProbeRowStates carry;
        private @Nullable Pass pass;

        @Override
        public void start(int partition) {
            probeExtents = sides.probe().extents(partition);
            carry = null;
            close();
            if (!probeExtents.isEmpty() || spec.kind().keepsUnmatchedRight()) {
                nextBuildRows =
                        buildRows.start(sides.build().extents(partition)).next();
                pass = startPass();
            }
        }

        @Override
        public @Nullable Batch next() {
            while (pass != null) {
                Batch batch = pass.scratch.<@Nullable Batch>over(pass::next);
                if (batch != null) {
                    return batch;
                }
                pass.close();
                pass = nextBuildRows == null ? null : startPass();
            }
            return null;
        }

        @Override
        public void close() {
            carryMemory.close();
            if (pass != null) {
                pass.close();
                pass = null;
            }
        }

        private Pass startPass() {
            JoinTable table = new JoinTable(spec, context, new Profile());
            table.belongTo(nullable);
            Sink.Writer writer = table.open();
            while (nextBuildRows != null && table.peakBytes() <= roomPerThread) {
                writer.accept(nextBuildRows);
                nextBuildRows = buildRows.next();
            }
            writer.finish();
            Scratch.runBriefly(() -> table.addBuildSteps(List.of(), BuildSteps.immediate()));
            if (carry == null && nextBuildRows != null) {
                carry = new ProbeRowStates(carryMemory);
            }
            if (carry != null) {
                carry.startPass(nextBuildRows == null);
            }
            probeRows.start(probeExtents);
            Scratch scratch = new Scratch();
            return scratch.over(() -> new Pass(table, new Probe(table, carry, context), probeRows, scratch));
        }

        private SpillReader reader(List<Column> layout) {
            return new SpillReader(spill, Column.layouts(layout), BatchSizes.rows(context, layout));
        }
    }

    /** All of a partition's probe rows against one table, and then that table's own rows if the join gives them. */
    private final class Pass {
        final JoinTable table;
        final Scratch scratch;
        private final Probe probe;
        private final SpillReader probeRows;
        private final Reader leftovers;
        private final int leftoverMorsels;
        private int leftoverMorsel;

        Pass(JoinTable table, Probe probe, SpillReader probeRows, Scratch scratch) {
            this.scratch = scratch;
            this.table = table;
            this.probe = probe;
            this.probeRows = probeRows;
            RemainingBuildRows source = new RemainingBuildRows(table, context);
            this.leftovers = source.open();
            this.leftoverMorsels = spec.kind().tracksRight() ? source.morsels() : 0;
        }

        @Nullable
        Batch next() {
            Batch batch = probe.next();
            while (batch == null) {
                Batch input = probeRows.next();
                if (input == null) {
                    return nextLeftovers();
                }
                probe.accept(input);
                batch = probe.next();
            }
            return batch;
        }

        void close() {
            table.memory().close();
            scratch.clear();
        }

        private @Nullable Batch nextLeftovers() {
            Batch batch = leftovers.next();
            while (batch == null && leftoverMorsel < leftoverMorsels) {
                leftovers.start(leftoverMorsel++);
                batch = leftovers.next();
            }
            return batch;
        }
    }
}
