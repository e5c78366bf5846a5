package dev.basalt.engine.execute.exchange;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.HeapSizes;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;

/** Distributes one thread's rows into partitions, and hands each partition's rows on in blocks, in the order they came. */
public final class BlockWriter {
    /** Blocks of any size take slices of this many bytes, so that short rows are encoded in bulk. */
    private static final int LEAST_SLICE_BYTES = 1 << 16;

    private final long sliceBytes;
    private final int blockBytes;
    private final Reservation memory;
    private final Output output;
    private final SliceEncoder encoder = new SliceEncoder();
    private final byte[][] open;
    private final int[] sizes;
    private final int[] counts;
    private final int[] ends;
    private final long[] recentTails = new long[256];
    private int[] order = {};
    private byte[] scratch = {};
    private boolean compresses = true;

    /** Takes a finished block. */
    public interface Output {
        void accept(int partition, RowBlock block);
    }

    /** A partition's block is finished once it has {@code blockBytes} before compression. */
    public BlockWriter(int partitions, int blockBytes, Reservation memory, Output output) {
        this(partitions, blockBytes, Math.max(blockBytes, LEAST_SLICE_BYTES), memory, output);
    }

    /** A writer with one partition that makes a block of each {@link #append}. */
    public static BlockWriter ofWholeBatches(Reservation memory, Output output) {
        return new BlockWriter(1, 1, Long.MAX_VALUE, memory, output);
    }

    private BlockWriter(int partitions, int blockBytes, long sliceBytes, Reservation memory, Output output) {
        this.sliceBytes = sliceBytes;
        this.blockBytes = blockBytes;
        this.memory = memory;
        this.output = output;
        this.open = new byte[partitions][0];
        this.sizes = new int[partitions];
        this.counts = new int[partitions];
        this.ends = new int[partitions];
    }

    /** For a reader that compresses the blocks itself. */
    public void leaveUncompressed() {
        compresses = false;
    }

    /** Adds {@code count} rows from {@code from} on to one partition. */
    public void append(int partition, Batch batch, int from, int count) {
        order = Selections.ensure(order, count);
        Selections.ascending(order, from, count);
        encode(partition, batch, 0, count);
    }

    /** Adds row {@code i} to partition {@code partitions[i]}. */
    public void deal(Batch batch, int[] partitions) {
        int count = batch.size();
        order = Selections.ensure(order, count);
        Arrays.fill(ends, 0);
        for (int row = 0; row < count; row++) {
            ends[partitions[row]]++;
        }
        for (int partition = 0, start = 0; partition < ends.length; partition++) {
            int rows = ends[partition];
            ends[partition] = start;
            start += rows;
        }
        for (int row = 0; row < count; row++) {
            order[ends[partitions[row]]++] = row;
        }
        for (int partition = 0, start = 0; partition < ends.length; start = ends[partition++]) {
            encode(partition, batch, start, ends[partition] - start);
        }
    }

    /** Hands on all rows so far, and gives the buffers' memory back. More rows may follow. */
    public void flush() {
        for (int partition = 0; partition < open.length; partition++) {
            flush(partition);
        }
        resizeScratch(0);
    }

    public void flush(int partition) {
        finishBlock(partition);
        memory.shrink(HeapSizes.ofArray(open[partition].length));
        open[partition] = new byte[0];
        encoder.resume(open[partition], 0);
    }

    private void encode(int partition, Batch batch, int from, int count) {
        for (int done = 0, rows = count; done < count; done += rows) {
            rows = (int) Math.min(count - done, 2L * rows);
            for (long bytes = bytes(batch, from + done, rows);
                    rows > 1 && bytes / 2 > sliceBytes;
                    bytes = bytes(batch, from + done, rows)) {
                rows = Math.clamp((long) ((double) rows * sliceBytes / bytes), 1, rows);
            }
            encodeSlice(partition, batch, from + done, rows);
        }
    }

    /** About the size of a slice of the rows that {@link #order} lists. It holds a repeated string once. */
    private long bytes(Batch batch, int from, int count) {
        long bytes = 0;
        for (int column = 0; column < batch.width(); column++) {
            if (batch.flat(column) instanceof ViewVector views) {
                long all = 0;
                for (int i = from; i < from + count; i++) {
                    all += Views.length(views.head(order[i]));
                }
                bytes += all <= sliceBytes / batch.width() ? all : distinctBytes(views, from, count);
            } else {
                bytes += (long) count * batch.column(column).layout().width();
            }
        }
        return bytes;
    }

    private long distinctBytes(ViewVector views, int from, int count) {
        Arrays.fill(recentTails, -1);
        long bytes = 0;
        for (int i = from; i < from + count; i++) {
            long tail = views.tail(order[i]);
            int slot = (int) (tail * 0x9E37_79B9_7F4A_7C15L >>> 48) & (recentTails.length - 1);
            bytes += recentTails[slot] == tail ? 0 : Views.length(views.head(order[i]));
            recentTails[slot] = tail;
        }
        return bytes;
    }

    private void encodeSlice(int partition, Batch batch, int from, int count) {
        encoder.resume(open[partition], sizes[partition]);
        encoder.append(batch, order, from, count);
        memory.growRegardless(HeapSizes.ofArray(encoder.bytes().length) - HeapSizes.ofArray(open[partition].length));
        open[partition] = encoder.bytes();
        sizes[partition] = encoder.size();
        counts[partition] += count;
        // Columns that are constant or absent take next to no bytes.
        if (sizes[partition] >= blockBytes || counts[partition] >= blockBytes) {
            finishBlock(partition);
            if (open[partition].length / 4 > sliceBytes) {
                // A long row has stretched the buffer, and may do so in each partition.
                flush(partition);
            }
        }
    }

    /** A writer may outlive its task, so this array is reserved with the blocks. */
    private void resizeScratch(int length) {
        memory.shrink(HeapSizes.ofArray(scratch.length));
        memory.growRegardless(HeapSizes.ofArray(length));
        scratch = new byte[length];
    }

    private void finishBlock(int partition) {
        int size = sizes[partition];
        if (size > 0) {
            if (compresses && scratch.length < RowBlock.scratchFor(size)) {
                resizeScratch(RowBlock.scratchFor(size + (size >> 2)));
            }
            RowBlock block = compresses
                    ? RowBlock.of(open[partition], size, counts[partition], scratch)
                    : new RowBlock(Arrays.copyOf(open[partition], size), size, counts[partition]);
            sizes[partition] = 0;
            counts[partition] = 0;
            output.accept(partition, block);
        }
    }
}
