package dev.basalt.engine.plan.source;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.memory.Reservation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Decompressed pages of the columns that several scans of one query read. The scan that comes first leaves a copy, and the last one
 * takes it away. Nothing outlives the query. Safe for any thread.
 */
public final class SharedPages {
    /** For a reader that is not part of a query's plan. */
    public static final SharedPages NONE = new SharedPages(null);

    /** The pages may take the memory limit divided by this. */
    private static final int LIMITS_PER_QUERY = 16;

    private final @Nullable Reservation memory;
    private final Map<Read, Integer> reads = new HashMap<>();
    private final Map<String, Integer> readersByName = new ConcurrentHashMap<>();
    private final Map<Object, Page> pages = new ConcurrentHashMap<>();

    private record Read(String table, String column) {}

    /** {@code readers} counts the scans that have not finished copying it, and {@code claims} those that have not begun. */
    private record Page(byte[] bytes, AtomicInteger claims, AtomicInteger readers) {}

    public SharedPages(@Nullable Reservation memory) {
        this.memory = memory;
        if (memory != null) {
            memory.onClose(pages::clear);
        }
    }

    /** Takes note of a scan, before any runs. */
    public synchronized void expect(TableSource source, List<Integer> fields) {
        for (int field : fields) {
            String column = source.fields().get(field).name();
            int readers = reads.merge(new Read(source.name(), column), 1, Integer::sum);
            if (readers > 1) {
                readersByName.merge(column, readers, Math::max);
            }
        }
    }

    /** Whether a column of this name may be read again. A wrong guess only costs time, since a page's key names its file. */
    public boolean wants(String column) {
        return readersByName.containsKey(column);
    }

    /** Copies a page to the start of an array, or returns false if it is not here. */
    public boolean take(Object key, byte[] into, int size) {
        Page page = pages.get(key);
        if (memory == null || page == null || page.claims.decrementAndGet() < 0) {
            return false;
        }
        System.arraycopy(page.bytes, 0, into, 0, size);
        if (page.readers.decrementAndGet() == 0) {
            pages.remove(key);
            memory.free(page.bytes);
        }
        return true;
    }

    /** Keeps a copy of a page for the other scans of its column, if there is plenty of memory. */
    public void offer(Object key, String column, byte[] bytes, int size) {
        if (memory == null
                || memory.held() + size > memory.budget().limit() / LIMITS_PER_QUERY
                || !memory.growIfPlenty(size)) {
            return;
        }
        memory.shrink(size);
        byte[] copy;
        try {
            copy = memory.bytes(size);
        } catch (BasaltException takenMeanwhile) {
            return;
        }
        System.arraycopy(bytes, 0, copy, 0, size);
        int others = readersByName.getOrDefault(column, 2) - 1;
        if (pages.putIfAbsent(key, new Page(copy, new AtomicInteger(others), new AtomicInteger(others))) != null) {
            memory.free(copy);
        }
    }
}
