package dev.basalt.engine.execute.spill;

import dev.basalt.engine.execute.exchange.BlockReader;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads spilled blocks as batches, on one thread. */
public final class SpillReader {
    private final Spill spill;
    private final BlockReader blocks;
    private final int batchSize;
    private Iterator<Extent> extents = Collections.emptyIterator();
    private boolean inBlock;

    public SpillReader(Spill spill, List<Layout> layouts, int batchSize) {
        this.spill = spill;
        this.blocks = new BlockReader(layouts);
        this.batchSize = batchSize;
    }

    public SpillReader start(List<Extent> wanted) {
        extents = wanted.iterator();
        inBlock = false;
        return this;
    }

    /** The next batch, which holds until the next call, or null at the end. The same blocks always give the same batches. */
    public @Nullable Batch next() {
        Batch batch = inBlock ? blocks.next(batchSize) : null;
        while (batch == null && extents.hasNext()) {
            blocks.start(spill.read(extents.next()));
            inBlock = true;
            batch = blocks.next(batchSize);
        }
        return batch;
    }
}
