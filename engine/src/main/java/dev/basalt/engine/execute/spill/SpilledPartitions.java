package dev.basalt.engine.execute.spill;

import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.memory.Reservation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows on disk in numbered partitions, which threads write together and then read one partition each. */
public final class SpilledPartitions {
    private final Spill spill;
    private final Reservation memory;
    private final List<List<Extent>> extents;
    private final List<BlockWriter> writers = new ArrayList<>();

    public SpilledPartitions(Spill spill, int partitions, Reservation memory) {
        this.spill = spill;
        this.memory = memory;
        this.extents =
                Stream.<List<Extent>>generate(ArrayList::new).limit(partitions).toList();
    }

    /** One thread's writer, which may also fill only {@code openAtOnce} partitions between flushes. */
    public synchronized BlockWriter newWriter(int openAtOnce) {
        BlockWriter writer = new BlockWriter(
                extents.size(),
                spill.blockBytes(openAtOnce),
                memory,
                (partition, block) -> add(partition, spill.write(block)));
        writers.add(writer);
        return writer;
    }

    /** Writes what the writers still hold, once their threads are done. */
    public synchronized void flush() {
        writers.forEach(BlockWriter::flush);
        writers.clear();
    }

    public synchronized List<Extent> extents(int partition) {
        return extents.get(partition);
    }

    private synchronized void add(int partition, Extent extent) {
        extents.get(partition).add(extent);
    }
}
