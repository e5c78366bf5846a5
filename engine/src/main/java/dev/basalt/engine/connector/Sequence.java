package dev.basalt.engine.connector;

import dev.basalt.engine.error.ErrorCode;

/** A counter that hands out each of its numbers once. Safe for any thread. A rollback gives none back. */
public final class Sequence implements CatalogEntry {
    private final String name;
    private final long step;
    private final long least;
    private final long greatest;
    private final boolean cycles;
    private long last;
    private boolean started;

    public Sequence(String name, long start, long step, long least, long greatest, boolean cycles) {
        if (step == 0 || least >= greatest || start < least || start > greatest) {
            throw ErrorCode.BINDING.error(
                    "a sequence needs an INCREMENT other than 0, and a START from its MINVALUE to its greater"
                            + " MAXVALUE");
        }
        this.name = name;
        this.last = start;
        this.step = step;
        this.least = least;
        this.greatest = greatest;
        this.cycles = cycles;
    }

    @Override
    public String name() {
        return name;
    }

    public synchronized long next() {
        if (started) {
            boolean fits = Long.compareUnsigned(step > 0 ? greatest - last : last - least, Math.abs(step)) >= 0;
            if (!fits && !cycles) {
                throw ErrorCode.OUT_OF_RANGE.error("sequence \"" + name + "\" has no more numbers");
            }
            last = fits ? last + step : step > 0 ? least : greatest;
        }
        started = true;
        return last;
    }

    public synchronized long current() {
        if (!started) {
            throw ErrorCode.INVALID_INPUT.error("sequence \"" + name + "\" has not given a number yet");
        }
        return last;
    }
}
