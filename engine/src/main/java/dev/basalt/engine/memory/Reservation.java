package dev.basalt.engine.memory;

import dev.basalt.engine.error.ErrorCode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntFunction;

/**
 * One owner's share of a {@link MemoryBudget}, safe for its threads to use together. It counts bytes that the owner
 * allocates itself, and lends arrays from the pool. A lent array is <em>at least</em> as long as asked, holds leftovers,
 * and must not be touched once it is freed or the reservation is closed.
 */
public final class Reservation implements AutoCloseable {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    private static final long SMALL_RESULT_BYTES = 1024;

    private final MemoryBudget budget;
    private final MemoryTag tag;
    private final String owner;
    private final IdentityHashMap<Object, Long> lent = new IdentityHashMap<>(0);
    private final List<Runnable> closers = new ArrayList<>();
    private volatile long bytes;
    private long peak;

    Reservation(MemoryBudget budget, MemoryTag tag, String owner) {
        this.tag = tag;
        this.budget = budget;
        this.owner = owner;
    }

    /** Another reservation of the same owner, for memory with a shorter life. Whoever opens it closes it. */
    public Reservation sibling() {
        return budget.open(tag, owner);
    }

    public MemoryBudget budget() {
        return budget;
    }

    public MemoryTag tag() {
        return tag;
    }

    /** Takes more of the budget, or fails with an error that names the owner. */
    public void grow(long more) {
        budget.acquire(more, tag, owner);
        synchronized (this) {
            bytes += more;
            peak = Math.max(peak, bytes);
        }
        ArrayPool.giveWay(idleRoom());
        budget.grown(this);
    }

    /** Takes memory for a result's rows. The first KiB is never refused, so that a full database can still say how many rows a DELETE has removed. */
    public void growForResult(long more) {
        if (bytes + more <= SMALL_RESULT_BYTES) {
            growRegardless(more);
        } else {
            grow(more);
        }
    }

    String owner() {
        return owner;
    }

    /** Takes memory for something that only saves time, unless a quarter of the budget would then be in use. */
    public boolean growIfPlenty(long more) {
        if (!hasPlentyFor(more)) {
            return false;
        }
        growRegardless(more);
        return true;
    }

    /** Whether {@link #growIfPlenty} would take so much now. */
    public boolean hasPlentyFor(long more) {
        return more <= budget.limit() / 4 - budget.used();
    }

    /** Counts memory that is needed in order to give more back, such as a spill's buffers, even past the limit. */
    public synchronized void growRegardless(long more) {
        budget.release(-more, tag);
        bytes += more;
        peak = Math.max(peak, bytes);
        ArrayPool.giveWay(idleRoom());
    }

    public synchronized void shrink(long less) {
        long released = Math.min(less, bytes);
        bytes -= released;
        budget.release(released, tag);
    }

    public long held() {
        return bytes;
    }

    /** Ties something else, such as a spill file, to this reservation's life. */
    public synchronized void onClose(Runnable closer) {
        closers.add(closer);
    }

    public synchronized long peak() {
        return peak;
    }

    public byte[] bytes(long length) {
        return lend(byte[].class, Byte.BYTES, length, byte[]::new);
    }

    public short[] shorts(long length) {
        return lend(short[].class, Short.BYTES, length, short[]::new);
    }

    public int[] ints(long length) {
        return lend(int[].class, Integer.BYTES, length, int[]::new);
    }

    public long[] longs(long length) {
        return lend(long[].class, Long.BYTES, length, long[]::new);
    }

    /** Gives back an array that this reservation lent; any other is ignored. */
    public synchronized void free(Object array) {
        Long size = lent.remove(array);
        if (size != null) {
            shrink(HeapSizes.ofArray(size));
            ArrayPool.give(array, size, idleRoom());
        }
    }

    @Override
    public synchronized void close() {
        shrink(bytes);
        try {
            while (!closers.isEmpty()) {
                closers.removeLast().run();
            }
            if (!lent.isEmpty()) {
                lent.forEach((array, size) -> ArrayPool.give(array, size, idleRoom()));
            }
        } finally {
            lent.clear();
        }
    }

    /** What pooled arrays may take of the limit. */
    private long idleRoom() {
        return budget.unreserved();
    }

    private <T> T lend(Class<T> kind, int width, long length, IntFunction<T> allocator) {
        if (length > LONGEST_ARRAY) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    owner + " needs an array of " + length + " values, more than Java has");
        }
        int rounded = (int)
                Math.min(HeapSizes.trim(ArrayPool.sizeClass(length) * width, length * width) / width, LONGEST_ARRAY);
        long size = (long) rounded * width;
        T pooled = ArrayPool.take(kind, size);
        grow(HeapSizes.ofArray(size));
        T array = pooled != null ? pooled : allocator.apply(rounded);
        synchronized (this) {
            lent.put(array, size);
        }
        return array;
    }
}
