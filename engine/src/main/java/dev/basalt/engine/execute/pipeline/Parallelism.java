package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;

/** Chooses how many threads a statement gets: as many as the setting asks for and the free memory allows. */
public final class Parallelism {
    /** So many are always allowed. What runs with these must run on any machine. */
    public static final int FEWEST_THREADS = 2;

    /** What a thread needs for its batches, its share of a hash table and its spill buffers, and as much again to spare. */
    private static final long THREAD_BYTES = 32 << 20;

    /** A split takes about this many times its stored size while it is read, with as much to spare. */
    private static final int SPLIT_EXPANSION = 4;

    private Parallelism() {}

    public static int threads(int wanted, MemoryBudget budget) {
        return allowed(wanted, budget, THREAD_BYTES);
    }

    /** Also allows for the largest splits that a plan reads. */
    public static int threads(int wanted, MemoryBudget budget, Plan plan) {
        if (wanted <= FEWEST_THREADS) {
            return wanted;
        }
        long split = Plans.nodes(plan)
                .mapToLong(node -> node instanceof Plan.Scan scan ? splitBytes(scan) : 0)
                .max()
                .orElse(0);
        return allowed(wanted, budget, THREAD_BYTES + SPLIT_EXPANSION * split);
    }

    private static long splitBytes(Plan.Scan scan) {
        return scan.fields().stream().mapToLong(scan.source()::storedBytes).sum()
                / Math.max(scan.source().splitCount(), 1);
    }

    private static int allowed(int wanted, MemoryBudget budget, long bytesEach) {
        return (int) Math.min(wanted, Math.max((budget.limit() - budget.used()) / bytesEach, FEWEST_THREADS));
    }
}
