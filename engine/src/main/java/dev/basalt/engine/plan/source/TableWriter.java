package dev.basalt.engine.plan.source;

import dev.basalt.engine.vector.Batch;

/** Writes a file or a folder of files. One thread calls it. Nothing shows under the final name before {@link #commit}. */
public interface TableWriter extends AutoCloseable {
    /** Takes over a batch that is flat and owns its memory, as {@link Batch#copy} makes them. */
    void write(Batch batch);

    void commit();

    /** Without a commit before it, removes what was written and leaves any old file as it was. */
    @Override
    void close();
}
