package dev.basalt.engine.session.prepare;

import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Notices that the text of a query comes again, so that its plan is kept although it was not prepared. Keeping the plans of all queries would
 * fill the cache with those that differ only in a constant. Safe for any thread.
 */
public final class RecentQueries {
    private static final int LONGEST_TEXT = 1 << 16;

    /** The hash of the last text that fell on each place. */
    private final AtomicIntegerArray hashes = new AtomicIntegerArray(1 << 10);

    /** It may be wrong either way, which only costs time. */
    public boolean repeats(String text) {
        int hash = text.hashCode();
        return text.length() <= LONGEST_TEXT
                && hashes.getAndSet((hash ^ hash >>> Short.SIZE) & (hashes.length() - 1), hash) == hash;
    }
}
