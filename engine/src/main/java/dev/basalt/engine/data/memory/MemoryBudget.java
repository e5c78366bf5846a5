package dev.basalt.engine.data.memory;

import dev.basalt.engine.data.ErrorCode;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;

/** The bytes that a database's queries and tables may hold together. */
public final class MemoryBudget {
    private final AtomicLong reserved = new AtomicLong();
    private final Cache cache = new Cache(this);
    private final LongAccumulator peak = new LongAccumulator(Math::max, 0);
    private volatile long limit;

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    public void setLimit(long bytes) {
        limit = bytes;
        cache.giveWay();
    }

    public long reserved() {
        return reserved.get();
    }

    /** The most that has been reserved at once. */
    public long peak() {
        return peak.get();
    }

    public Cache cache() {
        return cache;
    }

    /** Opens an empty reservation. Errors name the owner, such as "a hash join". */
    public Reservation open(String owner) {
        return new Reservation(this, owner);
    }

    void acquire(long bytes, String owner) {
        if (tryAcquire(bytes)) {
            cache.giveWay();
            return;
        }
        throw ErrorCode.OUT_OF_MEMORY.error("%s needs %s more, but %s of memory_limit (%s) are in use"
                .formatted(owner, mebibytes(bytes), mebibytes(reserved.get()), mebibytes(limit)));
    }

    void release(long bytes) {
        reserved.addAndGet(-bytes);
    }

    private boolean tryAcquire(long bytes) {
        for (long before = reserved.get(); bytes <= limit - before; before = reserved.get()) {
            if (reserved.compareAndSet(before, before + bytes)) {
                peak.accumulate(before + bytes);
                return true;
            }
        }
        return false;
    }

    private static String mebibytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f MiB", bytes / (double) (1 << 20));
    }
}
