package dev.basalt.engine.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Lends pooled arrays to one query's tasks, and takes them all back when the query ends. A query's operators need hundreds of arrays of a
 * batch's length. New ones miss the cache, and often lie in pages that a growing heap has never touched.
 *
 * <p>Borrowers count the arrays as their own. One that they have dropped is held here uncounted. So it keeps track of at most a 32nd of the memory limit, or 128 MiB, and leaves the rest to the collector.
 */
public final class Recycler {
    /** Tests recycle the shortest arrays too, so that one which is used after its query shows. */
    private static final long LEAST_BYTES = Scribble.ENABLED ? 1 : ArrayPool.SMALLEST_BYTES;

    private static final int SHORTEST_ROUNDED = 1 << 8;
    private static final int LONGEST_ROUNDED = 1 << 19;
    private static final long MOST_BYTES = 128 << 20;
    private static final int LIMIT_PER_LOANS = 32;

    private final MemoryBudget budget;
    private final List<Loan> loans = new ArrayList<>();
    private long lentBytes;
    private boolean isGivenUp;

    private record Loan(Object array, long bytes) {}

    public Recycler(MemoryBudget budget) {
        this.budget = budget;
    }

    /** The length to ask for in order to get at least so many values. It is the same for all widths, so arrays that grow together stay alike. */
    public static int round(int length) {
        return length < SHORTEST_ROUNDED || length > LONGEST_ROUNDED ? length : (int) ArrayPool.sizeClass(length);
    }

    /** An array of exactly that length, which may hold leftovers. */
    public <T> T lend(Class<T> kind, int width, int length, IntFunction<T> allocator) {
        long bytes = (long) length * width;
        if (bytes < LEAST_BYTES || length > LONGEST_ROUNDED) {
            return allocator.apply(length);
        }
        T pooled = ArrayPool.take(kind, bytes);
        T array = pooled != null ? pooled : allocator.apply(length);

        note(array, bytes);
        return array;
    }

    private synchronized void note(Object array, long bytes) {
        if (!isGivenUp && lentBytes + bytes <= Math.min(budget.limit() / LIMIT_PER_LOANS, MOST_BYTES)) {
            loans.add(new Loan(array, bytes));
            lentBytes += bytes;
        }
    }

    /** Takes the arrays back. Nothing may touch them afterwards. */
    public synchronized void reclaim() {
        while (!loans.isEmpty()) {
            Loan loan = loans.removeLast();
            ArrayPool.give(loan.array, loan.bytes, budget.unreserved());
        }
    }

    /** Takes no array back, whether it was lent before or is lent later. */
    public synchronized void giveUp() {
        isGivenUp = true;
        loans.clear();
    }
}
