package dev.basalt.engine.plan.source;

import dev.basalt.engine.type.Zone;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * A writer that can leave its work to tasks in other processes. Each task writes its rows through a {@link TaskWriterFactory}, and the
 * messages that it gives are passed to {@link #receive}: those of one attempt at each task, whole and in the tasks' order.
 */
public interface SharedWriter extends TableWriter {
    /** What a task needs in order to write its rows. */
    interface TaskWriterFactory extends Serializable {
        /** A task's writer. Whatever it does, nothing shows unless its messages are received. */
        TableWriter open(int task, FileContext fileContext, Consumer<byte[]> messages);

        /** Whether the tasks are expected to write files themselves, and so to send few bytes. */
        boolean writesFiles();

        /** The time zone of the statement, for the tasks' contexts. */
        Zone zone();
    }

    /** The positions of the columns by which rows are best brought together in tasks, since each combination makes one file. */
    List<Integer> fileKeys();

    /** @param grouped whether the rows that agree on the {@link #fileKeys}, of which there are some, are in one task */
    TaskWriterFactory taskWriters(int tasks, boolean grouped);

    /** Takes a task's next message, and returns the number of rows that it completes. */
    long receive(byte[] message);
}
