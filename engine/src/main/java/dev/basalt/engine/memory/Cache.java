package dev.basalt.engine.memory;

import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a database has decoded and may need again, such as the footers of files and prepared plans. It lives in memory that nobody has reserved,
 * up to an eighth of the limit, and gives way to any reservation, the entry that was used longest ago first.
 */
public final class Cache {
    private static final int LIMITS_PER_CACHE = 8;

    private final MemoryBudget budget;
    private final LinkedHashMap<Object, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private volatile long bytes;

    private record Entry(Object value, long bytes) {}

    Cache(MemoryBudget budget) {
        this.budget = budget;
    }

    /** The value that is kept for a key, or else a new one. Keys of one class must have values of one class. */
    public <T> T get(Object key, Class<T> type, Supplier<T> maker, ToLongFunction<T> weigher) {
        Entry known = find(key);
        if (known != null) {
            return type.cast(known.value);
        }
        T made = maker.get();
        add(key, new Entry(Objects.requireNonNull(made), weigher.applyAsLong(made)));
        return made;
    }

    /** The value that is kept for a key, if there is one. */
    public <T> Optional<T> find(Object key, Class<T> type) {
        return Optional.ofNullable(find(key)).map(entry -> type.cast(entry.value));
    }

    /** Keeps a value in the place of any other, if there is room. */
    public synchronized void put(Object key, Object value, long size) {
        Entry old = entries.remove(key);
        add(old == null ? 0 : -old.bytes);
        add(key, new Entry(value, size));
    }

    public long bytes() {
        return bytes;
    }

    /** Drops entries until the rest fit. It takes no lock if they do already. */
    void giveWay() {
        if (bytes > room()) {
            synchronized (this) {
                while (bytes > room()) {
                    add(-entries.pollFirstEntry().getValue().bytes);
                }
            }
        }
    }

    synchronized void clear() {
        entries.clear();
        add(-bytes);
    }

    private long room() {
        long limit = budget.limit();
        return Math.max(Math.clamp(limit - budget.used(), 0, limit / LIMITS_PER_CACHE) - budget.cachedByOthers(), 0);
    }

    private synchronized void add(long more) {
        bytes += more;
        budget.countCached(more);
    }

    private synchronized @Nullable Entry find(Object key) {
        return entries.get(key);
    }

    private synchronized void add(Object key, Entry entry) {
        if (entry.bytes <= room() && entries.putIfAbsent(key, entry) == null) {
            add(entry.bytes);
            giveWay();
        }
    }
}
