package dev.basalt.engine.kernel.simd;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.kernel.PairSearch;
import dev.basalt.engine.kernel.ScalarPairSearch;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Holds each table in four vectors of 64 bytes. Narrower processors use the scalar twin. */
public final class SimdPairSearch implements PairSearch {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_512;
    private static final int LANES = 64;
    private static final boolean WIDE_ENOUGH = ByteVector.SPECIES_PREFERRED.length() >= LANES;
    private static final PairSearch SCALAR = new ScalarPairSearch();

    @Override
    public int next(byte[] bytes, int from, int to, byte[] firsts, byte[] seconds) {
        int at = WIDE_ENOUGH ? nextInVectors(bytes, from, to - LANES, firsts, seconds) : from;
        return SCALAR.next(bytes, at, to, firsts, seconds);
    }

    @Override
    public boolean isVectorized() {
        return WIDE_ENOUGH;
    }

    /** The first index that has a pair or is untested. */
    private static int nextInVectors(byte[] bytes, int from, int lastVector, byte[] firsts, byte[] seconds) {
        int at = from;
        for (; at <= lastVector; at += LANES) {
            ByteVector one = ByteVector.fromArray(BYTES, bytes, at);
            ByteVector other = ByteVector.fromArray(BYTES, bytes, at + 1);
            VectorMask<Byte> found =
                    lookUp(firsts, one).and(lookUp(seconds, other)).compare(VectorOperators.NE, 0);
            if (found.anyTrue()) {
                return at + found.firstTrue();
            }
        }
        return at;
    }

    @Inlined
    private static ByteVector lookUp(byte[] table, ByteVector indexes) {
        ByteVector lanes = indexes.and((byte) (LANES - 1));
        VectorMask<Byte> isOdd = indexes.add(indexes).lt((byte) 0);
        ByteVector low = lanes.selectFrom(ByteVector.fromArray(BYTES, table, 0))
                .blend(lanes.selectFrom(ByteVector.fromArray(BYTES, table, LANES)), isOdd);
        ByteVector high = lanes.selectFrom(ByteVector.fromArray(BYTES, table, 2 * LANES))
                .blend(lanes.selectFrom(ByteVector.fromArray(BYTES, table, 3 * LANES)), isOdd);
        return low.blend(high, indexes.lt((byte) 0));
    }
}
