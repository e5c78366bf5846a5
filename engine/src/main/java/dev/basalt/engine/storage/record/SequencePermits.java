package dev.basalt.engine.storage.record;

import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.storage.file.DatabaseFile;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/**
 * Lets the sequences of a database file give numbers, a batch at a time. The log has the end of a batch before its first number is given,
 * so a crash leaves a gap, and never has a number given twice. Safe for any thread.
 */
public final class SequencePermits {
    private static final long LEAST_BATCH = 32;
    private static final long LARGEST_BATCH = 1 << 20;

    /** A batch that is used up within this time is followed by a larger one, and any other by a smaller one. */
    private static final long QUICK_NANOS = 100_000_000;

    private final Consumer<byte[]> log;
    private final Map<Sequence.Counter, Permit> permits = new WeakHashMap<>();
    private volatile boolean hasGaps;

    /** {@code id} names the counter in the records, whatever becomes of its sequence's name. */
    final class Permit implements LongUnaryOperator {
        final long id;
        volatile long allowed;
        private long batch = LEAST_BATCH;
        private long lastNanos = System.nanoTime();

        Permit(long id) {
            this.id = id;
        }

        @Override
        public long applyAsLong(long drawn) {
            batch = Math.clamp(
                    System.nanoTime() - lastNanos < QUICK_NANOS ? 2 * batch : batch / 4, LEAST_BATCH, LARGEST_BATCH);
            allowed = drawn + batch;
            hasGaps = true;
            log.accept(RecordWriter.drawn(id, allowed));
            lastNanos = System.nanoTime();
            return allowed;
        }
    }

    /** {@code log} returns once a list of records is durable. */
    public SequencePermits(Consumer<byte[]> log) {
        this.log = log;
    }

    /** Whether the file may say that more numbers are gone than is true. */
    public boolean hasGaps() {
        return hasGaps;
    }

    /** Takes back what has not been used, so that the last checkpoint has each sequence's exact position. */
    public void revoke() {
        Map<Sequence.Counter, Permit> all;
        synchronized (this) {
            all = new HashMap<>(permits);
        }
        all.forEach((counter, permit) -> permit.allowed = counter.requirePermits(permit));
    }

    Permit of(Sequence.Counter counter) {
        return adopt(counter, DatabaseFile.randomNumber());
    }

    /** The counter's permit, which gets this id if it is new. Nobody else may be drawing from a new one. */
    synchronized Permit adopt(Sequence.Counter counter, long id) {
        return permits.computeIfAbsent(counter, unused -> {
            Permit permit = new Permit(id);
            permit.allowed = counter.requirePermits(permit);
            return permit;
        });
    }
}
