package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.BitUnpacking;
import dev.basalt.engine.kernel.Comparisons;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.PairSearch;
import dev.basalt.engine.vector.Validity;

/** The kernels and the work area that one thread's {@link Integers} share. */
public final class Unpacking {
    final BitUnpacking bits;
    final Comparisons comparisons;
    final PairSearch pairs;
    /** Where one row in so many is wanted, unpacking them all is faster than loading each. */
    final int densest;

    final boolean isSimd;

    private int[] frame = {};
    private long[] passed = {};

    public Unpacking(Kernels kernels) {
        this.isSimd = kernels.isSimd();
        this.densest = isSimd ? 4 : 2;
        this.bits = kernels.get(BitUnpacking.class);
        this.comparisons = kernels.get(Comparisons.class);
        this.pairs = kernels.get(PairSearch.class);
    }

    /** Room for up to a frame of values. */
    int[] frame(int count) {
        if (frame.length < count) {
            frame = new int[Math.min(2 * count, PackedIntegers.FRAME)];
        }
        return frame;
    }

    /** Room for a bit for each value of a frame. */
    long[] passed() {
        if (passed.length == 0) {
            passed = new long[Validity.words(PackedIntegers.FRAME)];
        }
        return passed;
    }
}
