package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.vector.Vector;

/** A bit for each of the 65,536 two-byte keys: 8 KB, which stay in the first-level cache. */
final class ShortBitmapFilter implements MembershipFilter {
    private final long[] bitmap = new long[(1 << Short.SIZE) / Long.SIZE];
    private final String description;

    ShortBitmapFilter(ListKeys members) {
        description = members.describe("bitmap");
        for (long key : members.words()) {
            bitmap[wordOf(key)] |= 1L << key;
        }
    }

    @Override
    public void test(Vector keys, int count, long[] bits) {
        ShortBitmapFilterLoops.test(this, keys, count, bits);
    }

    long hit(long key) {
        return bitmap[wordOf(key)] >>> key & 1;
    }

    private int wordOf(long key) {
        return (int) key >> 6 & (bitmap.length - 1);
    }

    @Override
    public String describe() {
        return description;
    }
}
