package dev.basalt.engine.memory;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Idle arrays, kept for the next query of any database in the process. A recycled array needs no zeroing, and sits in
 * the old generation, where the collector does not copy it. The pool lives in memory that a budget has free, and gives way to its
 * reservations. The collector may drop it whole when the heap is short.
 */
public final class ArrayPool {
    static final long SMALLEST_BYTES = 1 << 12;
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private static SoftReference<ArrayPool> current = new SoftReference<>(new ArrayPool());

    private static volatile long heldBytes;

    private final Map<Shelf, ArrayDeque<Object>> shelves = new HashMap<>();

    private record Shelf(Class<?> kind, long bytes) {}

    private ArrayPool() {}

    /** Rounds a length up to one of four steps per doubling, so that arrays fit other requests. */
    static long sizeClass(long length) {
        long step = Math.max(Long.highestOneBit(length) >> 2, 1);
        return (length + step - 1) & -step;
    }

    static <T> @Nullable T take(Class<T> kind, long bytes) {
        return bytes < SMALLEST_BYTES ? null : kind.cast(remove(new Shelf(kind, bytes)));
    }

    /** Keeps an array, if the pool then holds no more than {@code room}. */
    static void give(Object array, long bytes, long room) {
        if (Scribble.ENABLED) {
            scribble(array);
        }
        if (bytes >= SMALLEST_BYTES && bytes <= Math.min(room, MOST_BYTES)) {
            add(new Shelf(array.getClass(), bytes), array);
            giveWay(room);
        }
    }

    /** At least what the pool holds. */
    public static long bytes() {
        return heldBytes;
    }

    /** Drops arrays until the rest fit. It takes no lock if they do already. */
    static void giveWay(long room) {
        if (heldBytes > room) {
            drop(Math.max(room, 0));
        }
    }

    private static synchronized void drop(long room) {
        ArrayPool pool = current.get();
        if (pool == null) {
            heldBytes = 0;
            return;
        }
        for (Iterator<Map.Entry<Shelf, ArrayDeque<Object>>> all =
                        pool.shelves.entrySet().iterator();
                heldBytes > room && all.hasNext(); ) {
            Map.Entry<Shelf, ArrayDeque<Object>> shelf = all.next();
            while (heldBytes > room && shelf.getValue().pollLast() != null) {
                heldBytes -= HeapSizes.ofArray(shelf.getKey().bytes);
            }
            if (shelf.getValue().isEmpty()) {
                all.remove();
            }
        }
    }

    private static synchronized @Nullable Object remove(Shelf shelf) {
        ArrayPool pool = current.get();
        if (pool == null) {
            return null;
        }
        ArrayDeque<Object> arrays = pool.shelves.get(shelf);
        if (arrays == null || arrays.isEmpty()) {
            return null;
        }
        heldBytes -= HeapSizes.ofArray(shelf.bytes);
        return arrays.pop();
    }

    private static synchronized void add(Shelf shelf, Object array) {
        ArrayPool pool = current.get();
        // A full pool starts afresh, or sizes that nobody asks for any more would hold it for ever.
        if (pool == null || heldBytes + shelf.bytes > MOST_BYTES) {
            pool = new ArrayPool();
            heldBytes = 0;
            current = new SoftReference<>(pool);
        }
        heldBytes += HeapSizes.ofArray(shelf.bytes);
        pool.shelves.computeIfAbsent(shelf, unused -> new ArrayDeque<>()).push(array);
    }

    private static void scribble(Object array) {
        switch (array) {
            case byte[] bytes -> Arrays.fill(bytes, (byte) Scribble.PATTERN);
            case short[] shorts -> Arrays.fill(shorts, (short) Scribble.PATTERN);
            case int[] ints -> Arrays.fill(ints, (int) Scribble.PATTERN);
            case long[] longs -> Arrays.fill(longs, Scribble.PATTERN);
            default -> throw new IllegalArgumentException(array.getClass().getName());
        }
    }
}
