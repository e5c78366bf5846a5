package dev.basalt.engine.execute.join.index;

/**
 * The build side's distinct key words, each with an ordinal from 0 up. Threads add words together; once it is sealed, it
 * is only read.
 */
public sealed interface KeyIndex permits BitmapIndex, HashIndex {
    void add(long[] words, int count, Hits scratch);

    /** How many pieces of work {@link #clear} has before the first {@code add}, and {@link #prepare} between the last and {@link #seal}. */
    default int pieces() {
        return 0;
    }

    default void clear(int piece) {}

    default void prepare(int piece) {}

    /** Numbers the words, and returns how many there are. */
    int seal();

    /** Lists the rows whose word is present, in order, and if asked their ordinals. */
    void find(long[] words, int count, boolean withOrdinals, Hits hits);

    String describe();
}
