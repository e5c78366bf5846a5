package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.vector.Vector;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A hash table without collisions, found by trying hash functions: a row costs a multiplication, a load and a
 * comparison, whether it matches or not. The table grows with the square of the list, so it serves short lists only.
 */
final class PerfectHashFilter implements KeyTable {
    /** With n * n / 8 slots for n keys, about one function in e^4 = 55 has no collision. */
    private static final int SQUARE_DIVISOR = 8;

    private static final int MAX_ATTEMPTS = 1000;

    private final KeyHash hash;
    private final int shift;
    private final long[] table;
    private final boolean pairs;
    private final String description;

    private PerfectHashFilter(ListKeys members, KeyHash hash, int slotBits, int[] slots) {
        this.hash = hash;
        this.shift = Long.SIZE - slotBits;
        this.table = members.table(1 << slotBits, slots);
        this.pairs = members.arePairs();
        this.description = members.describe("perfect hash table");
    }

    /** Null if no function was found. There must be a member. */
    static @Nullable PerfectHashFilter tryBuild(ListKeys members) {
        int size = members.size();
        int slotBits = KeyHash.bitsFor(Math.max(4 * size, size * size / SQUARE_DIVISOR));
        int[] slots = new int[size];
        BitSet taken = new BitSet(1 << slotBits);
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            KeyHash hash = KeyHash.number(attempt);
            taken.clear();
            for (int key = 0; key < size; key++) {
                slots[key] = (int) (hash.of(members, key) >>> (Long.SIZE - slotBits));
                taken.set(slots[key]);
            }
            if (taken.cardinality() == size) {
                return new PerfectHashFilter(members, hash, slotBits, slots);
            }
        }
        return null;
    }

    @Override
    public void test(Vector keys, int count, long[] bits) {
        if (pairs) {
            PerfectHashFilterPairLoops.test(this, keys, count, bits);
        } else {
            PerfectHashFilterLoops.test(this, keys, count, bits);
        }
    }

    long hit(long key) {
        return ListKeys.isZero(table[(int) (hash.of(key) >>> shift) & (table.length - 1)] ^ key);
    }

    @Override
    public long hit(long first, long second) {
        int at = 2 * (int) (hash.of(first, second) >>> shift);
        int mask = table.length - 1;
        return ListKeys.isZero((table[at & mask] ^ first) | (table[(at + 1) & mask] ^ second));
    }

    @Override
    public String describe() {
        return description;
    }
}
