package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A hash table without collisions for lists of any length, by "hash and displace". A hash's top bits name a bucket of a
 * few keys, and the bits below them a slot. Each bucket has a displacement, XORed into the slots of its keys, that takes
 * all of them to free ones. A row costs one load more than in a {@link PerfectHashFilter}, and still no branch. Space
 * and expected building time are linear.
 */
final class DisplacedHashFilter implements KeyTable {
    private static final int KEYS_PER_BUCKET = 2;

    /** An attempt fails mostly because two keys share both bucket and slot, which at most about every second does. */
    private static final int MAX_ATTEMPTS = 32;

    /** A third of the slots stay free, so a bucket that needs more tries than this is one of a bad hash function. */
    private static final int MAX_DISPLACEMENTS = 1 << 12;

    private final KeyHash hash;
    private final int bucketShift;
    private final int slotShift;
    private final int[] displacements;
    private final long[] table;
    private final boolean pairs;
    private final String description;

    private DisplacedHashFilter(ListKeys members, Placement placement) {
        this.hash = placement.hash;
        this.bucketShift = placement.bucketShift;
        this.slotShift = placement.slotShift;
        this.displacements = placement.displacements;
        this.table = members.table(placement.slotCount, placement.slots);
        this.pairs = members.arePairs();
        this.description = members.describe("displaced hash table");
    }

    /** Null if no function was found. There must be a member. */
    static @Nullable DisplacedHashFilter tryBuild(ListKeys members) {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            Placement placement = new Placement(members, KeyHash.number(attempt));
            if (placement.placeAll()) {
                return new DisplacedHashFilter(members, placement);
            }
        }
        return null;
    }

    @Override
    public void test(Vector keys, int count, long[] bits) {
        if (pairs) {
            DisplacedHashFilterPairLoops.test(this, keys, count, bits);
        } else {
            DisplacedHashFilterLoops.test(this, keys, count, bits);
        }
    }

    long hit(long key) {
        return ListKeys.isZero(table[slot(hash.of(key)) & (table.length - 1)] ^ key);
    }

    @Override
    public long hit(long first, long second) {
        int at = 2 * slot(hash.of(first, second));
        int mask = table.length - 1;
        return ListKeys.isZero((table[at & mask] ^ first) | (table[(at + 1) & mask] ^ second));
    }

    /** Still to be masked to the table's size. */
    private int slot(long hashed) {
        return (int) (hashed >>> slotShift)
                ^ displacements[(int) (hashed >>> bucketShift) & (displacements.length - 1)];
    }

    @Override
    public String describe() {
        return description;
    }

    /** One attempt to give every key a slot of its own. */
    private static final class Placement {
        private static final int END = -1;

        final KeyHash hash;
        final int bucketShift;
        final int slotShift;
        final int slotCount;
        final int[] displacements;
        final int[] slots;

        // Each bucket is a linked list of keys.
        private final int[] firstKeys;
        private final int[] nextKeys;
        private final int[] sizes;
        private final BitSet taken;

        Placement(ListKeys members, KeyHash hash) {
            int size = members.size();
            int bucketBits = KeyHash.bitsFor(size / KEYS_PER_BUCKET);
            int slotBits = KeyHash.bitsFor(size + size / 2L);
            this.hash = hash;
            bucketShift = Long.SIZE - bucketBits;
            slotShift = bucketShift - slotBits;
            slotCount = 1 << slotBits;
            displacements = new int[1 << bucketBits];
            slots = new int[size];
            firstKeys = new int[displacements.length];
            nextKeys = new int[size];
            sizes = new int[displacements.length];
            taken = new BitSet(slotCount);
            Arrays.fill(firstKeys, END);
            for (int key = 0; key < size; key++) {
                long hashed = hash.of(members, key);
                int bucket = (int) (hashed >>> bucketShift);
                slots[key] = (int) (hashed >>> slotShift) & (slotCount - 1);
                nextKeys[key] = firstKeys[bucket];
                firstKeys[bucket] = key;
                sizes[bucket]++;
            }
        }

        /** Takes the largest buckets first, while most slots are free. */
        boolean placeAll() {
            for (int size = Arrays.stream(sizes).max().orElse(0); size > 0; size--) {
                for (int bucket = 0; bucket < sizes.length; bucket++) {
                    if (sizes[bucket] == size && !place(bucket)) {
                        return false;
                    }
                }
            }
            return true;
        }

        private boolean place(int bucket) {
            for (int attempt = 0; attempt < MAX_DISPLACEMENTS; attempt++) {
                // Regular keys can start from the same slot in every bucket, so each bucket tries its own sequence.
                int displacement = (int) (Hashing.combine(bucket, attempt) >>> 32) & (slotCount - 1);
                if (fits(bucket, displacement)) {
                    return occupy(bucket, displacement);
                }
            }
            return false;
        }

        private boolean fits(int bucket, int displacement) {
            for (int key = firstKeys[bucket]; key != END; key = nextKeys[key]) {
                if (taken.get(slots[key] ^ displacement)) {
                    return false;
                }
            }
            return true;
        }

        /** False if two of the bucket's keys share a slot, which no displacement changes. */
        private boolean occupy(int bucket, int displacement) {
            displacements[bucket] = displacement;
            for (int key = firstKeys[bucket]; key != END; key = nextKeys[key]) {
                slots[key] ^= displacement;
                if (taken.get(slots[key])) {
                    return false;
                }
                taken.set(slots[key]);
            }
            return true;
        }
    }
}
