package dev.basalt.engine.execute.spill;

import dev.basalt.engine.disk.TemporaryFile;
import dev.basalt.engine.execute.exchange.RowBlock;
import dev.basalt.engine.memory.Reservation;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** A temporary file of blocks of rows, which threads may write and read together. */
final class SpillFile implements AutoCloseable {
    private final TemporaryFile file;
    private final AtomicLong written = new AtomicLong();

    /** The file counts for the owner of this memory. */
    SpillFile(Path directory, Reservation memory) {
        this.file = new TemporaryFile(directory, memory.budget().temporaryFiles(), memory.tag());
    }

    Extent write(RowBlock block) {
        long offset = file.extend(block.bytes().length);
        file.write(offset, block.bytes());
        written.addAndGet(block.bytes().length);
        return new Extent(offset, block.bytes().length, block.size(), block.rows());
    }

    RowBlock read(Extent extent) {
        return new RowBlock(file.read(extent.offset(), extent.length()), extent.size(), extent.rows());
    }

    long length() {
        return written.get();
    }

    @Override
    public void close() {
        file.close();
    }
}
