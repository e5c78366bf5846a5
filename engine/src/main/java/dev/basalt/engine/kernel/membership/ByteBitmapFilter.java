package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.Vector;

/** A bit for each of the 256 one-byte keys. The bitmap fits in registers, where a shuffle looks up many rows at once. */
final class ByteBitmapFilter implements MembershipFilter {
    private final byte[] bitmap = new byte[256 / Byte.SIZE];
    private final ListComparisons comparisons;
    private final String description;

    ByteBitmapFilter(ListKeys members, ListComparisons comparisons) {
        this.comparisons = comparisons;
        this.description = members.describe("bitmap");
        for (long key : members.words()) {
            bitmap[(int) (key & 0xFF) >>> 3] |= (byte) (1 << (int) (key & 7));
        }
    }

    @Override
    public void test(Vector keys, int count, long[] bits) {
        if (keys instanceof FixedBinaryVector fixed) {
            comparisons.inBitmap(fixed.bytes(), fixed.offset(), count, bitmap, bits);
        } else {
            comparisons.inBitmap(((ByteVector) keys).values(), 0, count, bitmap, bits);
        }
    }

    @Override
    public String describe() {
        return description;
    }
}
