package dev.basalt.engine.function.general;

import dev.basalt.engine.error.ErrorCode;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** A connection's source of random numbers once it has called {@code setseed}. Any thread may draw from it. The method is SplitMix64. */
public final class SeededRandom {
    private static final long GOLDEN_GAMMA = 0x9E37_79B9_7F4A_7C15L;

    private final AtomicLong state = new AtomicLong(ThreadLocalRandom.current().nextLong());
    private volatile boolean inUse;

    /** Whether {@code random()} draws from here. If not, plans with it can be shared with other connections. */
    public boolean isInUse() {
        return inUse;
    }

    public void use() {
        inUse = true;
    }

    public void seed(double seed) {
        if (!(Math.abs(seed) <= 1)) {
            throw ErrorCode.INVALID_INPUT.error("setseed takes a number from -1 to 1");
        }
        // Adding zero makes one seed of the two zeros.
        state.set(mix(Double.doubleToLongBits(seed + 0.0)));
    }

    /** From 0 up to 1. */
    public double next() {
        return (double) (mix(state.addAndGet(GOLDEN_GAMMA)) >>> 11) * 0x1p-53;
    }

    private static long mix(long bits) {
        long once = (bits ^ bits >>> 30) * 0xBF58_476D_1CE4_E5B9L;
        long twice = (once ^ once >>> 27) * 0x94D0_49BB_1331_11EBL;
        return twice ^ twice >>> 31;
    }
}
