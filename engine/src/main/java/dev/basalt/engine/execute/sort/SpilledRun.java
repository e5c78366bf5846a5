package dev.basalt.engine.execute.sort;

import dev.basalt.engine.data.Batch;
import dev.basalt.engine.data.Layout;
import dev.basalt.engine.data.Value;
import dev.basalt.engine.data.memory.Reservation;
import dev.basalt.engine.execute.exchange.BlockReader;
import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.execute.spill.Extent;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.store.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A run on disk in small blocks. The start of each block's first key stays in memory, so a range reads only the blocks that it
 * overlaps. A sort that is short of memory even for those keeps every few, and reads the others when a search needs them.
 */
final class SpilledRun implements Run {
    /** What stays of a key is at most this part of its block, or else a few hundred bytes. */
    private static final int KEY_SHARE = 64;

    private static final int LEAST_KEY_BYTES = 256;
    private static final int EXTENT_BYTES = 40;

    /** Beside its values, with its part of the sample from which splitters are chosen. */
    private static final int KEY_BYTES = 96;

    private final Spill spill;
    private final Shape shape;
    private final List<Extent> extents = new ArrayList<>();
    private final List<KeyValues> firstKeys = new ArrayList<>();

    /**
     * @param blockRows every block but the last has this many
     * @param keyStep the blocks from one kept key to the next
     */
    record Shape(List<Layout> layouts, int blockRows, long rowBytes, int keyStep) {}

    /** Writes the rows {@code order[0]} up to {@code count} of a batch. */
    SpilledRun(Batch rows, int[] order, int count, Shape shape, Splitters splitters, Spill spill, Reservation memory) {
        this.spill = spill;
        this.shape = shape;
        BlockWriter writer = new BlockWriter(1, 1, memory, (_, block) -> extents.add(spill.write(block)));
        OrderedRows ordered = new OrderedRows(rows.width(), shape.blockRows);
        ordered.start(rows, order, 0, count);
        int keyBytes = Math.clamp(shape.blockRows * shape.rowBytes / KEY_SHARE, LEAST_KEY_BYTES, Integer.MAX_VALUE);
        for (Batch block = ordered.next(); block != null; block = ordered.next()) {
            int number = extents.size();
            if (number % shape.keyStep == 0) {
                firstKeys.add(KeyValues.startOf(splitters.keyOf(block, 0), keyBytes, () -> readKey(number, splitters)));
            }
            writer.append(0, block, 0, block.size());
        }
        writer.flush();
    }

    /** What stays in memory of this run. */
    long retainedBytes() {
        return (long) extents.size() * EXTENT_BYTES
                + firstKeys.stream()
                        .mapToLong(key -> KEY_BYTES + key.retainedBytes())
                        .sum();
    }

    @Override
    public void sample(int index, Splitters splitters) {
        for (int block = 0; block < extents.size(); block += shape.keyStep) {
            splitters.offer(
                    markOf(index, block, splitters), rowsOf(block, Math.min(block + shape.keyStep, extents.size())));
        }
    }

    @Override
    public Place locate(int index, int range, Splitters splitters) {
        int first = Math.max(blocksBefore(index, range, splitters) - 1, 0);
        int end = blocksBefore(index, range + 1, splitters);
        return new Place(first, end, rowsOf(first, end));
    }

    @Override
    public void appendRange(int index, int range, Splitters splitters, Place place, Chunk into, BlockReader blocks) {
        for (int block = place.from(); block < place.to(); block++) {
            blocks.start(spill.read(extents.get(block)));
            Batch rows = Objects.requireNonNull(blocks.next(shape.blockRows));
            int firstRow = block * shape.blockRows;
            int from = block == place.from() ? splitters.start(range, rows, index, firstRow) : 0;
            int to = block == place.to() - 1 ? splitters.start(range + 1, rows, index, firstRow) : rows.size();
            into.append(rows, from, to - from);
        }
    }

    private int rowsOf(int firstBlock, int endBlock) {
        return extents.subList(firstBlock, endBlock).stream()
                .mapToInt(Extent::rows)
                .sum();
    }

    private List<Value> readKey(int block, Splitters splitters) {
        BlockReader reader = new BlockReader(shape.layouts);
        reader.start(spill.read(extents.get(block)));
        return splitters.keyOf(Objects.requireNonNull(reader.next(1)), 0);
    }

    /** How many blocks start before the range does. */
    private int blocksBefore(int index, int range, Splitters splitters) {
        int kept = splitters.start(range, firstKeys.size(), key -> markOf(index, key * shape.keyStep, splitters));
        if (kept == 0) {
            return 0;
        }
        int known = (kept - 1) * shape.keyStep + 1;
        int between = Math.min(shape.keyStep - 1, extents.size() - known);
        return known + splitters.start(range, between, block -> markOf(index, known + block, splitters));
    }

    private Splitters.Mark markOf(int index, int block, Splitters splitters) {
        KeyValues key = block % shape.keyStep == 0
                ? firstKeys.get(block / shape.keyStep)
                : new KeyValues(readKey(block, splitters));
        return new Splitters.Mark(key, index, block * shape.blockRows);
    }
}
