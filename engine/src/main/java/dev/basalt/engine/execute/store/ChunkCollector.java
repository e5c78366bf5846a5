package dev.basalt.engine.execute.store;

import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.StringHeap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies one task's batches into chunks, small at first, and hands each on when it is full. */
public final class ChunkCollector implements Sink.Writer {
    private static final int FIRST_ROWS = 1 << 10;
    private static final int FIRST_BYTES = 1 << 20;
    private static final int GROWTH = 4;

    private final List<Layout> layouts;
    private final int maxRows;
    private final StringHeap heap;
    private final Reservation memory;
    private final Consumer<Chunk> consumer;
    private int nextRows;
    private @Nullable Chunk chunk;

    public ChunkCollector(
            List<Layout> layouts, int maxRows, BufferList buffers, Reservation memory, Consumer<Chunk> consumer) {
        this.layouts = layouts;
        this.maxRows = maxRows;
        int width = layouts.stream().mapToInt(Layout::width).sum();
        this.nextRows = Math.clamp(FIRST_BYTES / Math.max(width, 1), 1, FIRST_ROWS);
        this.heap = new StringHeap(buffers, memory::bytes);
        this.memory = memory;
        this.consumer = consumer;
    }

    @Override
    public void accept(Batch batch) {
        for (int done = 0; done < batch.size(); ) {
            if (chunk == null) {
                chunk = new Chunk(layouts, nextRows, heap, memory);
                nextRows = Math.min(nextRows * GROWTH, maxRows);
            }
            int count = Math.min(chunk.room(), batch.size() - done);
            chunk.append(batch, done, count);
            done += count;
            if (chunk.room() == 0) {
                finish();
            }
        }
    }

    @Override
    public void finish() {
        if (chunk != null) {
            consumer.accept(chunk);
            chunk = null;
        }
    }
}
