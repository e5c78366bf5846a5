package dev.basalt.engine.memory;

/** What arrays take of the heap. G1 gives an array of half a region or more whole regions of its own. */
public final class HeapSizes {
    private static final long HEADER_BYTES = 16;

    /** As G1 chooses it: a 2,048th of the heap, rounded up to a power of two. */
    private static final long REGION_BYTES =
            Math.clamp(Long.highestOneBit(Runtime.getRuntime().maxMemory() / 1024 - 1), 1 << 20, 32 << 20);

    private HeapSizes() {}

    /**
     * Shrinks a round size by an array's header, so that such arrays fill G1 regions exactly. The result is never below
     * {@code needed}.
     */
    static long trim(long bytes, long needed) {
        return bytes > 0 && bytes % (REGION_BYTES / 4) == 0 && bytes - HEADER_BYTES >= needed
                ? bytes - HEADER_BYTES
                : bytes;
    }

    /** As {@link #ofArray}, for one of many arrays of this size: with its part of the rest of a region, where no more of them fit. */
    public static long ofOneOfMany(long bytes) {
        return bytes + HEADER_BYTES <= REGION_BYTES / 2
                ? REGION_BYTES / (REGION_BYTES / (bytes + HEADER_BYTES))
                : ofArray(bytes);
    }

    /** The heap bytes of an array whose values take this many. */
    public static long ofArray(long bytes) {
        return bytes + HEADER_BYTES <= REGION_BYTES / 2
                ? bytes
                : Math.ceilDiv(bytes + HEADER_BYTES, REGION_BYTES) * REGION_BYTES;
    }
}
