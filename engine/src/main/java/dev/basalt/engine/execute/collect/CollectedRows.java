package dev.basalt.engine.execute.collect;

import dev.basalt.engine.data.Batch;
import dev.basalt.engine.data.Layout;
import dev.basalt.engine.data.memory.MemoryBudget;
import dev.basalt.engine.data.memory.Reservation;
import dev.basalt.engine.execute.exchange.Block;
import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.spill.Extent;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.spill.SpillReader;
import dev.basalt.engine.plan.Column;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first rows of its input in order, collected in parallel, and gives them again. A task stops as soon as its
 * morsel and the earlier ones hold enough. Once the rows fill half of the room, further ones go to disk.
 */
public final class CollectedRows implements Sink {
    private static final int ROWS_PER_MORSEL = 1 << 16;

    /** Small blocks let a reader of a few rows decode few others. */
    private static final int BLOCK_BYTES = 1 << 16;

    private static final int SLICE_ROWS = 1 << 11;

    /** What stays in memory of a block on disk. */
    private static final int ENTRY_BYTES = 80;

    private final long wanted;
    private final Reservation memory;
    private final @Nullable Disk disk;
    private final NavigableMap<Integer, Morsel> morsels = new TreeMap<>();
    private long rows;
    private long bytes;
    private @Nullable Index index;

    /** The last morsel that can add to the wanted rows. It and the earlier ones have enough, so it need not go on. */
    private volatile int enoughAt = Integer.MAX_VALUE;

    private record Disk(Spill spill, List<Layout> layouts, int batchSize) {}

    private sealed interface Part {}

    private record InMemory(Batch batch) implements Part {}

    private record OnDisk(Extent extent) implements Part {}

    private static final class Morsel {
        final List<Part> parts = new ArrayList<>();
        long rows;
    }

    /** Part {@code i} has the rows from {@code starts[i]} up to {@code starts[i + 1]}. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Index(List<Part> parts, long[] starts) {}

    private CollectedRows(long wanted, Reservation memory, @Nullable Disk disk) {
        this.wanted = wanted;
        this.memory = memory;
        this.disk = disk;
        memory.onClose(this::forget);
    }

    /** Keeps at least the first {@code wanted} rows of a flow, for as long as the reservation is open. */
    public static CollectedRows spilling(long wanted, Flow input, Reservation memory, Profile profile) {
        QueryContext context = input.context();
        return new CollectedRows(
                wanted,
                memory,
                new Disk(
                        new Spill(context, memory, profile),
                        Column.layouts(input.layout()),
                        context.options().batchSize()));
    }

    /** Keeps all rows in memory, for {@link #drain}. */
    public static CollectedRows inMemory(Reservation memory) {
        return new CollectedRows(Long.MAX_VALUE, memory, null);
    }

    /** Rows that are at hand, and whose memory the caller accounts for. */
    public static CollectedRows of(List<Batch> batches) {
        CollectedRows rows = inMemory(new MemoryBudget(0).open("rows at hand"));
        batches.forEach(batch -> rows.add(0, new InMemory(batch), 0));
        return rows;
    }

    @Override
    public Writer open() {
        return new Collector();
    }

    public synchronized long rows() {
        return Math.min(rows, wanted);
    }

    /** About what all the rows would take in memory. */
    public synchronized long bytes() {
        return bytes;
    }

    /** The wanted rows but the first {@code skipped}. Any number of pipelines may read them. */
    public Source source(long skipped) {
        return new Source() {
            @Override
            public int morsels() {
                return Math.toIntExact(Math.ceilDiv(Math.max(rows() - skipped, 0), ROWS_PER_MORSEL));
            }

            @Override
            public Reader open() {
                Cursor cursor = new Cursor();
                return new Reader() {
                    @Override
                    public void start(int morsel) {
                        long from = skipped + (long) morsel * ROWS_PER_MORSEL;
                        cursor.start(from, Math.min(from + ROWS_PER_MORSEL, rows()));
                    }

                    @Override
                    public @Nullable Batch next() {
                        return cursor.next();
                    }
                };
            }
        };
    }

    /** One thread's way to any of the rows, once all are collected. */
    public Cursor cursor() {
        return new Cursor();
    }

    /** Hands over all the rows of {@link #inMemory}, in order, and keeps none. */
    public synchronized List<Batch> drain() {
        List<Batch> batches = morsels.values().stream()
                .flatMap(morsel -> morsel.parts.stream())
                .map(part -> ((InMemory) part).batch())
                .toList();
        morsels.clear();
        return batches;
    }

    private synchronized void add(int order, Part part, long partBytes) {
        Morsel morsel = morsels.computeIfAbsent(order, _ -> new Morsel());
        morsel.parts.add(part);
        morsel.rows += rowsOf(part);
        rows += rowsOf(part);
        bytes += partBytes;
        if (rows >= wanted) {
            while (rows - morsels.lastEntry().getValue().rows >= wanted) {
                rows -= morsels.pollLastEntry().getValue().rows;
            }
            enoughAt = morsels.lastKey();
        }
    }

    private synchronized Index index() {
        if (index == null) {
            List<Part> parts = morsels.values().stream()
                    .flatMap(morsel -> morsel.parts.stream())
                    .toList();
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
        private long taken;
        private @Nullable BlockWriter blocks;

        @Override
        public void startMorsel(int next) {
            order = next;
            taken = 0;
        }

        @Override
        public void accept(Batch batch) {
            int count = (int) Math.min(batch.size(), wanted - taken);
            taken += count;
            if (blocks == null && disk != null && disk.spill.isNeededFor(2 * memory.held())) {
                blocks = new BlockWriter(1, BLOCK_BYTES, memory, (_, block) -> write(block));
            }
            if (blocks == null) {
                Batch copy = batch.copy(0, count);
                memory.grow(copy.retainedBytes());
                add(order, new InMemory(copy), copy.retainedBytes());
                return;
            }
            for (int from = 0; from < count; from += SLICE_ROWS) {
                blocks.append(0, batch, from, Math.min(SLICE_ROWS, count - from));
            }
        }

        @Override
        public void endMorsel() {
            if (blocks != null) {
                blocks.flush();
            }
        }

        @Override
        public boolean isSatisfied() {
            return order >= enoughAt || taken == wanted;
        }

        private void write(Block block) {
            Disk to = Objects.requireNonNull(disk);
            long width = to.layouts.stream().mapToInt(Layout::width).sum();
            memory.grow(ENTRY_BYTES);
            long strings = to.layouts.contains(Layout.VIEW) ? block.size() : 0;
            add(order, new OnDisk(to.spill.write(block)), width * block.rows() + strings);
        }
    }

    /** Reads a range of the rows. */
    public final class Cursor {
        private final Index all = index();
        private @Nullable SpillReader block;
        private int part;

        /** The place of the next row that the parts give, which may be before {@link #from}. */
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
