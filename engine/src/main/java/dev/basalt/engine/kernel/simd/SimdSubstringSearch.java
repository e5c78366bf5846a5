package dev.basalt.engine.kernel.simd;

import dev.basalt.engine.kernel.ScalarSubstringSearch;
import dev.basalt.engine.kernel.SubstringSearch;
import dev.basalt.engine.vector.Slice;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** Tests a vector's worth of positions at a time, and leaves the end of the array to the scalar twin. */
public final class SimdSubstringSearch implements SubstringSearch {
    private static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;

    private static final ScalarSubstringSearch SCALAR = new ScalarSubstringSearch();

    @Override
    public int indexOf(byte[] bytes, int from, int to, Slice needle) {
        int length = needle.length();
        int lastStart = to - length;
        int lastVector = Math.min(lastStart, bytes.length - length + 1 - SPECIES.length());
        int at = from;
        while (length > 0 && at <= lastVector) {
            byte first = needle.array()[needle.offset()];
            byte last = needle.array()[needle.offset() + length - 1];
            at = nextCandidate(bytes, at, lastVector, first, last, length - 1);
            if (at <= lastStart && ScalarSubstringSearch.occursAt(bytes, at, needle)) {
                return at;
            }
            at++;
        }
        return at > lastStart ? -1 : SCALAR.indexOf(bytes, at, to, needle);
    }

    /** The next index that has both bytes in place or is untested. Calls nothing, so its vectors stay in registers. */
    private static int nextCandidate(byte[] bytes, int from, int lastVector, byte first, byte last, int distance) {
        ByteVector firsts = ByteVector.broadcast(SPECIES, first);
        ByteVector lasts = ByteVector.broadcast(SPECIES, last);
        int at = from;
        for (; at <= lastVector; at += SPECIES.length()) {
            VectorMask<Byte> both = ByteVector.fromArray(SPECIES, bytes, at)
                    .eq(firsts)
                    .and(ByteVector.fromArray(SPECIES, bytes, at + distance).eq(lasts));
            if (both.anyTrue()) {
                return at + both.firstTrue();
            }
        }
        return at;
    }
}
