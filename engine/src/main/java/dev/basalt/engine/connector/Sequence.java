package dev.basalt.engine.connector;

import dev.basalt.engine.error.ErrorCode;

/** A counter that hands out each of its numbers once. Safe for any thread. A rollback gives none back. */
public record Sequence(
        String name,
        long start,
        long step,
        long least,
        long greatest,
        boolean cycles,
        Counter counter,
        Comments comments)
        implements CatalogEntry {
    /** How far a sequence has come. Its versions with other comments share it. */
    public static final class Counter {
        private long last;
        private boolean started;
    }

    public Sequence {
        if (step == 0 || least >= greatest || start < least || start > greatest) {
            throw ErrorCode.BINDING.error(
                    "a sequence needs an INCREMENT other than 0, and a START from its MINVALUE to its greater MAXVALUE");
        }
    }

    public Sequence(String name, long start, long step, long least, long greatest, boolean cycles) {
        this(name, start, step, least, greatest, cycles, new Counter(), Comments.NONE);
    }

    public Sequence withComments(Comments others) {
        return new Sequence(name, start, step, least, greatest, cycles, counter, others);
    }

    public long next() {
        synchronized (counter) {
            counter.last = counter.started ? after(counter.last) : start;
            counter.started = true;
            return counter.last;
        }
    }

    public long current() {
        synchronized (counter) {
            if (!counter.started) {
                throw ErrorCode.INVALID_INPUT.error("sequence \"" + name + "\" has not given a number yet");
            }
            return counter.last;
        }
    }

    private long after(long last) {
        boolean fits = Long.compareUnsigned(step > 0 ? greatest - last : last - least, Math.abs(step)) >= 0;
        if (!fits && !cycles) {
            throw ErrorCode.OUT_OF_RANGE.error("sequence \"" + name + "\" has no more numbers");
        }
        return fits ? last + step : step > 0 ? least : greatest;
    }
}
