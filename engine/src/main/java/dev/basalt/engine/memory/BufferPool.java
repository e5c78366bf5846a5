package dev.basalt.engine.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The stored data that a database has in memory. It lives in what nobody has reserved, and gives way to any reservation. The page that goes
 * is a random one that has not been used lately, so that scanning a table again finds a part of it, even if the whole does not fit.
 */
public final class BufferPool {
    private static final int CANDIDATES = 4;

    private final Account held;
    private final SplittableRandom random = new SplittableRandom(0);

    /** Those that can be dropped, and those that must be written first. */
    private final List<Page> clean = new ArrayList<>();

    private final List<Page> dirty = new ArrayList<>();

    /** Some bytes that can be put on disk. Whoever is reading them may go on after they have been evicted. */
    public abstract static class Page extends RefCounted {
        private @Nullable List<Page> list;
        private int index;
        private boolean used;

        protected final void touch() {
            if (!used) {
                used = true;
            }
        }

        protected abstract long heapBytes();

        /** Drops the bytes, after writing them if they are nowhere else. If that fails, it keeps them, and is in the pool again. */
        protected abstract void evict();
    }

    BufferPool(Account held) {
        this.held = held;
    }

    public long bytes() {
        return held.own();
    }

    /** Counts a page that is in memory, or notes that it is clean now. The caller then has the budget {@linkplain MemoryBudget#makeRoom make room}. */
    public synchronized void add(Page page, boolean isDirty) {
        remove(page);
        List<Page> list = isDirty ? dirty : clean;
        list.add(page);
        page.list = list;
        page.index = list.size() - 1;
        page.used = true;
        held.add(page.heapBytes());
    }

    /** The page need not be in the pool. */
    public synchronized void remove(Page page) {
        List<Page> list = page.list;
        if (list != null) {
            Page last = list.removeLast();
            if (last != page) {
                list.set(page.index, last);
                last.index = page.index;
            }
            page.list = null;
            held.add(-page.heapBytes());
        }
    }

    /** Returns false if it has no such page. */
    boolean evictOne(boolean cleanOnly) {
        Page victim = takeVictim(cleanOnly);
        if (victim != null) {
            victim.evict();
        }
        return victim != null;
    }

    private synchronized @Nullable Page takeVictim(boolean cleanOnly) {
        int count = clean.size() + (cleanOnly ? 0 : dirty.size());
        if (count == 0) {
            return null;
        }
        for (int tries = 1; ; tries++) {
            int pick = random.nextInt(count);
            Page page = pick < clean.size() ? clean.get(pick) : dirty.get(pick - clean.size());
            if (!page.used || tries == CANDIDATES) {
                remove(page);
                return page;
            }
            page.used = false;
        }
    }
}
