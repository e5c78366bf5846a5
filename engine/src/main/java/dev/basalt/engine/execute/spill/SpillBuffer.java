package dev.basalt.engine.execute.spill;

import dev.basalt.engine.execute.exchange.BlockReader;
import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Batches that one thread writes to a spill file, outside of any operator. They all have the same columns. */
public final class SpillBuffer implements AutoCloseable {
    private final SpillFile file;
    private final BlockWriter writer;
    private final BlockReader reader;
    private @Nullable Extent written;

    public SpillBuffer(Path directory, List<Layout> layouts, Reservation memory) {
        this.file = new SpillFile(directory, memory);
        this.writer = BlockWriter.ofWholeBatches(memory, (unused, block) -> written = file.write(block));
        this.reader = new BlockReader(layouts);
    }

    public Extent put(Batch batch) {
        writer.append(0, batch, 0, batch.size());
        return Objects.requireNonNull(written);
    }

    /** A flat copy, which is the caller's own. */
    public Batch get(Extent extent) {
        reader.start(file.read(extent));
        return Objects.requireNonNull(reader.next(extent.rows())).copy();
    }

    @Override
    public void close() {
        file.close();
    }
}
