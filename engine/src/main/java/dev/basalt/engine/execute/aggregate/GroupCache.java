package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.vector.Batch;

/** Finds a row's group by small numbers that stand for its keys, such as dictionary codes, so that each combination is looked up once while the dictionaries last. */
sealed interface GroupCache permits CodeCache, CombinationCache {
    /** Whether the cache can serve this batch of keys; it is then ready for {@link #find}. */
    boolean accepts(Batch keys);

    /**
     * Writes the known addresses, and returns how many rows {@link #missed} lists: the first with each new combination.
     * If there are any, {@link #learn} must follow.
     */
    int find(Batch keys, int[] addresses);

    int[] missed();

    /** Takes the groups of the missed rows, and completes the addresses. */
    void learn(int[] missedAddresses, int missedCount, int count, int[] addresses);

    /** Forgets all groups, whose addresses are no longer good. */
    void clear();
}
