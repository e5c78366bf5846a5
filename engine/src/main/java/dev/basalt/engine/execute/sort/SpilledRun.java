package dev.basalt.engine.execute.sort;

import dev.basalt.engine.data.Batch;
import dev.basalt.engine.data.Layout;
import dev.basalt.engine.data.memory.Reservation;
import dev.basalt.engine.execute.exchange.BlockReader;
import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.execute.spill.Extent;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.store.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A run on disk in small blocks. The start of each block's first key stays in memory, so a range reads only the blocks that it overlaps. */
final class SpilledRun implements Run {
    /** What stays of a key is at most this part of its block, or else a few hundred bytes. */
    private static final int KEY_SHARE = 64;

    private static final int LEAST_KEY_BYTES = 256;

    /** A block's extent, and its part of the sample from which splitters are chosen. */
    private static final int ENTRY_BYTES = 96;

    private final Spill spill;
    private final List<Extent> extents = new ArrayList<>();
    private final List<KeyValues> firstKeys = new ArrayList<>();

    /** Every block but the last has this many. */
    private final int blockRows;

    /** Writes the rows {@code order[0]} up to {@code count} of a batch. */
    SpilledRun(
            Batch rows,
            List<Layout> layouts,
            int[] order,
            int count,
            int blockRows,
            long rowBytes,
            Splitters splitters,
            Spill spill,
            Reservation scratch,
            Reservation lasting) {
        this.spill = spill;
        this.blockRows = blockRows;
        BlockWriter writer = new BlockWriter(1, 1, scratch, (_, block) -> extents.add(spill.write(block)));
        OrderedRows ordered = new OrderedRows(rows.width(), blockRows);
        ordered.start(rows, order, 0, count);
        int keyBytes = Math.clamp(blockRows * rowBytes / KEY_SHARE, LEAST_KEY_BYTES, Integer.MAX_VALUE);
        for (Batch block = ordered.next(); block != null; block = ordered.next()) {
            int number = firstKeys.size();
            firstKeys.add(KeyValues.startOf(
                    splitters.keyOf(block, 0), keyBytes, () -> splitters.keyOf(firstRow(number, layouts), 0)));
            lasting.grow(ENTRY_BYTES + firstKeys.getLast().retainedBytes());
            writer.append(0, block, 0, block.size());
        }
        writer.flush();
    }

    @Override
    public void sample(int index, Splitters splitters) {
        for (int block = 0; block < extents.size(); block++) {
            splitters.offer(markOf(index, block), extents.get(block).rows());
        }
    }

    @Override
    public int mostRows(int index, int range, Splitters splitters) {
        return extents.subList(firstBlock(index, range, splitters), blocksBefore(index, range + 1, splitters)).stream()
                .mapToInt(Extent::rows)
                .sum();
    }

    @Override
    public void appendRange(int index, int range, Splitters splitters, Chunk into, BlockReader blocks) {
        int first = firstBlock(index, range, splitters);
        int end = blocksBefore(index, range + 1, splitters);
        for (int block = first; block < end; block++) {
            blocks.start(spill.read(extents.get(block)));
            Batch rows = Objects.requireNonNull(blocks.next(blockRows));
            int from = block == first ? splitters.start(range, rows, index, block * blockRows) : 0;
            int to = block == end - 1 ? splitters.start(range + 1, rows, index, block * blockRows) : rows.size();
            into.append(rows, from, to - from);
        }
    }

    private Batch firstRow(int block, List<Layout> layouts) {
        BlockReader reader = new BlockReader(layouts);
        reader.start(spill.read(extents.get(block)));
        return Objects.requireNonNull(reader.next(1));
    }

    private int firstBlock(int index, int range, Splitters splitters) {
        return Math.max(blocksBefore(index, range, splitters) - 1, 0);
    }

    /** How many blocks start before the range does. */
    private int blocksBefore(int index, int range, Splitters splitters) {
        return splitters.start(range, extents.size(), block -> markOf(index, block));
    }

    private Splitters.Mark markOf(int index, int block) {
        return new Splitters.Mark(firstKeys.get(block), index, block * blockRows);
    }
}
