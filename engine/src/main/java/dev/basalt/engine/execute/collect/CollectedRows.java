package dev.basalt.engine.execute.collect;

import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.execute.exchange.RowBlock;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.spill.Extent;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.spill.SpillReader;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StringHeap;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of its input in order, collected in parallel, and gives them again. Once the rows fill half of the room, further ones go to disk.
 */
public final class CollectedRows implements Sink {
    /** For rows that their owner counts. */
    private static final MemoryBudget NO_MEMORY = new MemoryBudget(0);

    private static final int ROWS_PER_MORSEL = 1 << 16;

    /** Small blocks let a reader of a few rows decode few others. */
    private static final int BLOCK_BYTES = 1 << 16;

    private static final int SLICE_ROWS = 1 << 11;

    /** What stays in memory of a block on disk. */
    private static final int ENTRY_BYTES = 80;

    private final Reservation memory;
    private final @Nullable Disk disk;
    private final NavigableMap<Integer, List<Part>> morsels = new TreeMap<>();
    private long rows;
    private long bytes;
    private @Nullable Index index;

    private record Disk(Spill spill, List<Layout> layouts, int batchSize) {
        long bytesInMemory(int rows, int blockSize) {
            long width = layouts.stream().mapToInt(Layout::width).sum();
            return width * rows + (layouts.contains(Layout.VIEW) ? blockSize : 0);
        }
    }

    private sealed interface Part {}

    private record InMemory(Batch batch) implements Part {}

    private record OnDisk(Extent extent) implements Part {}

    /** Part {@code i} has the rows from {@code starts[i]} up to {@code starts[i + 1]}. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Index(List<Part> parts, long[] starts) {}

    private CollectedRows(Reservation memory, @Nullable Disk disk) {

        this.memory = memory;
        this.disk = disk;
        memory.onClose(this::forget);
    }

    /** Keeps the rows of a flow, for as long as the reservation is open. */
    public static CollectedRows spilling(Flow input, Reservation memory, Profile profile) {
        QueryContext context = input.context();
        return new CollectedRows(
                memory,
                new Disk(
                        new Spill(context, memory, profile),
                        Column.layouts(input.layout()),
                        BatchSizes.rows(context, input.layout())));
    }

    /** Keeps all rows in memory, for {@link #drain}. */
    public static CollectedRows inMemory(Reservation memory) {
        return new CollectedRows(memory, null);
    }

    /** Rows that are at hand, and whose memory the caller accounts for. */
    public static CollectedRows of(List<Batch> batches) {
        CollectedRows rows = inMemory(NO_MEMORY.open("rows at hand"));
        batches.forEach(batch -> rows.add(0, new InMemory(batch), 0));
        return rows;
    }

    @Override
    public Writer open() {
        return new Collector();
    }

    public synchronized long rows() {
        return rows;
    }

    /** About what all the rows would take in memory. */
    public synchronized long bytes() {
        return bytes;
    }

    /** Any number of pipelines may read the rows. */
    public Source source() {
        return source(1);
    }

    /** The rows in at least so many morsels, if there are enough of them. */
    public Source source(int leastMorsels) {
        return new Source() {
            private long morselRows() {
                return Math.clamp(rows() / leastMorsels + 1, 1, ROWS_PER_MORSEL);
            }

            @Override
            public int morsels() {
                return Math.toIntExact(Math.ceilDiv(rows(), morselRows()));
            }

            @Override
            public Reader open() {
                Cursor cursor = new Cursor();
                return new Reader() {
                    @Override
                    public void start(int morsel) {
                        long from = morsel * morselRows();
                        cursor.start(from, Math.min(from + morselRows(), rows()));
                    }

                    @Override
                    public @Nullable Batch next() {
                        return cursor.next();
                    }
                };
            }
        };
    }

    /** Where ranges of the rows start that each take about so many bytes, and then the end. A row counts for {@code extra} more. */
    public long[] cuts(long mostBytes, long extra, int mostRows) {
        Index all = index();
        LongStream.Builder cuts = LongStream.builder();
        long room = 0;
        long rowsLeft = 0;
        for (int part = 0; part < all.parts.size(); part++) {
            long end = all.starts[part + 1];
            long rowBytes = extra + bytesOf(all.parts.get(part)) / Math.max(end - all.starts[part], 1);
            for (long row = all.starts[part]; row < end; ) {
                if (room < rowBytes || rowsLeft == 0) {
                    cuts.add(row);
                    room = mostBytes;
                    rowsLeft = mostRows;
                }
                long taken = Math.clamp(room / rowBytes, 1, Math.min(end - row, rowsLeft));
                room -= taken * rowBytes;
                rowsLeft -= taken;
                row += taken;
            }
        }
        return cuts.add(all.starts[all.parts.size()]).build().toArray();
    }

    /** About the bytes of the largest row. */
    public long largestRowBytes() {
        return index().parts.stream()
                .mapToLong(part -> bytesOf(part) / Math.max(rowsOf(part), 1))
                .max()
                .orElse(0);
    }

