package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** A bit for each key from the least member on, for 4- and 8-byte keys that lie close together. */
final class RangeBitmapFilter implements MembershipFilter {
    /** Up to here the bitmap is no larger than a hash table of the keys. */
    static final int MAX_BITS_PER_KEY = 128;

    private final long least;
    private final int rangeBits;
    private final long[] bitmap;
    private final String description;

    private RangeBitmapFilter(ListKeys members, long least, int rangeBits) {
        this.least = least;
        this.rangeBits = rangeBits;
        this.bitmap = new long[(int) Math.ceilDiv(1L << rangeBits, Long.SIZE)];
        this.description = members.describe("range bitmap");
        for (long key : members.words()) {
            bitmap[(int) ((key - least) >>> 6)] |= 1L << (key - least);
        }
    }

    /** Null if the keys lie too far apart. */
    static @Nullable RangeBitmapFilter tryBuild(ListKeys members) {
        if (members.arePairs()) {
            return null;
        }
        LongSummaryStatistics range = Arrays.stream(members.words()).summaryStatistics();
        long span = range.getMax() - range.getMin();
        return Long.compareUnsigned(span, (long) MAX_BITS_PER_KEY * members.size()) < 0
                ? new RangeBitmapFilter(members, range.getMin(), KeyHash.bitsFor(span + 1))
                : null;
    }

    @Override
    public void test(Vector keys, int count, long[] bits) {
        RangeBitmapFilterLoops.test(this, keys, count, bits);
    }

    /** A key outside the range wraps around to some bit, which is then masked. */
    long hit(long key) {
        long offset = key - least;
        return bitmap[(int) (offset >>> 6) & (bitmap.length - 1)] >>> offset & ListKeys.isZero(offset >>> rangeBits);
    }

    @Override
    public String describe() {
        return description;
    }
}
