package dev.basalt.engine.execute.sort;

import dev.basalt.engine.execute.exchange.BlockReader;
import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.execute.spill.Extent;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A run on disk in small blocks. The start of each block's first key stays in memory, so a range reads only the blocks that it
 * overlaps. A sort that is short of memory even for those keeps only every few blocks' keys, and reads the others when a search
 * needs them.
 */
final class SpilledRun implements SortedRun {
    /** A key that stays in memory is truncated to its block's size divided by this, but not below {@code LEAST_KEY_BYTES}. */
    private static final int KEY_SHARE = 64;

    private static final int LEAST_KEY_BYTES = 256;
    private static final int EXTENT_BYTES = 40;

    /** A block is at most this many times as large as the average, unless it is a single row. */
    private static final int LONGEST_BLOCK = 4;

    /** The overhead of a kept key, including its entry in the sample from which splitters are chosen. */
    private static final int KEY_BYTES = 96;

    private final Spill spill;
    private final Shape shape;
    private final List<Extent> extents = new ArrayList<>();
    private final List<KeyValues> firstKeys = new ArrayList<>();
    private int[] firstRows = new int[16];

    /**
     * @param blockRows a block has this many, unless it is the first or the last, or its rows are far longer than the average
     * @param keyStep the blocks from one kept key to the next
     * @param stagger by how many rows the first step is shorter, which is less than a step. If runs did not differ in this, their
     *     keys would crowd at the same quantiles, and the ranges between those would be large
     */
    record Shape(List<Layout> layouts, int blockRows, long rowBytes, int keyStep, int stagger) {

        int blockOfKey(int key) {
            return Math.max(key * keyStep - stagger / blockRows, 0);
        }
    }

    /** Writes the rows {@code order[0]} up to {@code count} of a batch. */
    SpilledRun(Batch rows, int[] order, int count, Shape shape, Splitters splitters, Spill spill, Reservation memory) {
        this.spill = spill;
        this.shape = shape;
        BlockWriter writer = BlockWriter.ofWholeBatches(memory, (unused, block) -> extents.add(spill.write(block)));
        OrderedRows ordered = new OrderedRows(rows.width(), shape.blockRows);

        int keyBytes = Math.clamp(shape.blockRows * shape.rowBytes / KEY_SHARE, LEAST_KEY_BYTES, Integer.MAX_VALUE);
        long mostBytes = LONGEST_BLOCK * shape.rowBytes * shape.blockRows;
        for (int row = 0, most = shape.blockRows - shape.stagger % shape.blockRows; row < count; ) {
            int number = extents.size();
            ordered.start(rows, order, row, Math.min(row + most, count));
            Batch block = Objects.requireNonNull(ordered.next());
            block.setSize(BatchCutter.rowsWithin(block, 0, block.size(), mostBytes));
            if (number == firstRows.length) {
                firstRows = Arrays.copyOf(firstRows, 2 * number);
            }
            firstRows[number] = row;
            row += block.size();
            most = number == 0 ? shape.blockRows : Math.min(2 * block.size(), shape.blockRows);
            if (number == shape.blockOfKey(firstKeys.size())) {
                firstKeys.add(KeyValues.startOf(splitters.keyOf(block, 0), keyBytes, () -> readKey(number, splitters)));
            }
            writer.append(0, block, 0, block.size());
        }
        writer.flush();
        firstRows = Arrays.copyOf(firstRows, extents.size());
    }

    /** What stays in memory of this run. */
    long retainedBytes() {
        return (long) extents.size() * EXTENT_BYTES
                + firstKeys.stream()
                        .mapToLong(key -> KEY_BYTES + key.retainedBytes())
                        .sum();
    }

    @Override
    public void sample(int index, Splitters splitters, long rangeBytes) {
        for (int key = 0; key < firstKeys.size(); key++) {
            long bytes = extents.subList(shape.blockOfKey(key), endOfStep(key)).stream()
                    .mapToLong(Extent::size)
                    .sum();
            splitters.offer(
                    keptMark(index, key), rowsOf(shape.blockOfKey(key), endOfStep(key)), rangeBytes == 0 ? 0 : bytes);
        }
    }

    @Override
    public Index locate(int index, int range, Splitters splitters) {
        int first = Math.max(blocksBefore(index, range, splitters) - 1, 0);
        int end = blocksBefore(index, range + 1, splitters);
        return new Index(
                first, end, end - first > 2 ? firstRows[end - 1] - firstRows[first + 1] : 0, rowsOf(first, end));
    }

    @Override
    public void appendRange(int index, int range, Splitters splitters, Index position, Chunk into, BlockReader blocks) {
        for (int block = position.from(); block < position.to(); block++) {
            blocks.start(spill.read(extents.get(block)));
            Batch rows = Objects.requireNonNull(blocks.next(shape.blockRows));
            int firstRow = firstRows[block];
            int from = block == position.from() ? splitters.start(range, rows, index, firstRow) : 0;
            int to = block == position.to() - 1 ? splitters.start(range + 1, rows, index, firstRow) : rows.size();
            into.append(rows, from, to - from);
        }
    }

    private int rowsOf(int firstBlock, int endBlock) {
        return extents.subList(firstBlock, endBlock).stream()
                .mapToInt(Extent::rows)
                .sum();
    }

    private List<Value> readKey(int block, Splitters splitters) {
        return Scratch.briefly(() -> {
            BlockReader reader = new BlockReader(shape.layouts);
            reader.start(spill.read(extents.get(block)));
            return splitters.keyOf(Objects.requireNonNull(reader.next(1)), 0);
        });
    }

    /** How many blocks start before the range does. */
    private int blocksBefore(int index, int range, Splitters splitters) {
        int kept = splitters.start(range, firstKeys.size(), key -> keptMark(index, key));
        if (kept == 0) {
            return 0;
        }
        int known = shape.blockOfKey(kept - 1) + 1;
        return known
                + splitters.start(
                        range,
                        endOfStep(kept - 1) - known,
                        block -> markOf(index, known + block, new KeyValues(readKey(known + block, splitters))));
    }

    private int endOfStep(int key) {
        return Math.min(shape.blockOfKey(key + 1), extents.size());
    }

    private Splitters.Mark keptMark(int index, int key) {
        return markOf(index, shape.blockOfKey(key), firstKeys.get(key));
    }

    private Splitters.Mark markOf(int index, int block, KeyValues key) {
        return new Splitters.Mark(key, index, firstRows[block]);
    }
}
