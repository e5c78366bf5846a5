package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.vector.Batch;

/** The end of one or more pipelines, which may run together. Each task writes to state of its own. */
public interface Sink {
    Writer open();

    /** Whether it ignores all further rows. Their source is then not read any more. */
    default boolean isSatisfied() {
        return false;
    }

    /** One task's view of the sink. */
    interface Writer {
        /** {@code order} counts the morsels of all the sink's pipelines from 0, without gaps. */
        default void startMorsel(int order) {}

        /** Takes a borrowed batch that is not empty. */
        void accept(Batch batch);

        default void endMorsel() {}

        /** Returns true if the sink is full, and will then call {@code resume} once, when there is room. */
        default boolean suspendIfFull(Runnable resume) {
            return false;
        }

        /** Hands this task's state over to the sink. Not called if the query fails. */
        default void finish() {}
    }
}
