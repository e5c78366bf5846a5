package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;

/**
 * A table of 16-byte keys behind a {@link Sieve} on their first word, which costs about a third of a lookup. The first rows
 * of each batch tell whether the sieve rejects enough to pay for itself.
 */
final class SievedFilter implements MembershipFilter {
    private static final int SAMPLE_ROWS = 128;

    /** The sieve is used where at most one sampled row in so many passes it. Set by InListBenchmark. */
    private static final int ROWS_PER_SURVIVOR = 3;

    private final KeyTable table;
    private final Sieve sieve;

    SievedFilter(ListKeys members, KeyTable table) {
        this.table = table;
        this.sieve = new Sieve(members.size());
        for (int key = 0; key < members.size(); key++) {
            sieve.add(members.words()[2 * key]);
        }
    }

    @Override
    public void test(Vector keys, int count, long[] bits) {
        int sample = Math.min(count, SAMPLE_ROWS);
        SievePairLoops.test(sieve, keys, sample, bits);
        if (Validity.countValid(bits, sample) * ROWS_PER_SURVIVOR > sample) {
            table.test(keys, count, bits);
            return;
        }
        SievePairLoops.test(sieve, keys, count, bits);
        for (int word = 0; word < Validity.words(count); word++) {
            long found = 0;
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
                found |= hit(keys, row) << row;
            }
            bits[word] = found;
        }
    }

    @Override
    public String describe() {
        return table.describe();
    }

    private long hit(Vector keys, int row) {
        if (keys instanceof FixedBinaryVector fixed) {
            int at = fixed.offset() + row * ListKeys.PAIR_WIDTH;
            return table.hit(
                    LittleEndian.getLong(fixed.bytes(), at), LittleEndian.getLong(fixed.bytes(), at + Long.BYTES));
        }
        long[] pairs = ((PairVector) keys).values();
        return table.hit(pairs[2 * row], pairs[2 * row + 1]);
    }
}
