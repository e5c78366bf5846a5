package dev.basalt.engine.execute.spill;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.exchange.RowBlock;
import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import org.jspecify.annotations.Nullable;

/** One operator's spilled blocks, and the room that it has in memory. The file opens at need and goes with the reservation. */
public final class Spill {
    /** With less than this, an operator would do nothing but spill. */
    private static final long LEAST_ROOM = 1 << 20;

    private final QueryContext context;
    private final Reservation memory;
    private @Nullable SpillFile file;

    public Spill(QueryContext context, Reservation memory, Profile profile) {
        this.context = context;
        this.memory = memory;
        profile.note(this::describe);
    }

    /**
     * The bytes that the operator may hold. A quarter of the limit is kept for scans, results and what else cannot spill. Of
     * the rest that is free, it may take two thirds, so that however many operators come after it, each finds some room.
     * Queries that hold many rows at the same time get equal parts.
     */
    public long room() {
        return room(0);
    }

    /** As {@link #room()}, for an operator that also holds this many bytes in other reservations. */
    public long room(long heldElsewhere) {
        MemoryBudget budget = context.budget();
        long others = budget.used() - memory.held() - heldElsewhere;
        if (memory.held() + heldElsewhere > LEAST_ROOM) {
            context.compete();
        }
        long forRows = budget.limit() / 4 * 3;
        return Math.max(Math.min(forRows - others, forRows / Math.max(budget.competitors(), 1)) / 3 * 2, LEAST_ROOM);
    }

    public long roomPerThread() {
        return room() / context.options().threads();
    }

    /** Whether the operator must spill rather than hold this many bytes. */
    public boolean isNeededFor(long bytes) {
        return isNeededFor(bytes, room());
    }

    public boolean isNeededFor(long bytes, long room) {
        ExecutionOptions options = context.options();
        return !options.tempDirectory().isEmpty() && (options.forceSpilling() || bytes > room);
    }

    /** A block size with which each thread's buffers for this many partitions take a quarter of its room at most. */
    public int blockBytes(int partitions) {
        return Math.clamp(roomPerThread() / 6 / partitions, 1 << 12, 1 << 18);
    }

    public Extent write(RowBlock block) {
        return file().write(block);
    }

    public RowBlock read(Extent extent) {
        TaskContext.checkpoint();
        return file().read(extent);
    }

    private synchronized SpillFile file() {
        if (file == null) {
            file = new SpillFile(context.tempDirectory(), memory);
            memory.onClose(file::close);
        }
        return file;
    }

    private synchronized String describe() {
        return file == null ? "" : "spilled " + file.length() + " bytes";
    }
}
