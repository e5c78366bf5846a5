package dev.basalt.engine.memory;

/**
 * An immutable part of a structure whose versions share their parts. A part's bytes count for as long as some version that is in
 * use has it. The owner of the structure guards the counts with one lock.
 */
public abstract class RefCounted {
    private int references;

    /** Adds a reference with 1, or removes one with -1. Returns the bytes that come into use by that, or go out of use. It allocates nothing. */
    public final long count(int change) {
        references += change;
        return references == Math.max(change, 0) ? countParts(change) : 0;
    }

    /** Passes the change on to the parts that this one holds, and returns the sum of their results and of its own bytes. */
    protected abstract long countParts(int change);

    protected static long countAll(RefCounted[] parts, int change) {
        long bytes = 0;
        for (RefCounted part : parts) {
            bytes += part.count(change);
        }
        return bytes;
    }
}
