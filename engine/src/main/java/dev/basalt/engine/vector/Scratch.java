package dev.basalt.engine.vector;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.memory.HeapSizes;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Recycler;
import dev.basalt.engine.memory.Reservation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An account of the vectors and other arrays that one thread reuses from batch to batch. An array is counted when it grows, in
 * the account that is current, so a batch that needs no larger arrays than the last costs nothing.
 *
 * <p>Accounts nest. The outermost is a task's, and reserves the total from the budget. An inner one belongs to something
 * that may be dropped before the task ends, such as compiled expressions, and is cleared then. Work that could be done on fewer rows
 * runs as an {@link #attempt}, which ends in an {@link Overflow} before it takes more than its allowance.
 */
public final class Scratch {
    /** Arrays up to this size are part of the objects that own them, and are not counted. */
    private static final int SMALL_BYTES = 1 << 10;

    /** A batch may take the memory limit per thread divided by this, within the bounds below. */
    private static final int BATCHES_PER_THREAD = 32;

    private static final int BATCHES_PER_SCAN = 4;

    private static final long LEAST_BATCH_BYTES = 1 << 17;
    private static final long MOST_BATCH_BYTES = 4 << 20;

    /**
     * An attempt may take twice a batch's share, up to this many bytes. That is above a batch's own bound, since it may map a
     * whole dictionary.
     */
    private static final long MOST_ALLOWANCE = 64 << 20;

    /** A statement's own thread may always compute constants of this size. */
    private static final long LEAST_STATEMENT_BYTES =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16);

    /** Short-lived objects below this size are not checked against the limit. They fit in the heap outside the budget. */
    private static final long LEAST_PASSING_BYTES = 1 << 20;

    private static final ThreadLocal<@Nullable Scratch> CURRENT = new ThreadLocal<>();

    /** Set only in an outermost account. One without a reservation just refuses what would not fit beside the reserved memory. */
    private final @Nullable MemoryBudget budget;

    private final @Nullable Reservation memory;
    private final long share;
    private @Nullable Recycler recycler;
    private boolean resultsMayOutliveQuery;

    private @Nullable Scratch parent;
    private @Nullable Map<Class<?>, Object> workAreas;

    /** The bytes counted in this account and in those nested in it. */
    private long held;

    private boolean mayOverflow;
    private boolean defersOverflow;
    private boolean hasOverflowed;

    /** Ends an attempt that needs too much memory. It is no error, and never reaches a user. */
    public static final class Overflow extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Scratch account;
        private final int rowsDone;

        private Overflow(Scratch account, int rowsDone) {
            super(null, null, false, false);
            account.hasOverflowed = true;
            this.account = account;
            this.rowsDone = rowsDone;
        }

        public boolean isOf(Scratch attempted) {
            return account == attempted;
        }

        /** The rows that the interrupted function had finished, if it called {@link Scratch#beforeRow}. */
        public int rowsDone() {
            return rowsDone;
        }
    }

    /** An inner account, within whichever is current when it is used. */
    public Scratch() {
        this(null, null, MOST_BATCH_BYTES);
    }

    private Scratch(@Nullable MemoryBudget budget, @Nullable Reservation memory, long share) {
        this.budget = budget;
        this.memory = memory;
        this.share = share;
    }

    /** The outermost account of one of a query's threads. Its memory goes back when it is cleared or the reservation closes. */
    public static Scratch ofTask(MemoryBudget budget, Reservation memory, int threads) {
        return new Scratch(budget, memory, share(budget, threads));
    }

    /** Has this outermost account's {@link #workArray}s come from there. */
    public Scratch recyclingIn(@Nullable Recycler lender) {
        recycler = lender;
        return this;
    }

    /** The outermost account of a statement's own thread, whose vectors are short-lived. */
    public static Scratch ofStatement(MemoryBudget budget) {
        return new Scratch(budget, null, share(budget, 1));
    }

    public static @Nullable Scratch current() {
        return CURRENT.get();
    }

    /** About how many bytes a batch should have at most, in a query with this many threads. */
    public static long batchBytes(MemoryBudget budget, int threads) {
        return Math.min(share(budget, threads), MOST_BATCH_BYTES);
    }

    /** As {@link #batchBytes(MemoryBudget, int)}, in the current task. */
    public static long batchBytes() {
        Scratch account = CURRENT.get();
        return account == null ? MOST_BATCH_BYTES : Math.min(account.outermost().share, MOST_BATCH_BYTES);
    }

    /** What the current task's scan may hold without looking for ways to hold less. */
    public static long scanBytes() {
        Scratch account = CURRENT.get();
        return BATCHES_PER_SCAN * (account == null ? MOST_BATCH_BYTES : account.outermost().share);
    }

    /** Whether the work at hand has been short of memory before, and should take none just to save time. */
    public static boolean isTight() {
        Scratch account = CURRENT.get();
        while (account != null && !account.hasOverflowed) {
            account = account.parent;
        }
        return account != null;
    }

    /** Counts that an array of {@code before} bytes is about to be replaced by one of {@code after}. Either may be 0. */
    public static void resize(long before, long after) {
        if (after > before && before >= LEAST_PASSING_BYTES) {
            // Both are there for a moment.
            requireRoom(footprint(after));
        }
        count(footprint(after) - footprint(before));
    }

    /** Fails unless the limit has room for objects that are about to be made and dropped again, such as a library's copies. */
    public static void requireRoom(long bytes) {
        Scratch account = bytes < LEAST_PASSING_BYTES ? null : CURRENT.get();
        if (account != null) {
            account.reserveOrOverflow(bytes);
            Reservation reserved = account.outermost().memory;
            if (reserved != null) {
                reserved.shrink(bytes);
            }
        }
    }

    /** An array of at least so many zeros, counted in the place of an old one. It is a {@link #workArray}. */
    public static int[] replace(int[] old, int length) {
        int rounded = Recycler.round(length);
        resize((long) Integer.BYTES * old.length, (long) Integer.BYTES * rounded);
        int[] zeros = workArray(int[].class, Integer.BYTES, rounded, int[]::new);
        Arrays.fill(zeros, 0);
        return zeros;
    }

    public static long[] replace(long[] old, int length) {
        int rounded = Recycler.round(length);
        resize((long) Long.BYTES * old.length, (long) Long.BYTES * rounded);
        return zeroWords(rounded);
    }

    /** As {@link #replace(long[], int)}, but counted in the reservation. */
    public static long[] replace(long[] old, int length, Reservation memory) {
        int rounded = Recycler.round(length);
        memory.grow((long) Long.BYTES * (rounded - old.length));
        return zeroWords(rounded);
    }

    private static long[] zeroWords(int length) {
        long[] zeros = workArray(long[].class, Long.BYTES, length, long[]::new);
        Arrays.fill(zeros, 0);
        return zeros;
    }

    /** Bytes are not recycled, since strings point into them. The array has exactly this length. */
    public static byte[] replace(byte[] old, int length) {
        resize(old.length, length);
        return new byte[length];
    }

    /**
     * An array that may hold leftovers, and that goes to another query when the current task's has ended. What must last longer is made
     * {@link #briefly}, or in another way. The caller counts it.
     */
    static <T> T workArray(Class<T> kind, int width, int length, IntFunction<T> allocator) {
        Scratch account = CURRENT.get();
        while (account != null && account.parent != null && !account.resultsMayOutliveQuery) {
            account = account.parent;
        }
        Recycler lender = account == null ? null : account.recycler;
        return lender == null ? allocator.apply(length) : lender.lend(kind, width, length, allocator);
    }

    /**
     * Must come before a task calls code that is not Basalt's. That code may use a result or another object of the API, which would take
     * {@link #workArray}s and keep them beyond the query.
     */
    public static void stopRecycling() {
        Scratch account = CURRENT.get();
        Recycler lender = account == null ? null : account.outermost().recycler;
        if (lender != null) {
            lender.giveUp();
        }
    }

    /** A longer copy, counted in the place of the original. */
    public static int[] extend(int[] old, int length) {
        resize((long) Integer.BYTES * old.length, (long) Integer.BYTES * length);
        return Arrays.copyOf(old, length);
    }

    public static byte[] extend(byte[] old, int length) {
        resize(old.length, length);
        return Arrays.copyOf(old, length);
    }

    /** Counts bytes that are about to be allocated, or with a negative number ones that have been dropped. */
    public static void count(long bytes) {
        Scratch account = bytes == 0 ? null : CURRENT.get();
        if (account != null && bytes > 0) {
            account.grow(bytes);
        } else if (account != null) {
            account.shrink(-bytes);
        }
    }

    /** The current task's one instance of a work area that holds nothing between two calls, and that many objects need. */
    public static <T> T shared(Class<T> kind, Supplier<T> maker) {
        Scratch account = CURRENT.get();
        if (account == null) {
            return maker.get();
        }
        Scratch task = account.outermost();
        if (task.workAreas == null) {
            task.workAreas = new HashMap<>();
        }
        return kind.cast(task.workAreas.computeIfAbsent(kind, absent -> maker.get()));
    }

    /** Runs work whose arrays are counted only until it ends. They are not recycled, so the caller may keep them, and then counts them itself. */
    public static <T extends @Nullable Object> T briefly(Supplier<T> work) {
        Scratch account = new Scratch();
        account.resultsMayOutliveQuery = true;
        try {
            return account.over(work);
        } finally {
            account.clear();
        }
    }

    public static void runBriefly(Runnable work) {
        briefly(() -> {
            work.run();
            return work;
        });
    }

    /**
     * Throws an {@link Overflow} if the current work could be retried on fewer rows. Call it before refusing a batch as too
     * large.
     */
    public static void askForFewerRows() {
        Scratch account = CURRENT.get();
        Scratch attempted = account == null ? null : account.overflowing(MOST_ALLOWANCE + 1);
        if (attempted != null) {
            throw new Overflow(attempted, 0);
        }
    }

    /** Runs work that grows arrays of {@code owner} for somebody else, such as a vector's flat form, and counts them there. */
    static void onBehalfOf(@Nullable Scratch owner, Runnable work) {
        Scratch account = CURRENT.get();
        if (owner == null || account == null || owner == account || owner.outermost() != account.outermost()) {
            work.run();
            return;
        }
        long before = account.held;
        try {
            work.run();
        } finally {
            long growth = account.held - before;
            account.add(-growth);
            owner.add(growth);
        }
    }

    /** Runs work with this as the current account. */
    public <T extends @Nullable Object> T over(Supplier<T> work) {
        Scratch before = CURRENT.get();
        if (budget == null && before != parent && before != this) {
            // What was counted elsewhere is given back from there.
            parent = before;
            held = 0;
        }
        if (parent != null) {
            defersOverflow = parent.defersOverflow;
        }
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            CURRENT.set(before);
        }
    }

    /** Runs work in this account, which must be current, and ends it in an {@link Overflow} if it needs too much. */
    public <T extends @Nullable Object> T attempt(Supplier<T> work) {
        boolean before = mayOverflow;
        mayOverflow = true;
        try {
            return work.get();
        } finally {
            mayOverflow = before;
        }
    }

    /** Runs work in this account, which must be current, that can overflow only where it calls {@link #beforeRow}. */
    public <T extends @Nullable Object> T rowByRow(Supplier<T> work) {
        defersOverflow = true;
        try {
            return work.get();
        } finally {
            defersOverflow = false;
        }
    }

    /** Overflows if the rows before this one have used up the allowance. */
    public void beforeRow(int row) {
        Scratch attempted = defersOverflow && row > 0 ? overflowing(0) : null;
        if (attempted != null) {
            throw new Overflow(attempted, row);
        }
    }

    public long held() {
        return held;
    }

    /** What an attempt may hold. It falls as the task's other accounts grow, so that a long pipeline fits too. */
    public long allowance() {
        Scratch task = outermost();
        long full = Math.min(2 * task.share, MOST_ALLOWANCE);
        return task.memory == null ? full : Math.max(full - (task.held - held) / 4, full / 16);
    }

    /** Lets go of the account that it was last used in, so that it can be kept for another statement. It counts from 0 there. */
    public void detach() {
        parent = null;
    }

    /** Says that all arrays of this account have been dropped. */
    public void clear() {
        shrink(held);
    }

    private static long share(MemoryBudget budget, int threads) {
        return Math.max(budget.limit() / threads / BATCHES_PER_THREAD, LEAST_BATCH_BYTES);
    }

    private static long footprint(long arrayBytes) {
        return arrayBytes <= SMALL_BYTES ? 0 : HeapSizes.ofArray(arrayBytes);
    }

    private void grow(long bytes) {
        Scratch attempted = defersOverflow ? null : overflowing(bytes);
        if (attempted != null) {
            throw new Overflow(attempted, 0);
        }
        reserveOrOverflow(bytes);
        add(bytes);
    }

    private void reserveOrOverflow(long bytes) {
        long heldWithin = 0;
        for (Scratch account = this; account != null; account = account.parent) {
            heldWithin = Math.max(heldWithin, account.held);
        }
        try {
            outermost().reserve(bytes, heldWithin);
        } catch (BasaltException refusal) {
            if (!defersOverflow) {
                askForFewerRows();
            }
            throw refusal;
        }
    }

    /** The outermost attempt that this many more bytes would take past its allowance. */
    private @Nullable Scratch overflowing(long bytes) {
        Scratch found = null;
        for (Scratch account = this; account != null; account = account.parent) {
            if (account.mayOverflow && account.held + bytes > account.allowance()) {
                found = account;
            }
        }
        return found;
    }

    private void reserve(long bytes, long heldWithin) {
        if (memory != null && held + bytes <= 2 * share) {
            // An operator needs a few vectors in order to spill, so these are not refused.
            memory.growRegardless(bytes);
        } else if (memory != null) {
            memory.grow(bytes);
        } else if (budget != null && heldWithin + bytes > LEAST_STATEMENT_BYTES) {
            try (Reservation trial = budget.open("a value")) {
                trial.grow(heldWithin + bytes);
            }
        }
    }

    private void shrink(long bytes) {
        long released = Math.min(bytes, held);
        held -= released;
        if (parent != null) {
            parent.shrink(released);
        } else if (memory != null) {
            memory.shrink(released);
        }
    }

    private void add(long bytes) {
        for (Scratch account = this; account != null; account = account.parent) {
            account.held = account.budget != null && account.memory == null ? 0 : account.held + bytes;
        }
    }

    private Scratch outermost() {
        Scratch account = this;
        while (account.parent != null) {
            account = account.parent;
        }
        return account;
    }
}