    private long bytesOf(Part part) {
        return switch (part) {
            case InMemory(Batch batch) -> batch.retainedBytes();
            case OnDisk(Extent extent) -> Objects.requireNonNull(disk).bytesInMemory(extent.rows(), extent.size());
        };
    }

    /** One thread's way to any of the rows, once all are collected. */
    public Cursor cursor() {
        return new Cursor();
    }

    /** Hands over all the rows of {@link #inMemory}, in order, and keeps none. */
    public synchronized List<Batch> drain() {
        List<Batch> batches = morsels.values().stream()
                .flatMap(List::stream)
                .map(part -> ((InMemory) part).batch())
                .toList();
        morsels.clear();
        return batches;
    }

    private synchronized void add(int order, Part part, long partBytes) {
        morsels.computeIfAbsent(order, unused -> new ArrayList<>()).add(part);
        rows += rowsOf(part);
        bytes += partBytes;
    }

    private synchronized Index index() {
        if (index == null) {
            List<Part> parts = morsels.values().stream().flatMap(List::stream).toList();
            long[] starts = new long[parts.size() + 1];
            for (int i = 0; i < parts.size(); i++) {
                starts[i + 1] = starts[i] + rowsOf(parts.get(i));
            }
            index = new Index(parts, starts);
        }
        return index;
    }

    /** The query's steps refer to this object until it ends, and must not keep rows whose memory has been given back. */
    private synchronized void forget() {
        morsels.clear();
        index = null;
    }

    private static int rowsOf(Part part) {
        return switch (part) {
            case InMemory(Batch batch) -> batch.size();
            case OnDisk(Extent extent) -> extent.rows();
        };
    }

    private final class Collector implements Writer {
        private int order;

        private @Nullable BlockWriter blocks;

        @Override
        public void startMorsel(int next) {
            order = next;
        }

        @Override
        public void accept(Batch batch) {
            int count = batch.size();
            if (blocks == null && disk != null && disk.spill.isNeededFor(2 * memory.held())) {
                blocks = new BlockWriter(1, BLOCK_BYTES, memory, (unused, block) -> write(block));
            }
            if (blocks == null) {
                Batch copy = disk == null ? ownCopy(batch) : pooledCopy(batch);
                add(order, new InMemory(copy), copy.retainedBytes());
                return;
            }
            for (int from = 0; from < count; from += SLICE_ROWS) {
                blocks.append(0, batch, from, Math.min(SLICE_ROWS, count - from));
            }
        }

        /** Such rows are handed over, and outlive the reservation. */
        private Batch ownCopy(Batch batch) {
            Batch copy = batch.copy();
            memory.grow(copy.retainedBytes());
            return copy;
        }

        private Batch pooledCopy(Batch batch) {
            int count = batch.size();
            memory.grow((long) batch.width() * count / Byte.SIZE);
            Batch copy = new Batch(batch.width()).setSize(count);
            for (int index = 0; index < batch.width(); index++) {
                FlatVector column = batch.flat(index);
                FlatVector kept =
                        Chunk.allocate(column.layout(), count, new StringHeap(new BufferList(), memory::bytes), memory);
                kept.copy(column, 0, 0, count);
                copy.setColumn(index, kept);
            }
            return copy;
        }

        @Override
        public void endMorsel() {
            if (blocks != null) {
                blocks.flush();
            }
        }

        private void write(RowBlock block) {
            Disk to = Objects.requireNonNull(disk);

            memory.grow(ENTRY_BYTES);

            add(order, new OnDisk(to.spill.write(block)), to.bytesInMemory(block.rows(), block.size()));
        }
    }

    /** Reads a range of the rows. */
    public final class Cursor {
        private final Index all = index();
        private @Nullable SpillReader block;
        private int part;

        /** The position of the next row that the parts give, which may be before {@link #from}. */
        private long position;

        private long from;
        private long to;

        private Cursor() {}

        public void start(long first, long end) {
            int found = Arrays.binarySearch(all.starts, first);
            part = found >= 0 ? found : -found - 2;
            position = all.starts[part];
            from = first;
            to = end;
        }

        /** The next rows, which hold until the next call, or null at the end. */
        public @Nullable Batch next() {
            while (position < to) {
                Batch batch = position == all.starts[part] ? openPart() : readBlock();
                int first = Math.clamp(from - position, 0, batch.size());
                int end = Math.clamp(to - position, 0, batch.size());
                position += batch.size();
                if (first < end) {
                    return end - first == batch.size() ? batch : batch.copy(first, end - first);
                }
            }
            return null;
        }

        private Batch openPart() {
            return switch (all.parts.get(part++)) {
                case InMemory(Batch batch) -> batch;
                case OnDisk(Extent extent) -> {
                    if (block == null) {
                        Disk on = Objects.requireNonNull(disk);
                        block = new SpillReader(on.spill, on.layouts, on.batchSize);
                    }
                    block.start(List.of(extent));
                    yield readBlock();
                }
            };
        }

        private Batch readBlock() {
            return Objects.requireNonNull(Objects.requireNonNull(block).next());
        }
    }
}
