package dev.basalt.engine.vector;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The values that dictionary codes name. It never changes while a vector refers to it, and its id is never used again,
 * so what is computed from it can be cached by id. It has at least one entry; entries may repeat, be NULL, or be used by
 * no row. Whoever keeps rows past the batch copies their values, as from any vector.
 */
public final class Dictionary {
    private static final AtomicLong IDS = new AtomicLong();

    private final long id = IDS.incrementAndGet();
    private final FlatVector values;
    private final int size;

    /** Negative until it is first asked for. Threads that race for it find the same. */
    private int longest = -1;

    public Dictionary(FlatVector values, int size) {
        this.values = values;
        this.size = size;
    }

    /** Positive, so that 0 can stand for no dictionary. */
    public long id() {
        return id;
    }

    public FlatVector values() {
        return values;
    }

    /** The length of the longest string among the values, which must be views. */
    public int longest() {
        int found = longest;
        if (found < 0) {
            found = 0;
            for (int entry = 0; entry < size; entry++) {
                found = Math.max(found, Views.length(((ViewVector) values).head(entry)));
            }
            longest = found;
        }
        return found;
    }

    public int size() {
        return size;
    }
}
