package dev.basalt.spark.task;

import dev.basalt.engine.execute.exchange.BlockReader;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a series of packed blocks as borrowed batches, on one thread. */
public final class BlockBatches {
    private final BlockReader reader;
    private Iterator<byte[]> blocks = Collections.emptyIterator();
    private boolean inBlock;

    public BlockBatches(List<Layout> layouts) {
        this.reader = new BlockReader(layouts);
    }

    public void start(Iterator<byte[]> packed) {
        blocks = packed;
        inBlock = false;
    }

    /** The next rows, or null after the last. */
    public @Nullable Batch next(int maxRows) {
        Batch batch = inBlock ? reader.next(maxRows) : null;
        while (batch == null && blocks.hasNext()) {
            reader.start(Wire.unpack(blocks.next()));
            inBlock = true;
            batch = reader.next(maxRows);
        }
        return batch;
    }
}
